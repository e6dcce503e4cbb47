"""Python functions as Scheme procedures."""

from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from schemely.compiler.convention import Request
from schemely.data.errors import wrong_argument_count
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.types import Procedure, Symbol, Value
from schemely.embedding.crossing import Crossing
from schemely.embedding.failures import for_scheme
from schemely.runtime import frames


class HostProcedureInfo(ProcedureInfo):
    def __init__(self, boundary: Crossing, function: Callable[..., Any]) -> None:
        name = getattr(function, "__name__", None)
        symbol = Symbol(name) if isinstance(name, str) and name.isidentifier() else None
        super().__init__(symbol, *_arity(function), "python-procedure")
        self.boundary = boundary
        self.function = function


def _arity(function: Callable[..., Any]) -> tuple[int, int | None]:
    from inspect import signature

    try:
        # A decorator may take other arguments than the function that it wraps.
        parameters = signature(function, follow_wrapped=False).parameters.values()
    except (TypeError, ValueError):
        return 0, None
    positional = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    least = sum(each.default is each.empty for each in positional)
    has_rest = any(each.kind is each.VAR_POSITIONAL for each in parameters)
    return least, None if has_rest else len(positional)


def host_procedure(boundary: Crossing, function: Callable[..., Any]) -> Procedure:
    info = HostProcedureInfo(boundary, function)

    def procedure(depth: int, *arguments: Value) -> NoReturn:
        if not info.accepts(len(arguments)):
            raise wrong_argument_count(boundary.converter.to_scheme(function), arguments)
        # Scheme's stack is saved first, since the function may define things or call back.
        request = Request()
        request.args = (partial(_call, boundary, function, arguments, request),)
        raise request

    return describe(procedure, info)


def _call(
    boundary: Crossing,
    function: Callable[..., Any],
    arguments: tuple[Value, ...],
    request: Request,
    depth: int,
) -> Value:
    driver = boundary.machine.driver
    limits, used = driver.limits, driver.limits.depth_used
    # Only the traceback knows the place of a tail call. Taking it out also breaks two cycles.
    traceback, request.__traceback__, request.args = request.__traceback__, None, ()
    try:
        limits.depth_used += frames.height(driver.frames)
        result = boundary.converter.call(function, arguments)
    except Exception as exception:
        limits.check()
        error = for_scheme(boundary, exception)
        inner = [*error.backtrace, *frames.tail_caller(traceback)]
        error.stack = frames.Stack(inner, driver.frames)
        del error.backtrace
    else:
        # Time may have run out meanwhile, and the function may have swallowed the news.
        limits.check()
        return result
    finally:
        limits.depth_used = used
        boundary.machine.repair()
    raise error
