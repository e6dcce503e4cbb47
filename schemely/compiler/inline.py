"""The Python that stands in for a call of a built-in procedure.

A template checks nothing. Given a wrong argument it must raise some Python exception before it has
any effect; the driver then runs the line again, and the real primitive reports the error.

`{0}` is an operand's value and `{0.test}` its truth; `{slow}` calls the real primitive, and a
statement leaves its value in `{result}`. An operand that appears once is evaluated there, so it
must not stand where Python might skip it. The names are those of `support.py`.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum
from functools import lru_cache
from itertools import product
from string import Formatter
from typing import NamedTuple

from schemely.compiler.flow import Atom, Literal
from schemely.data.numbers import NUMBER_TYPES
from schemely.data.procedures import ProcedureInfo
from schemely.data.types import Char, Constant, Symbol


class TemplateKind(Enum):
    VALUE = "an expression that gives a Scheme value"
    TEST = "an expression that gives a Python truth value"
    STATEMENT = "statements that assign the result"
    EFFECT = "statements whose result is unspecified"


@lru_cache(maxsize=1024)
def _fields(text: str) -> Counter[str | None]:
    return Counter(field for _, field, _, _ in Formatter().parse(text))


class Template(NamedTuple):
    kind: TemplateKind
    text: str
    # Whether it may leave out an operand that appears once, which must then be computed first.
    may_skip: bool = False
    # Whether it names a variable of the environment that it was compiled in.
    reads_globals: bool = False

    @property
    def has_slow_path(self) -> bool:
        return "slow" in _fields(self.text)

    def uses(self, operand: int) -> int:
        """How often it names the operand's value. The slow path names each once."""
        fields = _fields(self.text)
        return fields[str(operand)] + fields["slow"]

    @property
    def is_field(self) -> bool:
        """Whether it only reads one attribute of its operand."""
        return self.text.removeprefix("{0}.").isidentifier() and self.text.startswith("{0}.")


Rule = Callable[[Sequence[Atom]], Template | None]


class Inlinable(ProcedureInfo):
    """A procedure made at run time that brings its own template, as record accessors do."""

    template: Template | None = None


def value(text: str) -> Template:
    return Template(TemplateKind.VALUE, text)


def test(text: str) -> Template:
    return Template(TemplateKind.TEST, text)


def statement(text: str) -> Template:
    return Template(TemplateKind.STATEMENT, text)


def effect(text: str) -> Template:
    return Template(TemplateKind.EFFECT, text)


OPERATIONS = {
    "same": test("{0} is {1}"),
    "empty-box": statement("{result} = Box()"),
    "box": statement("{result} = Box(); {result}.value = {0}"),
    "unbox": value("{0}.value"),
    "set-box": effect("{0}.value = {1}"),
    "swap-box": statement("{result} = {0}.value; {0}.value = {1}"),
    "clear-box": effect("clear_box({0})"),
}
# The checked versions of the operations that fail on an unassigned variable.
CAREFUL_OPERATIONS = {"unbox": "read_box", "swap-box": "swap_box"}

WHERE_FALSE_IS_EMPTY = {"not": test("{0} in (NIL, FALSE)")}

_INTEGERS = "type({0}) is int is type({1})"
_BY_IDENTITY = "type({0}) is Symbol"
_ASCII = "{0}.character < '~'"


def _ascii_test(method: str) -> Template:
    return test(f"{{0}}.character.{method}() if {_ASCII} else {{slow}} is TRUE")


_FIXED: dict[tuple[str, int], Template] = {
    ("not", 1): test("not {0.test}"),
    ("%as-empty", 1): value("NIL if {0} is FALSE else {0}"),
    ("%as-false", 1): value("FALSE if {0} is NIL else {0}"),
    ("null?", 1): test("{0} is NIL"),
    ("pair?", 1): test("type({0}) is Pair"),
    ("symbol?", 1): test("type({0}) is Symbol"),
    ("string?", 1): test("type({0}) is String"),
    ("char?", 1): test("type({0}) is Char"),
    ("vector?", 1): test("type({0}) is Vector"),
    ("number?", 1): test("type({0}) in NUMBER_TYPES"),
    ("procedure?", 1): test("type({0}) is FunctionType"),
    ("boolean?", 1): test("{0} is TRUE or {0} is FALSE"),
    ("default-object?", 1): test("{0} is DEFAULT"),
    ("exact-integer?", 1): test("type({0}) is int"),
    ("exact-nonnegative-integer?", 1): test("type({0}) is int and {0} >= 0"),
    ("integer?", 1): test("type({0}) is int or {slow} is TRUE"),
    ("cons", 2): statement("{result} = Pair(); {result}.car = {0}; {result}.cdr = {1}"),
    # Reading first rejects objects, such as functions, that accept any attribute.
    ("set-car!", 2): effect("{0}.car; {0}.car = {1}"),
    ("set-cdr!", 2): effect("{0}.cdr; {0}.cdr = {1}"),
    ("length", 1): value("length({0})"),
    ("reverse", 1): value("append_reverse({0}, NIL)"),
    ("append-reverse", 2): value("{1} if {0} is NIL else append_reverse({0}, {1})"),
    ("list-tail", 2): value("TAILS[{1} | 0]({0})"),
    ("member", 2): value("member({0}, {1})"),
    ("assoc", 2): value("assoc({0}, {1})"),
    ("memq", 2): value(f"memq({{0}}, {{1}}) if {_BY_IDENTITY} else {{slow}}"),
    ("assq", 2): value(f"assq({{0}}, {{1}}) if {_BY_IDENTITY} else {{slow}}"),
    ("memv", 2): value("member({0}, {1}) if type({0}) in ATOMIC_TYPES else {slow}"),
    ("assv", 2): value("assoc({0}, {1}) if type({0}) in ATOMIC_TYPES else {slow}"),
    ("vector-length", 1): value("len({0}.elements)"),
    ("vector-ref", 2): value("{0}.elements[{1} if {1} >= 0 else None]"),
    ("vector-set!", 3): effect("{0}.elements[{1} if {1} >= 0 else None] = {2}"),
    ("string-length", 1): value("len({0}.letters)"),
    ("string-ref", 2): value("char_of({0}.letters[{1} if {1} >= 0 else None])"),
    ("string=?", 2): test("{0}.chars == {1}.chars"),
    ("string<?", 2): test("{0}.chars < {1}.chars"),
    ("char=?", 2): test("{0}.character == {1}.character"),
    ("char<?", 2): test("{0}.character < {1}.character"),
    ("char->integer", 1): value("ord({0}.character)"),
    ("integer->char", 1): value("char_of(chr({0})) if 0 <= {0} < 128 else {slow}"),
    ("char-alphabetic?", 1): _ascii_test("isalpha"),
    ("char-numeric?", 1): _ascii_test("isdigit"),
    ("char-upcase", 1): value(f"char_of({{0}}.character.upper()) if {_ASCII} else {{slow}}"),
    ("char-downcase", 1): value(f"char_of({{0}}.character.lower()) if {_ASCII} else {{slow}}"),
    ("stream-pair?", 1): test("type({0}) is Pair and type({0}.cdr) is Promise"),
    ("stream-null?", 1): test("{0} is NIL"),
    ("stream-car", 1): value("{0}.car if type({0}.cdr) is Promise else {slow}"),
    ("%tail-deferred", 1): value("{0}.cdr.deferred"),
    ("promise?", 1): test("type({0}) is Promise"),
    ("%deferred", 1): value("{0}.deferred"),
    ("%content", 1): value("{0}.content"),
    ("%settle!", 2): statement("{0}.content = {result} = {1}; {0}.deferred = TRUE"),
    ("-", 1): value("-{0}"),
    ("1+", 1): value("{0} + 1"),
    ("-1+", 1): value("{0} - 1"),
    ("abs", 1): value("abs({0})"),
    ("square", 1): value("{0} * {0}"),
    ("/", 2): value(
        "({0} / {1} if type({0}) is float is type({1}) else quotient({0}, {1})) if {1} else {slow}"
    ),
    ("<", 2): test("{0} < {1}"),
    (">", 2): test("{0} > {1}"),
    ("<=", 2): test("{0} <= {1}"),
    (">=", 2): test("{0} >= {1}"),
    # Anything can be compared for equality, but only a number has a unary plus.
    ("zero?", 1): test("+{0} == 0"),
    ("positive?", 1): test("{0} > 0"),
    ("negative?", 1): test("{0} < 0"),
    ("even?", 1): test("not {0} & 1 if type({0}) is int else {slow} is TRUE"),
    ("odd?", 1): test("{0} & 1 if type({0}) is int else {slow} is TRUE"),
    ("max", 2): value(f"({{0}} if {{0}} > {{1}} else {{1}}) if {_INTEGERS} else {{slow}}"),
    ("min", 2): value(f"({{0}} if {{0}} < {{1}} else {{1}}) if {_INTEGERS} else {{slow}}"),
    ("bitwise-and", 2): value("{0} & {1}"),
    ("bitwise-ior", 2): value("{0} | {1}"),
    ("bitwise-xor", 2): value("{0} ^ {1}"),
}
for _length in range(1, 5):
    for _path in product("ad", repeat=_length):
        _steps = "".join(f".c{letter}r" for letter in reversed(_path))
        _FIXED[f"c{''.join(_path)}r", 1] = value("{0}" + _steps)
for _index, _name in enumerate(("first", "second", "third", "fourth", "fifth")):
    _FIXED[_name, 1] = value("{0}" + ".cdr" * _index + ".car")


def _known(atom: Atom) -> type | None:
    return type(atom.value) if type(atom) is Literal else None


def _known_integer(atom: Atom) -> int | None:
    return int(atom.value) if type(atom) is Literal and type(atom.value) is int else None


def _add(operands: Sequence[Atom]) -> Template | None:
    terms = [f"{{{index}}}" for index in range(len(operands))]
    return value(" + ".join(terms)) if 2 <= len(terms) <= 8 else None


def _subtract(operands: Sequence[Atom]) -> Template | None:
    # MIT Scheme adds up what it subtracts, which shows in the rounding of floats.
    terms = [f"{{{index}}}" for index in range(1, len(operands))]
    return value(f"{{0}} - ({' + '.join(terms)})") if 1 <= len(terms) <= 8 else None


def _multiply(operands: Sequence[Atom]) -> Template | None:
    terms = [f"{{{index}}}" for index in range(len(operands))]
    if not 2 <= len(terms) <= 4:
        return None
    if len(terms) == 2 and any(map(_known_integer, operands)):
        return value("{0} * {1}")
    # An exact zero times a float is exact, so a zero product needs a second look.
    exactly = terms[0]
    for term in terms[1:]:
        exactly = f"product({exactly}, {term})"
    return value(f"{' * '.join(terms)} or {exactly}")


def _numbers_equal(operands: Sequence[Atom]) -> Template | None:
    if len(operands) != 2:
        return None
    left, right = ("" if _known(atom) in NUMBER_TYPES else "+" for atom in operands)
    return test(f"{left}{{0}} == {right}{{1}}")


def _division(operator: str, any_sign: bool) -> Rule:
    def rule(operands: Sequence[Atom]) -> Template | None:
        if len(operands) != 2:
            return None
        if (_known_integer(operands[1]) or 0) > 0:
            safe = "type({0}) is int" + ("" if any_sign else " and {0} >= 0")
        else:
            safe = _INTEGERS + ("" if any_sign else " and {0} >= 0 < {1}")
        return value(f"{{0}} {operator} {{1}} if {safe} else {{slow}}")

    return rule


def _sameness(otherwise: str) -> Rule:
    def rule(operands: Sequence[Atom]) -> Template | None:
        if len(operands) != 2:
            return None
        kinds = [_known(atom) for atom in operands]
        if int in kinds:
            other = f"{{{1 - kinds.index(int)}}}"
            return test(f"{{0}} == {{1}} and type({other}) is int")
        if NUMBER_TYPES.intersection(kinds):
            return None
        if {Symbol, Char, Constant}.intersection(kinds):
            return test("{0} is {1}")
        return test("{0} is {1} or " + otherwise)

    return rule


def _pairs(count: int, tail: str) -> Template | None:
    if not 1 <= count <= 8:
        return None
    cells = ["{result} = cell = Pair()", *["cell.cdr = cell = Pair()"] * (count - 1)]
    steps = [f"{cell}; cell.car = {{{index}}}" for index, cell in enumerate(cells)]
    return statement("; ".join([*steps, f"cell.cdr = {tail}"]))


def _append(operands: Sequence[Atom]) -> Template | None:
    if not 2 <= len(operands) <= 6:
        return None
    steps = [f"{{result}} = {{{len(operands) - 1}}}"]
    for index in reversed(range(len(operands) - 1)):
        joined = f"append({{{index}}}, {{result}})"
        steps.append(f"{{result}} = {{result}} if {{{index}}} is NIL else {joined}")
    return None if NUMBER_TYPES.intersection(map(_known, operands)) else statement("; ".join(steps))


def _list_ref(operands: Sequence[Atom]) -> Template | None:
    if len(operands) != 2:
        return None
    index = _known_integer(operands[1])
    if index is not None and 0 <= index < 8:
        return value("{0}" + ".cdr" * index + ".car")
    return value("TAILS[{1} | 0]({0}).car")


def _delay(operands: Sequence[Atom]) -> Template | None:
    captured = ", ".join(f"{{{index}}}" for index in range(1, len(operands)))
    text = f"{{result}} = Promise(); {{result}}.deferred = {{0}}; {{result}}.content = {captured}"
    return statement(text) if captured else None


def _vector(operands: Sequence[Atom]) -> Template | None:
    terms = ", ".join(f"{{{index}}}" for index in range(len(operands)))
    return statement(f"{{result}} = Vector([{terms}])") if len(operands) <= 16 else None


_RULES: dict[str, Rule] = {
    "+": _add,
    "-": _subtract,
    "*": _multiply,
    "=": _numbers_equal,
    "quotient": _division("//", any_sign=False),
    "remainder": _division("%", any_sign=False),
    "modulo": _division("%", any_sign=True),
    "eq?": _sameness(f"{_INTEGERS} and {{0}} == {{1}}"),
    "eqv?": _sameness("type({0}) is not Symbol and is_eqv({0}, {1})"),
    "equal?": _sameness("type({0}) is not Symbol and is_equal({0}, {1})"),
    "list": lambda operands: _pairs(len(operands), "NIL"),
    "cons*": lambda operands: _pairs(len(operands) - 1, f"{{{len(operands) - 1}}}"),
    "append": _append,
    "list-ref": _list_ref,
    "vector": _vector,
    "%delay": _delay,
}


def suits(template: Template, operands: Sequence[Atom]) -> bool:
    """Whether a template made from a procedure uses every operand, and no number beside `is`."""
    if not all(f"{{{index}}}" in template.text for index in range(len(operands))):
        return False
    numbers = [_known(atom) in (int, float) for atom in operands]
    return not all(numbers) and not (any(numbers) and " is " in template.text)


def template_for(info: ProcedureInfo, operands: Sequence[Atom]) -> Template | None:
    """The template for a call of a built-in procedure, if it has one."""
    # Python would fold such a call to a literal, and then warn about `is` beside it.
    if operands and all(_known(atom) in (int, float) for atom in operands):
        is_number_free = isinstance(info, Inlinable) or str(info.name) in ("cons", "list", "vector")
        if not is_number_free:
            return None
    if isinstance(info, Inlinable):
        return info.template if info.most == len(operands) else None
    if info.name is None or info.kind != "compiled-procedure":
        return None
    fixed = _FIXED.get((info.name.name, len(operands)))
    rule = _RULES.get(info.name.name)
    return fixed or (rule(operands) if rule else None)


_APPLIED = {
    "+": "sum_of({1})",
    "max": "extreme_of({1}, True)",
    "min": "extreme_of({1}, False)",
    "append": "flattened({1})",
}


def template_applying(info: ProcedureInfo, applied: ProcedureInfo) -> Template | None:
    """The template for a call such as `(apply + items)`, given its operator and first operand."""
    text = _APPLIED.get(_built_in_name(applied)) if _built_in_name(info) == "apply" else None
    return value(f"whole if (whole := {text}) is not None else {{slow}}") if text else None


def _built_in_name(info: ProcedureInfo) -> str:
    return str(info.name) if info.kind == "compiled-procedure" else ""


def has_template(info: ProcedureInfo) -> bool:
    """Whether some call of the built-in procedure would be inlined."""
    name = _built_in_name(info)
    return name in _RULES or (name, 1) in _FIXED or (name, 2) in _FIXED


def inlined_calls() -> set[tuple[str, int]]:
    """Names and operand counts that between them reach every template."""
    calls = {*_FIXED, *((name, count) for name in _RULES for count in (2, 3))}
    return {call for call in calls if not call[0].startswith("%")}
