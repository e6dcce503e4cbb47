"""Mistakes that must not pass in silence, and how a host hears of them."""

import asyncio
import io
import pickle
import threading
import traceback

import pytest

from schemely import ChecksFailed, Interpreter, LimitExceeded, SchemeError, Symbol


@pytest.fixture
def scheme():
    return Interpreter(stdout=io.StringIO(), timeout=60)


@pytest.mark.parametrize("dialect", ["handout", "mit", "r7rs"])
def test_none_is_false(dialect):
    scheme = Interpreter(dialect)
    scheme["allowed?"], scheme["items"] = lambda: None, [None]
    assert scheme.eval("(list (if (allowed?) 1 0) (if (car items) 1 0))") == [0, 0]
    assert scheme.eval("(if #f #f)") is None


async def refuse():
    return False


async def refusals():
    yield False


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("function", [refuse, lambda: refuse(), lambda: [refuse()], refusals])
def test_a_result_that_must_be_awaited_is_an_error(scheme, function):
    scheme["allowed?"] = function
    with pytest.raises(SchemeError, match="cannot await"):
        scheme.eval("(if (allowed?) 'in 'out)")


@pytest.mark.parametrize("way", ["eval", "eval_raw", "eval_text", "load"])
def test_a_failed_check_raises_once_the_text_has_run(scheme, way, tmp_path):
    text = "(check-expect 1 1)\n(check-expect (+ 1 1) 3)\n(check-error 0)\n(define done #t)"
    (path := tmp_path / "a.scm").write_text(text)
    with pytest.raises(ChecksFailed, match="2 checks failed") as caught:
        getattr(scheme, way)(path if way == "load" else text)
    assert "expected: 3" in pickle.loads(pickle.dumps(caught.value)).failures[0]
    assert caught.value.location.line == 2
    assert scheme.eval("(check-expect 1 1) done") is True


def test_checks_fail_in_procedures_and_under_callbacks(scheme):
    scheme["call"] = lambda thunk: thunk()
    with pytest.raises(ChecksFailed):
        scheme.eval("(define (test) (check-expect 1 2)) (call test) (define done #t)")
    with pytest.raises(ChecksFailed):
        scheme["test"]()
    with pytest.raises(ChecksFailed):
        scheme.eval("#lang racket\n(require rackunit) (check-equal? 1 2)")
    assert scheme["done"] is True


@pytest.mark.parametrize(
    ("settings", "text", "limit"),
    [
        ({"timeout": 0.05}, "(let loop () (loop))", "time"),
        ({"max_steps": 100}, "(let loop () (loop))", "steps"),
        ({"max_depth": 100}, "(let loop () (+ 1 (loop)))", "depth"),
        ({}, "(make-vector 60000000)", "memory"),
        ({}, "(exit 3)", None),
    ],
)
def test_another_interpreters_end_is_an_ordinary_error(scheme, settings, text, limit):
    other = Interpreter(**settings)
    scheme["other"] = lambda: other.eval(text)
    assert scheme.eval("(guard (e ((error? e) 'caught)) (other))") is Symbol("caught")
    with pytest.raises(SchemeError) as caught:
        scheme.eval("(other)")
    assert type(caught.value) is SchemeError
    if limit:
        again = pickle.loads(pickle.dumps(caught.value.__cause__))
        assert isinstance(again, LimitExceeded) and again.limit == limit


def test_pythons_traceback_shows_the_place_the_calls_and_the_hint(scheme):
    with pytest.raises(SchemeError) as caught:
        scheme.eval("(define (size items)\n  (+ 1 (lenght items)))\n(size '(4))", "mine.scm")
    shown = "".join(traceback.format_exception(caught.value))
    for part in ("mine.scm:2:", "(+ 1 (lenght items))", "in size", "items=(4)", "mean length?"):
        assert part in shown
    assert str(caught.value) == "Unbound variable: lenght"
    assert pickle.loads(pickle.dumps(caught.value)).__notes__ == caught.value.__notes__


@pytest.mark.parametrize("on_exit", ["(set! left #t)", "(set! left #t) (let loop () (loop))"])
def test_cancelling_stops_that_program_alone(scheme, on_exit):
    started = threading.Event()
    scheme["started"], scheme["left"] = started.set, False
    text = f"(dynamic-wind list (lambda () (started) (let loop () (loop))) (lambda () {on_exit}))"

    async def main():
        running = asyncio.create_task(scheme.eval_async(text))
        await asyncio.to_thread(started.wait)
        waiting = asyncio.create_task(scheme.eval_async("(define ran #t)"))
        await asyncio.sleep(0.02)
        waiting.cancel()
        await asyncio.sleep(0.05)
        assert waiting.cancelled() and not running.done()
        running.cancel()
        with pytest.raises(asyncio.CancelledError):
            await running
        with pytest.raises(SchemeError, match="Unbound"):
            await scheme.eval_async("nothing")
        return await asyncio.wait_for(scheme.eval_async("(list left)"), 30)

    assert asyncio.run(main()) == [True]
    assert "ran" not in scheme
