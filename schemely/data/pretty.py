"""Lays out code and data over several lines, as MIT Scheme's `pp` does.

A value becomes a tree of `_Node`s that know their length on one line. A list that fits stays on
one line, unless it starts with a keyword that always breaks. One that does not fit puts its
operands in a column; a vector or a quoted list becomes a table.
"""

from collections.abc import Callable
from typing import NamedTuple

from schemely.data.errors import check_size
from schemely.data.printer import Printer, has_cycle
from schemely.data.types import NIL, Pair, Symbol, Value, Vector, split_list

WIDTH = 79
# The layout recurses, and indentation means nothing this far in.
_DEEPEST = 100

_PREFIXES = {"quote": "'", "quasiquote": "`", "unquote": ",", "unquote-splicing": ",@"}
_OPERANDS_IN_A_COLUMN = frozenset({"if", "cond", "and", "or"})
_HEADING_AND_BODY = frozenset(
    {"define", "define-integrable", "define-syntax", "define-record-type"}
    | {"lambda", "named-lambda", "case"}
)
_BINDINGS_AND_BODY = frozenset(
    {"let", "let*", "letrec", "letrec*", "let-values", "let*-values", "fluid-let", "parameterize"}
)


class _Node(NamedTuple):
    """A datum, with its `flat` text on one line. An atom has no `parts`."""

    flat: str
    parts: tuple["_Node", ...] = ()
    prefix: str = ""


class _TooDeep(Exception):
    pass


def pretty(printer: Printer, value: Value) -> str:
    """The value's text, with no line end after it."""
    if has_cycle(value):
        return printer.write(value)
    try:
        return _code(_node(printer, value, 0), 0, 0)
    except _TooDeep:
        return printer.write(value)


def _node(printer: Printer, value: Value, depth: int) -> _Node:
    printer.poll()
    if depth > _DEEPEST:
        raise _TooDeep
    if type(value) not in (Pair, Vector) or (printer.custom and printer.custom(value)):
        return _Node(printer.write(value))
    items, tail = split_list(value) if type(value) is Pair else (value.elements, NIL)
    parts = [_node(printer, item, depth + 1) for item in items]
    if tail is not NIL:
        parts += [_Node("."), _node(printer, tail, depth + 1)]
    prefix = "#" if type(value) is Vector else ""
    if not prefix and len(parts) == 2 and type(items[0]) is Symbol and items[0].name in _PREFIXES:
        mark, quoted = _PREFIXES[items[0].name], parts[1]
        return _Node(mark + quoted.flat, quoted.parts, mark + quoted.prefix)
    check_size(sum(len(part.flat) for part in parts))
    return _Node(f"{prefix}({' '.join(part.flat for part in parts)})", tuple(parts), prefix)


def _fits(node: _Node, column: int, closers: int) -> bool:
    """Whether it fits on the line, with the `closers` that will follow it."""
    return column + len(node.flat) + closers < WIDTH


def _column(
    layout: Callable[[_Node, int, int], str], nodes: tuple[_Node, ...], column: int, closers: int
) -> str:
    lines = [layout(node, column, 0) for node in nodes[:-1]] + [layout(nodes[-1], column, closers)]
    return ("\n" + " " * column).join(lines)


def _code(node: _Node, column: int, closers: int) -> str:
    if node.prefix or not node.parts:
        return _data(node, column, closers)
    head, operands = node.parts[0].flat, node.parts[1:]
    beside = column + len(head) + 2
    if operands and head in _OPERANDS_IN_A_COLUMN:
        return f"({head} {_column(_code, operands, beside, closers + 1)})"
    if operands and (head in _HEADING_AND_BODY or head in _BINDINGS_AND_BODY):
        return _with_body(head, operands, column, closers + 1)
    if _fits(node, column, closers):
        return node.flat
    fit_beside = [_fits(each, beside, 0) for each in operands]
    if operands and all(fit_beside) and _fits(operands[-1], beside, closers + 1):
        return f"({head} {_column(lambda each, *_: each.flat, operands, beside, 0)})"
    return f"({_column(_code, node.parts, column + 1, closers + 1)})"


def _with_body(head: str, operands: tuple[_Node, ...], column: int, closers: int) -> str:
    first, has_bindings = operands[0], head in _BINDINGS_AND_BODY
    is_named_let = has_bindings and not first.parts and first.flat != "()"
    if is_named_let and len(operands) > 1:
        head, operands = f"{head} {first.flat}", operands[1:]
    first, beside = operands[0], column + len(head) + 2
    if has_bindings and first.parts and not first.prefix and not _fits(first, beside, 0):
        heading = f"({_column(_code, first.parts, beside + 1, 1)})"
    else:
        heading = _code(first, beside, 0)
    if len(operands) == 1:
        return f"({head} {heading})"
    body = _column(_code, operands[1:], column + 2, closers)
    return f"({head} {heading}\n{' ' * (column + 2)}{body})"


def _data(node: _Node, column: int, closers: int) -> str:
    if not node.parts or _fits(node, column, closers):
        return node.flat
    column += len(node.prefix) + 1
    rows = _table(node.parts, column, closers + 1) or _column(
        _data, node.parts, column, closers + 1
    )
    return f"{node.prefix}({rows})"


def _table(nodes: tuple[_Node, ...], column: int, closers: int) -> str | None:
    """The nodes in at least two rows, with as many columns as fit; None if two do not."""
    cells = [node.flat for node in nodes]
    best = None
    for count in range(2, (len(cells) + 1) // 2 + 1):
        widths = [max(map(len, cells[index::count])) for index in range(count)]
        if column + sum(widths) + count + closers >= WIDTH:
            break
        best = widths
    if best is None:
        return None
    rows = (cells[start : start + len(best)] for start in range(0, len(cells), len(best)))
    return ("\n" + " " * column).join(" ".join(map(str.ljust, row, best)).rstrip() for row in rows)
