"""Games played by clicking. The page holds only the list of moves, which is replayed here."""

import io
import re
from functools import cache
from typing import Any

from schemely.course.catalogue import GAMES
from schemely.course.games.errors import RuleError
from schemely.course.games.game import Game
from schemely.course.homework import start_session
from schemely.data.equality import is_equal
from schemely.data.errors import SchemeError, Words
from schemely.frontends.browser.course import Data, Visit, Work
from schemely.frontends.browser.loading import Program
from schemely.session.front_end import FrontEnd
from schemely.session.session import Session
from schemely.wiring import PARTS

_NO_WORK = Work("", {"": ""}, "on")


@cache
def _ours() -> Session:
    """A session in which nothing of a student's ever runs."""
    return start_session(PARTS, FrontEnd(io.StringIO()))


def games(visit: Visit, work: Work) -> list[Data]:
    """The games. Each one's `own` is the opponent that shows most of the student's work, if any."""
    whose = Program(visit.course, work).homework.whose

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


def _replayed(match: Data) -> tuple[Game, list[Any], dict[str, Any]]:
    """A match's game, its positions so far, and the moves from the last, by their names."""
    game, words = GAMES[match["game"]], re.findall(r"[^\s(),']+", match["setting"])
    if not words or not all(word.isdecimal() and len(word) < 9 for word in words):
        raise RuleError(f"{game.setting_name}: give whole numbers, such as {game.setting}.")
    history = [game.start(_ours().machine, list(map(int, words)))]

    def legal() -> dict[str, Any]:
        return {game.move_name(history[-1], move): move for move in game.moves(history[-1])}

    for name in match["moves"]:
        if (move := legal().get(name)) is None:
            raise RuleError(f"{name} is not a legal move here.")
        history.append(game.after(history[-1], move))
    return game, history, legal()


def position(visit: Visit, match: Data) -> Data:
    """The board as it stands. The user has the match's `side`, which is 0 for the first to move."""
    (game, history, moves), side = _replayed(match), match["side"]
    now, is_own = history[-1], bool(game.opponents[match["opponent"]].needs)
    is_users_turn = game.side(now) == side
    offered = moves if is_users_turn else {}
    scene = game.scene(history, offered.values())
    turn = "Your turn" if is_users_turn else "Your opponent's turn"
    players = ["your procedure" if is_own else "the built-in player"] * 2
    players[side] = "you"
    return {
        "scene": scene.as_json(),
        "status": turn if moves else game.ending(now, side),
        "isOpponentsTurn": bool(moves) and not is_users_turn,
        "otherMoves": sorted(offered.keys() - {shape.move for shape in scene.shapes}),
        "undo": max(range(side, len(history) - 1, 2), default=None),
        "listing": game.listing(now, players),
    }


def reply(visit: Visit, work: Work, match: Data) -> Data:
    """The opponent's move, and the end of what it printed. Its program is kept for the next move,
    unless a file changes."""
    game, (*_, now), moves = _replayed(match)
    opponent = game.opponents[match["opponent"]]
    work = work if opponent.needs else _NO_WORK
    if visit.kept.get("player") != (work, opponent):
        visit.kept.update(program=Program(visit.course, work), player=(work, opponent))
    program: Program = visit.kept["program"]
    program.homework.borrow(opponent.borrows)
    procedures = [program.own(name) for name in opponent.needs]
    (form,) = program.session.forms(f"(lambda (state {' '.join(opponent.needs)}) {opponent.reply})")
    with program.running() as machine:
        # In the library, no helper of the student's can stand in for one of our names.
        player = machine.execute(machine.evaluation(form, machine.library))
        after = machine.call(player, game.state(now), *procedures)
        for name, move in moves.items():
            if is_equal(after, game.state(game.after(now, move))):
                return {"move": name, "said": program.said.text}
        message = "Your program made an illegal move, from"
        raise SchemeError(message, game.state(now), Words("to"), after)
