"""What a text sets out to define and use, even if it is unfinished or cannot be read."""

from collections.abc import Iterator
from functools import lru_cache

from schemely.data.types import String, Symbol
from schemely.syntax.outline import OpenList, walk
from schemely.syntax.scanner import Token

_PROCEDURE_MAKERS = ("lambda", "named-lambda", "case-lambda")


class Definition:
    """One defining form, from `start` to `end`. `names` are the tokens of what it defines, `words`
    all the names in it, and `around` the lists that it stands in, outermost first."""

    def __init__(self, operator: str, start: int, around: list[OpenList], text: str) -> None:
        self.operator = operator
        self.start, self.end = start, len(text)
        self.around = around
        self.is_at_margin = text[start - 1 : start] in ("", "\n")
        # One in the left margin counts too, if a ) is missing before it.
        self.is_top_level = not around
        self.is_macro = operator.startswith(("define-syntax", "define-macro"))
        self.is_procedure = False
        self.names: list[Token] = []
        self.words: set[str] = set()

    def _take(self, token: Token, lists: list[OpenList]) -> None:
        """Hears of a name inside it, and of the lists that are open there."""
        self.words.add(token.value.name)
        depth = len(lists) - len(self.around) - 1
        place = len(lists[-1 - depth].items) - (depth > 0)
        is_head = not lists[-1].items
        if self.operator == "define-record-type":
            # After the type, the constructor and the predicate come (field accessor [modifier]).
            is_name = (is_head or not depth) if place < 4 else (depth == 1 and not is_head)
        elif self.operator == "define-values":
            is_name = place == 1
        elif place > 2:
            return
        else:
            is_name = place == 1 and not self.names and (is_head or not depth)
            is_lambda = (place, depth) == (2, 1) and token.value.name in _PROCEDURE_MAKERS
            self.is_procedure |= not self.is_macro and ((is_name and depth > 0) or is_lambda)
        if is_name:
            self.names.append(token)


class _Contents:
    """All that one walk over a text finds. Every file that runs is walked, so there is only one."""

    def __init__(self, text: str) -> None:
        self.definitions: list[Definition] = []
        self.used: set[str] = set()
        self.quoted: set[str] = set()
        self.operands: list[tuple[str, str]] = []
        self._text = text
        self._unfinished: list[Definition] = []
        # How many lists enclose the quoted or commented-out list that the walk is in, if any.
        passing: int | None = None
        previous, unfinished = Token("START", None, 0, 0), self._unfinished
        for token, lists in walk(text):
            kind = token.type
            if kind == "ATOM":
                is_quoted = previous.type == "QUOTE" and _hides_next(previous)
                self._take_atom(token, lists, passing is None, is_quoted)
            elif kind == "OPEN" and passing is None and _hides_next(previous):
                passing = len(lists)
            elif kind == "CLOSE":
                if passing == len(lists) - 1:
                    passing = None
                if unfinished and len(unfinished[-1].around) == len(lists) - 1:
                    unfinished.pop().end = token.end
            elif kind == "END" and lists:
                _recover([it for it in self.definitions if it.start >= lists[0].bracket.start])
            previous = token
        self.definitions = [each for each in self.definitions if each.names]

    def _take_atom(
        self, token: Token, lists: list[OpenList], is_code: bool, is_quoted: bool
    ) -> None:
        value, unfinished = token.value, self._unfinished
        is_name = type(value) is Symbol
        is_literal = is_quoted if is_name else type(value) is String
        if is_literal and is_code and lists and (operator := lists[-1].operator):
            self.operands.append((operator, value.name if is_name else value.chars))
        if not is_name:
            return
        word = value.name
        (self.used if is_code and not is_quoted else self.quoted).add(word)
        if unfinished:
            unfinished[0]._take(token, lists)
        if len(unfinished) > 1:
            unfinished[-1]._take(token, lists)
        if is_code and lists and not lists[-1].items and _is_definer(word):
            self.definitions.append(
                Definition(word, lists[-1].bracket.start, lists[:-1], self._text)
            )
            unfinished.append(self.definitions[-1])


_contents = lru_cache(maxsize=8)(_Contents)


def _is_definer(word: str) -> bool:
    return word in ("define", "struct") or word.startswith("define-")


def _hides_next(token: Token) -> bool:
    return token.type == "SKIP" or (token.type == "QUOTE" and token.value.name.endswith("quote"))


def _recover(swallowed: list[Definition]) -> None:
    """Parts the definitions from a form that is never closed to the end of the text."""
    outermost = [each for each in swallowed if each.is_at_margin or each.is_top_level]
    for each, following in zip(outermost, [*outermost[1:], None], strict=False):
        each.is_top_level = True
        each.end = min(each.end, following.start) if following else each.end


def definitions(text: str) -> list[Definition]:
    """All of them, inner ones too, in order. Quoted data and `#;` comments define nothing."""
    return _contents(text).definitions


def defined_names(text: str) -> set[Symbol]:
    """The names that the text's top-level forms define."""
    return {name.value for each in definitions(text) if each.is_top_level for name in each.names}


def used_names(text: str) -> set[str]:
    """The names that stand in the code, and are not quoted."""
    return _contents(text).used.copy()


def quoted_names(text: str) -> set[str]:
    """The names that stand in the text as data."""
    return _contents(text).quoted.copy()


def literal_operands(text: str) -> Iterator[tuple[str, str]]:
    """Each string or quoted name that is an operand, as in `(load "a.scm")`, after its operator."""
    return iter(_contents(text).operands)
