"""Misplaced parentheses are told from habits of indentation."""

import pytest
from harness import ROOT
from slips import SLIPS, STYLES, mistaken, sound_programs, with_tabs

from schemely.advice.lint import linter
from schemely.advice.lint.findings import Setting
from schemely.wiring import PARTS

PROGRAMS = list(sound_programs())

# Each has one parenthesis out of place, at the end of the line that is marked.
MISPLACED = [
    """(define (leaf-or-deeper node end? deeper)
  (if (end? (car node))
      (list -1 node ;here
      (deeper node))))""",
    """(define (show x)
  (display x) ;here

(show 1))""",
    """(define (f x)
  (g x) ;here
(define (g x)
  (* x 2)))
(g 1)""",
    """(define (f x)
  (display x)) ;here
  (+ x 1)""",
    """(define (f x)
  (let ([a (* x 2)]) ;here
        [b 2]
    (+ a b)))""",
    """(define (f x)
  (cond ((null? x) 0 ;here
        ((pair? x) 1))
        (else 2)))""",
    """(define (f a b c)
  (and a
       (or b c ;here
       (f b c a))))""",
]

ALONE = Setting(PARTS)


def lint(text, name="string", setting=ALONE):
    return linter.lint(text, name, setting)


@pytest.mark.parametrize("style", ["as written", "CRLF", "tabs of 8", "tabs of 4", "tabs of 2"])
@pytest.mark.parametrize("text", MISPLACED)
def test_the_parenthesis_is_reported_in_place_of_what_it_causes(text, style):
    line = text[: text.index(";here")].count("\n") + 1
    findings = lint(STYLES[style](text))
    assert [(each.kind, each.span.line) for each in findings] == [("parenthesis", line)]


def test_a_slip_that_leaves_a_legal_program():
    text = "(define (f a b)\n  (when a\n    (display a))\n    (display b)\n  b)"
    assert [str(each) for each in lint(text, "f.scm")] == [
        "f.scm:3:16: This ) seems to come too early: line 4 is indented as part of (when ...) "
        "from line 2, which has ended."
    ]


HABITS = [
    "(define (f x)\n  (let ((y x))\n  (display y)\n  y))",
    "(define (f x)\n  (if x\n      (begin (display x)\n      (newline))))",
    "(define (f x)\n  (if (null? x) 0\n  (if (pair? x) 1\n  2)))",
    "(define (f x)\n  (cons (car x)\n  (cdr x)))",
    "(define (f x)\n  (cond ((null? x) (display 0))\n  ((pair? x) (display 1))))",
    "(define (f x)\n  (cond\n    ((null? x)\n    (display 0))))",
    "(define (f x)\n  (if (null? x)\n      (list x)\n        (cdr x)))",
    "(define (f x)\n  `(g ,(list (car x)\n    (cdr x))\n    ,x))",
    "(define table (list\n  1\n  2))",
    "(define board\n'((x o)\n(o x)))",
    "(define tree '((1\n                2)\n                3))",
    "(define (f x)\n  (display x))\n\n  (f 1)",
    with_tabs("(define (f x)\n  (if x\n      (list x\n            x)\n      x))", 4),
]


@pytest.mark.parametrize("text", HABITS)
def test_a_habit_is_no_mistake(text):
    assert lint(text) == []


@pytest.mark.slow
@pytest.mark.parametrize("number", range(len(STYLES)), ids=STYLES)
def test_silence_on_sound_programs(number):
    """Each as it is written, and a tenth in each other style. benchmarks/lint.py does all."""
    style = [*STYLES.values()][number]
    programs = PROGRAMS[number % 10 :: 10] if number else PROGRAMS
    findings = [it for name, text, setting in programs for it in lint(style(text), name, setting)]
    assert [str(each) for each in findings] == []


def test_silence_on_sessions_in_which_mit_found_no_error():
    paths = sorted((ROOT / "tests/language").glob("*/*.scm"))
    sound = [it for it in paths if b"error>" not in it.with_suffix(".out").read_bytes()]
    # These need the REPL to make sense, or hold code that is never run.
    others = ["breakpoint", "console-read", "eof-unclosed-form", "pretty-printing", "repl-objects"]
    texts = {it.name: it.read_text(encoding="utf-8") for it in sound if it.stem not in others}
    assert len(texts) > 15
    assert [
        str(each) for name in texts for each in lint(texts[name], name, Setting(PARTS, "mit"))
    ] == []


@pytest.mark.slow
@pytest.mark.parametrize("slip", SLIPS[:3], ids=lambda slip: slip.__name__)
def test_most_moved_parentheses_are_found(slip):
    sound = [text for name, text, _ in PROGRAMS if name.startswith("benchmarks")]
    copies = [copy for text in sound for copy, _ in mistaken(text, slip, 2)]
    assert sum(bool(lint(copy)) for copy in copies) >= 0.85 * len(copies) > 20
