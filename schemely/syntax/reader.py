"""Tokens to data, one datum at a time, so that forms run as they are read."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NamedTuple

from schemely.data.errors import InputEndedEarly, ReadError
from schemely.data.languages import Module
from schemely.data.ports import InputPort
from schemely.data.source import Span
from schemely.data.types import NIL, Bytevector, Char, Pair, Symbol, Value, Vector, make_list
from schemely.syntax.files import note
from schemely.syntax.parser import standalone_module
from schemely.syntax.scanner import LabelReference, Scanner, Token

DEEPEST_NESTING = 1_000_000
OPENERS = frozenset({"OPEN", "OPEN_VECTOR", "OPEN_BYTES"})


class StrayClose(ReadError):
    """A closing bracket with nothing to close."""


class WrongClose(ReadError):
    """A closing bracket of the other shape than the one at `opening`."""

    opening: Span


class Positions:
    """Where the lists of one datum stand in the source, and the symbols in those lists."""

    def __init__(self) -> None:
        self.lists: dict[Pair, Span] = {}
        self.symbols: dict[tuple[Pair, Symbol], Span] = {}


class Form(NamedTuple):
    """A datum, and where it was read."""

    datum: Value
    span: Span | None = None
    positions: Positions | None = None
    # The `#lang` file that it stands in.
    module: Module | None = None

    @property
    def operator(self) -> str | None:
        """The name that the form starts with, if it is a list."""
        head = self.datum.car if type(self.datum) is Pair else None
        return head.name if type(head) is Symbol else None


def read_form(
    port: InputPort,
    folds_case: bool = True,
    *,
    find_object: Callable[[int], Value | None] = lambda number: None,
    ignore_stray_close: bool = False,
    fold: Callable[[str], str] = str.lower,
) -> Form | None:
    """The next datum, or None if only comments and white space are left."""
    start = port.offset
    reading = _Reading(Scanner(port, folds_case, find_object, fold), ignore_stray_close)
    outer = _READING.set(reading)
    try:
        return reading.run()
    finally:
        _READING.reset(outer)
        if port.source.echo is not None:
            port.source.echo(port.source.between(start, port.offset))


class _Builder:
    """Builds data for the reading in hand. Lark calls the method named by each rule's alias."""

    def first(self, parts: list[Any]) -> Any:
        return parts[0]

    def nothing(self, parts: list[Any]) -> None:
        return None

    def no_items(self, parts: list[Any]) -> list[Token]:
        return []

    def one_more_item(self, parts: list[Any]) -> Any:
        items, item = parts
        items.append(item)
        return items

    def plain_list(self, parts: list[Any]) -> Token:
        opening, items, closing = parts
        return _READING.get().placed_list(opening, items, NIL, closing.end)

    def dotted_list(self, parts: list[Any]) -> Token:
        opening, items, _, _, tail, _, closing = parts
        if not items:
            where = _READING.get().span(opening.start, closing.end)
            raise ReadError(f"Ill-formed dotted list: {_tidied(where.text)}", span=where)
        return _READING.get().placed_list(opening, items, tail.value, closing.end)

    def abbreviation(self, parts: list[Any]) -> Token:
        quote, _, datum = parts
        return _READING.get().placed_list(quote, [quote, datum], NIL, datum.end)

    def vector(self, parts: list[Any]) -> Token:
        opening, items, closing = parts
        return Token("ATOM", Vector([item.value for item in items]), opening.start, closing.end)

    def bytevector(self, parts: list[Any]) -> Token:
        opening, items, closing = parts
        for item in items:
            if type(item.value) is not int or not 0 <= item.value < 256:
                where = _READING.get().span(item.start, item.end)
                raise ReadError(f"Ill-formed bytevector element: {where.text}", span=where)
        octets = bytearray(item.value for item in items)
        return Token("ATOM", Bytevector(octets), opening.start, closing.end)

    def labelled(self, parts: list[Any]) -> Token:
        label, _, datum = parts
        _READING.get().labels[label.value] = datum.value
        return Token("ATOM", datum.value, label.start, datum.end)


_LARK = standalone_module()
_PARSER = _LARK.Lark_StandAlone(transformer=_Builder())
_READING: ContextVar["_Reading"] = ContextVar("reading")


class _Reading:
    """The state of reading one datum."""

    def __init__(self, scanner: Scanner, ignore_stray_close: bool) -> None:
        self.scanner = scanner
        self.source = scanner.port.source
        self.ignore_stray_close = ignore_stray_close
        self.positions = Positions()
        self.labels: dict[int, Value] = {}
        self.references: list[Token] = []
        # The opening bracket of each unfinished list, outermost first.
        self.brackets: list[Token] = []

    def span(self, start: int, end: int) -> Span:
        return Span(self.source, start, end)

    def run(self) -> Form | None:
        while (token := self.scanner.next_token()) is not None:
            if token.type == "CLOSE" and self.ignore_stray_close:
                where = self.span(token.start, token.end)
                note(f"{where}: ignored a {token.value} that closes nothing.")
            elif (datum := self._parse(token)) is not None:
                where = self.span(datum.start, datum.end)
                if self.scanner.complaint:
                    raise self.scanner.complaint
                return Form(self._resolve(datum.value), where, self.positions, self.source.module)
        return None

    def _parse(self, first: Token) -> Token | None:
        """The datum that starts with a token, or None if it is commented out."""
        parser, brackets = _PARSER.parse_interactive(""), self.brackets
        previous: Token = first
        token: Token | None = first
        while token is not None:
            kind = token.type
            if kind == "DOT" and previous.type == "OPEN":
                raise self._misplaced(token)
            try:
                parser.feed_token(token)
            except _LARK.UnexpectedToken:
                raise self._misplaced(token) from None
            if kind == "CLOSE":
                self._check_shape(brackets.pop(), token)
            elif type(token.value) is LabelReference:
                self.references.append(token)
            elif kind in OPENERS:
                brackets.append(token)
                if len(brackets) > DEEPEST_NESTING:
                    message = f"Lists are nested too deeply: the limit is {DEEPEST_NESTING:,}."
                    raise ReadError(message, span=self.span(token.start, token.end))
            if not brackets and "$END" in parser.choices():
                datum: Token | None = parser.feed_eof()
                return datum
            previous, token = token, self.scanner.next_token()
        opening = brackets[0] if brackets else first
        raise InputEndedEarly(
            "The input ended inside a form.", span=self.span(opening.start, opening.end)
        )

    def placed_list(self, opening: Token, items: list[Token], tail: Value, end: int) -> Token:
        """The list of the items, whose place and whose symbols' places are noted."""
        datum = make_list([item.value for item in items], tail)
        if items:
            # Going round the class's own `__new__` saves a Python call for each name.
            new, source, symbols = tuple.__new__, self.source, self.positions.symbols
            self.positions.lists[datum] = new(Span, (source, opening.start, end))
            for item in items:
                if type(item.value) is Symbol:
                    symbols[datum, item.value] = new(Span, (source, item.start, item.end))
        return Token("ATOM", datum, opening.start, end)

    def _check_shape(self, opening: Token, token: Token) -> None:
        if opening.value[-1] + token.value not in ("()", "[]", "{}"):
            message = f"This {token.value} cannot close a {opening.value[-1]}."
            error = WrongClose(message, span=self.span(token.start, token.end))
            error.opening = self.span(opening.start, opening.end)
            raise error

    def _misplaced(self, token: Token) -> ReadError:
        where, enclosing = self.span(token.start, token.end), self.brackets
        if token.type == "CLOSE" and not enclosing:
            return StrayClose("Unbalanced close parenthesis:", Char(token.value), span=where)
        text = self.span((enclosing[-1] if enclosing else token).start, token.end).text
        problem = "dotted list" if "." in text else "list"
        return ReadError(f"Ill-formed {problem}: {_tidied(text)}", span=where)

    def _resolve(self, datum: Value) -> Value:
        """Replaces each `#0#` with the datum that it names."""
        if not self.references:
            return datum
        for token in self.references:
            if type(self.labels.get(token.value.number, token.value)) is LabelReference:
                where = self.span(token.start, token.end)
                raise ReadError(f"Unknown datum label: {where.text}", span=where)

        def named(item: Value) -> Value:
            return self.labels[item.number] if type(item) is LabelReference else item

        # Labelled data are roots too, since one may stand inside a comment.
        waiting = [datum, *self.labels.values()]
        seen = set()
        while waiting:
            item = waiting.pop()
            if type(item) in (Pair, Vector) and item not in seen:
                seen.add(item)
                if type(item) is Pair:
                    item.car, item.cdr = named(item.car), named(item.cdr)
                    waiting += (item.car, item.cdr)
                else:
                    item.elements = [named(element) for element in item.elements]
                    waiting += item.elements
        return named(datum)


def _tidied(text: str) -> str:
    """Tokens that have been read once, on one line and without comments."""
    scanner = Scanner(InputPort(text), False, lambda number: NIL)
    tidy, is_joined = [], True
    while token := scanner.next_token():
        tidy.append(
            (" " if not is_joined and token.type != "CLOSE" else "") + text[token.start : token.end]
        )
        is_joined = token.type not in ("ATOM", "CLOSE", "DOT")
    return "".join(tidy)
