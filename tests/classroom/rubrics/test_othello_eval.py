"""The marks for `othello-eval`, against what the evaluations achieve in matches."""

import csv

import pytest
from harness import ROOT, written

from schemely.classroom.grade.marking import Marker, contest_figure
from schemely.classroom.grade.rubric import Rubric
from schemely.classroom.sandbox.submissions import Submission
from schemely.data.source import Source
from schemely.data.types import Symbol
from schemely.wiring import PARTS

STUDY = ROOT / "training" / "judgement"
HELPERS = """
(define (corners board p)
  (count (lambda (at) (eq? p (board-ref board (car at) (cdr at)))) CORNERS))
(define (moves board p) (length (legal-moves board p)))
(define (lead f board me) (- (f board me) (f board (opponent me))))
(define (worth board me) (+ (* 30 (lead corners board me)) (* 3 (lead moves board me))))
""".replace("CORNERS", "'((1 . 1) (1 . 8) (8 . 1) (8 . 8))")
PIECES = "(piece-difference board me)"


def evaluation(formula, parameters="board me"):
    return f"{HELPERS} (define (othello-eval {parameters}) {formula})"


def ending(value):
    return evaluation(f"(if (othello-end? board) {value} (worth board me))")


def marked(rubric, text):
    submission = Submission([Source("hw.scm", text)])
    return Marker(rubric, rubric.problems["othello-eval"], submission).mark(), submission.notes


def match_results():
    with (STUDY / "matches.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [(row["evaluation"], float(row["points"])) for row in rows]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "points"), [r for r in match_results() if not 55 < r[1] < 67])
def test_full_marks_go_to_what_clearly_beats_the_sample(rubric, name, points):
    text = (STUDY / "evaluations.scm").read_text(encoding="utf-8")
    checks, _ = marked(rubric, f'{text} (define othello-eval (cadr (assoc "{name}" evaluations)))')
    is_good = points >= 67 and name != "prefers a lost game"
    assert (sum(check.points for check in checks) == 20) == is_good


@pytest.mark.parametrize(
    "text",
    [
        ending(f"(if (> {PIECES} 0) +inf.0 -inf.0)"),
        ending(f"(* 1000 {PIECES})"),
        evaluation("(- (/ (worth board me) 1e6) 900)"),
        evaluation("(expt 2 (worth board me))"),
        evaluation("(+ (worth board me) (random 3.))"),
        evaluation("(worth board (if (default-object? me) 'x me))", "board #!optional me"),
    ],
    ids=["infinite", "decisive", "tiny and negative", "huge or tiny", "noisy", "optional player"],
)
def test_scale_and_offset_do_not_matter(rubric, text):
    checks, notes = marked(rubric, text)
    assert ([check.failure for check in checks if check.failure], notes) == ([], [])


def test_the_built_in_evaluation_passes_every_case(rubric):
    judge, names = rubric.machine, [Symbol("othello-eval")]
    cases = [case for check in rubric.problems["othello-eval"].checks for case in check.cases]
    ours = judge.user_value("othello-eval")
    results = [judge.call(rubric.procedure_for(case.call, names), ours) for case in cases]
    verdicts = {
        repr(judge.call(case.judge, each)) for case, each in zip(cases, results, strict=True)
    }
    assert verdicts == {"#t"}


@pytest.mark.slow
def test_the_board_alone_loses_nothing_and_gets_a_note(rubric):
    text = evaluation("(+ 500 (worth board 'x))", "board")
    checks, notes = marked(rubric, text)
    assert sum(check.points for check in checks) == 20
    assert "(othello-eval board max-player)" in notes[0]
    submission = Submission([Source("hw.scm", text)])
    assert contest_figure(rubric, rubric.contests[0], submission, lambda: None) > 0


FAULTS = {
    "the sample": ("(define othello-eval piece-difference)", 8, "has a corner"),
    "the sample, of the board alone": (
        evaluation("(piece-difference board)", "board"),
        8,
        "first",
    ),
    "O's view, of the board alone": (evaluation("(worth board 'o)", "board"), 2, "are over"),
    "prefers losing": (ending(f"(- {PIECES})"), 18, "Both games are over"),
    "a finished game is 0": (ending(0), 18, "Both games are over"),
    "a finished game is X's to judge": (ending("(piece-difference board)"), 18, "O has won"),
    "the mover has lost": (ending("(if (eq? me (car board)) -999 999)"), 18, "are over"),
    "corners backwards": (
        ending(PIECES).replace("(* 30 ", "(* -1 "),
        10,
        "has a corner",
    ),
    "one corner backwards": (
        evaluation(
            "(- (worth board me)"
            "   (* 40 (lead (lambda (b p) (if (eq? p (last (last b))) 1 0)) board me)))"
        ),
        None,
        "",
    ),
    "ignores max-player": (evaluation("(worth board 'x)"), 2, "O has won"),
    "scores the mover": (evaluation("(worth board (car board))"), 2, "are over"),
    "divides by zero at the end": (
        evaluation("(/ (worth board me) (+ (moves board 'x) (moves board 'o)))"),
        18,
        "Division by zero",
    ),
    "divides by the opponent's moves": (
        evaluation("(+ (worth board me) (/ (moves board me) (moves board (opponent me))))"),
        18,
        "only a corner case: a player has no move",
    ),
    "the sample, with a corner as 2": (evaluation(f"(+ {PIECES} (lead corners board me))"), 14, ""),
    "not a number": (evaluation("(/ 0. 0.)"), 0, "a real number"),
    "three arguments": (evaluation("0", "board me depth"), 0, "exactly 3 arguments"),
    "changes the board": (evaluation("(set-car! board '-) 0"), 0, "changed its argument"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_faults_lose_points_and_show_when_pasted(rubric, fault):
    text, points, words = FAULTS[fault]
    checks, _ = marked(rubric, text)
    total = sum(check.points for check in checks)
    assert total < 20 if points is None else total == points
    failure = next(check.failure for check in checks if check.failure)
    assert words in "\n".join(failure.lines())
    if failure.actual.startswith("("):
        assert written(f"{text}\n{failure.call}", "handout") == failure.actual


def test_the_boards_do_not_depend_on_the_seed(rubric):
    def calls(rubric):
        return [c.text for check in rubric.problems["othello-eval"].checks for c in check.cases]

    assert calls(Rubric(PARTS, seed=7)) == calls(rubric)
