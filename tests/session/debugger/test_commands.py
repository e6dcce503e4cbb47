"""`debug`, breakpoints, the stepper, `call-tree` and `trace`, as typed at the REPL."""

import re

import pytest
from harness import command, printed, session

FACT = "(define (fact n) (if (= n 0) 1 (* n (fact (- n 1)))))"
BROKEN = "(define (f x) (+ 1 (car x))) (define (g y) (- (f (* 2 y)))) (g 21)"


def typing(*lines):
    return session("\n".join(lines) + "\n")[0]


def values(text):
    return re.findall(r"^;Value: (.*)", text, re.MULTILINE)


@pytest.mark.parametrize(("up", "down", "leave"), [("u", "d", "q"), ("up", "down", "quit")])
def test_debug_evaluates_in_each_call(up, down, leave):
    shown = typing(BROKEN, "(debug)", "x", up, "(* y y)", up, down, "v x", leave, "'after")
    assert values(shown) == ["f", "g", "42", "441", "42", "after"]
    assert "This is the outermost call." in shown


def test_a_slip_in_the_debugger_or_at_the_prompt_loses_nothing():
    shown = typing(BROKEN, "oops", "(debug)", "(car 0)", "g 9", "continue", "x", "q")
    assert "numbered from 0 to 1" in shown
    assert "cannot go on" in shown
    assert values(shown)[-1] == "42"


@pytest.mark.parametrize(
    ("name", "instead"),
    [("d", "down"), ("r", "backtrace"), ("L", "list"), ("list", "source"), ("q", "quit")],
)
def test_a_variable_comes_before_the_command_of_its_name(name, instead):
    shown = typing(f"(define (f {name}) (car {name}))", "(f 7)", "(debug)", name, "quit")
    said = f";Value: 7\nThat is the variable {name}. For the command, type {instead}.\n"
    assert f"debug> {name}\n{said}\n3 debug> quit" in shown


def test_the_users_data_comes_before_a_command_but_not_a_procedure():
    shown = typing("(define d 5)", BROKEN, "(debug)", "d", "g 1", "f", "quit")
    assert values(shown) == ["d", "f", "g", "5"]
    assert re.findall(r"#(\d) in", shown) == ["0", "1", "0"]


def test_debug_before_any_error():
    assert "nothing to look at" in typing("(debug)")


def test_a_breakpoint_lets_variables_be_changed():
    shown = typing(
        "(define (f x) (bkpt 'here) (* x 2))", "(f 4)", "(where)", "(set! x 5)", "(continue)"
    )
    assert "2 bkpt> " in shown
    assert "x=4" in shown
    assert values(shown)[-1] == "10"


def test_the_steppers_letter_at_a_breakpoints_level_gets_the_way_on():
    assert "(continue), (step)" in command(stdin="(bkpt 1)\nc\n").stderr
    assert "(continue), (step)" not in command(stdin="c\n").stderr


def test_a_breakpoint_in_a_file_takes_initials_unless_they_are_variables():
    shown = printed("(define (f n) (bkpt) (* n 2)) (write (f 4))", typed="n\ns\nc\n")
    assert "bkpt> n\n;Value: 4\n" in shown
    assert shown.endswith("Next: (* 4 2)\n\nstep> c\n8")


def test_break_stops_at_entry_and_steps_on():
    lines = "(break fact)", "(fact 2)", "(set! n 3)", "(unbreak fact)", "(step)", "s", "n", "", "f"
    shown = typing(FACT, *lines)
    assert re.findall("Next: (.*)", shown) == ["(= 3 0)", "(- 3 1)", "(fact 2)", "(* 3 2)"]
    assert "(fact (- n 1)) => 2\n" in shown
    assert values(shown)[-1] == "6"


def test_pa():
    assert printed("(define (f a #!optional b . c) a) (pa f)") == "(a #!optional b . c)\n"


def test_quitting_a_stepped_run_gives_it_up():
    shown = typing('(step (begin (display (+ 1 2)) (display "never")))', "q", "'after")
    assert ";Quit!" in shown
    assert values(shown) == ["after"]


def test_stepped_tail_calls_take_no_room():
    program = "(define (a n) (if (= n 0) 'done (b (- n 1)))) (define (b n) (a n))"
    shown = printed(f"{program} (write (step (a 100)))", typed="s\n" * 500, max_depth=30)
    assert shown.endswith("done")


def test_stepping_over_a_call_wakes_when_a_continuation_leaves_it():
    program = "(define (f k) (k 5)) (write (step (+ 1 (call/cc (lambda (k) (* 2 (f k)))))))"
    shown = printed(program, typed="s\nn\nc\n")
    assert re.findall("Next: (.*)", shown)[-1] == "(+ 1 5)"
    assert shown.endswith("6")


def test_call_tree():
    assert printed(f"{FACT} (call-tree (fact 2))").splitlines() == [
        "(fact 2) => 2",
        "| (fact 1) => 1",
        "| | (fact 0) => 1",
    ]
    assert printed(f"{FACT} (call-tree (fact 5) 2)").splitlines()[:2] == [
        "(fact 5) => 120",
        "| (fact 4) => 24  [+]",
    ]


def test_without_a_depth_a_call_tree_fits_a_screen():
    fib = "(define (fib n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))"
    assert 20 < len(printed(f"{fib} (call-tree (fib 15))").splitlines()) <= 51


def test_a_call_tree_shows_how_far_a_failure_got():
    assert "(g 21) did not return\n| (f 42) did not return\n" in typing(
        BROKEN, "(call-tree (g 21))"
    )


def test_a_trace_of_several_survives_a_reload(tmp_path):
    (tmp_path / "a.scm").write_text("(define (f) 1) (define (g) (f))")
    shown = typing(f'(load "{(tmp_path / "a").as_posix()}")', "(trace f g)", "(reload)", "(g)")
    assert re.findall(r"Entering #\[compound-procedure \d+ (.)", shown) == ["g", "f"]
