"""Searches get the marks that they earn, in any style and under any seed."""

from pathlib import Path

import pytest
from harness import printed, written

from schemely.classroom.grade.in_process import mark_text
from schemely.classroom.grade.marking import CasePlace, Marker, Phase
from schemely.classroom.grade.rubric import Rubric
from schemely.classroom.sandbox.jobs import Lost
from schemely.classroom.sandbox.submissions import Submission
from schemely.data.errors import SchemeError
from schemely.data.source import Source
from schemely.wiring import PARTS

ONE_FAULT = Path(__file__).with_name("one-fault")
EXPECTED = [line.split() for line in (ONE_FAULT / "expected.tsv").read_text().splitlines()[1:]]
SOFT = "ab-minimax: fail-soft"
HARD = "ab-minimax: fail-hard, two players"
GLOBAL = "ab-minimax: global bounds under fluid-let, and raise for a cut-off"
GROWING = "(define (othello-eval board player) (* 1e6 (piece-difference board player)))"
SCOUT = "ab-minimax: NegaScout"
SORTED = "ab-minimax: sorts the moves"
TABLE = "ab-minimax: a table of exact values"
ON_ARRIVAL = "ab-minimax: scores each state as it comes to it"


def failures(checks):
    return [check.failure for check in checks if check.failure]


@pytest.mark.slow
def test_a_sound_search_loses_nothing(any_style, sound, marks):
    checks = marks(any_style.split(":")[0], sound[any_style])
    assert [failure.lines() for failure in failures(checks)] == []


@pytest.mark.parametrize(("file", "problem", "expected"), EXPECTED)
@pytest.mark.slow
def test_one_fault(marks, file, problem, expected):
    text = (ONE_FAULT / file).read_text()
    checks = marks(problem, text)
    points = sum(check.points for check in checks)
    assert {"full": points == 20, "some": 0 < points < 20, "less": points < 20}[expected]
    for failure in failures(checks):
        assert failures(checks)[0].cause or "value-only" in file
        assert len(failure.call) < 90
        if failure.actual.startswith("("):
            pasted = "\n".join([text, *failure.lines()])
            assert written(pasted, "handout", solutions=True) == failure.actual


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
        (SOFT, "#t -1000000", "#t 0", "a best value starts too near 0"),
        (SOFT, "-1000000 1000000", "-100 100", "a best value starts too near 0"),
        (SOFT, "depth #t", "depth (even? depth)", "the turn depends on the depth"),
        (SOFT, "(>= alpha beta)", "(= alpha beta)", "cuts off only on a tie"),
        (GLOBAL, "(fluid-let ((alpha alpha) (beta beta))", "(let ()", "alpha and beta are shared"),
        ("minimax: one loop", "(not max?)", "max?", "one player always wins"),
    ],
)
@pytest.mark.slow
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
        (SOFT, "(not max?)", "(if (or best (pair? (cdr kids))) (not max?) max?)"),
        (SOFT, "(not best) (", "(not best) (and (= v (car best)) (= (random 2) 0)) ("),
        (SOFT, "(>= alpha beta)", "(or (>= alpha beta) (and best (eqv? (car best) 100)))"),
        (ON_ARRIVAL, "(>= (car best) beta)", "(and (> depth 1) (>= (car best) beta))"),
    ],
)
@pytest.mark.slow
def test_no_cause_is_named_that_fits_only_the_example(sound, marks, style, old, new):
    assert old in sound[style]
    found = failures(marks("ab-minimax", sound[style].replace(old, new)))
    assert found and [failure.cause for failure in found] == [""] * len(found)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("> <", "(if (> (node-length node) 4) >= >) <"),
        (
            "(not best) (",
            "(not best) (and (= v (car best)) "
            "(< (node-length (cadr r)) (node-length (cadr best)))) (",
        ),
        ("(>= alpha beta)", "(>= (+ alpha 1e-6) beta)"),
        ("(gc (car node))", "(at-most 100 (gc (car node)))"),
        ("(gc (car node))", "(at-most (if (> (node-length node) 3) 10 999) (gc (car node)))"),
        (
            "(gc (car node))",
            "(at-most 15 (sort (gc (car node)) "
            "(lambda (a b) ((if max? > <) (score a) (score b)))))",
        ),
    ],
)
@pytest.mark.slow
def test_a_fault_that_few_games_show_is_found(sound, marks, old, new):
    helpers = """(define (node-length node) (if (null? node) 0 (+ 1 (node-length (cadr node)))))
        (define (at-most count items) (list-head items (min count (length items))))"""
    assert old in sound[SOFT]
    found = failures(marks("ab-minimax", helpers + sound[SOFT].replace(old, new)))
    assert found and {failure.kind for failure in found}.isdisjoint({"an error", "not defined"})


@pytest.mark.parametrize(
    ("style", "old", "new", "points"),
    [
        (SCOUT, "", "", 20),
        (SCOUT, "(>= (car best) beta)", "#f", 10),
        (SORTED, "(>= (car best) beta)", "#f", 10),
        (TABLE, "(list state depth)", "(list state sign)", 10),
        (TABLE, "(< alpha (car r) beta)", "(< (car r) beta)", 12),
        (SOFT, "(if (or (= depth 0)", "(length (car node)) (if (or (= depth 0)", 17),
        (SOFT, "(list (score (car node)) node)", "(list (round (score (car node))) node)", 17),
        (SOFT, "(define (ab-", "(define (othello-eval board player) 1e7) (define (ab-", 20),
        (SOFT, "(define (ab-", f"{GROWING} (define (ab-", 17),
        (HARD, "(define (ab-", "(define (othello-eval board player) 1e7) (define (ab-", 17),
        (HARD, "(define (ab-", "(define (othello-eval board) 1e7) (define (ab-", 17),
    ],
)
def test_a_mark_is_in_proportion(sound, marks, style, old, new, points):
    assert old in sound[style]
    checks = marks("ab-minimax", sound[style].replace(old, new), explains=False)
    assert sum(check.points for check in checks) == points


def test_two_calls_show_a_table_that_is_never_cleared(sound, marks):
    table = "(define table (make-equal-hash-table))"
    first, *_ = failures(marks("ab-minimax", table + sound[TABLE].replace(table, "")))
    assert (len(first.earlier), first.kind) == (1, "keeps something between calls")


def test_a_line_among_wrong_values_gets_no_cause(sound):
    text = sound["minimax: one loop"].replace("(if max? -1 1)", "-1")
    shown = printed(f"{text} (explain-search minimax '(2 3 2) nim-gc nim-end?)")
    assert "your line moves to" in shown and "Likely cause" not in shown


def test_an_example_keeps_its_zero_and_loses_its_fractions(sound, marks):
    first, *_ = failures(marks("ab-minimax", sound[SOFT].replace("#t -1000000", "#t 0")))
    assert first.call == "(ab-minimax '((0 -1)) tree-gc tree-end? tree-eval 2)"


def test_an_error_after_too_early_a_cut_off_says_so(sound, marks):
    swapped = sound[SOFT].replace("(not max?) alpha beta", "(not max?) beta alpha")
    assert "had gone into none of them" in failures(marks("ab-minimax", swapped))[0].reason


def test_a_failure_has_a_picture(sound, marks):
    (failure,) = failures(marks("ab-minimax", sound[SOFT].replace("> <", ">= <=")))
    assert failure.call == "(ab-minimax '(1 (1 0)) tree-gc tree-end? tree-eval 2)"
    assert "your line moves to (1 0)" in failure.picture()


@pytest.mark.slow
def test_a_text_is_marked_without_workers(sound):
    heard = []
    text = sound["minimax: finds the best of a list with two recursive calls"]
    marks = mark_text(PARTS, text, names=["minimax", "coin-gc"], report=heard.append)
    assert [checks[0].problem for checks in heard] == ["minimax", "coin-gc"]
    assert marks.points() == 20
    assert {failure.kind for failure in failures(marks.checks)} == {"not defined"}
    assert "too slow for some long or wide games" in marks.notes[0]


@pytest.mark.slow
def test_a_dialect_in_which_false_is_the_empty_list(sound):
    right = sound["minimax: one loop"].replace(
        "(end? (car node))", "(not (null? (end? (car node))))"
    )
    hasty = right.replace("(not (null? (end? (car node))))", "(or (pair? start) (end? (car node)))")
    assert mark_text(PARTS, right, names=["minimax"], dialect="mit7").points() == 20
    (failure, *_) = failures(mark_text(PARTS, hasty, names=["minimax"], dialect="mit7").checks)
    assert "nim-gc" in failure.call


def own_rubric(tmp_path, call):
    path = tmp_path / "rubric.scm"
    path.write_text(f"(problem 'minimax 1 (check \"is right\" 1 (examine 'value '({call}))))")
    return path


def test_an_endless_loop_fails_even_if_every_game_is_wide(tmp_path):
    rubric = own_rubric(tmp_path, "(minimax '(a b c d e f g h i j) tree-gc tree-end?)")
    marks = mark_text(PARTS, "(define (minimax s gc end?) (gc s) (let loop () (loop)))", rubric)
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
        mark_text(PARTS, sound["minimax: one loop"], own_rubric(tmp_path, call))


@pytest.mark.slow
def test_a_worker_that_dies_in_an_experiment_changes_no_mark(sound):
    rubric, places = Rubric(PARTS), []
    text = sound["minimax: one loop"].replace("(list (car kids) node)", "(list (car kids) '())")

    def points(fatal):
        places.clear()
        submission = Submission([Source("hw.scm", text)])
        checks = Marker(rubric, rubric.problems["minimax"], submission, places.append).mark(fatal)
        return [check.points for check in checks], Phase.DIAGNOSIS in {it.phase for it in places}

    assert points(None) == ([8, 0, 0], True)
    assert points(Lost(CasePlace("minimax", 0, 0, Phase.DIAGNOSIS), "It died.")) == (
        [8, 0, 0],
        False,
    )
