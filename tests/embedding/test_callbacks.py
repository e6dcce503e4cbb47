"""Python functions inside Scheme, and errors on their way between the two."""

import io
import pickle
import subprocess
import sys
from contextlib import suppress

import pytest

from schemely import Exit, Interpreter, LimitExceeded, SchemeError, Symbol


@pytest.fixture
def scheme():
    scheme = Interpreter(stdout=io.StringIO())
    scheme["call"] = lambda procedure, *arguments: procedure(*arguments)
    scheme["invert"] = lambda n: 1 / n
    return scheme


def error_of(scheme, text):
    with pytest.raises(SchemeError) as caught:
        scheme.eval(text, "text")
    assert scheme.eval("(+ 1 2)") == 3
    return caught.value


def test_python_functions_play_the_games(scheme):
    scheme["halve"] = lambda n: [n // 2] if n else []
    value, node = scheme["minimax"](40, scheme["halve"], scheme["zero?"])
    assert (value, node) == (-1, [0, [1, [2, [5, [10, [20, [40, []]]]]]]])

    def children(piles):
        yield from scheme["nim-gc"](piles)

    ours = scheme["ab-minimax"]([2, 3], children, lambda piles: not any(piles), sum, 3)
    assert ours == scheme.eval("(ab-minimax '(2 3) nim-gc nim-end? (lambda (s) (apply + s)) 3)")


def test_identity_name_and_arity(scheme):
    def car(first, second=2):
        return first + second

    class Counter:
        def count(self):
            return 1

    counter = Counter()
    scheme["f"] = scheme["g"] = car
    assert scheme["f"] is car
    assert scheme.eval("(list (eq? f g) (procedure? f) (f 1) (f 1 5))") == [True, True, 3, 6]
    assert scheme["eq?"](counter.count, counter.count)
    assert str(error_of(scheme, "(f)")) == (
        "The procedure #[python-procedure 1 car] has been called with 0 arguments;"
        " it requires between 1 and 2 arguments."
    )
    assert "invert] has been called with 2" in str(error_of(scheme, "(map invert '(1) '(2))"))


def test_an_error_carries_its_parts(scheme):
    error = error_of(scheme, '(define (f x)\n  (error "No move:" x \'a "b"))\n(list (f \'(1 2)))')
    for each in (error, pickle.loads(pickle.dumps(error))):
        assert (each.message, each.irritants) == ("No move:", ([1, 2], Symbol("a"), "b"))
        assert str(each) == 'No move: (1 2) a "b"'
        assert (each.location.line, each.location.column) == (2, 3)
        calls = [(call.procedure, str(call.span)) for call in each.backtrace]
        assert calls == [("f", "text:2:3"), (None, "text:3:7")]


def test_built_in_errors_and_raised_objects(scheme):
    error = error_of(scheme, "(car '())")
    assert error.message.startswith("The object (), passed as the first argument to car")
    assert (error.irritants, error.kind) == (([],), "wrong-type-argument")
    assert error_of(scheme, "(raise '(1 2))").payload == [1, 2]
    assert str(error_of(scheme, ")")) == "Unbalanced close parenthesis: #\\)"
    assert str(error_of(scheme, "1\n (car").location) == "text:2:2"


@pytest.mark.parametrize("text", ["(exit 3)", '(error "x" car)', "(raise car)", "(invert 0)"])
def test_errors_pickle(scheme, text):
    error = error_of(scheme, text)
    again = pickle.loads(pickle.dumps(error))
    assert (type(again), str(again)) == (type(error), str(error))


def test_a_kept_condition_is_not_changed_by_the_host_seeing_it(scheme):
    scheme.eval('(define c (guard (e (#t e)) (error "Bad:" \'(1))))')
    assert error_of(scheme, "(raise c)").irritants == error_of(scheme, "(raise c)").irritants
    assert scheme.eval("(condition/report-string c)") == "Bad: (1)"


def test_scheme_handles_a_python_exception(scheme):
    text = "(guard (e ((error? e) (condition/report-string e))) (invert 0))"
    assert scheme.eval(text) == "ZeroDivisionError: division by zero"


@pytest.mark.parametrize(
    "text",
    ["(f)", "(call call f)", "(guard (e ((string? e) 1)) (f))", "(guard (e (#t (raise e))) (f))"],
)
def test_a_python_exception_reaches_the_host_chained(scheme, text):
    scheme.eval("(define (f) (invert 0))", "file")
    error = error_of(scheme, text)
    assert type(error.__cause__) is ZeroDivisionError
    assert (str(error.location), error.backtrace[0].procedure) == ("file:1:13", "f")


def test_a_host_may_raise_scheme_errors(scheme):
    def refuse(move):
        raise SchemeError("Illegal move:", move, "why")

    scheme["refuse"] = refuse
    assert str(error_of(scheme, "(refuse '(1 2))")) == 'Illegal move: (1 2) "why"'
    assert scheme.eval("(guard (e (#t (error-object-irritants e))) (refuse 1))") == [1, "why"]


def test_a_raised_object_passes_through_python_untouched(scheme):
    assert scheme.eval(
        "(let ((x (list 1))) (guard (e (#t (eq? e x))) (call (lambda () (raise x)))))"
    )


def test_exit_never_ends_the_host(scheme):
    error = error_of(scheme, "(guard (e (#t 'caught)) (call exit 3))")
    assert (type(error), error.status) == (Exit, 3)


def test_continuations_escape_but_do_not_come_back(scheme):
    text = """
    (define log '())
    (define (note x) (lambda () (set! log (cons x log))))
    (call/cc (lambda (k) (dynamic-wind (note 1) (lambda () (call call k 5)) (note 2))))
    """
    assert (scheme.eval(text), scheme["log"]) == (5, [2, 1])
    scheme.eval("(define k (call (lambda () (call/cc values))))")
    assert "call from Python that has returned" in str(error_of(scheme, "(k 1)"))


def test_a_callback_may_define_and_evaluate(scheme):
    scheme["redefine"] = lambda: scheme.eval("(define (size) 2)")
    scheme.eval("(define (size) 1) (define (f) (let ((old (size))) (redefine) (list old (size))))")
    assert scheme["f"]() == [1, 2]


def test_interpreters_may_call_each_other(scheme):
    other = Interpreter()
    scheme["square"] = other.eval("(lambda (x) (* x x))")
    assert scheme.eval("(map square '(1 2))") == [1, 4]
    message = scheme.eval("(guard (e (#t (condition/report-string e))) (square 'a))")
    assert message.startswith("The object a, passed as the first argument to")


def test_mutual_recursion_ends_in_a_limit(scheme):
    scheme.eval("(define (down n) (if (= n 0) (length (sort '(2 1) <)) (+ 1 (call down (- n 1)))))")
    error = error_of(scheme, "(down 100000)")
    assert isinstance(error, LimitExceeded)
    assert "maximum recursion depth" in str(error)
    assert scheme["down"](40) == 42


def test_no_depth_of_the_host_s_stack_does_harm():
    def at_depth(frames, scheme):
        if frames:
            return at_depth(frames - 1, scheme)
        return scheme.eval(
            "(define (f n) (if (= n 0) 0 (+ 1 (f (- n 1))))) (fold + 0 (list (f 999)))"
        )

    for frames in range(600, 1000, 23):
        scheme = Interpreter()
        with suppress(LimitExceeded, RecursionError):
            assert at_depth(frames, scheme) == 999
        assert at_depth(0, scheme) == 999


def test_a_raised_recursion_limit_does_not_crash_the_process():
    program = """
import sys, threading, schemely
sys.setrecursionlimit(10**7)
threading.stack_size(1 << 20)
scheme = schemely.Interpreter()
scheme["again"] = lambda: scheme.eval("(again)")
def run():
    try:
        scheme.eval("(again)")
    except schemely.LimitExceeded as error:
        print(error)
threading.Thread(target=run).start()
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=300)
    assert output == "Aborting!: maximum recursion depth exceeded\n"
