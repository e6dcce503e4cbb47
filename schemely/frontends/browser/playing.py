"""Games played by clicking. The page holds only the list of moves, which is replayed here."""

import io
import re
from functools import cache
from typing import TextIO, cast

from schemely.data.equality import is_equal
from schemely.data.errors import SchemeError
from schemely.frontends.browser.backstage import Tail, students_own, value_of
from schemely.frontends.browser.course import Course, Data, Work
from schemely.games.clicking import Board
from schemely.games.errors import RuleError
from schemely.games.registry import games
from schemely.session.front_end import FrontEnd
from schemely.session.session import Session
from schemely.support.text import excerpt


@cache
def _boards() -> dict[str, Board]:
    return {name: game.board() for name, game in games().items() if game.board}


@cache
def _ours() -> Session:
    """Nothing of a student's ever runs here."""
    return Session(FrontEnd(io.StringIO()))


def offered() -> list[Data]:
    return [
        {
            "name": name,
            "title": board.title,
            "howToPlay": board.how_to_play,
            "sides": board.sides,
            "opponents": [opponent.title for opponent in board.opponents],
            "settingName": board.setting_name,
            "setting": board.setting,
        }
        for name, board in sorted(_boards().items(), key=lambda item: item[1].title)
    ]


class Match:
    """The user has the `side`, which is 0 for the one that moves first."""

    def __init__(self, game: str, setting: str, side: int, opponent: int, moves: list[str]) -> None:
        board = self._board = _boards()[game]
        self._side, self._opponent = side, board.opponents[opponent]
        rules = _ours().machine
        words = re.findall(r"[^\s(),']+", setting)
        if not words or not all(word.isdecimal() and len(word) < 9 for word in words):
            raise RuleError(f"{board.setting_name}: give whole numbers, such as {board.setting}.")
        self._states = [board.start(rules, list(map(int, words)))]
        self._moves = board.moves(rules, self._states[0])
        for move in moves:
            if move not in self._moves:
                raise RuleError(f"{move} is not a legal move here.")
            self._states.append(self._moves[move])
            self._moves = board.moves(rules, self._states[-1])

    def position(self) -> Data:
        board, states, played = self._board, self._states, len(self._states) - 1
        is_users_turn = played % 2 == self._side
        offered = self._moves if is_users_turn else {}
        scene = board.scene(states, offered)
        if self._moves:
            status = "Your turn" if is_users_turn else "Your opponent's turn"
        else:
            status = board.ending(states, self._side)
        users_turns = range(self._side, played, 2)
        return {
            "scene": scene._asdict() | {"shapes": [shape._asdict() for shape in scene.shapes]},
            "status": status,
            "isOpponentsTurn": bool(self._moves) and not is_users_turn,
            "otherMoves": sorted(offered.keys() - {shape.move for shape in scene.shapes}),
            "undo": users_turns[-1] if users_turns else None,
            "listing": board.listing(states),
        }

    def reply(self, course: Course, work: Work) -> Data:
        """The opponent's move, and the end of what it printed if it is the student's."""
        needs, said = self._opponent.needs, Tail()
        session = students_own(course, work, needs) if needs else _ours()
        session.attach(FrontEnd(cast(TextIO, said)))
        session.machine.console_out.column = 0
        # The state crosses as text, so that a program which changes it cannot change the game.
        state = _ours().machine.printer.write(self._states[-1])
        (form,) = session.forms(f"(let ((state '{state})) {self._opponent.reply})")
        after = value_of(session, form)
        for name, legal in self._moves.items():
            if is_equal(after, legal):
                return {"move": name, "said": said.text if needs else ""}
        wrong = excerpt(session.machine.printer.write(after))
        raise SchemeError(f"Your program went from {state} to {wrong}, which is not a legal move.")
