"""Limits, interrupts, threads, and what an interpreter can reach or disturb."""

import _thread
import io
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout, suppress
from types import SimpleNamespace

import pytest
from harness import needs_links

from schemely import Interpreter, Interrupted, LimitExceeded, SchemeError

FOREVER = "(let loop () (loop))"


def python(program):
    return subprocess.check_output([sys.executable, "-c", program], text=True, timeout=300)


@pytest.mark.parametrize(
    ("limit", "text", "message"),
    [
        ({"timeout": 0.5}, FOREVER, "Time limit of 0.5 s"),
        ({"max_steps": 1000}, FOREVER, "Step limit of 1000"),
        ({"max_depth": 1000}, "(let down () (+ 1 (down)))", "maximum recursion depth"),
    ],
)
@pytest.mark.parametrize("wrapper", ["{}", "(guard (e (#t 0)) (call (lambda () {})))"])
def test_limits_work_off_the_main_thread_and_inside_callbacks(limit, text, message, wrapper):
    scheme = Interpreter(**limit)
    scheme["call"] = lambda thunk: thunk()
    with ThreadPoolExecutor() as pool, pytest.raises(LimitExceeded, match=message):
        pool.submit(scheme.eval, wrapper.format(text)).result()
    scheme.timeout = None
    assert scheme.eval("(map + '(1) '(2))") == [3]


def test_each_call_has_a_new_allowance_which_nested_calls_share():
    scheme = Interpreter(max_steps=1000)
    spin = scheme.eval("(lambda () (do ((n 0 (+ n 1))) ((= n 400) n)))")
    assert [spin() for _ in range(5)] == [400] * 5
    scheme["five-spins"] = lambda: [spin() for _ in range(5)]
    with pytest.raises(LimitExceeded, match="Step limit"):
        scheme.eval("(five-spins)")
    scheme.max_steps = 10_000
    assert scheme.eval("(five-spins)") == [400] * 5


def test_depth_counts_across_callbacks():
    scheme = Interpreter(max_depth=1000)
    scheme["call"] = lambda thunk: thunk()
    scheme.eval("(define (down n then) (if (= n 0) (then) (+ 1 (down (- n 1) then))))")
    twice = "(down {0} (lambda () (call (lambda () (down {0} +)))))"
    assert scheme.eval(twice.format(400)) == 800
    with pytest.raises(LimitExceeded):
        scheme.eval(twice.format(600))


@pytest.mark.parametrize("stop", [LimitExceeded, Interrupted])
def test_a_callback_cannot_swallow_the_end(stop):
    scheme = Interpreter(timeout=0.2 if stop is LimitExceeded else None)

    def swallow():
        with suppress(SchemeError):
            scheme.eval(f"(begun) {FOREVER}")

    scheme["begun"] = scheme.interrupt if stop is Interrupted else list
    scheme["swallow"] = swallow
    with pytest.raises(stop):
        scheme.eval("(swallow)")


def test_time_spent_in_python_counts_and_a_timeout_can_be_set_later():
    scheme = Interpreter()
    scheme["sleep"] = time.sleep
    scheme.timeout = 0.05
    with pytest.raises(LimitExceeded, match="Time limit"):
        scheme.eval("(let loop () (sleep .1) (loop))")


@pytest.mark.parametrize("stop", [Interrupted, KeyboardInterrupt])
def test_interrupts_run_exit_thunks_and_leave_the_interpreter_usable(stop):
    scheme, running = Interpreter(), threading.Event()
    scheme["running"], scheme["x"] = running.set, 1

    def interrupt():
        running.wait()
        time.sleep(0.05)
        (scheme.interrupt if stop is Interrupted else _thread.interrupt_main)()

    threading.Thread(target=interrupt).start()
    with pytest.raises(stop):
        scheme.eval(f"(fluid-let ((x 2)) (guard (e (#t 0)) (running) {FOREVER}))")
    scheme.interrupt()
    assert scheme.eval("(map + (list x) '(2))") == [3]


def test_ctrl_c_on_the_way_out_does_not_switch_the_limits_off():
    def stop_at_exit(frame, event, argument):
        if frame.f_code.co_name == "__exit__" and frame.f_back.f_code.co_name == "run":
            raise KeyboardInterrupt

    scheme = Interpreter(max_steps=1000)
    spin = scheme.eval("(lambda () (do ((n 0 (+ n 1))) ((= n 600) n)))")
    tracer = sys.gettrace()
    sys.settrace(stop_at_exit)
    try:
        with pytest.raises(KeyboardInterrupt) as kept:
            spin()
    finally:
        sys.settrace(tracer)
    assert (spin(), spin(), kept.type) == (600, 600, KeyboardInterrupt)


def test_ctrl_c_while_built_ins_load_does_no_harm():
    program = """
import io, sys, schemely
TEXT = "(guard (e (#f 0)) (list (car (minimax '(1 2) nim-gc nim-end?)) (string-upcase \\"a\\")))"
def stop_after(calls):
    def count(frame, event, argument):
        nonlocal calls
        calls -= frame.f_code.co_name in ("_declare", "_compile", "own_value", "instantiate")
        if not calls:
            raise KeyboardInterrupt
    return count
results, stops = set(), 0
for calls in range(1, 200, 17):
    scheme = schemely.Interpreter(stdout=io.StringIO())
    sys.settrace(stop_after(calls))
    try:
        scheme.eval(TEXT)
    except KeyboardInterrupt:
        stops += 1
    sys.settrace(None)
    results.add(str(scheme.eval(TEXT)))
print(results, stops > 5)
"""
    assert python(program) == "{\"[1, 'A']\"} True\n"


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        ({"timeout": 0}, ValueError),
        ({"timeout": float("nan")}, ValueError),
        ({"timeout": "2"}, TypeError),
        ({"max_steps": -1}, ValueError),
        ({"max_steps": 1e6}, TypeError),
        ({"max_depth": 0}, ValueError),
        ({"max_depth": None}, TypeError),
        ({"dialect": "racket"}, ValueError),
        ({"stdout": "out.txt"}, TypeError),
        ({"stdin": "1 2"}, TypeError),
        ({"folders": ["no such folder"]}, ValueError),
        ({"folders": True}, TypeError),
    ],
)
def test_bad_settings_are_named(settings, error):
    with pytest.raises(error, match=next(iter(settings))):
        Interpreter(**settings)


def test_enormous_limits_are_no_limits():
    assert Interpreter(timeout=float("inf"), max_steps=10**30).eval("(length (iota 9))") == 9


def test_steps_cannot_be_counted_as_an_afterthought():
    with pytest.raises(ValueError, match="made with max_steps"):
        Interpreter().max_steps = 10


def test_interpreters_are_independent():
    first, second = Interpreter(), Interpreter()
    first.eval("(define x 1) (set! car cdr) (define-syntax when (syntax-rules () ((_ a b) 0)))")
    assert "x" not in second
    assert second.eval("(when #t (car '(1 2)))") == 1


def test_threads_take_turns_with_one_interpreter():
    scheme = Interpreter()
    scheme["pause"] = lambda: time.sleep(0.001)
    add = scheme.eval("(define n 0) (lambda (k) (let ((old n)) (pause) (set! n (+ old k))))")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(40)))
    assert scheme["n"] == sum(range(40))


def test_threads_may_all_start_at_once_in_a_new_process():
    program = """
import io, sys, schemely
from concurrent.futures import ThreadPoolExecutor
sys.setswitchinterval(1e-5)
TEXTS = ["(sim-edge-count 6)", "(length (tree-pruned '((3 4) (1 2)) 'left-to-right))",
         "(vector-length (vector-map + #(1 2)))", "(board-width (othello-start))",
         "(car (minimax '(2 3 2) nim-gc nim-end?))", '(string-search-forward "b" "ab" 0)']
def run(text):
    return schemely.Interpreter(stdout=io.StringIO()).eval(text)
print(list(ThreadPoolExecutor(12).map(run, TEXTS * 2)))
"""
    assert python(program) == f"{[15, 1, 2, 8, -1, 1] * 2}\n"


def test_output_follows_sys_stdout():
    scheme = Interpreter()
    with redirect_stdout(io.StringIO()) as out:
        scheme.eval('(display "here")')
    with redirect_stdout(None):
        scheme.eval('(display "nowhere") (flush-output) (print-sim (sim-start))')
    assert out.getvalue() == "here"


def closed():
    stream = io.StringIO()
    stream.close()
    return stream


@pytest.mark.parametrize(
    ("setting", "stream", "text", "words"),
    [
        ("stdout", closed, '(display "x")', "write to the console because: I/O operation on"),
        ("stdout", closed, "(print-board (othello-start 4))", "write to the console"),
        ("stdout", lambda: io.TextIOWrapper(io.BytesIO(), "ascii"), '(display "λ")', "'ascii'"),
        ("stdout", io.BytesIO, '(display "x")', "bytes-like"),
        ("stdout", lambda: SimpleNamespace(write=len), "(flush-output)", "flush"),
        ("stdin", closed, "(read)", "read from the console because: I/O operation on"),
        ("stdin", lambda: io.BytesIO(b"1"), "(read-line)", "stdin gave bytes, not text"),
        ("stdin", lambda: io.TextIOWrapper(io.BytesIO(b"\xff"), "utf-8"), "(read)", "decode"),
    ],
)
def test_a_hosts_stream_that_fails_gives_an_ordinary_error(setting, stream, text, words):
    with pytest.raises(SchemeError, match=f"^Unable to .*{words}") as failure:
        Interpreter(**{setting: stream()}).eval(text)
    assert failure.value.__cause__ is not None
    assert Interpreter(**{setting: stream()}).eval(f"(guard (e ((error? e) 1)) {text})") == 1


def test_loading_a_file_grants_scheme_none(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE", "ai")
    (tmp_path / "part.scm").write_text("(define x 1)\n(list x)")
    (tmp_path / "main.scm").write_text('(load "part")')
    (tmp_path / "joined.scm").write_text('(include "part.scm")')
    scheme = Interpreter(stdout=io.StringIO())
    assert scheme.load(tmp_path / "part.scm") == [1]
    for name in ("main.scm", "joined.scm"):
        with pytest.raises(SchemeError, match="no access"):
            scheme.load(tmp_path / name)
    with pytest.raises(SchemeError, match="does not exist"):
        scheme.load(tmp_path / "missing.scm")
    assert scheme.eval('(get-environment-variable "COURSE")') is False


@pytest.mark.parametrize("name", ["../outside.scm", pytest.param("link.scm", marks=needs_links)])
def test_a_folder_grants_only_what_is_inside(tmp_path, name):
    inside = tmp_path / "inside"
    inside.mkdir()
    (inside / "main.scm").write_text('(load "part")')
    (inside / "part.scm").write_text("1")
    (tmp_path / "outside.scm").write_text("2")
    if name == "link.scm":
        (inside / name).symlink_to(tmp_path / "outside.scm")
    scheme = Interpreter(stdout=io.StringIO(), folders=str(inside))
    assert scheme.load(inside / "main.scm") == 1
    with pytest.raises(SchemeError, match="no access"):
        scheme["load"](f"{inside}/{name}")


def test_nothing_changes_process_wide():
    program = """
import gc, io, locale, logging, os, random, signal, sys, threading, warnings
def state():
    return [
        sys.getrecursionlimit(), sys.get_int_max_str_digits(), sys.getswitchinterval(),
        gc.isenabled(), gc.get_threshold(), gc.get_freeze_count(), list(gc.callbacks),
        [signal.getsignal(number) for number in signal.valid_signals()],
        list(logging.root.handlers), logging.root.level, list(warnings.filters),
        sys.stdout, sys.stderr, sys.excepthook, sys.gettrace(), list(sys.path), list(sys.meta_path),
        threading.enumerate(), threading.stack_size(), random.getstate(),
        dict(os.environ), os.getcwd(), locale.setlocale(locale.LC_ALL),
    ]
def imported(*names):
    return [name for name in names if name in sys.modules]
before = state()
import schemely
print(imported("lark"))
from schemely import *
print(imported("fractions", "decimal"))
scheme = schemely.Interpreter(stdout=io.StringIO(), timeout=200)
scheme["f"] = lambda x: x
scheme.eval('''(help 'car) (print-board (othello-start)) (random 5) (f 1/2) (display (expt 7 9999))
               (let down ((n 9999)) (if (= n 0) 0 (+ 1 (down (- n 1)))))''')
try:
    scheme.eval("(no-such-name)")
except schemely.SchemeError:
    print([pair for pair in zip(before, state()) if pair[0] != pair[1]])
print(imported("prompt_toolkit", "rich", "ipykernel"))
"""
    assert python(program) == "[]\n" * 4
