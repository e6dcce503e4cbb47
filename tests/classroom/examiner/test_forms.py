"""A search is called with its own parameter list, wherever it is called."""

import pytest
from harness import printed, written

from schemely.classroom.grade.in_process import mark_text
from schemely.wiring import PARTS

SEARCH = """
(define (ab-minimax {parameters})
  (define (go node left sign low high {mover})
    (if (or (zero? left) (over? (car node)))
        (list {leaf} node)
        (let next ((rest (moves (car node))) (best #f) (low low))
          (if (or (null? rest) (>= low high))
              best
              (let* ((reply (go (list (car rest) node) (- left 1) (- sign) (- high) (- low)
                                {other}))
                     (value (- (car reply))))
                (next (cdr rest)
                      (if (and best (<= value (car best))) best (list value (cadr reply)))
                      (max low value)))))))
  (append (go (list state '()) plies 1 {window} {first}) '({more})))
"""
USUAL = {"leaf": "(* sign (worth (car node)))", "window": "-99999 99999", "more": ""}
USUAL |= {"mover": "", "other": "", "first": ""}
NEGAMAX = {"leaf": "(worth (car node) who)", "mover": "who", "other": "(opponent who)"}
FORMS = {
    "depth first": {"parameters": "plies state moves over? worth"},
    "procedures in another order": {"parameters": "state worth moves over? plies"},
    "a window in the middle": {"parameters": "state plies a b moves over? worth", "window": "a b"},
    "a player": {"parameters": "state me moves over? worth plies", "first": "me", **NEGAMAX},
    "all eight": {
        "parameters": "state plies a b me worth moves over?",
        "window": "a b",
        "first": "me",
        **NEGAMAX,
    },
    "a fixed player": {
        "parameters": "state moves over? worth plies",
        "leaf": "(* sign (worth (car node) 'o))",
    },
    "a longer result": {"parameters": "state moves over? worth plies", "more": "12 states"},
}
GAME = """(fluid-let ((board-size 4))
  (play-othello (create-minimax-player piece-difference 2)
                (create-minimax-player piece-difference 3)))"""
TREE = "'((3 9) (5 4 7) (2 8)) tree-gc tree-end? tree-eval 2"


@pytest.fixture(params=FORMS)
def search(request):
    return SEARCH.format(**USUAL | FORMS[request.param])


def test_it_plays_othello_as_ours_does(search):
    assert written(search + GAME) == written(GAME)


def test_it_is_explained(search):
    assert written(f"{search} (explain-search ab-minimax {TREE})") == "#t"


def test_it_is_checked_against_a_transcript_in_our_form(search, run):
    transcript = f"(ab-minimax {TREE})\n;Value: (4 (4 ((5 4 7) (((3 9) (5 4 7) (2 8)) ()))))\n"
    files = {
        "hw.scm": search,
        "right.txt": transcript,
        "wrong.txt": transcript.replace("(4 ", "(5 "),
    }
    assert run("check", "right.txt", "--load", "hw.scm", files=files)[0] == 0
    assert run("check", "wrong.txt", "--load", "hw.scm")[0] == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [("(zero? left)", "#f"), ("(moves (car node))", "(moves)"), ("(or (zero?", "(and (zero?")],
)
@pytest.mark.parametrize(
    "order", ["state moves over? worth plies", "state plies moves over? worth"]
)
def test_a_faulty_search_is_not_taken_for_one_of_another_form(order, old, new):
    text = SEARCH.format(**USUAL, parameters=order).replace(old, new)
    shown = " ".join(printed(f"{text} (explain-search ab-minimax {TREE})").split())
    assert "eval-fn game-end?" not in shown
    assert ("Called as" in shown) == (order.split()[1] == "plies")


@pytest.mark.slow
def test_it_loses_no_marks(search):
    marks = mark_text(PARTS, search, names=["ab-minimax"])
    assert marks.points() == 20
    assert "12 states" in search or "Ours is (ab-minimax start get-children" in marks.notes[0]


@pytest.mark.slow
def test_the_call_in_its_feedback_can_be_pasted_and_explained(search):
    faulty = search.replace("(<= value (car best))", "(< value (car best))")
    checks = mark_text(PARTS, faulty, names=["ab-minimax"]).checks
    failure = next(check.failure for check in checks if check.failure)
    assert written(faulty + failure.call, "handout") == failure.actual
    assert "your line moves to" in printed(f"{faulty} (explain-search {failure.call[1:]}")


@pytest.mark.parametrize("asked", ["score", "gc", "end?"])
def test_a_search_that_asks_one_question_is_called_as_ours_is(asked):
    text = f"(define (ab-minimax s gc end? score depth) ({asked} s) (list 77 (list s '())))"
    shown = printed(f"{text} (explain-search ab-minimax {TREE})")
    assert "77" in shown and "Called as" not in shown
