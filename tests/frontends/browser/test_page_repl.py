"""The editor's file and the prompt."""

import pytest
from harness import ROOT


def test_a_file_prints_what_it_does_on_the_command_line(visitor):
    visitor.ask("run", (ROOT / "web/handout.scm").read_text(encoding="utf-8"))
    assert visitor.printed() == (ROOT / "tests/handout.out").read_text(encoding="utf-8")


def test_run_forgets_what_the_file_no_longer_defines(visitor):
    visitor.ask("run", "(define old 1)")
    assert visitor.ask("run", "old")["prompt"] == "2 error> "
    assert visitor.printed() == ";Unbound variable: old\n"


def test_files_load_each_other_until_they_are_deleted(visitor):
    visitor.ask("run", '(load "a.scm") (+ a 1)', others={"a.scm": "(define a 1)"})
    assert visitor.printed().endswith(";Value: 2\n")
    visitor.ask("run", '(load "a.scm")')
    assert "Unable to find file" in visitor.printed()


def test_a_place_counts_as_javascript_does(visitor):
    visitor.ask("run", '; 🙂\n(car "🙂")')
    assert visitor.events[-1]["place"] == {"file": "mine.scm", "line": 2, "from": 5, "to": 15}
    (warning,) = visitor.ask("lint", "; 🙂\n(display nowhere)")
    assert (warning["from"], warning["to"]) == (14, 21)


def test_an_entry_may_hold_several_forms_and_a_programs_input(visitor):
    visitor.lines.append("5\n")
    visitor.ask("evaluate", "", text="(+ 1 (read)) 2 (* 2 (read)) ; done")
    assert visitor.printed().split() == [";Value:", "3", ";Value:", "10"]


def test_stop_at_a_read_keeps_the_definitions(visitor):
    visitor.lines.append(None)
    visitor.ask("run", "(define kept 1) (read) (define kept 2)")
    assert {"type": "stopped"} in visitor.events
    visitor.ask("evaluate", "", text="kept")
    assert visitor.printed().endswith(";Value: 1\n")


@pytest.mark.parametrize(
    ("file", "solutions", "minimax", "coin_gc"),
    [
        ("; (define (minimax) 1)", "auto", "ours", "ours"),
        ("(DEFINE (Minimax) 1)", "auto", "yours", "missing"),
        ("(define minimax (lambda (", "auto", "missing", "missing"),
        ("(define (minimax) 1)", "on", "yours", "ours"),
        ("", "off", "missing", "missing"),
    ],
)
def test_whose_procedures_are_in_use(visitor, file, solutions, minimax, coin_gc):
    owners = visitor.ask("run", file, solutions=solutions)["owners"]
    assert (owners["minimax"], owners["coin-gc"]) == (minimax, coin_gc)


def test_completion_knows_names_that_have_not_been_run(visitor):
    found = visitor.ask("complete", "(define (nim-mine) 1)", prefix="nim-")
    assert {"nim-mine", "nim-gc"} <= {each["label"] for each in found}


def test_threads_run_before_the_page_waits(visitor):
    program = '(create-thread #f (lambda () (display "ran")))'
    visitor.ask("run", program)
    assert visitor.printed().endswith("ran\n")
    visitor.ask("evaluate", "", text=program)
    assert visitor.printed().endswith("ran\n")


PAUSING = "(define (f n) (bkpt n) n) (f 1) (f 2) (check-expect 3 3)"


def test_continue_goes_on_with_the_rest_of_the_file(visitor):
    visitor.ask("run", PAUSING)
    assert visitor.ask("evaluate", PAUSING, text="(continue)")["isAtBreakpoint"]
    visitor.printed()
    assert visitor.ask("evaluate", PAUSING, text="(continue)")["prompt"] == "1 ]=> "
    assert ";Value: 2" in (printed := visitor.printed()) and "passed" in printed


def test_leaving_a_breakpoint_drops_the_rest_of_the_file(visitor):
    visitor.ask("run", PAUSING)
    for text in ("(restart 1)", "5"):
        assert visitor.ask("evaluate", PAUSING, text=text)["prompt"] == "1 ]=> "


def test_ours_does_not_answer_for_what_is_written_but_not_run(visitor):
    visitor.ask("evaluate", "", text="1")
    visitor.ask("evaluate", "(define (coin-end? coins) 'mine)", text="(coin-end? '(1 2))")
    assert "line 1 of mine.scm, has not been run" in visitor.events[-1]["hint"]["text"]


def test_a_near_miss_begins_the_assignment(visitor):
    assert visitor.ask("run", "(define (minmax a b c) 1)")["owners"]["minimax"] == "missing"


def test_a_file_of_helpers_is_told_that_ours_answered(visitor):
    visitor.ask("run", "(define (my-search) 1) (minimax '(1) nim-gc nim-end?)")
    assert "does not define minimax, so the built-in one is used" in visitor.printed()


def test_the_page_hears_of_each_file_that_is_loaded(visitor):
    others = {"a.scm": '(load "b")', "b.scm": "\n(car 5)", "c.scm": ""}
    visitor.ask("run", '(load "a.scm")', others=others)
    loaded = [event["file"] for event in visitor.events if event["type"] == "loaded"]
    assert loaded == ["mine.scm", "a.scm", "b.scm"]
    assert visitor.events[-1]["place"]["file"] == "b.scm"


def test_a_racket_file_prints_its_values_as_racket_does(visitor):
    visitor.ask("run", "#lang racket\n(define x 'A)\n(list x 1.)")
    assert visitor.printed() == "'(A 1.0)\n"
