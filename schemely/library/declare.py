"""How a Python function becomes a Scheme procedure.

    @primitive("string-head")
    def string_head(text: str, end: Index) -> str:
        '''The description that `help` and the manual show.'''

The signature gives the arity, and the annotations the argument checks:

| Annotation                 | Accepts                                                    |
|----------------------------|------------------------------------------------------------|
| `Value`                    | anything                                                   |
| `Flag`                     | anything, and under `mit7` takes `()` for `#f`             |
| a class, such as `Vector`  | its instances                                              |
| `str`, `list[Value]`       | a string or a proper list, handed over as Python's         |
| `Annotated[T, ArgumentCheck(...)]` | what the check's test accepts, such as `Index` and `Real`  |
| `T | None = None`          | an optional argument; `#!default` counts as left out       |

A parameter whose default is `#f` is a `Flag` too.

A first parameter `machine` receives the interpreter's `Machine`. A result that is a `bool`, `None`,
`str`, `list` or `tuple` becomes a boolean, the unspecified value, a string, a list or multiple
values, and so do a list's or tuple's elements. What goes in a `Pair` or `Vector` is not converted.

A parameter `depth`, before all others, receives the countdown, for a function that ends in a tail
call (see `convention.py`). If such a function needs no `machine` and no check it is used as it is,
which is the fastest kind, and its result is not converted.
"""

import sys
from collections.abc import Callable
from functools import cached_property
from itertools import chain, repeat
from operator import attrgetter
from types import CodeType, FrameType, FunctionType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar, Union, get_args, get_origin

from schemely.compiler import inline
from schemely.compiler.convention import checked_call
from schemely.data.errors import SchemeError, wrong_type
from schemely.data.languages import layered
from schemely.data.numbers import NUMBER_TYPES, REAL_TYPES
from schemely.data.procedures import ProcedureInfo, describe, info_of, is_procedure
from schemely.data.types import (
    DEFAULT,
    FALSE,
    NIL,
    TRUE,
    UNSPECIFIC,
    Procedure,
    String,
    Symbol,
    Value,
    Values,
    list_items,
    make_list,
)

if TYPE_CHECKING:
    from schemely.runtime.machine import Machine

Function = TypeVar("Function", bound=Callable[..., Any])


class ArgumentCheck(NamedTuple):
    """A test of an argument. `convert` gives what the function receives. `error(argument)` is the
    complaint."""

    test: Callable[[Value], object]
    convert: Callable[[Value], Any] | None = None
    error: Callable[[Value], SchemeError] | None = None


Index = Annotated[int, ArgumentCheck(lambda value: type(value) is int and value >= 0)]
Number = Annotated[Any, ArgumentCheck(lambda value: type(value) in NUMBER_TYPES)]
Real = Annotated[Any, ArgumentCheck(lambda value: type(value) in REAL_TYPES)]
Flag = Annotated[Any, "flag"]
AnyProcedure = Annotated[Procedure, ArgumentCheck(is_procedure)]

_TO_SCHEME: dict[type, Callable[[Any], Value]] = {
    bool: lambda truth: TRUE if truth else FALSE,
    type(None): lambda _: UNSPECIFIC,
    str: String,
    list: lambda items: make_list(map(to_scheme, items)),
    tuple: lambda items: Values(tuple(map(to_scheme, items))),
}


def to_scheme(result: Any) -> Value:
    convert = _TO_SCHEME.get(type(result))
    return result if convert is None else convert(result)


def _module_being_imported() -> str | None:
    # Not always the function's own module, since one module may make functions for another.
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame.f_globals["__name__"] if frame else None


class Declaration:
    """A built-in value. `topic` is the library's module, or the game's folder, that declares it."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.name = name
        self.function: Any = function
        self.description = " ".join(str(function.__doc__ or "").split())
        self.module = _module_being_imported() or function.__module__
        package, _, file = self.module.rpartition(".")
        self.topic = package.rpartition(".")[2] if file.endswith("primitives") else file

    def signature(self, name: str) -> str:
        """How a use looks, under one of its names."""
        return name

    def instantiate(self, machine: "Machine") -> Value:
        return to_scheme(self.function(machine))


class Primitive(Declaration):
    def __init__(
        self, name: str, function: Callable[..., Any], blame: str | None, positional: bool
    ) -> None:
        super().__init__(name, function)
        self.blame = blame or name
        self.positional = positional
        self.under_report: Primitive | None = None
        code = self.function.__code__
        names = code.co_varnames[: code.co_argcount]
        self.context = [each for each in names[:2] if each in ("depth", "machine")]
        self.parameters: tuple[str, ...] = names[len(self.context) :]
        has_rest = code.co_flags & 0x04
        self.rest = (
            code.co_varnames[code.co_argcount + code.co_kwonlyargcount] if has_rest else None
        )
        self.defaults = self.function.__defaults__ or ()
        self.least = len(self.parameters) - len(self.defaults)

    def signature(self, name: str) -> str:
        words = [each.strip("_").replace("_", "-") for each in (*self.parameters, self.rest or "")]
        optional = [f"[{word}]" for word in words[self.least : -1]]
        rest = [words[-1], "..."] if self.rest else []
        return f"({' '.join([name, *words[: self.least], *optional, *rest])})"

    @cached_property
    def _checks(self) -> list[ArgumentCheck | None]:
        annotations = self.function.__annotations__
        return [_check_for(annotations.get(name, Any)) for name in (*self.parameters, self.rest)]

    def instantiate(self, machine: "Machine") -> Value:
        if self.under_report and machine.dialect.follows_report:
            return self.under_report.instantiate(machine)
        procedure = self._procedure(machine)
        return self._taking_flags(procedure) if machine.dialect.false_is_empty else procedure

    def _taking_flags(self, procedure: Procedure) -> Procedure:
        """The procedure, given `#f` for a `()` wherever it expects a flag."""
        annotations = self.function.__annotations__
        flags = [annotations.get(name) is Flag for name in (*self.parameters, self.rest)]
        for index, default in enumerate(self.defaults, self.least):
            flags[index] |= default is FALSE
        if not any(flags):
            return procedure

        def unified(depth: int, *arguments: Value) -> Value:
            marked = zip(arguments, chain(flags, repeat(flags[-1])), strict=False)
            given = [FALSE if is_flag and each is NIL else each for each, is_flag in marked]
            return checked_call(depth, procedure, *given)

        plain = info_of(procedure)
        info = inline.Inlinable(plain.name, plain.least, plain.most)
        info.template = inline.WHERE_FALSE_IS_EMPTY.get(self.name)
        return describe(unified, info)

    def _procedure(self, machine: "Machine") -> Procedure:
        info = ProcedureInfo(
            Symbol(self.name), self.least, None if self.rest else len(self.parameters)
        )
        if self.context == ["depth"] and not any(self._checks):
            itself: Procedure = self.function
            return describe(itself, info)
        namespace = self._namespace | {"machine": machine}
        procedure = namespace["itself"] = FunctionType(
            self._wrapper, namespace, argdefs=(DEFAULT,) * len(self.defaults)
        )
        return describe(procedure, info)

    @cached_property
    def _namespace(self) -> dict[str, Any]:
        namespace = {"function": self.function, "DEFAULT": DEFAULT, "TO_SCHEME": _TO_SCHEME}
        namespace |= {"complaint": self._complaint, "check_rest": self._check_rest}
        for index, check in enumerate(self._checks):
            if check is not None:
                namespace |= {f"test{index}": check.test, f"convert{index}": check.convert}
        for index, default in enumerate(self.defaults, self.least):
            namespace[f"default{index}"] = default
        return namespace

    @cached_property
    def _wrapper(self) -> CodeType:
        """Code with a fixed arity, which is much faster to call than a general wrapper."""
        names = [f"a{index}" for index in range(len(self.parameters))]
        given = [*names, "*rest"] if self.rest else names
        lines = [f"def wrapper({', '.join(['depth', *given])}):"]
        passed = list(self.context)
        for index, (name, check) in enumerate(zip(names, self._checks, strict=False)):
            is_optional = index >= self.least
            if check is not None:
                condition = (
                    f"{name} is not DEFAULT and " if is_optional else ""
                ) + f"not test{index}({name})"
                lines.append(
                    f" if {condition}: raise complaint(itself, {index}, {', '.join(given)})"
                )
            value = f"convert{index}({name})" if check and check.convert else name
            passed.append(
                f"default{index} if {name} is DEFAULT else {value}" if is_optional else value
            )
        if self.rest:
            passed.append(
                f"*check_rest(itself, {', '.join(given)})" if self._checks[-1] else "*rest"
            )
        lines.append(f" result = function({', '.join(passed)})")
        lines.append(" if type(result) in TO_SCHEME: return TO_SCHEME[type(result)](result)")
        lines.append(" return result")
        code: CodeType = compile("\n".join(lines), f"<primitive {self.name}>", "exec").co_consts[0]
        return code

    def _check_rest(self, procedure: Procedure, *arguments: Value) -> Any:
        check, first = self._checks[-1], len(self.parameters)
        assert check is not None
        rest = arguments[first:]
        for index, argument in enumerate(rest, first):
            if not check.test(argument):
                raise self._complaint(procedure, index, *arguments)
        return map(check.convert, rest) if check.convert else rest

    def _complaint(self, procedure: Procedure, index: int, *arguments: Value) -> SchemeError:
        check = self._checks[min(index, len(self.parameters))]
        if check is not None and check.error is not None:
            return check.error(arguments[index])
        if not self.positional or index >= 10:
            return wrong_type(arguments[index], self.blame)
        return wrong_type(arguments[index], self.blame, index).retrying(
            lambda new: procedure(1, *arguments[:index], new, *arguments[index + 1 :])
        )


def _check_for(annotation: Any) -> ArgumentCheck | None:
    origin = get_origin(annotation)
    if annotation is Any or annotation is Flag:
        return None
    if origin is Annotated:
        check: ArgumentCheck = annotation.__metadata__[-1]
        return check
    if origin is Union or origin is UnionType:
        choices = tuple(each for each in get_args(annotation) if each is not type(None))
        if len(choices) == 1:
            return _check_for(choices[0])
        return ArgumentCheck(lambda value: isinstance(value, choices))
    if annotation is str:
        return ArgumentCheck(_instance_test(String), attrgetter("chars"))
    if origin is list:
        return ArgumentCheck(lambda value: list_items(value) is not None, list_items)
    return ArgumentCheck(_instance_test(annotation))


def _instance_test(kind: type) -> Callable[[Value], object]:
    # Unlike a lambda, this test runs without a Python frame.
    test: Callable[[Value], object] = type.__instancecheck__.__get__(kind)
    return test


DECLARED: dict[str, Declaration] = {}


def _declare(names: tuple[str, ...], declaration: Declaration) -> None:
    for name in names:
        if DECLARED.setdefault(name, declaration) is not declaration:
            raise ValueError(f"{name} is in {declaration.topic} and {DECLARED[name].topic}")


def primitive(
    *names: str, blame: str | None = None, positional: bool = False, layer: str = ""
) -> Callable[[Function], Function]:
    """Declares a procedure under one or more names.

    A bad argument is reported as "passed as an argument to" `blame`, by default the first name.
    If `positional`, it is "the first argument to", with a restart that replaces it. A procedure in
    a `layer` is known only to the languages that have that layer.
    """

    def declare(function: Function) -> Function:
        known_as = tuple(layered(layer, name) for name in names)
        _declare(known_as, Primitive(names[0], function, blame, positional))
        return function

    return declare


def under_report(name: str) -> Callable[[Function], Function]:
    """Declares what stands in for a primitive where R7RS rules, at no cost to other dialects."""

    def declare(function: Function) -> Function:
        usual = DECLARED[name]
        assert isinstance(usual, Primitive)
        usual.under_report = Primitive(name, function, usual.blame, usual.positional)
        return function

    return declare


def constant(*names: str) -> Callable[[Function], Function]:
    """Declares a variable, whose value the function makes from the `Machine` on first use."""

    def declare(function: Function) -> Function:
        _declare(names, Declaration(names[0], function))
        return function

    return declare


def declare_predicate(name: str, kind: type | UnionType, noun: str) -> None:
    """Declares the procedure that tells whether a value is of a class, which `noun` describes."""

    def test(depth: int, value: Value) -> Value:
        return TRUE if isinstance(value, kind) else FALSE

    test.__doc__ = f"Whether the value is {noun}."
    primitive(name)(test)
