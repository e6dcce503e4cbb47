"""The basic Scheme values.

Compiled code applies Python's operators and attribute reads to values without checking them first,
and relies on the wrong type raising. Two rules follow:

- No Scheme value is a Python `bool`, `None`, `str`, `list`, `tuple` or `bytearray`, since those
  support arithmetic. Numbers are `int`, `float`, `Ratio` and `Complex`; procedures are functions.
- The attribute names `car`, `cdr`, `chars`, `letters`, `character`, `elements` and `deferred`
  belong to one class each.
"""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, ClassVar, TypeAlias

Value: TypeAlias = Any
Procedure: TypeAlias = Callable[..., Value]


class Constant:
    """One of the few values that are the only one of their kind, such as `#t` and `()`."""

    __slots__ = ("spelling",)

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling

    def __repr__(self) -> str:
        return self.spelling


TRUE = Constant("#t")
FALSE = Constant("#f")
NIL = Constant("()")
UNSPECIFIC = Constant("#!unspecific")
DEFAULT = Constant("#!default")
EOF = Constant("#!eof")
OPTIONAL = Constant("#!optional")
REST = Constant("#!rest")
# Stands for a variable that has no value yet. Programs never get hold of it.
UNASSIGNED = Constant("#!unassigned")


def boolean(truth: object) -> Constant:
    """The Scheme boolean for a Python truth value."""
    return TRUE if truth else FALSE


class Pair:
    """A pair. It has no `__init__`, which would double the cost of making one: use `cons`."""

    __slots__ = ("car", "cdr")
    car: Value
    cdr: Value


def cons(car: Value, cdr: Value) -> Pair:
    pair = Pair()
    pair.car = car
    pair.cdr = cdr
    return pair


def make_list(items: Iterable[Value], tail: Value = NIL) -> Value:
    """The Scheme list of `items`, ending in `tail`."""
    head = last = Pair()
    for item in items:
        last.cdr = last = Pair()
        last.car = item
    last.cdr = tail
    return head.cdr


_SHORT_LIST = tuple(range(250))


def split_list(value: Value) -> tuple[list[Value], Value]:
    """The elements of a list and what it ends in: `NIL` if proper, some pair if circular."""
    items: list[Value] = []
    if type(value) is not Pair:
        return items, value
    try:
        for _ in _SHORT_LIST:
            items.append(value.car)
            value = value.cdr
            if value is NIL:
                return items, value
    except AttributeError:
        return items, value
    landmark = None
    stretch = len(_SHORT_LIST)
    while True:
        # Brent's method: a cycle comes back to the landmark once the stretch is long enough.
        for _ in range(stretch):
            if type(value) is not Pair or value is landmark:
                return items, value
            items.append(value.car)
            previous = value
            value = value.cdr
        landmark = previous
        stretch *= 2


def list_items(value: Value) -> list[Value] | None:
    """The elements of a proper list, or None for anything else."""
    items, tail = split_list(value)
    return items if tail is NIL else None


class Symbol:
    """A symbol. `Symbol("x") is Symbol("x")`, so symbols compare by identity."""

    __slots__ = ("name", "serial")
    name: str
    serial: int
    _interned: ClassVar[dict[str, "Symbol"]] = {}
    _serials = count()

    def __new__(cls, name: str) -> "Symbol":
        return cls._interned.get(name) or cls._interned.setdefault(name, cls.uninterned(name))

    @classmethod
    def uninterned(cls, name: str) -> "Symbol":
        """A symbol that differs from every other, whatever its name."""
        symbol = object.__new__(cls)
        symbol.name = name
        symbol.serial = next(cls._serials)
        return symbol

    @property
    def is_interned(self) -> bool:
        return self._interned.get(self.name) is self

    def __reduce__(self) -> tuple[type["Symbol"], tuple[str]]:
        return Symbol, (self.name,)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Symbol({self.name!r})"


class Char:
    """A character. Like symbols, equal characters are one object."""

    __slots__ = ("character",)
    character: str

    def __new__(cls, character: str) -> "Char":
        return char_of(character)

    def __reduce__(self) -> tuple[type["Char"], tuple[str]]:
        return Char, (self.character,)

    def __repr__(self) -> str:
        return f"Char({self.character!r})"


class _Chars(dict[str, Char]):
    def __missing__(self, character: str) -> Char:
        char = object.__new__(Char)
        char.character = character
        return self.setdefault(character, char)


# The same as calling `Char`, but several times faster.
char_of = _Chars().__getitem__

# The first name of a character is the one that prints.
CHARACTER_NAMES = {
    "null": "\0",
    "alarm": "\a",
    "backspace": "\b",
    "tab": "\t",
    "newline": "\n",
    "page": "\f",
    "return": "\r",
    "escape": "\x1b",
    "space": " ",
    "delete": "\x7f",
    "nul": "\0",
    "linefeed": "\n",
    "altmode": "\x1b",
    "rubout": "\x7f",
}


class String:
    """A mutable string. Its `letters` are a list from a change until the whole is next read."""

    __slots__ = ("letters",)

    def __init__(self, chars: str) -> None:
        self.letters: str | list[str] = chars

    @property
    def chars(self) -> str:
        letters = self.letters
        if type(letters) is not str:
            letters = self.letters = "".join(letters)
        return letters

    @chars.setter
    def chars(self, chars: str) -> None:
        self.letters = chars

    def editable(self) -> list[str]:
        letters = self.letters
        if type(letters) is not list:
            letters = self.letters = list(letters)
        return letters

    def __repr__(self) -> str:
        return f"String({self.chars!r})"


class Vector:
    __slots__ = ("elements",)

    def __init__(self, elements: list[Value]) -> None:
        self.elements = elements


class Bytevector:
    __slots__ = ("octets",)

    def __init__(self, octets: bytearray) -> None:
        self.octets = octets


class Box:
    """The home of a variable that `set!` changes. While unassigned, it has no `value`."""

    __slots__ = ("value",)
    value: Value


def box(value: Value) -> Box:
    home = Box()
    home.value = value
    return home


class Opaque:
    """A value with no written form, which prints as `#[type-name 12 details]`."""

    __slots__ = ()

    def type_name(self) -> str:
        raise NotImplementedError

    def details(self) -> list[Value]:
        """What prints after the number: Scheme values, and `str`s that print as they are."""
        return []


class Transparent(Opaque):
    """A value that is `equal?` to any other of its class with `equal?` parts."""

    __slots__ = ()

    def parts(self) -> list[Value]:
        raise NotImplementedError


class Values(Opaque):
    """The result of `values` with any number of arguments but one."""

    __slots__ = ("values",)

    def __init__(self, values: tuple[Value, ...]) -> None:
        self.values = values

    def type_name(self) -> str:
        return "multi-values"


class Promise(Opaque):
    """A delayed value. Like a pair, it has no `__init__`, since a stream makes one per element.

    | `deferred`  | `content` |
    | a procedure | what to pass it, to get the value |
    | `#t`        | the value |
    | `#!default` | a thunk that gives another promise, as in `delay-force` |
    | `()`        | the promise that has taken over its work |
    """

    __slots__ = ("content", "deferred")
    content: Any
    deferred: Value

    @property
    def heir(self) -> "Promise":
        """The promise that holds this one's value, or will."""
        promise = self
        while promise.deferred is NIL:
            promise = promise.content
        return promise

    @property
    def is_forced(self) -> bool:
        return self.heir.deferred is TRUE

    def type_name(self) -> str:
        return "promise"

    def details(self) -> list[Value]:
        return ["(evaluated)", self.heir.content] if self.is_forced else ["(unevaluated)"]
