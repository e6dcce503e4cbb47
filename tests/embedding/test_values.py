"""Values cross in both directions, whatever their size and shape."""

import copy
import enum
import math
import pickle
from fractions import Fraction

import pytest

from schemely import (
    Char,
    HashTable,
    Interpreter,
    LimitExceeded,
    Pair,
    Procedure,
    Record,
    SchemeError,
    SchemeObject,
    Symbol,
    Values,
    Vector,
)

A = Symbol("a")


@pytest.fixture
def scheme():
    return Interpreter()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("42", 42),
        ("-1.5", -1.5),
        ("+inf.0", math.inf),
        ("2/3", Fraction(2, 3)),
        ("1.5+2.5i", 1.5 + 2.5j),
        ("#t", True),
        ("#f", False),
        ('"λ \\"x\\""', 'λ "x"'),
        ("a", A),
        ("#\\a", Char("a")),
        ("()", []),
        ('(1 (a "b") ())', [1, [A, "b"], []]),
        ("#(1 (2) #())", Vector([1, [2], Vector()])),
        ("#u8(1 2)", bytearray([1, 2])),
        ("(a . 1)", Pair(A, 1)),
        ("(1 (2) . 3)", Pair(1, Pair([2], 3))),
    ],
)
def test_each_form_goes_both_ways(scheme, text, value):
    result = scheme.eval(f"'{text}")
    assert (type(result), repr(result)) == (type(value), repr(value))
    assert result == value == pickle.loads(pickle.dumps(result))
    scheme["x"] = value
    assert scheme.eval(f"(equal? x '{text})") is True
    assert scheme.written(value) == text


class Colour(enum.IntEnum):
    RED = 1


class Side(str, enum.Enum):
    X = "x"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ((1, (2,), ()), "(1 (2) ())"),
        (range(3), "(0 1 2)"),
        (([n] for n in range(3)), "((0) (1) (2))"),
        (b"\x01", "#u8(1)"),
        (Fraction(4, 2), "2"),
        ([Colour.RED, Side.X], '(1 "x")'),
        (Pair(1, [2, 3]), "(1 2 3)"),
    ],
)
def test_further_python_types(scheme, value, text):
    assert scheme.written(value) == text


def test_numpy_scalars(scheme):
    numpy = pytest.importorskip("numpy")
    values = [numpy.int64(3), numpy.float32(0.5), numpy.float64(2), numpy.int64(1) > 2]
    assert scheme.written(values) == "(3 .5 2. #f)"


def test_multiple_values(scheme):
    assert repr(scheme.eval("(values 1 '(2))")) == "Values((1, [2]))"
    scheme["two"] = lambda: Values(divmod(7, 2))
    assert scheme.eval("(call-with-values two list)") == [3, 1]


def test_huge_integers(scheme):
    scheme["n"] = 10**5000
    assert scheme.eval("(list (+ n 1) (/ 1 n))") == [10**5000 + 1, Fraction(1, 10**5000)]
    assert scheme.eval_text("n") == ";Value: 1" + "0" * 5000


@pytest.mark.slow
def test_deep_and_long_data(scheme):
    nested, dotted = [], 0
    for number in range(30_000):
        nested, dotted = [nested], Pair(number, dotted)
    nested_again, dotted_again, long = scheme["list"](nested, dotted, range(30_000))
    assert scheme.written(nested_again) == "(" * 30_001 + ")" * 30_001
    assert dotted_again == dotted
    assert repr(dotted_again).endswith("Pair(0, 0" + ")" * 30_000)
    assert long == list(range(30_000))


def test_shared_structure_stays_shared(scheme):
    tower = scheme.eval("(do ((n 0 (+ n 1)) (x '(1) (list x x))) ((= n 200) x))")
    assert tower[0] is tower[1]
    scheme["tower"] = tower
    assert scheme.eval("(eq? (car tower) (cadr tower))")
    assert scheme["eq?"](tower, tower)
    assert not scheme["eq?"]([1], [1])


@pytest.mark.parametrize(
    "text", ["#0=(1 2 . #0#)", "#0=(1 #0#)", "#0=#(1 #0#)", "(0 . #0=(1 . #0#))", "#0=(#0# . #0#)"]
)
def test_cycles_come_back_unchanged(scheme, text):
    value = scheme.eval(f'(read (open-input-string "{text}"))')
    assert "..." in repr(value)
    assert scheme.written(value) == text


def test_a_conversion_that_explodes_obeys_the_time_limit():
    scheme = Interpreter(timeout=0.3)
    tails = "(do ((x (iota 50000) (cdr x)) (all '() (cons x all))) ((null? x) all))"
    with pytest.raises(LimitExceeded):
        scheme.eval(tails)
    with pytest.raises(LimitExceeded):
        scheme["x"] = range(10**30)


def test_records_and_other_objects_keep_their_identity(scheme):
    scheme.eval("(define-record-type point (make-point x y) point? (x x) (y y set-y!))")
    scheme.eval("(define all (list (make-point 1 '(2)) (make-equal-hash-table) car 1+2i))")
    point, table, car, exact = items = scheme["all"]
    assert list(map(type, items)) == [Record, HashTable, Procedure, SchemeObject]
    assert (point.type_name, point.fields) == ("point", {"x": 1, "y": [2]})
    scheme["set-y!"](point, 5)
    assert point.fields["y"] == 5
    assert (repr(table), str(exact)) == ("<HashTable #[hash-table 1]>", "1+2i")
    assert scheme["car"] is car is copy.deepcopy(car)
    scheme["again"] = items
    assert scheme.eval("(every eq? all again)")


def test_python_objects_are_held_but_not_opened(scheme):
    settings = {"depth"}
    scheme["a"] = scheme["b"] = settings
    assert scheme.eval("(and (eq? a b) (list a))")[0] is settings
    with pytest.raises(SchemeError, match=r"#\[python-object 1 set\], passed as the first"):
        scheme.eval("(car a)")


def test_a_malformed_character_is_refused(scheme):
    with pytest.raises(ValueError, match="one character"):
        scheme["c"] = Char("ab")


def test_raw_objects_are_not_copied(scheme):
    raw = scheme.eval_raw("(define x (list 1 2)) x")
    assert raw.cdr.car == 2
    scheme["y"] = raw
    assert scheme.eval("(eq? x y)")
    assert scheme["cdr"].call_raw(raw) is raw.cdr
    assert scheme["map"](scheme.eval_raw("-"), raw) == [-1, -2]


def test_the_text_of_a_result(scheme):
    texts = [scheme.eval_text(text) for text in ("3", "'(1 2)", "(define x 1)", "(if #f #f)")]
    assert texts == [";Value: 3", ";Value 1: (1 2)", ";Value: x", ";Unspecified return value"]


def test_names(scheme):
    scheme["Depth"] = 3
    assert scheme.eval("depth") == scheme["DEPTH"] == 3
    assert all(name in scheme for name in ("depth", "fold-left"))
    assert not any(name in scheme for name in ("nope", "if", Symbol("Depth")))
    with pytest.raises(KeyError, match="Unbound variable: nope") as caught:
        scheme["nope"]
    assert isinstance(caught.value, SchemeError)
    with pytest.raises(TypeError, match="str or a Symbol"):
        scheme[0]
    portable = Interpreter("r7rs")
    portable["Depth"] = 3
    assert "depth" not in portable


def test_setting_a_name_reaches_code_that_inlined_it(scheme):
    scheme.eval("(define (half n) (/ n 2)) (define (f n) (list (half n) (abs n)))")
    assert scheme["f"](-4) == [-2, 4]
    scheme["half"] = scheme["abs"] = str
    assert scheme["f"](-4) == ["-4", "-4"]
