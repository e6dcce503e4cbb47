"""Games played by clicking. The page holds only the list of moves, which is replayed here."""

import io
import re
from functools import cache
from typing import TextIO, cast

from schemely.course.catalogue import GAMES
from schemely.course.games.errors import RuleError
from schemely.course.games.game import play
from schemely.course.homework import start_session
from schemely.data.equality import is_equal
from schemely.data.errors import SchemeError
from schemely.frontends.browser.course import Course, Data, Work
from schemely.frontends.browser.loading import Tail, students_own, value_of
from schemely.session.front_end import FrontEnd
from schemely.session.session import Session
from schemely.support.text import excerpt
from schemely.wiring import PARTS


@cache
def _ours() -> Session:
    """A session in which nothing of a student's ever runs."""
    return start_session(PARTS, FrontEnd(io.StringIO()))


def offered() -> list[Data]:
    return [
        {
            "name": name,
            "title": game.title,
            "howToPlay": game.how_to_play,
            "sides": game.sides,
            "opponents": [opponent.title for opponent in game.opponents],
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
            "scene": scene._asdict() | {"shapes": [shape._asdict() for shape in scene.shapes]},
            "status": status,
            "isOpponentsTurn": bool(self._moves) and not is_users_turn,
            "otherMoves": sorted(offered.keys() - {shape.move for shape in scene.shapes}),
            "undo": users_turns[-1] if users_turns else None,
            "listing": game.listing(now, players),
        }

    def reply(self, course: Course, work: Work) -> Data:
        """The opponent's move, and the end of what it printed if it is the student's."""
        needs, said = self._opponent.needs, Tail()
        session = students_own(course, work, needs) if needs else _ours()
        session.attach(FrontEnd(cast(TextIO, said)))
        session.machine.console_out.column = 0
        # The state crosses as text, so that a program which changes it cannot change the game.
        game, now = self._game, self._history[-1]
        state = _ours().machine.printer.write(game.state(now))
        (form,) = session.forms(f"(let ((state '{state})) {self._opponent.reply})")
        after = value_of(session, form)
        for name, move in self._moves.items():
            if is_equal(after, game.state(game.after(now, move))):
                return {"move": name, "said": said.text if needs else ""}
        wrong = excerpt(session.machine.printer.write(after))
        raise SchemeError(f"Your program went from {state} to {wrong}, which is not a legal move.")
