"""Lays a written value out on several lines, when one is too narrow for it."""

from schemely.data.printer import Printer
from schemely.data.types import Value

# An object's own `#[` is part of its heading, so its opening piece is empty.
_OPENINGS, _CLOSINGS = ("(", "#(", "{"), (")", "}")
# Past this many characters a value is left to the terminal, which wraps it without delay.
_LONGEST = 200_000


class _Part:
    """An atom, or a list with its `parts`, between two offsets of the text."""

    def __init__(self, start: int, end: int) -> None:
        self.start = start
        self.end = end
        self.opening_end = start
        self.parts: list[_Part] = []
        # How many `(state parent)` nodes there are from this one to a root's `()`.
        self.path_length: int | None = None


def laid_out(printer: Printer, width: int, heading: str, shown: Value) -> str:
    """A `;Value` line, broken so that it fits. A game's path gets a line for each state."""
    written: list[str] = []
    line, start = heading + printer.write(shown, pieces=written), len(heading)
    if not width < len(line) < _LONGEST or start + sum(map(len, written)) != len(line):
        return line
    value = _parts(written, start)
    if value is None:
        return line
    pieces, column = [line[:start]], start
    # Each entry is a part, where its line would start, and what it follows; or a closing bracket.
    waiting: list[tuple[_Part, int, str] | str] = [(value, start, "bracket")]
    while waiting:
        entry = waiting.pop()
        if isinstance(entry, str):
            pieces.append(entry)
            column += 1
            continue
        part, margin, place = entry
        size = part.end - part.start
        if place == "line" or (place == "fill" and column + 1 + size >= width):
            pieces.append("\n" + " " * margin)
            column = margin
        elif place != "bracket":
            pieces.append(" ")
            column += 1
        is_path = (part.path_length or 0) > 1 or (part.path_length and place == "line")
        is_whole = not part.parts or (column + size < width and part is not value and not is_path)
        pieces.append(line[part.start : part.end if is_whole else part.opening_end])
        if not is_whole:
            waiting.append(line[part.end - 1])
            waiting += reversed(_arranged(part, column, width))
        column += len(pieces[-1])
    return "".join(pieces)


def _arranged(whole: _Part, column: int, width: int) -> list[tuple[_Part, int, str]]:
    """Where the parts of a broken list go, given the column of its bracket."""
    first, *rest = whole.parts
    margin = column if whole.path_length else column + whole.opening_end - whole.start
    places = [
        "line" if part.parts or before.parts else "fill"
        for before, part in zip(whole.parts, rest, strict=False)
    ]
    if whole.path_length:
        places = ["line" if rest[0].parts else "space"]
    elif rest and not first.parts and rest[0].parts:
        after_first = margin + first.end - first.start + 1
        if after_first < width // 2:
            margin, places[0] = after_first, "space"
    margin = min(margin, width // 2)
    return [(first, margin, "bracket"), *zip(rest, [margin] * len(rest), places, strict=True)]


def _parts(pieces: list[str], end: int) -> _Part | None:
    """The value that the printer's pieces make up, or None if a print method has upset them."""
    stack, in_objects, is_joined = [_Part(end, end)], 0, False
    for piece in pieces:
        start, end = end, end + len(piece)
        in_objects += piece == ""
        if not in_objects and piece == " ":
            is_joined = False
        elif not in_objects and piece in _CLOSINGS:
            if len(stack) == 1:
                return None
            done = stack.pop()
            done.end = end
            if len(done.parts) == 2 and (parent := done.parts[1].path_length) is not None:
                # In a search's result, `(value node)`, the value is no state of the game.
                is_result = parent and not done.parts[0].parts and done.parts[1].parts[0].parts
                done.path_length = None if is_result else parent + 1
        else:
            # A label is one with the datum after it, and an object with its details.
            start = stack[-1].parts.pop().start if is_joined else start
            part, is_joined = _Part(start, end), True
            stack[-1].parts.append(part)
            if not in_objects and piece in _OPENINGS:
                part.opening_end, is_joined = end, False
                stack.append(part)
            elif not in_objects and piece == "()":
                part.path_length = 0
        in_objects -= piece == "]" and in_objects > 0
    return stack[0].parts[0] if len(stack) == len(stack[0].parts) == 1 else None
