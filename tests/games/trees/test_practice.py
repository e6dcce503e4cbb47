"""Practising and setting the pruning exercise: random trees, steps, hints and worksheets."""

import re
from itertools import product
from math import inf
from xml.etree import ElementTree

import pytest

from schemely.commands.tree import main
from schemely.course.examiner.exercise.generating import random_tree
from schemely.course.examiner.exercise.marking import mark_pruned, mark_values
from schemely.course.examiner.exercise.pruning import ORDERS, Pruning
from schemely.course.examiner.exercise.tree import Score
from schemely.course.examiner.exercise.worksheet import worksheet_svg

SMALL = "3 12 8 2 4 6 14 5 2"


@pytest.fixture
def tree(tmp_path, monkeypatch, capsys):
    """Runs the command beside small.txt. Gives the status, and all that it said as one line."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small.txt").write_text(SMALL)

    def run(line):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, " ".join("".join(capsys.readouterr()).split())

    return run


def leaves_of(root):
    return [node.score.number for node in root.walk() if not node.children]


def textbook_visits(node, is_max, step, alpha=-inf, beta=inf):
    """The value, and each visit's node, alpha and beta, by the usual recursion."""
    visits = [(node.index, alpha, beta)]
    if not node.children:
        return node.score.number, visits
    for child in node.children[::step]:
        value, more = textbook_visits(child, not is_max, step, alpha, beta)
        visits += more
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return (alpha if is_max else beta), visits


@pytest.mark.parametrize(("depth", "branching"), [(2, 2), (2, 3), (3, 2), (4, 3), (3, 5)])
def test_random_trees_prune_differently_and_their_steps_are_the_textbooks(depth, branching):
    for seed, is_max in product(range(12), (True, False)):
        root = random_tree(seed, depth, branching, is_max)
        assert root.last == branching**depth
        assert root.last == 4 or len(set(leaves_of(root))) == root.last
        one, other = (Pruning(root, order) for order in ORDERS)
        assert [] != one.pruned != other.pruned != []
        for pruning, step in ((one, 1), (other, -1)):
            visits = [
                (each.node.index, each.alpha.number, each.beta.number)
                for each in pruning.steps
                if each.kind in ("enters", "checks")
            ]
            assert (root.score.number, visits) == textbook_visits(root, is_max, step)


def test_a_seed_always_names_the_same_tree():
    assert leaves_of(random_tree(7))[:9] == [64, 68, 29, 59, 35, 10, 79, 56, 83]
    assert leaves_of(random_tree(-7)) != leaves_of(random_tree(7))


def test_a_random_tree_is_shown_unsolved_as_a_trees_file(tree, tmp_path, capsys):
    main(["--random", "3", "--root", "min"])
    shown = capsys.readouterr().out
    assert "--random 3 --root min" in shown
    assert "Pruned" not in shown
    (tmp_path / "saved.txt").write_text(shown)
    assert tree("saved.txt --root min") == tree("--random 3 --root min --solution")


def test_min_at_the_root(tree):
    said = tree("small.txt --root MIN")[1]
    assert "Depth 0 (MIN): 6 Depth 1 (MAX): 12 6 14" in said
    assert said.endswith("Pruned leaves: 8 9")


def test_a_saved_random_tree_keeps_its_root(tree, tmp_path, capsys):
    main(["--random", "4", "--depth", "2", "--root", "min"])
    (tmp_path / "saved.txt").write_text(capsys.readouterr().out)
    assert tree("saved.txt") == tree("--random 4 --depth 2 --root min --solution")
    assert "Depth 0 (MAX)" in tree("saved.txt --root max")[1]


def test_the_steps(tree):
    said = tree("small.txt --steps")[1]
    assert (
        "6 3 +inf MIN node over leaves 4-6 7 3 +inf leaf 4 is 2 3 2 beta falls to 2 "
        "3 2 alpha >= beta: skip leaves 5-6 3 2 MIN returns 2 8 3 +inf MIN node"
    ) in said


@pytest.mark.parametrize("order", ORDERS)
def test_the_hint_is_at_the_first_wrong_leaf_of_the_search(order):
    pruning = Pruning(random_tree(5), order)
    for wrong in range(1, 81):
        marking = mark_pruned(pruning, set(pruning.pruned) ^ {wrong, wrong + 1})
        first = wrong + (order == ORDERS[1])
        assert marking.hint.startswith(f"Your first mistake is at leaf {first}.")
        assert first in marking.mistakes[0].node.leaf_numbers
    assert mark_pruned(pruning, pruning.pruned).is_correct


def test_the_hint_is_at_the_lowest_wrong_value():
    root = random_tree(5, 3)
    right = {node.index: node.score for node in root.walk() if node.children}
    assert mark_values(root, right).is_correct
    for node in (node for node in root.walk() if node.children):
        slip = {node.index: Score(0, "0"), root.index: Score(0, "0")}
        assert mark_values(root, right | slip).mistakes[0].node is node
    assert "you have no value" in mark_values(root, {}).hint


def test_a_wrong_answer_keeps_the_solution_back(tree):
    said = tree("small.txt --answer 5 9")[1]
    assert "first mistake is at leaf 6" in said
    assert "eaf 9" not in said
    assert "Pruned leaves" not in said
    said = tree("small.txt --values 6 3 6 2")[1]
    assert "MIN node over leaves 4-6, where you have 6" in said
    assert "You took the largest" in said
    assert "leaves 1-9" not in said
    assert "leaves 1-9 is worth 3" in tree("small.txt --values 6 3 6 2 --solution")[1]


@pytest.mark.parametrize(
    "line",
    [
        "small.txt --values 3 3 2 2",
        "small.txt --values ((3) (3 2 2))",
        "small.txt --values 3; 3,2,2.0",
        "small.txt --values 3 / 3 2 4/2",
        "small.txt --values values.txt",
        "--answer 5 6 --values 3 3 2 2 small.txt",
        "--values 3 3 2 2 --answer 5 6 small.txt",
        "negative.txt --values -1/2 -inf -1/2",
    ],
)
def test_ways_to_type_values(tree, tmp_path, line):
    (tmp_path / "values.txt").write_text("; 4 nodes\nDepth 0 (MAX): 3\nMIN: 3 2 2 ; level 1\n")
    (tmp_path / "negative.txt").write_text("((-inf 1) (-0.5 2))")
    said = tree(line)[1]
    assert said.startswith("Correct")
    assert "Not" not in said


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("small.txt --values 3 2 2", "4 interior nodes (1 + 3), but you give 3 values"),
        ("small.txt --values 3 3 2 x", "'x', which is not a number"),
        ("small.txt --random 1", "not both"),
        ("small.txt --depth 2", "--depth is for --random"),
        ("--random 1 --depth 1", "Nothing can be pruned"),
        ("--random 1 --depth 999999999999", "may have 10,000 leaves"),
        ("--random 1 --depth 5 --worksheet w.svg", "243 leaves would be too small to read"),
        ("--random 1 --worksheet w.pdf", "end its name in .svg"),
        ("--random 1 --worksheet w.svg --svg ./w.svg", "a file each"),
        ("--random 1 --worksheet no/w.svg", "its folder does not exist"),
    ],
)
def test_refusals(tree, tmp_path, line, cause):
    status, said = tree(line)
    assert (status, cause in said) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["small.txt"]


def texts_in(svg, size):
    texts = ElementTree.fromstring(svg).findall(".//{*}g/{*}text")
    return [text for text in texts if text.get("font-size") == str(size)]


def test_the_worksheet_is_blank_and_legible_and_its_key_is_filled_in(tree, tmp_path):
    assert "Pruned" not in tree("--random 7 --worksheet w.svg")[1]
    tree("--random 7 --worksheet k.svg --key")
    sheet, key = ((tmp_path / name).read_text(encoding="utf-8") for name in ("w.svg", "k.svg"))
    root = random_tree(7)
    blank, filled = ([text.text for text in texts_in(svg, 15)] for svg in (sheet, key))
    assert [int(text) for text in blank if text.isdecimal()] == leaves_of(root)
    values = sorted(node.score.number for node in root.walk())
    assert sorted(int(text) for text in filled if text.isdecimal()) == values
    assert "X" not in blank
    width = float(re.search(r'viewBox="0 0 (\S+)', sheet)[1])
    assert 'width="189mm" height="258mm"' in sheet
    assert 15 * (189 / 25.4 * 72) / width > 8.5


@pytest.mark.parametrize("order", ORDERS)
def test_the_key_crosses_the_pruned_leaves(order):
    root, crossed = random_tree(2), []
    for piece in ElementTree.fromstring(worksheet_svg(root, [order], True)).findall("{*}g"):
        numbers = {text.get("x"): text.text for text in piece if text.get("font-size") == "11"}
        crossed += [int(numbers[text.get("x")]) for text in piece if text.text == "X"]
    assert crossed == Pruning(root, order).pruned
