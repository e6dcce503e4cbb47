"""Our solutions answer until their assignment is begun, and are never called the student's."""

import io
import shutil
from pathlib import Path

import pytest
from harness import command, failure, printed, session, written

from schemely import Interpreter, SchemeError

PROGRAMS = Path(__file__).parent / "programs"
CALL = "(car (minimax '(1) nim-gc nim-end?))"
MISSPELT, SIM_MISNAMED = PROGRAMS / "misspelt.scm", PROGRAMS / "sim-misnamed.scm"


def loaded(path, **settings):
    scheme = Interpreter(stdout=io.StringIO(), **settings)
    scheme.load(path)
    return scheme


@pytest.mark.parametrize(
    "text",
    [
        "(define (minmax) 1)",
        "(define (miinmax) 1)",
        "(define mini-max (lambda () 1))",
        "(define (coin-end s) 1)",
        "(define (coin_gc s) 1)",
        "(DEFINE (OTHELO-EVAL) 1)",
        "(define coin-gc 1)",
        "(define-values (coin-gc other) (values 1 2))",
        "(define (outer) (define (coin-gc s) s) 1)",
        "(begin (define (ab-minimax) 1))",
    ],
)
def test_what_begins_an_assignment(text):
    assert failure(f"{CALL} {text}") == "Unbound variable: minimax"
    assert written(f"{text} (pair? (sim-choose (sim-start 3)))") == "#t"


@pytest.mark.parametrize(
    "text",
    [
        "(define (my-minimax) 1)",
        "(define (minimax2) 1)",
        "(define minmax 3)",
        "(define (sim-choose state) 1)",
        "; (define (minimax) 1)\n",
        "#;(define (minimax) 1) #| (define (minimax) 1) |#",
        '\'(define (minimax) 1) "(define (minimax) 1)"',
        "(define (f minimax) (let ((coin-gc 1)) 2))",
    ],
)
def test_what_does_not(text):
    assert written(f"{text} {CALL}") == "1"


def test_what_was_compiled_before_loses_ours_too():
    scheme = Interpreter(stdout=io.StringIO())
    scheme.eval(f"(define (try) {CALL})")
    assert [scheme.eval(text) for text in (CALL, "(try)") * 3] == [1] * 6
    scheme.eval("(define (minmax) 1)")
    for text in (CALL, "(try)", "memo-minimax"):
        with pytest.raises(SchemeError, match="Unbound variable"):
            scheme.eval(text)


def test_a_definition_that_cannot_be_read_begins_it():
    assert ";Unbound variable: minimax" in session(f"(define (minimax) #<) {CALL}")[0]


def test_the_three_settings():
    assert loaded(MISSPELT, solutions=True).eval(CALL) == 1
    assert failure(CALL, solutions=False) == "Unbound variable: minimax"
    assert "are off" in failure("(use-built-in 'minimax)", solutions=False)
    assert command("--solutions", MISSPELT, "-e", CALL).stdout.endswith(";Value: 1\n")


def test_borrowing_is_by_name_and_earns_nothing():
    start = "(define (minmax) 1) (use-built-in 'minimax 'coin-gc)"
    assert written(f"{start} {CALL}") == "1"
    assert failure(f"{start} coin-end?") == "Unbound variable: coin-end?"
    assert written(f"{start} (define (minimax . more) '(7)) {CALL}") == "7"
    assert "coin-gc: 0 of 20" in printed(f"{start} (self-check 'coin-gc)")
    assert "no built-in solution car" in failure("(use-built-in 'car)")


def test_borrowing_over_ones_own_work_is_told(capsys):
    printed("(define (coin-gc s) (to-do 'coin-gc)) (use-built-in 'coin-gc)")
    assert capsys.readouterr().err == ""
    output = printed("(define (coin-gc s) '()) (use-built-in 'coin-gc) (self-check 'coin-gc)")
    assert "the built-in coin-gc in place of yours" in capsys.readouterr().err
    assert "borrowed, and earns no marks" in output


@pytest.mark.parametrize(
    ("file", "name", "sign"),
    [
        ("misspelt.scm", "minimax", "You wrote minmax, on line 2"),
        ("misspelt.scm", "coin-end?", "You wrote coin-end, on line 22"),
        ("eval-typo.scm", "othello-eval", "You wrote othelo-eval, on line 58"),
        ("early-error.scm", "coin-gc", "on line 4 of early-error.scm, has not been run"),
    ],
)
def test_the_hint_says_what_was_written(file, name, sign):
    result = command(file, "-i", stdin=name, cwd=PROGRAMS)
    hint = " ".join(result.stderr.split())
    assert f";Unbound variable: {name}" in result.stdout
    assert sign in hint
    assert f"(use-built-in '{name})" in hint


def test_a_file_that_is_loaded_later_counts_from_the_start():
    result = command("-e", CALL, "-e", '(load "misspelt")', cwd=PROGRAMS)
    assert (result.returncode, result.stdout) == (14, "")


def test_a_rename_and_reload_bring_nothing_back(tmp_path):
    path = tmp_path / "mine.scm"
    path.write_text("(define (minimax . more) '(7))")
    scheme = loaded(path, folders=tmp_path)
    path.write_text("(define (my-search . more) '(7))")
    scheme.eval("(reload)")
    assert "minimax" not in scheme


def test_check_follows_the_rule(tmp_path):
    path = tmp_path / "transcript.txt"
    path.write_text("(define (minmax) 1)\n;Value: minmax\n(procedure? minimax)\n;Value: #t\n")
    assert "Unbound variable: minimax" in command("check", path).stdout
    assert command("check", path, "--solutions", "--load", MISSPELT).returncode == 0


def test_lint_and_self_check_name_a_near_miss():
    assert "2:10: minmax is one slip from minimax" in command("lint", MISSPELT).stdout
    assert "You wrote minmax" in printed("(define (minmax) 1) (self-check 'minimax)")


def test_a_file_of_other_procedures_is_told_once(capsys):
    call = "(sim-choose (sim-start 3))"
    note = f"schemely: {SIM_MISNAMED} does not define sim-choose, so the built-in one is used.\n"
    assert command(SIM_MISNAMED, "-e", call, "-e", call).stderr == note
    assert command("-e", call).stderr == ""
    for solutions, expected in ((None, note), (True, "")):
        scheme = loaded(SIM_MISNAMED, solutions=solutions)
        scheme.eval("(play-sim 'red 3)")
        scheme.eval(call)
        assert capsys.readouterr().err == expected


@pytest.mark.parametrize(
    ("program", "player"),
    [
        (SIM_MISNAMED.read_text(), "the built-in player"),
        ("(define (sim-choose state) (car (sim-free-edges state)))", "your procedure"),
        ("(define (sim-choose state) 1) (use-built-in 'sim-choose)", "the built-in player"),
    ],
)
def test_a_listing_names_the_players(program, player):
    output = printed(f"{program} (play-sim 'blue 3)", typed="bc\n")
    assert f"RED was played by {player}, and BLUE by you.\nThe moves were:" in output


def test_our_search_is_not_called_yours():
    output = printed("(explain-search minimax '(3) nim-gc nim-end?)")
    assert "The built-in search visited 7 positions" in output
    assert "your" not in output.lower()


@pytest.mark.parametrize(
    "text", ["(define (sim-choose s) 1)", "(eval '(define (sim-choose s) 1) (the-environment))"]
)
def test_self_check_marks_what_was_begun(text):
    output = printed(f"{text} (self-check)")
    assert output.startswith("sim-choose: 0 of 20\n")
    assert "minimax" not in output


def test_self_check_with_nothing_begun():
    output = printed("(define (choose-move s) 1) (self-check)")
    assert "nothing to mark" in output
    assert "You have defined: choose-move" in output


def test_a_racket_files_names_work_as_written(tmp_path):
    program = shutil.copy(PROGRAMS / "racket-capitals.rkt", tmp_path)
    calls = "(list (bestMove '(1 5)) (|bestMove| '(2)) (eq? (winner) 'X) (CAR '(3)))"
    result = command(program, "-e", calls, "-i", stdin=calls)
    assert result.stdout.count(": (5 2 #t 3)") == 2
    marks = tmp_path / "marks.csv"
    command("grade", "--rubric", PROGRAMS / "racket-capitals.rubric", program, "--csv", marks)
    assert marks.read_text().split()[1].endswith(",5,5,10")
