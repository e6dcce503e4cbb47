"""explain-search, and the record under it."""

import io
import json
import random
from xml.etree import ElementTree

import pytest
from harness import failure, printed, written

from schemely import Interpreter
from schemely.course.examiner.feedback.picture import explanation_svg
from schemely.course.examiner.primitives import explanation_for

SEARCH = """
(define (search start gc end? score depth)
  (let go ((node (list start '())) (depth depth) (sign 1) (alpha -9999) (beta 9999))
    (if (or (= depth 0) (end? (car node)))
        (list (* sign (score (car node))) node)
        (let loop ((kids (gc (car node))) (best (list -9999 node)))
          (if (or (null? kids) (>= (car best) beta))
              best
              (let ((r (go (list (car kids) node) (- depth 1) (- sign)
                           (- beta) (- (max alpha (car best))))))
                (loop (cdr kids)
                      (if (> (- (car r)) (car best)) (list (- (car r)) (cadr r)) best))))))))"""
TIES = SEARCH.replace("(> (- (car r))", "(>= (- (car r))")
NO_CUTS = SEARCH.replace("(>= (car best) beta)", "#f")
TREE = "tree-gc tree-end? tree-eval"


def explanation(text, *arguments, most_nodes=None):
    scheme = Interpreter(stdout=io.StringIO())
    search, *game = (scheme.eval_raw(each) for each in (text + " search", *arguments))
    return explanation_for(scheme.machine, search, game, most_nodes)


def test_a_tie_that_takes_a_cut_branch():
    call = f"(display (explain-search search '((3 4) (3 -100)) {TREE} 2))"
    lines = printed(TIES + call).splitlines()
    assert lines[2:9] == [
        "    1  MAX ((3 4) (3 -100)) = 3 *  <- goes wrong here",
        "    2  |- MIN (3 4) = 3",
        "    3  |  |- leaf 3",
        "    4  |  `- leaf 4",
        "    5  `- MIN (3 -100) = -100 *",
        "    6     |- leaf 3 *",
        "    -     `- leaf -100  skipped",
    ]
    assert "Likely cause: a tie takes a cut branch." in " ".join(lines)
    assert lines[-1] == "#f"


def test_leaves_that_should_be_skipped():
    shown = printed(NO_CUTS + f"(explain-search search '(5 (2 7 8)) {TREE} 2)")
    assert [line.split("- ")[1] for line in shown.splitlines() if "should be" in line] == [
        "leaf 7  should be skipped",
        "leaf 8  should be skipped",
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        "minimax '(2 2) nim-gc nim-end?",
        "memo-minimax '(3 5 6) coin-gc coin-end?",
        "ab-minimax '(2 2) nim-gc nim-end?",
        "search (othello-start 4) othello-gc othello-end? piece-difference 4",
        "search '(1 (2 3)) tree-gc tree-end? 2 tree-eval",
    ],
)
def test_a_right_search_has_no_fault(arguments):
    assert written(f"{SEARCH} (explain-search {arguments})") == "#t"


def test_a_large_game_fits_two_screens_and_has_a_small_example():
    game = "(othello-start) othello-gc othello-end? piece-difference 4"
    shown = printed(f"{NO_CUTS} (explain-search search {game})")
    assert len(shown.splitlines()) < 70
    assert "<- goes wrong here" in shown
    assert f"  (search '(2 (0 1)) {TREE} 2)" in shown


def test_the_needless_leaves_are_those_that_alpha_beta_prunes():
    dice = random.Random(0)
    for _ in range(5):
        leaves = dice.sample(range(-99, 99), 81)
        tree = f"(game-tree 3 '({' '.join(map(str, leaves))}))"
        found = explanation(NO_CUTS, tree, *TREE.split(), "4", most_nodes=200)
        marks = [node.is_wasted for node in found.nodes if node.is_leaf]
        wasted = " ".join(str(number) for number, mark in enumerate(marks, 1) if mark)
        assert written(f"(tree-pruned {tree} 'left-to-right)") == f"({wasted})"


def test_the_steps_carry_the_window():
    found = explanation(SEARCH, "'(5 (2 7))", *TREE.split(), "2")
    assert [
        (step.kind, step.node, step.alpha, step.beta, step.skipped) for step in found.steps
    ] == [
        ("enters", 0, "-inf", "+inf", ()),
        ("checks", 1, "-inf", "+inf", ()),
        ("enters", 2, "5", "+inf", ()),
        ("checks", 3, "5", "+inf", ()),
        ("leaves", 2, "5", "2", (4,)),
        ("leaves", 0, "5", "+inf", ()),
    ]
    assert json.loads(json.dumps(found.as_json()))["nodes"][4]["order"] is None


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("(car '())", "an error"),
        ("(exit 0)", "an error"),
        ("(let loop () (loop))", "does not finish"),
        ("(gc (list start '()))", "asks about what is not a state"),
        ("'lost", "gives no value"),
        ("(list 1 (list start '()))", "an unfinished line"),
    ],
)
def test_a_search_that_goes_astray_is_explained(body, kind):
    text = f"(define (search start gc end?) {body})"
    assert explanation(text, "(list 2)", "nim-gc", "nim-end?").kind == kind


def test_states_stay_text_in_the_picture():
    text = "(define (search start gc end?) (list 5 start))"
    picture = explanation_svg(explanation(text, """'("<b>" "&")""", "tree-gc", "tree-end?"))
    assert '"<b>"' in ElementTree.fromstring(picture).itertext()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("'minimax '(1) nim-gc nim-end?", "with no quote"),
        ("(lambda (s g e) (set-car! s 9)) (list 2) nim-gc nim-end?", "from (2) into (9)"),
        ("(lambda (s g e f d) s) '(1) nim-gc nim-end?", "add an evaluation function and a depth"),
        (f"(lambda (s g e) s) '(1) {TREE} 1", "leave them out"),
        ("minimax '(1) 2 3", "get-children must be a procedure"),
        (f"ab-minimax '(1) {TREE}", "both an evaluation function and a depth"),
        (f"ab-minimax '(1) {TREE} -1", "whole number"),
        (f"ab-minimax '(1 a) {TREE} 1", "Each leaf must be a real number"),
        ("minimax 1 (lambda (n) (list (+ n 1))) zero?", "too large to examine"),
    ],
)
def test_bad_arguments(arguments, words):
    assert words in failure(f"(explain-search {arguments})")
