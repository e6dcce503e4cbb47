"""Which parts of a paste are run."""

import pytest
from harness import ROOT, command

from schemely.frontends.console.pastes import typed_part


@pytest.mark.parametrize(
    ("pasted", "run"),
    [
        ("```\n(f)\nEvaluated 1 state.\n;Value 1: (a\n  (b c))\n```\n(g)\n", "(f) (g)"),
        ("(f) Evaluated 5 states. ;Value: 3\n", "(f)"),
        ("(f)\nIt's your \"turn (X\n\n;Value: 3\n", "(f)"),
        ("(define x 3)\nx\n;Value: 3\n", "(define x 3) x"),
        ("1 ]=> (f\n  1) 2\n(printed)\n;Value: 3\n\n1 ]=> x\n;Value: 3\n1 ]=> \n", "(f 1) 2 x"),
        ("1 ]=> y\n;Unbound variable: y\n   1 | y\n\n2 error> (restart 1)\n", "y (restart 1)"),
        ("1 ]=> (f)\n;Value: f\n\n1 ]=> (g)\n;Value: g\n\n2 error> x\n;Value: 1\n", "(f) (g) x"),
        ("1 ]=> (f)\n(g)\n", "(f) (g)"),
        (";Value: (a\n  b\n(f)\n\n(g)\n", "(f) (g)"),
    ],
)
def test_what_a_repl_printed_is_left_out(pasted, run):
    assert typed_part(pasted).split() == run.split()


@pytest.mark.parametrize(
    "text",
    [
        '(display "\n1 ]=> x\nEvaluated 3 states.\n;Value: (")\n',
        "(list 1\n;Value: (\n2)\n",
        "#|\n;Value: (\n|#\n'(a) #;b (unclosed\n",
        "define x 3\n",
        (ROOT / "examples" / "submission.scm").read_text(encoding="utf-8"),
    ],
)
def test_code_is_left_as_it_is(text):
    assert typed_part(text) == text


def test_a_value_that_is_cut_short_waits_for_its_end():
    assert typed_part("(f)\n;Value 1: (a\n (b)\n") is None


def test_a_transcript_of_the_repls_own_gives_back_what_was_typed():
    forms = ["(define x 1)", "x", '(display "a b")', "(write '(1))", "(car x)", "(iota 99)", "'y"]
    shown = command("--transcript", stdin="\n".join(forms)).stdout
    assert typed_part(shown).split() == " ".join(forms).split()
