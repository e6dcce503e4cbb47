"""`check-expect` and its kin, and what a failed `assert` shows."""

import pytest
from harness import command, failure, printed, session, written

PASSED = "The check passed.\n"


@pytest.mark.parametrize(
    "check",
    [
        '(check-expect (list 1 "a") \'(1 "a"))',
        "(check-within (vector 'a (list (sqrt 2))) '#(a (1.41)) .01)",
        "(check-within +inf.0 +inf.0 0)",
        "(check-error (car '()))",
        "(check-error (raise 'x))",
        '(check-error (error "No move:" 3) "No move: 3")',
        '(check-error (error "No move:" 3) "No move:")',
    ],
)
def test_a_pass(check):
    assert printed(check) == PASSED


@pytest.mark.parametrize(
    ("check", "lines"),
    [
        ("(check-expect (+ 1 1) 3)", ["expected: 3", "got:      2"]),
        ("(check-expect 2. 2)",
         ["expected: 2", "got:      2.", "For inexact numbers, use check-within."]),
        ("(check-expect (error \"No:\" 1) 1)", ["error: No: 1"]),
        ("(check-within '(1 2) '(1) 5)", ["expected: (1)", "within:   5", "got:      (1 2)"]),
        ("(check-within 1 1 'a)", ["error: The tolerance must be a number from 0 up, not a"]),
        ("(check-error 1)", ["expected an error", "got: 1"]),
        ("(check-error (fcat 1))", ["error: Unbound variable: fcat"]),
        ('(check-error (error "a") "b")', ['expected the error: "b"', 'got the error:      "a"']),
    ],
)  # fmt: skip
def test_a_failure(check, lines):
    heading, *rest = printed(check).splitlines()
    assert (heading, rest) == (f"string:1:1: Failed: {check}", [f"  {line}" for line in lines])


def test_long_values_show_where_they_differ():
    _, expected, got = printed("(check-expect (iota 900) (append (iota 500) '(x)))").splitlines()
    assert expected.endswith("498 499 x)")
    assert "498 499 500" in got
    assert len(got) < 400


def test_a_program_may_define_the_names_below_their_use():
    text = "(define (f) (check-expect 1 2 3)) (define (check-expect . all) all) (f)"
    assert written(text) == "(1 2 3)"
    assert failure("(check-expect 1)").endswith("(check-expect actual expected)")


def test_each_file_is_summed_up_and_sets_the_status(tmp_path):
    (tmp_path / "lib.scm").write_text("(check-expect (f) 1)\n(define (f) 1)")
    (tmp_path / "main.scm").write_text(
        '(check-expect 1 2)\n(load "lib")\n(check-expect 1 1)\n(exit)'
    )
    result = command("main.scm", cwd=tmp_path)
    assert result.returncode == 1
    assert result.stdout.splitlines() == [
        "main.scm:1:1: Failed: (check-expect 1 2)",
        "  expected: 2",
        "  got:      1",
        ';Loading "lib.scm"...',
        "lib.scm: 1 check passed.",
        ";... done",
        ";Value: f",
        "main.scm: 1 of 2 checks failed.",
    ]
    assert command("lib.scm", cwd=tmp_path).returncode == 0
    assert command("--quiet", stdin="(check-expect 1 2)").returncode == 1


def test_after_an_error_in_a_file_checks_and_reload_belong_to_the_prompt(tmp_path):
    (tmp_path / "f.scm").write_text("(car 0)")
    text, _ = session(f'(load "{tmp_path.as_posix()}/f") (check-expect 1 1) (reload)')
    assert PASSED in text
    assert text.count("Loading") == 2


def test_a_failed_assert_shows_its_operands_beside_the_protocol():
    text = "(define x 3) (assert (not (< 1 (begin (display 1111) x) (* x 2))))"
    result = command("--quiet", stdin=text)
    assert result.stdout.count("1111") == 2, "once printed, and once in the message"
    assert "Here" not in result.stdout
    assert "Hint: Here (begin (display 1111) x) is 3, and (* x 2) is 6." in result.stderr
    assert "operand=" not in result.stderr
