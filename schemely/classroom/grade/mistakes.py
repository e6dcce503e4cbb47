"""Tells a rubric's own mistakes from a student's, so that no student pays for one."""

from collections.abc import Collection

from schemely.classroom.grade.marks import Mistake
from schemely.classroom.grade.visits import names_in
from schemely.classroom.sandbox.bridge import Bridge
from schemely.classroom.sandbox.twins import CrossedError, is_finite_data
from schemely.data.errors import Aborted, SchemeError
from schemely.data.types import UNSPECIFIC, Symbol, Value
from schemely.runtime.machine import Machine

# With these, a call shows that a macro has evaluated an operand that it should have left alone.
_TRIPWIRES = ("simple-error", "r7rs-tunnel", "divide-by-zero", "wrong-type-argument")
_MAY_BE_THEIRS = " If that name is the student's, list it in together-with."
_MAY_BE_A_MACRO = " If the student is to write a macro, define one of that name in the rubric."


def in_call(
    error: SchemeError, call: Value, names: Collection[Symbol], bridge: Bridge
) -> Mistake | None:
    """The rubric's mistake, if any, in a call that ran in the judge. `names` are the student's."""
    if isinstance(error, CrossedError):
        return None
    if mistake := _in_own_code(error):
        return mistake
    name = _unbound(error)
    if name in names_in(call, skipping=names):
        return _mistake(error, _MAY_BE_THEIRS)
    if name in names_in(call):
        return _doubt(error, _MAY_BE_A_MACRO)
    is_tripwire = error.span is None and error.kind in _TRIPWIRES
    if bridge.has_called or is_tripwire or any(map(bridge.has_crossed, error.irritants)):
        return None
    return _doubt(error, _MAY_BE_A_MACRO * (error.kind == "ill-formed-special-form"))


def in_visit(
    error: SchemeError, call: Value, names: Collection[Symbol], judge: Machine
) -> Mistake | None:
    """The rubric's mistake, if any, in a call that ran in the student's interpreter. A macro may
    bind any name in its operands, so there only one that stands alone, and is nearly one of the
    rubric's, counts as misspelt."""
    from difflib import get_close_matches

    name = _unbound(error)
    if name is None or error.span is not None or names_in(call).count(name) != 1:
        return None
    known = [each.name for each in [*judge.user.bound_names(), *judge.system.bound_names()]]
    if name in names_in(call, skipping=names) or get_close_matches(name.name, known, cutoff=0.8):
        return _doubt(error)
    return None


def in_names(call: Value, names: Collection[Symbol], bridge: Bridge) -> Mistake | None:
    """The mistake of asking for one name, while the call and the student agree on another."""
    from difflib import get_close_matches

    used = names_in(call)
    agreed = [name.name for name in used if name not in names and bridge.defines(name)]
    for name in names:
        is_idle = name not in used and not bridge.defines(name)
        if is_idle and (near := get_close_matches(name.name, agreed)):
            return Mistake(f"The problem asks for {name}, but the call uses {near[0]}.")
    return None


def in_judge(error: SchemeError, result: Value) -> Mistake | None:
    """The rubric's mistake, if any, in a judge. Most errors there come from a wrong result."""
    if isinstance(error, Aborted) and result is not UNSPECIFIC and is_finite_data(result):
        return _doubt(error)
    return _in_own_code(error)


def _in_own_code(error: SchemeError) -> Mistake | None:
    """An error that the rubric's text would give whatever the student had handed in."""
    if isinstance(error, CrossedError) or error.span is None:
        return None
    text, name = error.span.text.lower(), _unbound(error)
    if name is not None and text == name.name.lower():
        return _mistake(error)
    if error.kind == "wrong-number-of-arguments":
        called = getattr(error.fields["datum"].__doc__, "name", None)
        if called and text.replace(")", " ").split()[0] == f"({called}".lower():
            return _doubt(error)
    return None


def _unbound(error: SchemeError) -> Symbol | None:
    return error.fields.get("name") if error.kind == "unbound-variable" else None


def _mistake(error: SchemeError, advice: str = "") -> Mistake:
    place = f"{error.span}: " if error.span else ""
    return Mistake(f"{place}{str(error).rstrip('.')}.{advice}", is_certain=True)


def _doubt(error: SchemeError, advice: str = "") -> Mistake:
    return _mistake(error, advice)._replace(is_certain=False)
