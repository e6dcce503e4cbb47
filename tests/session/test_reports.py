"""What follows an error's message."""

import io
import random
import re

import pytest
from harness import ROOT, command

from schemely import Interpreter, SchemeError
from schemely.advice.hints import hint_for
from schemely.advice.reports import error_report


def report(text, **settings):
    scheme = Interpreter(stdout=io.StringIO(), **settings)
    with pytest.raises(SchemeError) as caught:
        scheme.eval_raw(text, "t.scm")
    return error_report(scheme.machine, caught.value)


def hint(text, **settings):
    return " ".join(report(text, **settings).partition("Hint: ")[2].split())


def test_place_caret_and_backtrace_show_only_the_users_code():
    program = """\
(define (top state)
  (car state))
(define (tops states)
  (list (map top states)))
(display (tops '(())))"""
    assert report(program).splitlines() == [
        ";The object (), passed as the first argument to car, is not the correct type.",
        "t.scm:2:3",
        "   2 |   (car state))",
        "     |   ^^^^^^^^^^^",
        "Backtrace, innermost first:",
        "  in top, t.scm:2:3",
        "      state=()",
        "  in tops, t.scm:4:9",
        "      states=(())",
        "  at top level, t.scm:5:10",
        "Hint: The list is empty. Test with null? before taking it apart.",
    ]


def test_an_error_inside_the_prelude_points_at_the_users_call():
    assert report("1\n (coin-gc '(5 3))").splitlines()[1:] == [
        "t.scm:2:2",
        "   2 |  (coin-gc '(5 3))",
        "     |  ^^^^^^^^^^^^^^^^",
    ]


def test_the_caret_allows_for_tabs_wide_characters_and_escapes():
    assert report('\t(list "漢\x1b" oops)').splitlines()[2:4] == [
        '   1 |         (list "漢\ufffd" oops)',
        "     |                     ^^^^",
    ]


@pytest.mark.parametrize(("before", "after"), [(500, 500), (0, 45), (25, 25), (45, 0)])
def test_a_long_line_is_cut_around_the_place(before, after):
    _, _, line, carets, *_ = report(f"(list {'1 ' * before}oops {'2 ' * after})").splitlines()
    assert len(line) <= 100
    assert line.index("oops") == carets.index("^^^^")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("(minimx 1 2 3)", "Did you mean minimax?"),
        ("(nim_gc '(1))", "Did you mean nim-gc?"),
        ("(define (f depth) (+ dpeth 1)) (f 1)", "Did you mean depth?"),
        ("(let ((a 1) (b (+ a 1))) b)", "cannot use its variable a. With let*"),
        ("(let loop ((a 1) (b a)) b)", "Bind it outside the loop"),
        ("(let ((a 1)) (let ((b (list z))) b))", "quote it: 'z"),
        ("(cons 1 nil)", "Write '() for the empty list"),
        ("(nim-gc (2 3 2))", "quote it, '(2 3 2)"),
        ("(length (a b c))", "quote it: '(a b c)"),
        ("(eq? 1 red)", "quote it: 'red"),
        ("((+ 1 2))", "doubled parentheses call the result of (+ 1 2)"),
        ("(define (f x) x) f(3)", "(f 3)"),
        ("(display max(1, 2))", "(max 1 2)"),
        ("(max 1, 2)", "spaces, not commas"),
        ("(1 + 2)", "(+ 1 2)"),
        ("(define n 1) n-1", "(- n 1)"),
        ("(define x 1) (x)", "write it without them"),
        ("(define (f list) (list 1)) (f 1)", "hides the procedure"),
        ("(define (f a #!optional b . c) a) (f)", "(f a [b] c ...)"),
        ("(minimax '(1) nim-gc)", "(minimax start get-children game-end?)"),
        ("(cons 1)", "It is called as (cons "),
        ("(max-player 1)", "No procedure max-player is defined yet"),
        ("(define (f)\n (define a zz)\n (define zz 1)\n a)\n(f)", "before its definition has run"),
        ("(g)\n(define (g) 1)", "before its definition has run. t.scm:2:10"),
        ("(define (f)\n(define (g) 1)\n2)\n(g)", "inside the form that opens on line 1"),
        ("(if)", "It is written (if test"),
        ("(+ 1 (display 2))", "what display returns"),
        ("(map '(1) car)", "order of the arguments"),
        (
            "(define (othello-eval board max-player) 0) (use-built-in 'ab-minimax)"
            "(ab-minimax (othello-start) othello-gc othello-end? othello-eval 1)",
            "(lambda (board) (othello-eval board 'o))",
        ),
    ],
)
def test_hint(text, advice):
    assert advice in hint(text)


def test_a_procedure_that_is_yet_to_be_written():
    assert "define (coin-gc state)" in hint("(coin-gc '(1))", solutions=False)
    assert "minimax" not in hint("(minimx)", solutions=False)


def test_a_folder_is_named_only_to_a_program_that_may_use_files(tmp_path):
    assert hint(f'(load "{tmp_path}")', folders=None).endswith("is a folder, not a file.")
    assert hint(f'(load "{tmp_path}")') == ""


def test_runaway_recursion():
    text = report("(define (f) (+ 1 (f))) (f)", max_depth=500)
    assert re.search(r"in f, t.scm:1:18\n  ... 50\d more calls of f\nHint: f keeps calling", text)


def test_only_the_command_line_hears_of_its_flags():
    runaway = "(define (f) (+ 1 (f))) (f)"
    assert "--" not in report(runaway, max_depth=500)
    assert "--max-depth" in command("--max-depth", "500", "-e", runaway).stderr


def test_a_report_fits_a_screen_and_keeps_both_ends_of_the_backtrace():
    bindings = " ".join(f"(v{number} (iota {number + 20}))" for number in range(30))
    program = "".join(f"(define (f{n} x) (let ({bindings}) (- (f{n + 1} x))))" for n in range(12))
    lines = report(program + "(define (f12 x) (car x)) (display (f0 '()))").splitlines()
    assert len(lines) <= 22
    assert lines[5].startswith("  in f12,")
    assert lines[-3] == "  ... 12 more calls"
    assert lines[-2].startswith("  at top level")
    assert lines[-1].startswith("Hint: The list is empty.")


def test_a_users_message_does_not_choose_a_hint():
    assert "Hint" not in report('(error "Unbound variable:" \'nil)')


@pytest.mark.parametrize(
    ("text", "opens", "suspect"),
    [
        ("1\n(define (f x)\n  (g x)\n\n(f 1)", "2:1", "3:8"),
        ("(define (f x)\n  (if (= x 0\n      1\n      2))", "1:1", "2:13"),
        ("(let ((a 1)\n      (b 2)\n  (+ a b))", "1:1", "2:12"),
        ("(define f (lambda (x)\n  (cond (x (g 1) ; (\n        (else 2))))", "1:1", "2:17"),
        ("(define rows '(\n(1 2)\n(3 4))\n(car rows)", "1:1", "3:7"),
        ('(display "a)\n(display "b")', "2:12", "1:10"),
        ("(define (f)\n  (g))\n  (list))", "3:9", "2:6"),
        ("(define (f x)\n  (g))\n  (h x))", "3:6", "2:6"),
        ("(let ([a 1)) a)", "1:11", "1:7"),
    ],
)
def test_unbalanced_text_names_the_place_and_the_likely_cause(text, opens, suspect):
    places = [line for line in report(text).splitlines() if line.startswith("t.scm:")]
    assert places == [f"t.scm:{opens}", f"t.scm:{suspect}"]


def test_any_slip_in_a_program_gets_a_located_report():
    chance = random.Random(3)
    program = (ROOT / "prelude" / "course" / "nim.scm").read_text(
        encoding="utf-8"
    ) + "(nim-gc '(1 2))"
    slips = [index for index, character in enumerate(program) if character in "()' "]
    reported = 0
    for index in chance.sample(slips, 60):
        text = program[:index] + chance.choice(["", "((", ")", ",", '"']) + program[index + 1 :]
        scheme = Interpreter(stdout=io.StringIO(), max_steps=100_000)
        try:
            scheme.eval_raw(text, "t.scm")
        except SchemeError as error:
            assert "\nt.scm:" in error_report(scheme.machine, error)
            hint_for(scheme.machine, error)
            reported += 1
    assert reported > 10


def test_the_caret_counts_columns_not_characters():
    assert report('(list "สวัสดี" oops)').splitlines()[3].endswith("| " + " " * 13 + "^^^^")


def test_any_evaluation_that_a_search_calls_with_one_argument_gets_the_hint():
    judge = "(define (judge board me) 0)"
    search = "(ab-minimax (othello-start) othello-gc othello-end? judge 1)"
    assert "(judge board 'o)" in " ".join(report(judge + search).split())
    assert "ab-minimax" not in report(judge + "(judge (othello-start))")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("(define (f) (g))\n(define (g) (if))", "loading stopped at line 2 of a.scm"),
        ("(define (f) (g))\n\n(car 1)\n(define (g) 1)", "loading stopped at line 3 of a.scm"),
        ("(define (f) (g))\n(f)\n(define (g) 1)", "g is used before its definition"),
    ],
)
def test_a_definition_that_loading_did_not_reach(tmp_path, text, said):
    (tmp_path / "a.scm").write_text(text, encoding="utf-8")
    result = command(stdin='(load "a.scm")\n(f)\n', cwd=tmp_path)
    assert said in (result.stdout + result.stderr).rpartition("Hint: ")[2]
