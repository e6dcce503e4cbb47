"""A position as text and as SVG."""

from schemely.games.othello.notation import column_name
from schemely.games.othello.rules import PASS, Position
from schemely.support.terminals import Painter, plain

_STYLES = {"X": "red", "O": "cyan", "-": "dim", "*": "yellow"}
_FILLS = {"X": "#14181d", "O": "#f7f7f2"}
_CELL, _MARGIN = 44, 28


def summary(position: Position) -> str:
    counts = ", ".join(f"{who.upper()} {position.pieces(who).bit_count()}" for who in "xo")
    if position.is_over():
        return f"{counts}; game over"
    return f"{counts}; {position.player.upper()} to {'move' if position.moves() else 'pass'}"


def as_text(position: Position, paint: Painter = plain, marks_moves: bool = False) -> str:
    """The board and its summary. A legal move is marked `*`, if that is asked for."""
    size = position.rules.size
    marks = list(position.text())
    for move in position.moves() if marks_moves else ():
        marks[move.bit_length() - 1] = "*"
    margin, width = len(str(size)), len(column_name(size))
    cells = {mark: " " * width + paint(style, mark) for mark, style in _STYLES.items()}
    lines = [" " * margin + "".join(column_name(n + 1).rjust(width + 1) for n in range(size))]
    for row in range(size):
        squares = "".join(cells[mark] for mark in marks[row * size : (row + 1) * size])
        lines.append(f"{row + 1:{margin}}{squares}")
    return "\n".join([*lines, summary(position), ""])


def as_svg(position: Position, last_move: int = PASS) -> str:
    """X is black, and a dot is a legal move."""
    import drawsvg

    from schemely.games.canvas import blank_drawing, label

    rules = position.rules
    side = _CELL * rules.size
    drawing = blank_drawing(side + 2 * _MARGIN, side + 2 * _MARGIN + 8)

    def centre(number: int) -> float:
        return _MARGIN + _CELL * (number - 0.5)

    drawing.append(drawsvg.Rectangle(_MARGIN, _MARGIN, side, side, fill="#2e8555"))
    for number in range(1, rules.size + 1):
        drawing.append(label(column_name(number), 14, centre(number), _MARGIN / 2))
        drawing.append(label(str(number), 14, _MARGIN / 2, centre(number)))
    for offset in range(_MARGIN, _MARGIN + side + 1, _CELL):
        drawing.append(drawsvg.Line(offset, _MARGIN, offset, _MARGIN + side, stroke="#17452c"))
        drawing.append(drawsvg.Line(_MARGIN, offset, _MARGIN + side, offset, stroke="#17452c"))
    for row, marks in enumerate(position.rows(), 1):
        for column, mark in enumerate(marks, 1):
            if mark in _FILLS:
                piece = drawsvg.Circle(centre(column), centre(row), 0.4 * _CELL, fill=_FILLS[mark])
                drawing.append(piece)
    dots = dict.fromkeys(position.moves(), _FILLS[position.player.upper()])
    for square, fill in (dots | ({last_move: "#e5484d"} if last_move else {})).items():
        drawing.append(drawsvg.Circle(*map(centre, rules.coordinates(square)), 4, fill=fill))
    drawing.append(label(summary(position), 13, _MARGIN + side / 2, side + 1.5 * _MARGIN + 4))
    text: str = drawing.as_svg()
    return text
