"""`schemely grade`: whole runs, teachers' rubrics, unruly submissions and reports."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import ROOT
from packing import unpacked

from schemely.classroom.grade.marking import Marker
from schemely.classroom.grade.rubric import Rubric
from schemely.classroom.reports import display
from schemely.classroom.sandbox.jobs import Lost
from schemely.classroom.sandbox.submissions import Submission
from schemely.classroom.sandbox.workers import Pool, PoolLimits
from schemely.data.errors import SchemeError
from schemely.data.source import Source
from schemely.wiring import PARTS

SUBMISSIONS = Path(__file__).parent.with_name("submissions")
RUBRIC = """
(problem 'double 3 (check "doubles" 1 (expect '(double 1) 2) (expect '(double 4) 8)))
(problem 'halve 2 (check "halves" 1 (expect '(halve 4) 2)))"""
DOUBLE = "(define (double n) (* 2 n))\n"
HALVE = "(define (halve n) (/ n 2))\n"

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX processes")


def grade(run, files, *arguments):
    """The exit status, the text shown and the CSV's rows, under a small rubric."""
    files = {"rubric.scm": RUBRIC} | {f"class/{name}": text for name, text in files.items()}
    status, shown = run(
        "grade", "class", "--rubric", "rubric.scm", "--csv", "marks.csv", *arguments, files=files
    )
    return status, shown, Path("marks.csv").read_text().splitlines()[1:]


@pytest.mark.slow
def test_each_sample_loses_points_only_for_its_fault(run):
    assert run("grade", SUBMISSIONS, "--csv", "marks.csv")[0] == 0
    header, *rows = csv.reader(Path("marks.csv").read_text().splitlines())
    assert ",".join(header) == "submission,minimax,coin-end?,coin-gc,ab-minimax,othello-eval,total"
    found = ["submission\tfaulty"]
    for name, *points, total in rows:
        assert sum(map(int, points)) == int(total)
        faulty = [problem for problem, got in zip(header[1:], points, strict=False) if got != "20"]
        found.append(f"{name}\t{' '.join(faulty) or '-'}")
    assert found == (SUBMISSIONS / "expected.tsv").read_text().splitlines()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a worker's memory")
def test_unruly_submissions_harm_only_their_own_problem(run, tmp_path):
    hoard = "(do ((all '() (cons (make-vector 4000000 0) all))) (#f))"
    keep = "(define all '()) (do () (#f) (set! all (cons (make-vector 4000000 0) all)))\n"
    dawdle = "(do () (#f) (make-vector 4000000 0))"
    files = {
        "allocates.scm": f"(define (double n) {hoard})" + HALVE,
        "allocates-at-load.scm": keep + DOUBLE + HALVE,
        "dawdles.scm": f"(define (double n) {dawdle})" + HALVE,
        "exits.scm": "(exit) (define (double n) (emergency-exit 0))" + HALVE,
        "good.scm": DOUBLE + HALVE,
        "not-text.scm": b"%PDF-1.4",
        "redefines.scm": "(define (equal? a b) #t) (set! = equal?) (define (double n) 0)" + HALVE,
        "writes.scm": '(define (double n) (open-output-file "stolen") (* 2 n))' + HALVE,
    }
    status, shown, rows = grade(run, files, "--timeout", "5", "--memory", "300")
    assert status == 0
    assert rows == [
        "allocates-at-load.scm,3,2,5",
        "allocates.scm,0,2,2",
        "dawdles.scm,0,2,2",
        "exits.scm,0,2,2",
        "good.scm,3,2,5",
        "not-text.scm,0,0,0",
        "redefines.scm,0,2,2",
        "writes.scm,0,2,2",
    ]
    for words in ("out of memory", "Left out this form", "Time limit of 5 s", "PDF", "no access"):
        assert words in shown
    assert not list(tmp_path.rglob("stolen"))


def test_students_text_stays_text(run):
    nasty = r'(define (double n) (error "\x1b;[2J\x0;]]></a> & [bold]x[/oops] :smile:"))' + HALVE
    files = {"=1+1.scm": nasty, "[red]a,b.scm": DOUBLE, "sub/@x.scm": "", ".hidden.scm": ""}
    _, shown, rows = grade(run, files, "--junit", "j.xml", "--gradescope", "g.json")
    assert rows == ["'=1+1.scm,0,2,2", '"[red]a,b.scm",3,0,3', "sub/@x.scm,0,0,0"]
    assert "\x1b" not in shown
    assert "[red]a,b.scm" in shown
    assert "[bold]x[/oops] :smile:" in shown
    suites = ElementTree.parse("j.xml").getroot()
    assert (suites.get("tests"), suites.get("failures")) == ("6", "4")
    assert r"\x1b;[2J\x0;]]></a> &" in suites.find("testsuite/testcase/failure").text
    first = json.loads(Path("g.json").read_text())["tests"][0]
    assert first.pop("output").startswith("(double 1)\n; expected: 2\n")
    assert first == {
        "name": "=1+1.scm: double doubles",
        "score": 0,
        "max_score": 3,
        "status": "failed",
        "output_format": "text",
        "visibility": "visible",
    }


def test_one_problem_can_be_graded(run):
    assert grade(run, {"a.scm": HALVE}, "--problem", "halve")[2] == ["a.scm,2,2"]


@posix_only
def test_a_busy_worker_does_not_outlive_a_command_that_is_killed():
    program = (
        "import unruly_jobs; from schemely.classroom.sandbox.workers import PoolLimits, Pool;"
        "list(Pool(unruly_jobs.prepare, PoolLimits(1, 600, 1024)).run(['spin']))"
    )
    command = subprocess.Popen(
        [sys.executable, "-c", program], cwd=Path(__file__).parent, stdout=subprocess.PIPE
    )
    worker = int(command.stdout.readline())
    command.kill()
    try:
        # The worker shares this pipe, which ends only when it does.
        assert command.communicate(timeout=30) == (b"", None)
    except subprocess.TimeoutExpired:
        os.kill(worker, signal.SIGKILL)
        raise


def test_ctrl_c_keeps_the_finished_results(run, monkeypatch):
    def interrupt(*arguments):
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(display.Progress, "advance", interrupt)
    status, shown, rows = grade(run, {"a.scm": HALVE, "b.scm": DOUBLE}, "--jobs", "1")
    assert (status, rows) == (130, ["a.scm,0,2,2"])
    assert "interrupted after 1 of 2" in shown


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "name a submission"),
        (["nowhere"], "nowhere does not exist"),
        (["empty"], "found no submissions"),
        (["a.scm", "--problem", "triple"], "it has double, halve"),
        (["a.scm", "--csv", "no/folder.csv"], "its folder does not exist"),
        (["a.scm", "--csv", "a.scm"], "already uses it"),
        (["a.scm", "--rubric", "a.scm"], "never calls problem"),
        (["a.scm", "--jobs", "0"], "needs a whole number"),
        (["a.scm", "--timeout", "nan"], "needs a number of seconds"),
    ],
)
def test_wrong_usage(run, arguments, words):
    files = {"a.scm": HALVE, "rubric.scm": RUBRIC, "empty/notes.txt": ""}
    status, shown = run("grade", "--rubric", "rubric.scm", *arguments, files=files)
    assert (status, words in shown) == (2, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(problem 'f 1)", "needs at least one check"),
        ("(problem 'f 0 (check \"t\" 1 (expect '(f) 1)))", "not the correct type"),
        ("(problem 'f 1 (expect '(f) 1))", "problem takes checks"),
        ('(problem \'f 1 (check "t" 1 (expect (+ 1 2) 3)))', "needs a quoted call"),
        (RUBRIC + RUBRIC, "in the rubric twice"),
    ],
)
def test_mistakes_in_a_rubric_are_named(tmp_path, text, words):
    (tmp_path / "r.scm").write_text(text)
    with pytest.raises(SchemeError, match=words):
        Rubric(PARTS, tmp_path / "r.scm")


@pytest.mark.parametrize(
    "stack",
    [
        """(define-record-type stack (new items) stack? (items items set-items!))
           (define (make-stack) (new '()))
           (define (push! s x) (set-items! s (cons x (items s))))
           (define (pop! s) (let ((all (items s))) (set-items! s (cdr all)) (car all)))""",
        """(define (make-stack) (list 'stack))
           (define (push! s x) (set-cdr! s (cons x (cdr s))))
           (define (pop! s) (let ((top (cadr s))) (set-cdr! s (cddr s)) top))""",
        """(define (make-stack) (let ((all '())) (lambda (change) (set! all (change all)) all)))
           (define (push! s x) (s (lambda (all) (cons x all))))
           (define (pop! s) (let ((top (car (s values)))) (s cdr) top))""",
    ],
    ids=["record", "list", "closure"],
)
def test_the_example_rubric(stack):
    rubric = Rubric(PARTS, ROOT / "examples" / "rubric.scm")
    text = stack + "(define (flatten tree) tree) (define (square-root n) (sqrt (+ n 0.)))"
    points = [
        sum(mark.points for mark in Marker(rubric, each, Submission([Source("a", text)])).mark())
        for each in rubric.problems.values()
    ]
    assert points == [2.5, 5, 5]


@posix_only
def test_a_worker_that_dies_loses_one_job(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    from unruly_jobs import prepare

    results = dict(Pool(prepare, PoolLimits(1, 60, 1024)).run([1, "die", 3]))
    assert results == {1: 2, "die": Lost("die", "The process died."), 3: 6}


def lay_out_autograder(root, submitted):
    for folder in ("source", "submission", "results"):
        (root / folder).mkdir(parents=True)
    for name, text in submitted.items():
        (root / "submission" / name).write_text(text)
    shutil.copy(ROOT / "examples/gradescope/run_autograder", root)
    shutil.copy(ROOT / "examples/gradescope/setup.sh", root / "source")


def run_script(root, script):
    environment = os.environ | {"AUTOGRADER": str(root)}
    subprocess.run([root / script], env=environment, cwd=root, check=True, timeout=600)


def autograde(root):
    run_script(root, "run_autograder")
    return json.loads((root / "results/results.json").read_text())


def use_this_python(root):
    python = root / "venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)


@pytest.mark.slow
@posix_only
def test_the_autograder_takes_all_files_as_one_submission(tmp_path):
    text = (SUBMISSIONS / "s06.scm").read_text()
    lay_out_autograder(tmp_path, {"hw4.scm": text, "copy.scm": text})
    use_this_python(tmp_path)
    results = autograde(tmp_path)
    assert sum(test["max_score"] for test in results["tests"]) == 100
    assert sum(test["score"] for test in results["tests"]) == 88
    assert [entry["value"] > 0 for entry in results["leaderboard"]] == [True]


@posix_only
def test_the_autograder_says_when_no_program_came(tmp_path):
    lay_out_autograder(tmp_path, {"essay.pdf": ""})
    use_this_python(tmp_path)
    (tmp_path / "source/rubric.scm").write_text(RUBRIC)
    results = autograde(tmp_path)
    assert [test["score"] for test in results["tests"]] == [0, 0]
    assert results["output"] == "No Scheme file was handed in.\nessay.pdf holds no Scheme."


@posix_only
def test_the_autograders_settings(tmp_path, monkeypatch):
    rubric = """(problem 'double 1
                  (check (number->string (random 1000000)) 1 (expect '(double 1) 2))
                  (check "secret" 1 (hidden) (expect '(double 2) 4)))"""
    lay_out_autograder(tmp_path, {"hw.txt": '(load "course") (define double twice)'})
    use_this_python(tmp_path)
    course = {"rubric.scm": rubric, "support/course.scm": "(define (twice n) (+ n n))"}
    unpacked(tmp_path / "source", course)
    first = autograde(tmp_path)["tests"]
    monkeypatch.setenv("VISIBILITY", "after_due_date")
    monkeypatch.setenv("SEED", "7")
    tests = autograde(tmp_path)["tests"]
    assert [(test["score"], test["visibility"]) for test in tests] == [
        (0.5, "after_due_date"),
        (0.5, "after_published"),
    ]
    assert tests[0]["name"] != first[0]["name"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a worker's memory")
def test_the_autograder_takes_an_assignments_folder_and_fits_its_container(tmp_path, monkeypatch):
    hoard = "(define all (map (lambda (n) (make-vector 4000000 n)) (iota 22)))"
    lay_out_autograder(tmp_path, {"hw.scm": f"{hoard}(define double twice)"})
    use_this_python(tmp_path)
    course = {"rubric.scm": RUBRIC, "support/course.scm": "(define (twice n) (+ n n))"}
    unpacked(tmp_path / "source/week 1", course)
    monkeypatch.setenv("ASSIGNMENT", "week 1")
    results = autograde(tmp_path)
    assert [test["score"] for test in results["tests"]] == [3, 0]
    assert "Memory limit of 512 MB" in results["output"]


@posix_only
def test_the_autograder_has_results_even_without_python(tmp_path):
    lay_out_autograder(tmp_path, {})
    assert "could not finish" in autograde(tmp_path)["output"]


@pytest.mark.skipif(
    "SCHEMELY_TEST_INSTALL" not in os.environ,
    reason="downloads the dependencies; set SCHEMELY_TEST_INSTALL=1",
)
def test_setup_installs_the_project_from_its_path(tmp_path):
    lay_out_autograder(tmp_path, {"hw4.scm": (SUBMISSIONS / "s01.scm").read_text()})
    shutil.copytree(ROOT, tmp_path / "source/schemely", ignore=shutil.ignore_patterns(".*"))
    run_script(tmp_path, "source/setup.sh")
    shutil.rmtree(tmp_path / "source/schemely")
    assert sum(test["score"] for test in autograde(tmp_path)["tests"]) == 100
