"""Which of a student's files are marked."""

import pytest

from schemely.classroom.grade.marks import Failure
from schemely.frontends.browser.checking import _failure

COIN_END = "(define (coin-end? coins) (equal? coins (iota (length coins) 1)))"


def points_for_coin_end(marks):
    return next(each["points"] for each in marks["problems"] if each["name"] == "coin-end?")


def test_a_file_is_marked_with_those_that_it_loads(visitor):
    others = {"a.scm": '(load "b")', "b.scm": f'(load "mine.scm") {COIN_END}', "old.scm": "(car"}
    marks = visitor.ask("check", '(load "a.scm")', others=others)
    assert points_for_coin_end(marks) == "20 / 20"
    assert [note.split()[2] for note in marks["notes"] if "Hand in" in note] == ["b.scm", "a.scm"]


def test_a_file_that_is_not_loaded_earns_nothing(visitor):
    marks = visitor.ask("check", '(display "old")', others={"old.scm": COIN_END})
    assert (marks["points"], marks["notes"]) == ("0 / 100", [])


@pytest.mark.parametrize(
    ("given", "file", "points"),
    [
        (COIN_END, "", "0 / 20"),
        (COIN_END.replace("coin-end?", "packed?"), "(define coin-end? packed?)", "20 / 20"),
    ],
)
def test_the_teachers_file_helps_but_earns_nothing(visitor, given, file, points):
    visitor.starters["api.scm"] = given
    marks = visitor.ask("check", f'(load "api.scm") {file}', others=visitor.starters)
    assert points_for_coin_end(marks) == points
    assert marks["notes"] == []


def test_an_endless_test_in_a_loaded_file_spoils_no_example(visitor):
    others = {"a.scm": f"(let loop () (loop)) {COIN_END}"}
    standing = visitor.ask("define", '(load "a.scm")', solutions="off", others=others)
    assert standing["owners"]["coin-end?"] == "yours"


@pytest.mark.parametrize(("file", "are_on"), [('(load "a.scm")', False), ("; no load", True)])
def test_a_loaded_file_turns_our_solutions_off(visitor, file, are_on):
    assert visitor.ask("run", file, others={"a.scm": COIN_END})["oursAreOn"] is are_on


def test_progress_comes_problem_by_problem_and_says_what_was_attempted(visitor):
    file = f"(define (minimax a b c) (to-do 'minimax)) {COIN_END} (define (coin-cg s) 1)"
    marks = visitor.ask("check", file)
    first, *others = visitor.events
    assert list(first["names"]) == [each["name"] for each in marks["problems"]]
    assert [each["problem"] for each in others] == marks["problems"]
    attempted = [each["name"] for each in marks["problems"] if each["isAttempted"]]
    assert attempted == ["coin-end?", "coin-gc"]


def test_a_call_on_the_rubrics_own_game_can_be_run_and_watched(visitor):
    failure = Failure("(minimax '(2 4) coin-gc coin-end?)", "", "", explanation=object())
    example = _failure(failure, "minimax")["example"]
    file = (
        "(define (minimax start gc end?) (list (length (gc start)))) (define (coin-gc s) (car 5))"
    )
    assert visitor.ask("watch", file, call=example)["explanation"]["result"] == "(2)"
    visitor.ask("define", file, example=example)
    assert visitor.printed().endswith(": (2)\n")
