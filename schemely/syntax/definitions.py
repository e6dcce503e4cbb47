"""What a text sets out to define and use, even if it is unfinished or cannot be read."""

from collections.abc import Iterator
from functools import lru_cache

from schemely.data.types import String, Symbol, Value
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
        """Hears of a name inside it. `lists` start with its own."""
        self.words.add(token.value.name)
        depth, is_head = len(lists) - 1, not lists[-1].items
        place = len(lists[0].items) - (depth > 0)
        if self.operator == "define-record-type":
            # After the type, the constructor and the predicate come (field accessor [modifier]).
            is_name = (is_head or not depth) if place < 4 else (depth == 1 and not is_head)
        elif self.operator == "define-values":
            is_name = place == 1
        else:
            is_name = place == 1 and not self.names and (is_head or not depth)
            is_lambda = (place, depth) == (2, 1) and token.value.name in _PROCEDURE_MAKERS
            self.is_procedure |= not self.is_macro and ((is_name and depth > 0) or is_lambda)
        if is_name:
            self.names.append(token)


@lru_cache(maxsize=8)
def definitions(text: str) -> list[Definition]:
    """All of them, inner ones too, in order. Quoted data and `#;` comments define nothing."""
    found: list[Definition] = []
    unfinished: list[Definition] = []
    for token, lists, is_code in _walk_code(text):
        if token.type == "CLOSE" and unfinished and len(lists) == len(unfinished[-1].around) + 1:
            unfinished.pop().end = token.end
        elif token.type == "ATOM" and type(token.value) is Symbol and lists:
            for each in unfinished[:1] + unfinished[1:][-1:]:
                each._take(token, lists[len(each.around) :])
            word = token.value.name
            is_definer = word == "struct" or word.partition("-")[0] == "define"
            if is_definer and is_code and not lists[-1].items:
                found.append(Definition(word, lists[-1].bracket.start, lists[:-1], text))
                unfinished.append(found[-1])
        elif token.type == "END" and lists:
            _recover([each for each in found if each.start >= lists[0].bracket.start])
    return [each for each in found if each.names]


def _walk_code(text: str) -> Iterator[tuple[Token, list[OpenList], bool]]:
    """What `walk` gives, and whether the token is outside every quoted or commented-out list."""
    # How many lists enclose the datum that is being passed over, if any is.
    passing: int | None = None
    previous = Token("START", None, 0, 0)
    for token, lists in walk(text):
        if passing is not None and token.type == "CLOSE" and len(lists) == passing + 1:
            passing = None
        elif passing is None and token.type == "OPEN" and _hides_next(previous):
            passing = len(lists)
        yield token, lists, passing is None
        previous = token


def _hides_next(token: Token) -> bool:
    return token.type == "SKIP" or (token.type == "QUOTE" and token.value.name.endswith("quote"))


def _recover(swallowed: list[Definition]) -> None:
    """Parts the definitions from a form that is never closed to the end of the text."""
    outermost = [each for each in swallowed if each.is_at_margin or each.is_top_level]
    for each, following in zip(outermost, [*outermost[1:], None], strict=False):
        each.is_top_level = True
        each.end = min(each.end, following.start) if following else each.end


def defined_names(text: str) -> set[Symbol]:
    """The names that the text's top-level forms define."""
    return {name.value for each in definitions(text) if each.is_top_level for name in each.names}


def _atoms(text: str) -> Iterator[tuple[str | None, Value, bool]]:
    """Each atom: the operator of its list, if that is code; its value; and whether it is data."""
    is_quoted = False
    for token, lists, is_code in _walk_code(text):
        if token.type == "ATOM":
            operator = lists[-1].operator if lists and is_code else None
            yield operator, token.value, is_quoted or not is_code
        is_quoted = token.type == "QUOTE" and _hides_next(token)


def used_names(text: str) -> set[str]:
    """The names that stand in the code, and are not quoted."""
    return {it.name for _, it, is_quoted in _atoms(text) if type(it) is Symbol and not is_quoted}


def quoted_names(text: str) -> set[str]:
    """The names that stand in the text as data."""
    return {it.name for _, it, is_quoted in _atoms(text) if type(it) is Symbol and is_quoted}


def literal_operands(text: str) -> Iterator[tuple[str, str]]:
    """Each string or quoted name that is an operand, as in `(load "a.scm")`, after its operator."""
    for operator, value, is_quoted in _atoms(text):
        if operator and type(value) is String:
            yield operator, value.chars
        elif operator and type(value) is Symbol and is_quoted:
            yield operator, value.name
