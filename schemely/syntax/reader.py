"""Tokens to data, one datum at a time, so that forms run as they are read."""

from collections.abc import Callable
from typing import Any, NamedTuple

from schemely.data.errors import InputEndedEarly, ReadError
from schemely.data.languages import Module
from schemely.data.ports import InputPort
from schemely.data.source import Source, Span
from schemely.data.types import NIL, Bytevector, Char, Pair, Symbol, Value, Vector, make_list
from schemely.syntax.files import note
from schemely.syntax.scanner import LabelReference, Scanner, Token
from schemely.syntax.tables import END, parse_table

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
) -> Form | None:
    """The next datum, or None if only comments and white space are left."""
    start = port.offset
    try:
        return _Reading(Scanner(port, folds_case, find_object), ignore_stray_close).run()
    finally:
        if port.source.echo is not None:
            port.source.echo(port.source.between(start, port.offset))


class _Builder:
    """Builds data, with a method for each alias in the grammar."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.positions = Positions()
        self.labels: dict[int, Value] = {}

    def span(self, start: int, end: int) -> Span:
        return Span(self.source, start, end)

    def first(self, part: Any, *others: object) -> Any:
        return part

    def nothing(self, *parts: object) -> None:
        return None

    def no_items(self) -> list[Token]:
        return []

    def one_more_item(self, items: list[Token], item: Token) -> list[Token]:
        items.append(item)
        return items

    def plain_list(self, opening: Token, items: list[Token], closing: Token) -> Token:
        return self._list(opening, items, NIL, closing.end)

    def dotted_list(self, opening: Token, items: list[Token], *rest: Token) -> Token:
        _, _, tail, _, closing = rest
        if not items:
            where = self.span(opening.start, closing.end)
            raise ReadError(f"Ill-formed dotted list: {_tidied(where.text)}", span=where)
        return self._list(opening, items, tail.value, closing.end)

    def abbreviation(self, quote: Token, skipped: None, datum: Token) -> Token:
        return self._list(quote, [quote, datum], NIL, datum.end)

    def vector(self, opening: Token, items: list[Token], closing: Token) -> Token:
        return Token("ATOM", Vector([item.value for item in items]), opening.start, closing.end)

    def bytevector(self, opening: Token, items: list[Token], closing: Token) -> Token:
        for item in items:
            if type(item.value) is not int or not 0 <= item.value < 256:
                where = self.span(item.start, item.end)
                raise ReadError(f"Ill-formed bytevector element: {where.text}", span=where)
        octets = bytearray(item.value for item in items)
        return Token("ATOM", Bytevector(octets), opening.start, closing.end)

    def labelled(self, label: Token, skipped: None, datum: Token) -> Token:
        self.labels[label.value] = datum.value
        return Token("ATOM", datum.value, label.start, datum.end)

    def _list(self, opening: Token, items: list[Token], tail: Value, end: int) -> Token:
        datum = make_list([item.value for item in items], tail)
        if items:
            source, symbols = self.source, self.positions.symbols
            self.positions.lists[datum] = Span(source, opening.start, end)
            for item in items:
                if type(item.value) is Symbol:
                    symbols[datum, item.value] = Span(source, item.start, item.end)
        return Token("ATOM", datum, opening.start, end)


class _Reading(_Builder):
    """The state of reading one datum."""

    def __init__(self, scanner: Scanner, ignore_stray_close: bool) -> None:
        super().__init__(scanner.port.source)
        self.scanner = scanner
        self.ignore_stray_close = ignore_stray_close
        self.references: list[Token] = []
        # The parser's own stack, which holds the opening bracket of each unfinished list.
        self.stack: list[Any] = []
        self.states: list[int] = []
        self.start, self.moves = parse_table()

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
        self.stack, self.states = [], [self.start]
        token: Token | None = first
        while token is not None:
            self._feed(token)
            if END in self.moves[self.states[-1]]:
                self._reduce_before(END)
                datum: Token | None = self.stack[-1]
                return datum
            token = self.scanner.next_token()
        opening = [first, *self._open_brackets()][-1]
        raise InputEndedEarly(
            "The input ended inside a form.", span=self.span(opening.start, opening.end)
        )

    def _reduce_before(self, kind: str) -> int | None:
        """Builds all that a token of this kind completes. Gives the state that it leads to."""
        stack, states, moves = self.stack, self.states, self.moves
        while type(move := moves[states[-1]].get(kind)) is tuple:
            alias, made, size = move
            bottom = len(stack) - size
            stack[bottom:] = [getattr(self, alias)(*stack[bottom:])]
            states[bottom + 1 :] = [moves[states[bottom]][made]]
        state: int | None = move
        return state

    def _feed(self, token: Token) -> None:
        kind, stack = token.type, self.stack
        if type(token.value) is LabelReference:
            self.references.append(token)
        elif kind == "DOT" and stack and stack[-1].type == "OPEN":
            raise self._misplaced(token)
        state = self._reduce_before(kind)
        if state is None:
            raise self._misplaced(token)
        stack.append(token)
        self.states.append(state)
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
        if opening.value[-1] + token.value not in ("()", "[]", "{}"):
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
    return type(part) is Token and part.type.startswith("OPEN")


def _tidied(text: str) -> str:
    """Tokens that have been read once, on one line and without comments."""
    scanner = Scanner(InputPort(text), False, lambda number: NIL)
    tidy, is_joined = [], True
    while token := scanner.next_token():
        tidy.append(" " * (not is_joined and token.type != "CLOSE") + text[token.start : token.end])
        is_joined = token.type not in ("ATOM", "CLOSE", "DOT")
    return "".join(tidy)
