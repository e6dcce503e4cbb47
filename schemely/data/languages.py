"""What a `#lang` line, or DrRacket's header, asks of the one file that it starts."""

from functools import cache
from typing import NamedTuple

from schemely.data.types import Constant, Opaque, Symbol, Value


class Language(NamedTuple):
    """What a `#lang` line chooses. Every language runs left to right. `layers` are the sets of
    names that it adds to the built-in ones, nearest first: the name `range` of the layer `racket`
    is `%racket:range`. A file's top-level values print in the `notation`: as by "print" or "write",
    or as a teaching language makes them, with "list" or only "cons". With none, as at the REPL."""

    layers: tuple[str, ...]
    folds_case: bool = False
    exact_decimals: bool = False
    notation: str = ""


RACKET = Language(("racket",), notation="print")
_TEACHING = Language(("teaching", "racket"), exact_decimals=True, notation="list")
_SICP = Language(("sicp",))

# Each is also the name of the language that it is written in.
LAYERS = ("racket", "teaching", "sicp")
LANGUAGES = {
    **dict.fromkeys(("racket", "racket/base"), RACKET),
    **dict.fromkeys(("scheme", "scheme/base"), RACKET._replace(notation="write")),
    **dict.fromkeys(("sicp", "planet neil/sicp"), _SICP),
    **{f"htdp/{level}": _TEACHING for level in ("bsl+", "isl", "isl+", "asl")},
    "htdp/bsl": _TEACHING._replace(notation="cons"),
    "teaching": _TEACHING,
    "r5rs": Language((), folds_case=True),
}

_LEFT_OUT = {
    "classes": "class class* new send send* send/apply instantiate interface mixin",
    "contracts": "define/contract struct/contract define-struct/contract provide/contract",
    "images": "big-bang",
    "macros other than syntax-rules": "syntax-case syntax-parse with-syntax define-syntaxes"
    " define-for-syntax begin-for-syntax",
    "modules inside a file": "module module*",
    "its streams": "for/stream for*/stream stream-cons",
    "types": ": define-type define-datatype type-case",
    "units": "unit define-unit define-signature",
}
# The forms of Racket that are refused, each with its topic.
LEFT_OUT = {name: topic for topic, names in _LEFT_OUT.items() for name in names.split()}


class Module(Opaque):
    """A text in a language. One that is not known is taken for Racket. `own_names` are those that
    the text defines or requires, and so takes back from its language; None until they are sought.
    """

    def __init__(self, language_name: str) -> None:
        self.language_name = language_name
        self.language = LANGUAGES.get(language_name, RACKET)
        self.own_names: set[Symbol] | None = None


def layered(layer: str, name: str) -> str:
    """What the library calls a layer's name."""
    return f"%{layer}:{name}" if layer else name


def layer_of(name: str) -> str:
    """The layer that one of the library's names is in, or "" for an ordinary name."""
    layer = name[1 : name.find(":")] if name.startswith("%") else ""
    return layer if layer in LAYERS else ""


@cache
def marker(spelling: str) -> Constant:
    """One of Racket's keywords, such as `#:key`."""
    return Constant(spelling)


def is_marker(value: Value) -> bool:
    return type(value) is Constant and value.spelling.startswith("#:")
