"""Games played by clicking. The page holds only the list of moves, which is replayed here."""

import io
import re
from functools import cache

from schemely.course.catalogue import GAMES
from schemely.course.games.errors import RuleError
from schemely.course.games.game import Game, play
from schemely.course.homework import start_session
from schemely.data.equality import is_equal
from schemely.data.errors import SchemeError, Words
from schemely.frontends.browser.course import Course, Data, Work
from schemely.frontends.browser.loading import Program
from schemely.session.front_end import FrontEnd
from schemely.session.session import Session
from schemely.wiring import PARTS

_NO_WORK = Work("", {"": ""}, "on")


@cache
def _ours() -> Session:
    """A session in which nothing of a student's ever runs."""
    return start_session(PARTS, FrontEnd(io.StringIO()))


def offered(course: Course, work: Work) -> list[Data]:
    """The games. Each one's `own` is the opponent that shows most of the student's work, if any."""
    whose = Program(course, work).homework.whose

    def own(game: Game) -> int | None:
        ready = [
            (len(opponent.needs), index)
            for index, opponent in enumerate(game.opponents)
            if {whose(name) for name in opponent.needs} == {"yours"}
        ]
        return max(ready)[1] if ready else None

    return [
        {
            "name": name,
            "title": game.title,
            "howToPlay": game.how_to_play,
            "sides": game.sides,
            "opponents": [opponent.title for opponent in game.opponents],
            "own": own(game),
            "settingName": game.setting_name,
            "setting": game.setting,
        }
        for name, game in sorted(GAMES.items(), key=lambda item: item[1].title)
    ]


class ClickedGame:
    """The user has the `side`, which is 0 for the one that moves first."""

    def __init__(self, game: str, setting: str, side: int, opponent: int, moves: list[str]) -> None:
        self._game = GAMES[game]
        self._side, self._opponent = side, self._game.opponents[opponent]
        words = re.findall(r"[^\s(),']+", setting)
        if not words or not all(word.isdecimal() and len(word) < 9 for word in words):
            name, usual = self._game.setting_name, self._game.setting
            raise RuleError(f"{name}: give whole numbers, such as {usual}.")
        names = iter(moves)

        def replay(position: object) -> object:
            name, legal = next(names, None), self._named_moves(position)
            if name is not None and name not in legal:
                raise RuleError(f"{name} is not a legal move here.")
            return None if name is None else legal[name]

        start = self._game.start(_ours().machine, list(map(int, words)))
        self._history, _ = play(self._game, start, [replay, replay])
        if (late := next(names, None)) is not None:
            raise RuleError(f"{late} is not a legal move here.")
        self._moves = self._named_moves(self._history[-1])

    def _named_moves(self, position: object) -> dict[str, object]:
        return {self._game.move_name(position, move): move for move in self._game.moves(position)}

    def position(self) -> Data:
        game, now, played = self._game, self._history[-1], len(self._history) - 1
        is_users_turn = game.side(now) == self._side
        offered = self._moves if is_users_turn else {}
        scene = game.scene(self._history, offered.values())
        if self._moves:
            status = "Your turn" if is_users_turn else "Your opponent's turn"
        else:
            status = game.ending(now, self._side)
        players = ["your procedure" if self._opponent.needs else "the built-in player"] * 2
        players[self._side] = "you"
        users_turns = range(self._side, played, 2)
        return {
            "scene": scene.as_json(),
            "status": status,
            "isOpponentsTurn": bool(self._moves) and not is_users_turn,
            "otherMoves": sorted(offered.keys() - {shape.move for shape in scene.shapes}),
            "undo": users_turns[-1] if users_turns else None,
            "listing": game.listing(now, players),
        }

    def reply(self, course: Course, work: Work, kept: Data) -> Data:
        """The opponent's move, and the end of what it printed if it is the student's. Their program
        is `kept` for the next move, unless a file changes."""
        game, now, opponent = self._game, self._history[-1], self._opponent
        work = work if opponent.needs else _NO_WORK
        if kept.get("player") != (work, opponent):
            kept.update(program=Program(course, work), player=(work, opponent))
        program: Program = kept["program"]
        program.homework.borrow(opponent.borrows)
        procedures = [program.own(name) for name in opponent.needs]
        (form,) = program.session.forms(
            f"(lambda (state {' '.join(opponent.needs)}) {opponent.reply})"
        )
        with program.running() as machine:
            # In the library, no helper of the student's can stand in for one of our names.
            player = machine.execute(machine.evaluation(form, machine.library))
            after = machine.call(player, game.state(now), *procedures)
            for name, move in self._moves.items():
                if is_equal(after, game.state(game.after(now, move))):
                    return {"move": name, "said": program.said.text}
            message = "Your program made an illegal move, from"
            raise SchemeError(message, game.state(now), Words("to"), after)
