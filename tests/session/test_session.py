"""Outcomes, as a front end with no terminal, threads or signals receives them."""

import io
import signal
import threading

import pytest

from schemely.session.front_end import FrontEnd
from schemely.session.outcomes import OutcomeKind
from schemely.session.session import Session
from schemely.wiring import PARTS


class Recorder(FrontEnd):
    opens_levels = shows_pictures = True

    def __init__(self, *lines):
        super().__init__(io.StringIO(), io.StringIO("".join(lines)).readline)
        self.shown, self.pictures = [], []

    def show(self, outcome):
        self.shown.append(outcome)

    def show_picture(self, svg, text):
        self.pictures.append(svg)


@pytest.fixture(autouse=True)
def bare_platform(monkeypatch):
    monkeypatch.delattr(signal, "signal")
    monkeypatch.delattr(threading.Thread, "start")


def run(text, *lines):
    session = Session(PARTS, Recorder(*lines))
    return session.run_all(session.forms(text)), session.front_end


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("1", OutcomeKind.VALUE),
        ("(define (defined-moves) 1) (defined-moves)", OutcomeKind.VALUE),
        ("(begin (define x 1) x)", OutcomeKind.VALUE),
        ("(define x 1)", OutcomeKind.DEFINITION),
        ("(define x 1) (set! x 2)", OutcomeKind.DEFINITION),
        ("(define-record-type p (make-p) p?)", OutcomeKind.DEFINITION),
        (
            "(define-syntax def (syntax-rules () ((_ n) (define n 1)))) (def x)",
            OutcomeKind.DEFINITION,
        ),
        (
            "(define k #f) (define x (call/cc (lambda (c) (set! k c)))) (k 1)",
            OutcomeKind.DEFINITION,
        ),
        ("(if #f #f)", OutcomeKind.NO_VALUE),
        ("(car 0) 1", OutcomeKind.ERROR),
        ("(car 0", OutcomeKind.ERROR),
        ("(make-vector (expt 10 12))", OutcomeKind.ABORT),
        ("(exit 3) 1", OutcomeKind.EXIT),
    ],
)
def test_kinds(text, kind):
    outcome, front_end = run(text)
    assert (outcome.kind, front_end.shown[-1]) == (kind, outcome)


def test_an_error_brings_its_restarts_and_tells_what_the_form_was():
    outcome, _ = run("(define x (car 0))")
    assert (outcome.is_definition, outcome.form.operator) == (True, "define")
    assert outcome.restarts == (
        "Specify an argument to use in its place.",
        "Return to read-eval-print level 1.",
    )


def test_output_input_and_pictures():
    _, front_end = run("(display (read-line)) (print-board (othello-start))", "typed\n")
    assert front_end.output.getvalue() == "typed\n"
    assert ["<svg" in picture for picture in front_end.pictures] == [True]
