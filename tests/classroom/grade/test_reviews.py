"""A mark that may be our mistake, or the handout's, goes to a person."""

import csv
import time
from pathlib import Path

import pytest

from schemely.classroom.grade.grader import Grader, GradingJob, GradingSettings
from schemely.classroom.grade.marking import CasePlace
from schemely.classroom.sandbox import workers
from schemely.classroom.sandbox.handins import Handin
from schemely.classroom.sandbox.jobs import Lost
from schemely.classroom.sandbox.workers import Pool, PoolLimits
from schemely.data.source import Source
from schemely.wiring import PARTS

RANGES = Path(__file__).parent.with_name("examiner") / "ranges"
RUBRIC = """
(problem 'count-all 2 (check "counts" 1 (within-steps 999 (expect '(count-all '(a b)) 2))))
(problem 'minimax 2
  (check "finds the value" 1
    (examine 'value (map (lambda (n) `(minimax '(,n) nim-gc nim-end?)) '(1 2 3 4)))
    (examine 'value (map (lambda (t) `(minimax ',t tree-gc tree-end?)) '(((a)) ((a) (b)))))))"""
SEARCH = """(define (minimax s gc end?)
  (list (let go ((s s)) (if (end? s) -1 (apply max (map - (map go (gc s)))))) '()))"""


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    path = tmp_path_factory.mktemp("rubric") / "rubric.scm"
    path.write_text(RUBRIC)
    grader = Grader(GradingSettings(PARTS, path, "handout", 0, []))

    def marks(text, *losses):
        job = GradingJob(Handin("a", [Source("hw.scm", text)]), losses)
        return grader(job, lambda status, restarts_clock=True: None)

    return marks


@pytest.mark.parametrize(
    ("text", "problem", "words"),
    [
        ("\n(define (countall l) 2)", "count-all", "countall, on line 2 of hw.scm, may be meant"),
        ("(define (play) 1)", "minimax", "has none of the names"),
        ("(define (count-all l) (if l (+ 1 (count-all (cdr l))) 0))", "count-all", "dialect mit7"),
        ("(define N 2) (define n 3) (define (count-all l) N)", "count-all", "dialect r7rs"),
        ("(define (count-all l) (count-all l))", "count-all", "It met a limit: Step limit"),
        (SEARCH.replace("(gc s)", "(nim-gc s)"), "minimax", "only one game: it uses nim-gc"),
        (SEARCH.replace("(end? s)", "(= (car s) 0)"), "minimax", "only nim-gc's game"),
    ],
)
def test_a_reason(grade, text, problem, words):
    assert words in dict(grade(text).reviews)[problem]


@pytest.mark.parametrize(
    "text",
    ["", SEARCH, SEARCH.replace("max (", "min ("), "(define (count-all l) (exit))"],
)
def test_a_plain_mark_has_none(grade, text):
    assert grade(text).reviews == ()


def test_a_worker_that_was_ended(grade):
    lost = Lost(CasePlace("minimax", 0, 0), "Time limit of 30 s exceeded")
    assert grade(SEARCH, lost).reviews == (
        ("minimax", "It met a limit: Time limit of 30 s exceeded."),
    )


def test_the_student_is_told_of_a_near_miss(grade):
    failure = grade("(define (countall l) 2)").checks[0].failure
    assert failure.actual.endswith("It has countall, on line 1 of hw.scm: rename it.")


def test_time_is_cpu_time_and_an_idle_worker_is_still_ended(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    monkeypatch.setattr(workers, "_LONGEST_IDLE", 5)
    from unruly_jobs import prepare

    results = dict(Pool(prepare, PoolLimits(3, 0.5, 1024)).run(["nap", "hang", "spin"]))
    assert results["nap"] == "napnap"
    assert {results[job].cause for job in ("hang", "spin")} == {"Time limit of 0.5 s exceeded"}


def test_a_submission_times_itself_in_cpu_time(grade):
    text = (
        f"(define (count-all l) (if (< (abs (- (/ (real-time) 1000) {time.process_time()})) 30) 2))"
    )
    assert grade(text).points("count-all") == 2


@pytest.mark.parametrize("problem", ["minimax", "ab-minimax", "sim-choose"])
@pytest.mark.slow
def test_each_sample_is_in_its_range(run, problem):
    table = csv.DictReader((RANGES / "expected.tsv").read_text().splitlines(), delimiter="\t")
    rows = [row for row in table if row["procedure"] == problem]
    assignment = "sim" if problem == "sim-choose" else "search"
    options = f"--assignment {assignment} --problem {problem} --csv m.csv --review r.csv".split()
    assert run("grade", *(RANGES / row["file"] for row in rows), *options)[0] == 0
    marks, reviews = (
        {Path(row["submission"]).name: row for row in csv.DictReader(text.splitlines())}
        for text in (Path("m.csv").read_text(), Path("r.csv").read_text())
    )
    for row in rows:
        assert int(row["least"]) <= float(marks[row["file"]][problem]) <= int(row["most"]), row
        assert row["review"] in ("-", "yes" if row["file"] in reviews else "no"), row
