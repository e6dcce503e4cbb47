"""What to say of a name that another Scheme or Lisp has, and that is not bound here."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from schemely.advice import catalogue
from schemely.data.languages import LEFT_OUT, Module
from schemely.runtime.machine import Parts

# Names that are a habit from no language in particular.
_HABITS = {
    "nil": "Write '() for the empty list, or #f for false.",
    "null": "Write '() for the empty list, and test for it with null?.",
    "t": "If you mean true, write #t.",
    "def": "Define a procedure with (define (name parameter ...) body ...).",
    "print": "Use display, or write-line.",
    "return": "A procedure returns the value of its last expression.",
    "while": "Loop with do, or with a named let.",
    "==": "Use = for numbers, and equal? for anything else.",
    "!=": "Write (not (= a b)).",
    "%": "Use remainder or modulo.",
}


class _Equivalent(NamedTuple):
    origin: str
    text: str
    kind: str = "procedure"


def _lines(file: str) -> list[str]:
    """A list in names/, without the line that says what it is."""
    return (Path(__file__).parent / "names" / file).read_text(encoding="utf-8").splitlines()[1:]


@cache
def equivalents() -> dict[str, _Equivalent]:
    rows = (line.split("\t") for line in _lines("equivalents.tsv"))
    return {name: _Equivalent(*rest) for name, *rest in rows}


@cache
def _names_in(system: str) -> frozenset[str]:
    return frozenset(" ".join(_lines(f"{system}.txt")).split())


def _is_racket(module: Module | None) -> bool:
    return module is not None and "racket" in module.language.layers


def is_syntax(parts: Parts, name: str, module: Module | None) -> bool:
    """Whether the name is another language's special form, whose operands are not values."""
    if name in equivalents():
        return equivalents()[name].kind == "syntax"
    if _is_racket(module):
        # Racket's list of names does not say, but its forms are named alike.
        return name.startswith(("for", "define", "let", "with-", "match"))
    return name == "def" or catalogue.layer_names(parts, "racket").get(name) == "syntax"


def translation(parts: Parts, name: str, module: Module | None) -> str | None:
    """What stands for the name here, if that is known."""
    if name in _HABITS:
        return f"Scheme has no {name}. {_HABITS[name]}"
    if name in LEFT_OUT and name not in equivalents():
        return f"{name} is from Racket, and schemely is without {LEFT_OUT[name]}."
    known = equivalents().get(name)
    is_offered = name in catalogue.layer_names(parts, "racket") and not _is_racket(module)
    if known is None:
        return f"{name} is from Racket. Start the file with #lang racket." if is_offered else None
    origin = (None if module else absence(name, None)) or f"{name} is from {known.origin}."
    advice = f"{origin} Here, write {known.text}."
    return f"{advice} Or start the file with #lang racket." if is_offered else advice


def absence(name: str, module: Module | None) -> str | None:
    """A sentence saying that the program's own system has the name, if it has."""
    if _is_racket(module):
        if name in _names_in("racket"):
            return f"Racket has {name}, but schemely has only the Racket of a first course."
    elif name in _names_in("mit"):
        return f"MIT Scheme binds {name}, but schemely does not."
    return None
