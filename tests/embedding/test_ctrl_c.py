"""Ctrl-C reaches a host at any moment, also in the middle of the interpreter's own work."""

import gc
import sys
from itertools import count

import pytest

from schemely import Interpreter
from schemely.support import weak

BOOKKEEPING = ("environment.py", "assemble.py", "weak.py")


def was_stopped(work, line):
    """Raises `KeyboardInterrupt` at that line of the bookkeeping, if the work gets so far."""
    lines = count()

    def trace(frame, event, argument):
        if event == "line" and next(lines) == line:
            raise KeyboardInterrupt
        return trace if frame.f_code.co_filename.endswith(BOOKKEEPING) else None

    tracer = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(tracer)
    return False


@pytest.mark.parametrize(
    "change", ["(define (f x) (* x 3))", "(set! f -)", "(define (h x) (+ 1 (f x)))"]
)
def test_callers_never_keep_a_definition_that_has_been_replaced(change):
    for line in count(0, 7):
        scheme = Interpreter()
        scheme.eval("(define (f x) (* x 2)) (define (g x) (+ 1 (f x)))")
        if not was_stopped(lambda scheme=scheme: scheme.eval(change), line):
            break
        assert scheme["g"](5) == 1 + scheme["f"](5), line
        assert scheme.eval("(define (f x) (* x 4)) (g 5)") == 21, line
    assert line > 100


def test_freeing_code_and_stand_ins_runs_no_callback_that_could_swallow_ctrl_c():
    scheme = Interpreter()
    text = "(define (f x) (* x 2)) (define (g x) (f (host x))) (lambda () g)"
    scheme["host"] = lambda x: x
    kept = scheme.eval(text)
    gc.collect()
    gc.disable()
    # Hypothesis times the collector with a callback of its own.
    callbacks, gc.callbacks[:] = gc.callbacks[:], []
    called = []
    try:
        scheme["host"] = abs
        scheme.eval(text)
        sys.setprofile(lambda frame, event, _: event == "call" and called.append(frame.f_code))
        del kept
        freed = gc.collect()
    finally:
        sys.setprofile(None)
        gc.callbacks[:] = callbacks
        gc.enable()
    assert (called, freed > 0) == ([], True)


def test_weak_collections_hold_only_what_lives():
    class Element:
        pass

    kept, lost, replaced = Element(), Element(), Element()
    elements, values = weak.WeakSet(), weak.WeakValues()
    for element in (kept, kept, lost):
        elements.add(element)
    values["kept"], values["lost"] = replaced, lost
    values["kept"] = kept
    del element, lost, replaced
    assert (list(elements), values.get("kept"), values.get("lost")) == ([kept], kept, None)
    assert (len(elements._references), len(values._references)) == (1, 1)
