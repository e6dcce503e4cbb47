"""Othello, to click on."""

from schemely.data.types import Value
from schemely.games.clicking import Board, Opponent, Scene, circle, label, square
from schemely.games.errors import RuleError
from schemely.games.othello.boards import board_of, checked_rules, position_of
from schemely.games.othello.notation import column_name
from schemely.games.othello.pictures import summary
from schemely.games.othello.rules import Position
from schemely.runtime.machine import Machine

_LARGEST = 12
_STEP, _MARGIN = 48, 24


def _playing(title: str, strategy: str, *needs: str) -> Opponent:
    move = f"({strategy} state (board-player state))"
    return Opponent(title, f"(make-move state (board-player state) {move})", needs)


class OthelloBoard(Board):
    title = "Othello"
    how_to_play = (
        "Click a marked square to trap a line of your opponent's pieces, and turn it. "
        "Whoever ends with more pieces wins."
    )
    sides = ("X (black)", "O (white)")
    opponents = (
        _playing("Built-in: counts pieces", "(create-minimax-player piece-difference 2)"),
        _playing("Built-in: strong", "(create-timed-player 1)"),
        _playing("Built-in: random", "random-player"),
        _playing(
            "Your ab-minimax, counting pieces",
            "(create-minimax-player piece-difference 3)",
            "ab-minimax",
        ),
        _playing(
            "Your ab-minimax and othello-eval",
            "(create-minimax-player othello-eval 3)",
            "ab-minimax",
            "othello-eval",
        ),
    )
    setting_name, setting = "Size", "8"

    def start(self, rules: Machine, numbers: list[int]) -> Value:
        if len(numbers) > 1 or numbers[0] > _LARGEST:
            raise RuleError(f"Give one even size, from 4 to {_LARGEST}.")
        return board_of(Position.start(checked_rules(numbers[0]).size))

    def moves(self, rules: Machine, state: Value) -> dict[str, Value]:
        position = position_of(state)
        return {
            position.rules.name(move): board_of(position.play(move)) for move in position.options()
        }

    def scene(self, states: list[Value], moves: dict[str, Value]) -> Scene:
        before, now = position_of(states[-2:][0]), position_of(states[-1])
        rules, shapes = now.rules, []
        centres = {number: _MARGIN + _STEP * (number - 0.5) for number in range(1, rules.size + 1)}
        for row, y in centres.items():
            shapes += [label(column_name(row), y, _MARGIN / 2), label(row, _MARGIN / 2, y)]
            for column, x in centres.items():
                place = rules.square(column, row)
                move = rules.name(place) if rules.name(place) in moves else None
                shapes.append(square("felt", x, y, _STEP - 2, move))
                if move:
                    shapes.append(circle("spot", x, y, 6))
                elif place & (now.own | now.other):
                    shapes.append(circle("black" if place & now.pieces("x") else "white", x, y, 19))
                    if not place & (before.own | before.other):
                        shapes.append(circle("newest", x, y, 4))
        side = _STEP * rules.size + 2 * _MARGIN
        return Scene(side, side - _MARGIN, shapes, summary(now))

    def ending(self, states: list[Value], users_side: int) -> str:
        lead = position_of(states[-1]).lead("xo"[users_side])
        return f"You {'win' if lead > 0 else 'lose'} by {abs(lead)}." if lead else "It is a draw."
