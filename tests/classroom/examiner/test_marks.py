"""Searches get the marks that they earn, in any style and under any seed."""

from pathlib import Path

import pytest
from harness import written

from schemely.classroom.grade.in_process import mark_text
from schemely.classroom.grade.marking import Marker, Phase, Place
from schemely.classroom.grade.rubric import Rubric
from schemely.classroom.jobs import Lost
from schemely.classroom.submissions import Submission
from schemely.data.errors import SchemeError
from schemely.data.source import Source

ONE_FAULT = Path(__file__).with_name("one-fault")
EXPECTED = [line.split() for line in (ONE_FAULT / "expected.tsv").read_text().splitlines()[1:]]
SOFT = "ab-minimax: fail-soft"
HARD = "ab-minimax: fail-hard, two players"
ON_ARRIVAL = "ab-minimax: scores each state as it comes to it"


def failures(checks):
    return [check.failure for check in checks if check.failure]


def test_a_sound_search_loses_nothing(any_style, sound, marks):
    checks = marks(any_style.split(":")[0], sound[any_style], seed=1)
    assert [failure.lines() for failure in failures(checks)] == []


@pytest.mark.parametrize(("file", "problem", "expected"), EXPECTED)
def test_one_fault(marks, file, problem, expected):
    text = (ONE_FAULT / file).read_text()
    for seed in (1,) if expected == "full" else (1, 2):
        checks = marks(problem, text, seed)
        points = sum(check.points for check in checks)
        assert {"full": points == 20, "some": 0 < points < 20, "less": points < 20}[expected]
        for failure in failures(checks):
            assert failure.cause or "value-only" in file
            assert len(failure.call) < 90
            if failure.actual.startswith("("):
                assert written("\n".join([text, *failure.lines()]), "handout") == failure.actual


@pytest.mark.parametrize(
    ("style", "old", "new", "kind"),
    [
        (SOFT, "> <", "> >", "MIN maximises"),
        (SOFT, "> <", "< >", "the players are swapped"),
        (SOFT, "(= depth 0)", "(<= depth 1)", "the depth is off by one"),
        (SOFT, "(= depth 0)", "#f", "the depth is ignored"),
        (SOFT, "(- depth 1)", "(if max? depth (- depth 1))", "the depth counts pairs of moves"),
        (SOFT, "(score (car node))", "(round (score (car node)))", "scores are rounded"),
        (SOFT, "(max alpha v)", "v", "alpha is overwritten"),
        (SOFT, "(not max?) alpha beta", "(not max?) -9999 beta", "MIN never cuts off"),
        (
            SOFT,
            "(score (car node))",
            "(if (= depth 0) (score (car node)) (if max? -999 999))",
            "does not evaluate a finished game",
        ),
        (HARD, "(>= alpha beta)", "(<= alpha beta)", "a best value never changes"),
        (HARD, "0 -1000000 1000000", "0 0 1000000", "a best value starts too near 0"),
        (ON_ARRIVAL, "(- beta) (-", "-5000 (-", "alpha and beta are not passed down"),
        ("minimax: one loop", "(not max?)", "max?", "one player always wins"),
    ],
)
def test_the_cause_is_named(sound, marks, style, old, new, kind):
    assert old in sound[style]
    first, *_ = failures(marks(style.split(":")[0], sound[style].replace(old, new)))
    assert (first.kind, first.cause.startswith("Likely cause: ")) == (kind, True)


@pytest.mark.parametrize(
    ("style", "old", "new"),
    [
        # Each of these acts like a known cause on its smallest example.
        (SOFT, "> <", "> (if (= depth 1) > <)"),
        (SOFT, "(or (= depth 0)", "(or (= depth 0) (= depth 3)"),
        (SOFT, "(>= alpha beta)", "(and (>= alpha beta) (> (length kids) 1))"),
        (ON_ARRIVAL, "(>= (car best) beta)", "(and (> depth 1) (>= (car best) beta))"),
    ],
)
def test_no_cause_is_named_that_fits_only_the_example(sound, marks, style, old, new):
    assert old in sound[style]
    found = failures(marks("ab-minimax", sound[style].replace(old, new)))
    assert found and [failure.cause for failure in found] == [""] * len(found)


def test_a_failure_has_a_picture(sound, marks):
    (failure,) = failures(marks("ab-minimax", sound[SOFT].replace("> <", ">= <=")))
    assert failure.call == "(ab-minimax '(1 (1 0)) tree-gc tree-end? tree-eval 2)"
    assert "your line moves to (1 0)" in failure.picture()


def test_a_text_is_marked_without_workers(sound):
    heard = []
    text = sound["minimax: finds the best of a list with two recursive calls"]
    marks = mark_text(text, names=["minimax", "coin-gc"], report=heard.append)
    assert [checks[0].problem for checks in heard] == ["minimax", "coin-gc"]
    assert marks.points() == 20
    assert {failure.kind for failure in failures(marks.checks)} == {"not defined"}
    assert "too slow for some long or wide games" in marks.notes[0]


def test_a_dialect_in_which_false_is_the_empty_list(sound):
    right = sound["minimax: one loop"].replace(
        "(end? (car node))", "(not (null? (end? (car node))))"
    )
    hasty = right.replace("(not (null? (end? (car node))))", "(or (pair? start) (end? (car node)))")
    assert mark_text(right, names=["minimax"], dialect="mit7").points() == 20
    (failure, *_) = failures(mark_text(hasty, names=["minimax"], dialect="mit7").checks)
    assert "nim-gc" in failure.call


def own_rubric(tmp_path, call):
    path = tmp_path / "rubric.scm"
    path.write_text(f"(problem 'minimax 1 (check \"is right\" 1 (examine 'value '({call}))))")
    return path


def test_an_endless_loop_fails_even_if_every_game_is_wide(tmp_path):
    rubric = own_rubric(tmp_path, "(minimax '(a b c d e f g h i j) tree-gc tree-end?)")
    marks = mark_text("(define (minimax s gc end?) (gc s) (let loop () (loop)))", rubric)
    assert [failure.kind for failure in failures(marks.checks)] == ["does not finish"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("(minimax '(2) nim-cg nim-end?)", "Unbound variable: nim-cg"),
        ("(minimax '(2) (lambda (state) '()) nim-end?)", "has no children"),
        ("(minimax '(2) nim-gc)", "A game is a start"),
        ("(mini-max '(2) nim-gc nim-end?)", "mini-max is not the student's"),
    ],
)
def test_a_broken_game_is_the_rubrics_mistake(tmp_path, sound, call, words):
    with pytest.raises(SchemeError, match=f"The rubric has a mistake.*{words}"):
        mark_text(sound["minimax: one loop"], own_rubric(tmp_path, call))


def test_a_worker_that_dies_in_an_experiment_changes_no_mark(sound):
    rubric, places = Rubric(), []
    text = sound["minimax: one loop"].replace("(list (car kids) node)", "(list (car kids) '())")

    def points(fatal):
        places.clear()
        submission = Submission([Source("hw.scm", text)])
        checks = Marker(rubric, rubric.problems["minimax"], submission, places.append).mark(fatal)
        return [check.points for check in checks], Phase.DIAGNOSIS in {it.phase for it in places}

    assert points(None) == ([8, 0, 0], True)
    assert points(Lost(Place("minimax", 0, 0, Phase.DIAGNOSIS), "It died.")) == ([8, 0, 0], False)
