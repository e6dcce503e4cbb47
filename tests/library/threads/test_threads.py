"""What threads do where MIT Scheme cannot be asked: limits, deadlocks, errors and hosts."""

import io

import pytest
from harness import failure, printed, session, written

from schemely import Interpreter, Interrupted, LimitExceeded, SchemeError

SPINNER = "(define (spin) (spin)) (create-thread #f spin)"
RACE = """
(set-thread-timer-interval! 2)
(define (count-down n) (if (> n 0) (count-down (- n 1))))
(define (writer letter)
  (lambda () (do ((i 0 (+ i 1))) ((= i 8)) (count-down 900) (display letter))))
(define threads (map (lambda (letter) (create-thread #f (~a (writer letter)))) '(a b)))
(let wait () (unless (every thread-dead? threads) (yield-current-thread) (wait)))
"""


def test_turns_end_by_themselves_and_the_same_way_on_every_run():
    first, second = (printed(RACE.replace("~a", "values")) for _ in range(2))
    assert first == second
    assert sorted(first) == sorted("ab" * 8)
    assert "ab" in first
    assert "ba" in first


@pytest.mark.parametrize(
    "call",
    [
        "(without-interrupts thunk)",
        "((access disallow-preempt-current-thread (->environment '(runtime thread)))) (thunk)",
    ],
)
def test_a_turn_can_be_kept_from_ending(call):
    guarded = f"(lambda (thunk) (lambda () {call}))"
    assert printed(RACE.replace("~a", guarded)) == "a" * 8 + "b" * 8


@pytest.mark.parametrize("limit", [{"max_steps": 300_000}, {"timeout": 0.3}])
@pytest.mark.parametrize(
    "program",
    [
        SPINNER + "(suspend-current-thread)",
        SPINNER + "(without-interrupts spin)",
        SPINNER + "(let wait () (yield-current-thread) (wait))",
    ],
)
def test_a_limit_ends_every_thread(program, limit):
    scheme = Interpreter(stdout=io.StringIO(), **limit)
    with pytest.raises(LimitExceeded):
        scheme.eval(program)
    scheme.machine.limits.timeout = None
    assert scheme.eval("(length (threads-list))") == 1


@pytest.mark.parametrize("limit", [{"max_steps": 100_000}, {"timeout": 0.1}])
def test_a_limit_ends_a_sleep(limit):
    assert " limit of " in failure("(sleep-current-thread 1e9)", **limit)


def test_an_error_in_a_thread_is_placed_where_it_arose():
    with pytest.raises(SchemeError) as caught:
        written("(create-thread #f (lambda () (car 5))) (yield-current-thread)")
    assert caught.value.span.text == "(car 5)"


def test_a_deadlock_is_an_error():
    program = """
    (define one (make-thread-mutex))
    (define other (make-thread-mutex))
    (define (both a b) (lock-thread-mutex a) (yield-current-thread) (lock-thread-mutex b))
    (create-thread #f (lambda () (both one other)))
    (both other one)"""
    assert failure(program) == "Deadlock: every thread is waiting for another."


def test_an_error_in_a_thread_opens_a_level_from_which_the_repl_goes_on():
    text, status = session("(create-thread #f (lambda () (car 5))) (yield-current-thread) (+ 1 2)")
    assert ";The thread #[thread 12] signalled an error" in text
    assert "The object 5, passed as the first argument to car, is not the correct type." in text
    assert ("2 error> \n;Value: 3" in text, status) == (True, 14)


def test_a_runaway_thread_is_aborted():
    program = "(define (f) (+ 1 (f))) (create-thread #f f) (suspend-current-thread)"
    assert failure(program, max_depth=5000) == "Aborting!: maximum recursion depth exceeded"


def test_a_wait_with_a_timeout_gives_false():
    program = """(define mutex (make-thread-mutex))
    (with-thread-mutex-lock mutex
      (lambda () (condition-variable-wait! (make-condition-variable) mutex 5)))"""
    assert written(program) == "#f"


def test_threads_cannot_switch_beneath_python():
    scheme = Interpreter(stdout=io.StringIO())
    scheme["through-python"] = lambda thunk: thunk()
    scheme.eval("(define ran? #f) (create-thread #f (lambda () (set! ran? #t)))")
    assert scheme.eval("(through-python (lambda () (sleep-current-thread 1) ran?))") is False
    assert scheme.eval("(yield-current-thread) ran?") is True


def test_threads_get_a_moment_after_a_form():
    out = io.StringIO()
    scheme = Interpreter(stdout=out)
    scheme.eval("""(create-thread #f (lambda () (display "now")))
                   (register-timer-event 1e9 (lambda () (display "never")))""")
    assert (out.getvalue(), scheme.session.let_threads_run(), out.getvalue()) == ("", None, "now")


@pytest.mark.parametrize("dialect", ["mit7", "r7rs"])
def test_other_dialects(dialect):
    assert sorted(printed(RACE.replace("~a", "values"), dialect)) == sorted("ab" * 8)


def test_no_turn_ends_halfway_through_a_fluid_let():
    program = """(define a 0) (define b 0) (define wrong 0)
    (set-thread-timer-interval! 2)
    (define (look name) (if (not (= a b name)) (set! wrong (+ wrong 1))))
    (define (work name)
      (lambda ()
        (do ((i 0 (+ i 1))) ((= i 3000))
          (call/cc (lambda (k) (fluid-let ((a name) (b name)) (look name) (if (odd? i) (k 0)))))
          (look 0))))
    (define threads (map (lambda (name) (create-thread #f (work name))) '(1 2 3)))
    (let wait () (if (not (every thread-dead? threads)) (begin (yield-current-thread) (wait))))
    (list a b wrong)"""
    assert written(program) == "(0 0 0)"


def test_an_interrupt_in_another_thread_undoes_each_fluid_let():
    scheme = Interpreter()
    scheme["stop"] = scheme.interrupt
    with pytest.raises(Interrupted):
        scheme.eval("""(define x 0)
        (create-thread #f (lambda () (fluid-let ((x 1)) (stop) (let loop () (loop)))))
        (fluid-let ((x 2)) (sleep-current-thread 60000))""")
    assert scheme["x"] == 0
