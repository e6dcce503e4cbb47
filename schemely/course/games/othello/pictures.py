"""A position as text and as SVG."""

from collections.abc import Collection, Mapping

from schemely.course.games.othello.notation import column_name
from schemely.course.games.othello.rules import Position
from schemely.course.games.scenes import Scene, circle, label, scene_svg, square
from schemely.support.terminals import Painter, plain

_STYLES = {"X": "red", "O": "cyan", "-": "dim", "*": "yellow", "?": "yellow", "!": "green"}
_STEP, _MARGIN = 48, 24


def summary(position: Position) -> str:
    counts = ", ".join(f"{who.upper()} {position.pieces(who).bit_count()}" for who in "xo")
    if position.is_over():
        return f"{counts}; game over"
    return f"{counts}; {position.player.upper()} to {'move' if position.moves() else 'pass'}"


def as_text(
    position: Position, paint: Painter = plain, signs: Mapping[int, str] | None = None
) -> str:
    """The board and its summary, with `signs` on some empty squares."""
    size = position.rules.size
    marks = list(position.text())
    for place, sign in (signs or {}).items():
        marks[place.bit_length() - 1] = sign
    margin, width = len(str(size)), len(column_name(size))
    cells = {mark: " " * width + paint(style, mark) for mark, style in _STYLES.items()}
    lines = [" " * margin + "".join(column_name(n + 1).rjust(width + 1) for n in range(size))]
    for row in range(size):
        squares = "".join(cells[mark] for mark in marks[row * size : (row + 1) * size])
        lines.append(f"{row + 1:{margin}}{squares}")
    return "\n".join([*lines, summary(position), ""])


def _centre(number: int) -> float:
    return _MARGIN + _STEP * (number - 0.5)


def as_scene(before: Position, now: Position, moves: Collection[int]) -> Scene:
    """The board, on which X is black. A spot is one of the moves, and a piece that was not there
    `before` is marked."""
    rules, shapes = now.rules, []
    centres = {number: _centre(number) for number in range(1, rules.size + 1)}
    for row, y in centres.items():
        shapes += [label(column_name(row), y, _MARGIN / 2), label(row, _MARGIN / 2, y)]
        for column, x in centres.items():
            place = rules.square(column, row)
            move = rules.name(place) if place in moves else None
            shapes.append(square("felt", x, y, _STEP - 2, move))
            if move:
                shapes.append(circle("spot black" if now.player == "x" else "spot white", x, y, 6))
            elif place & (now.own | now.other):
                shapes.append(circle("black" if place & now.pieces("x") else "white", x, y, 19))
                if not place & (before.own | before.other):
                    shapes.append(circle("newest", x, y, 4))
    side = _STEP * rules.size + 2 * _MARGIN
    return Scene(side, side - _MARGIN, shapes, summary(now))


def with_signs(position: Position, signs: Mapping[int, str]) -> Scene:
    """The board, with `signs` on some empty squares."""
    scene = as_scene(position, position, ())
    for place, sign in signs.items():
        x, y = map(_centre, position.rules.coordinates(place))
        scene.shapes.extend([square("noted", x, y, _STEP - 14), label(sign, x, y, "sign")])
    return scene


def as_svg(position: Position) -> str:
    return scene_svg(as_scene(position, position, position.moves()), summary(position))
