"""Tokens to data, one datum at a time, so that forms run as they are read."""

from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import lark
from lark import Lark, UnexpectedToken
from lark.lexer import Lexer

from schemely.data.errors import InputEndedEarly, ReadError
from schemely.data.ports import InputPort
from schemely.data.source import Span
from schemely.data.types import NIL, Bytevector, Char, Pair, Symbol, Value, Vector, make_list
from schemely.support.cache import cached
from schemely.syntax.files import note
from schemely.syntax.scanner import LabelReference, Scanner, Token

DEEPEST_NESTING = 1_000_000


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
) -> Form | None:
    """The next datum, or None if only comments and white space are left."""
    start = port.offset
    try:
        return _Reading(Scanner(port, folds_case, find_object), ignore_stray_close).run()
    finally:
        if port.source.echo is not None:
            port.source.echo(port.source.between(start, port.offset))


class _Opening(Token):
    """A token that starts a compound datum. It leads the parser's callbacks to their reading."""

    __slots__ = ("reading",)

    def __init__(self, token: Token, reading: "_Reading") -> None:
        super().__init__(token.type, token.value, token.start, token.end)
        self.reading = reading


class _Reading:
    """The state of reading one datum."""

    def __init__(self, scanner: Scanner, ignore_stray_close: bool) -> None:
        self.scanner = scanner
        self.ignore_stray_close = ignore_stray_close
        self.positions = Positions()
        self.labels: dict[int, Value] = {}
        self.references: list[Token] = []
        # The parser's own stack, which holds the opening bracket of each unfinished list.
        self.stack: list[Any] = []

    def span(self, start: int, end: int) -> Span:
        return Span(self.scanner.port.source, start, end)

    def run(self) -> Form | None:
        while (token := self.scanner.next_token()) is not None:
            if token.type == "CLOSE" and self.ignore_stray_close:
                where = self.span(token.start, token.end)
                note(f"{where}: ignored a {token.value} that closes nothing.")
            elif (datum := self._parse(token)) is not None:
                where = self.span(datum.start, datum.end)
                return Form(self._resolve(datum.value), where, self.positions)
        return None

    def _parse(self, first: Token) -> Token | None:
        """The datum that starts with a token, or None if it is commented out."""
        parser: Any = _parser().parse_interactive("")
        state = parser.parser_state
        self.stack, choices = state.value_stack, state.parse_conf.states
        token: Token | None = first
        while token is not None:
            self._feed(state, token)
            if "$END" in choices[state.position]:
                datum: Token | None = state.feed_token(Token("$END", None, 0, 0), True)
                return datum
            token = self.scanner.next_token()
        opening = [first, *self._open_brackets()][-1]
        raise InputEndedEarly(
            "The input ended inside a form.", span=self.span(opening.start, opening.end)
        )

    def _feed(self, state: Any, token: Token) -> None:
        kind, stack = token.type, self.stack
        if type(token.value) is LabelReference:
            self.references.append(token)
        elif kind == "DOT" and stack and stack[-1].type == "OPEN":
            raise self._misplaced(token)
        try:
            state.feed_token(token if kind in ("ATOM", "CLOSE") else _Opening(token, self))
        except UnexpectedToken:
            raise self._misplaced(token) from None
        if kind == "CLOSE":
            self._check_shape(next(filter(_opens, reversed(stack))), token)
        elif len(stack) > 2 * DEEPEST_NESTING and _opens(stack[-1]):
            # Each level of nesting takes two places.
            message = f"Lists are nested too deeply: the limit is {DEEPEST_NESTING:,}."
            raise ReadError(message, span=self.span(token.start, token.end))

    def _open_brackets(self) -> list[Token]:
        """Innermost first. A list that has just closed stays on the stack until the next token."""
        has_closed = any(type(top) is Token and top.type == "CLOSE" for top in self.stack[-1:])
        return list(filter(_opens, reversed(self.stack)))[has_closed:]

    def _check_shape(self, opening: Token, token: Token) -> None:
        if opening.value[-1] + token.value not in ("()", "[]"):
            message = f"This {token.value} cannot close a {opening.value[-1]}."
            error = WrongClose(message, span=self.span(token.start, token.end))
            error.opening = self.span(opening.start, opening.end)
            raise error

    def _misplaced(self, token: Token) -> ReadError:
        where, enclosing = self.span(token.start, token.end), self._open_brackets()
        if token.type == "CLOSE" and not enclosing:
            return StrayClose("Unbalanced close parenthesis:", Char(token.value), span=where)
        text = self.span((enclosing[0] if enclosing else token).start, token.end).text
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


def _opens(part: object) -> bool:
    return type(part) is _Opening and part.type.startswith("OPEN")


def _tidied(text: str) -> str:
    """Tokens that have been read once, on one line and without comments."""
    scanner = Scanner(InputPort(text), False, lambda number: NIL)
    tidy, is_joined = [], True
    while token := scanner.next_token():
        tidy.append(" " * (not is_joined and token.type != "CLOSE") + text[token.start : token.end])
        is_joined = token.type not in ("ATOM", "CLOSE", "DOT")
    return "".join(tidy)


class _Builder:
    """The parser's callbacks, one for each rule of the grammar."""

    def start(self, parts: list[Token]) -> Token:
        return parts[-1]

    def comment(self, parts: list[Token]) -> None:
        return None

    def no_items(self, parts: list[Token]) -> list[Token]:
        return []

    def one_more_item(self, parts: list[Any]) -> Any:
        parts[0].append(parts[1])
        return parts[0]

    def skipped_item(self, parts: list[Any]) -> Any:
        return parts[0]

    def dotted_list(self, parts: list[Any]) -> Token:
        if not parts[1]:
            where = parts[0].reading.span(parts[0].start, parts[-1].end)
            raise ReadError(f"Ill-formed dotted list: {_tidied(where.text)}", span=where)
        # Skipped data leave their tokens here; the tail is the first datum that no `#;` claims.
        skips = 0
        for part in parts[3:]:
            skips += 1 if part.type == "SKIP" else -1
            if skips < 0:
                break
        return _make_list(parts[0], parts[1], part.value, parts[-1].end)

    def abbreviation(self, parts: list[Any]) -> Token:
        return _make_list(parts[0], [parts[0], parts[-1]], NIL, parts[-1].end)

    def vector(self, parts: list[Any]) -> Token:
        opening, items, closing = parts
        return Token("ATOM", Vector([item.value for item in items]), opening.start, closing.end)

    def bytevector(self, parts: list[Any]) -> Token:
        opening, items, closing = parts
        for item in items:
            if type(item.value) is not int or not 0 <= item.value < 256:
                where = opening.reading.span(item.start, item.end)
                raise ReadError(f"Ill-formed bytevector element: {where.text}", span=where)
        octets = bytearray(item.value for item in items)
        return Token("ATOM", Bytevector(octets), opening.start, closing.end)

    def labelled(self, parts: list[Any]) -> Token:
        label, datum = parts[0], parts[-1]
        label.reading.labels[label.value] = datum.value
        return Token("ATOM", datum.value, label.start, datum.end)

    def plain_list(self, parts: list[Any]) -> Token:
        return _make_list(parts[0], parts[1], NIL, parts[2].end)


def _make_list(opening: _Opening, items: list[Token], tail: Value, end: int) -> Token:
    reading = opening.reading
    datum = make_list([item.value for item in items], tail)
    if items:
        reading.positions.lists[datum] = reading.span(opening.start, end)
        for item in items:
            if type(item.value) is Symbol:
                reading.positions.symbols[datum, item.value] = reading.span(item.start, item.end)
    return Token("ATOM", datum, opening.start, end)


class _FedLexer(Lexer):
    """Stands in for lark's lexer, which could not stop at the end of a datum."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, *state: object) -> Any:
        return iter(())


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark")

    def build() -> bytes:
        builder: Any = _Builder()
        text, saved = grammar.read_text(encoding="utf-8"), BytesIO()
        Lark(text, parser="lalr", lexer=_FedLexer, transformer=builder).save(saved)
        return saved.getvalue()

    return Lark.load(BytesIO(cached("parser", [str(grammar), __file__, lark.__file__], build)))
