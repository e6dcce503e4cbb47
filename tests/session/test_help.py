"""`help`, `apropos`, completion and the reference, which share one catalogue."""

import io
from functools import partial

import pytest
from harness import ROOT, command, printed

from schemely import Interpreter
from schemely.advice import catalogue
from schemely.commands.reference import reference
from schemely.syntax import outline
from schemely.wiring import PARTS


def test_the_reference_is_current():
    page = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    is_current = page == reference()
    assert is_current, "run: python -m schemely.commands.reference > docs/reference.md"


def test_every_built_in_name_is_described():
    assert [
        each.name
        for each in map(partial(catalogue.built_in, PARTS), catalogue.built_in_names(PARTS))
        if not each.text
    ] == []


@pytest.mark.parametrize("argument", ["'minimax", "minimax", '"minimax"'])
def test_help_shows_the_signature_and_the_references_description(argument):
    heading, *lines = printed(f"(help {argument})").splitlines()
    assert heading == "(minimax start get-children game-end?)    [procedure]"
    assert " ".join(" ".join(lines).split()) in reference()


def test_help_on_other_things():
    assert "(apropos " in printed("(help)")
    assert printed("(help 'if)").startswith("(if test consequent [alternative])    [syntax]\n")
    assert printed("(help 'minimx)") == "Nothing is named minimx. Did you mean minimax?\n"
    assert "--no-solutions" in command("--no-solutions", "-e", "(help 'coin-gc)").stdout
    assert "assignment is begun.\n" in printed("(help 'coin-gc)", solutions=False)
    own = printed("(define (coin-gc s . more) s) (help 'coin-gc)")
    assert own.startswith("(coin-gc s more ...)    [procedure]\n  Your own procedure.\n")


def test_apropos_lists_what_is_bound():
    found = printed('(define my-coin 1) (apropos "coin")').splitlines()
    assert {"(coin-gc state)", "(play-coin start)", "my-coin"} <= set(found)
    assert "(coin-gc state)" not in printed("(apropos 'coin)", solutions=False)
    assert printed('(apropos "zzz")') == 'No name contains "zzz".\n'


def test_completions():
    scheme = Interpreter(stdout=io.StringIO())
    scheme.eval_raw("(define (nim-go a) a)")
    found = catalogue.completions(scheme.machine, "NIM-G")
    assert [each.signature for each in found] == ["(nim-gc state)", "(nim-go a)"]


@pytest.mark.parametrize("text", ["", "a ; (", "(a) (b)", '"("', "#\\(", "(a))", "#|(|# 1", "(a]"])
def test_complete_text(text):
    assert outline.is_complete(text)


@pytest.mark.parametrize("text", ["(a", "(a) (b", '"a', "'", "#| a", "(a #\\)", "(a ; )", "#;"])
def test_incomplete_text(text):
    assert not outline.is_complete(text)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("(define (f x)", 2),
        ("(define (f x)\n  (if (g x)", 6),
        ("(let ((a 1)", 6),
        ("(list '(1 2)", 6),
        ("(cond", 1),
        ('(display "two', 0),
        ("(done)", 0),
    ],
)
def test_indentation(text, columns):
    assert outline.indentation(text + "\n") == columns


def test_partners_ignore_strings_and_characters():
    text = '(a ")" #\\( [b])'
    assert [outline.partner(text, at) for at in (0, 14, 11, 4)] == [14, 0, 13, None]
