"""The pruning exercise: the tree procedures and `schemely tree`."""

import json
import random
import re
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import ROOT, command, failure, printed, written

from schemely.commands.tree import main

ORDERS = ("left-to-right", "right-to-left")
RECORDS = Path(__file__).with_name("trees.jsonl").read_text(encoding="utf-8")
TREES = [json.loads(line) for line in RECORDS.splitlines()]
SMALL = "3 12 8 2 4 6 14 5 2"


def datum(tree):
    return str(tree).replace("[", "(").replace("]", ")").replace(",", "")


@pytest.fixture
def tree(tmp_path, capsys):
    """Runs the command on a text. Gives the status, the output and the complaints."""

    def run(text, *options):
        path = tmp_path / "tree.txt"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return main([str(path), *map(str, options)]), *capsys.readouterr()

    return run


def pruned_in(output):
    return [int(leaf) for leaf in re.findall(r"\d+", output.partition("Pruned leaves:")[2])]


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("record", TREES)
def test_recorded_trees(tree, record, order):
    made = f"(game-tree 3 '{datum(record['leaves'])})"
    pruned = record["pruned"][order]
    visited = sorted(set(range(1, 82)) - set(pruned), reverse=order == ORDERS[1])
    assert written(f"(tree-values {made})") == datum(record["values"])
    assert written(f"(tree-pruned {made} '{order})") == datum(pruned)
    assert written(f"(tree-visited {made} '{order})") == datum(visited)
    status, output, _ = tree(" ".join(map(str, record["leaves"])), "--order", order)
    assert (status, pruned_in(output)) == (0, pruned)
    assert output == printed(f"(print-tree {made} '{order})")


@pytest.mark.parametrize("order", ORDERS)
def test_the_best_case_checks_17_of_81_leaves(order):
    # Each player's first move is the best, by more than all later moves can make up.
    leaves = [-27 * a + 9 * b - 3 * c + d for a, b, c, d in product(range(3), repeat=4)]
    leaves = leaves if order == ORDERS[0] else leaves[::-1]
    assert written(f"(length (tree-visited (game-tree 3 '{datum(leaves)}) '{order}))") == "17"


def random_tree(chance, depth):
    if depth == 0 or chance.random() < 0.2:
        return chance.randrange(-3, 4)
    return [random_tree(chance, depth - 1) for _ in range(chance.randint(1, 4))]


def test_trees_of_any_shape_are_searched_as_ab_minimax_searches_them():
    chance = random.Random(4)
    trees = datum([random_tree(chance, 5) for _ in range(60)])
    program = f"""
      (define (numbered tree next!)
        (if (number? tree)
            (vector tree (next!))
            (map-in-order (lambda (t) (numbered t next!)) tree)))
      (define (visited tree get-children)
        (let* ((count 0) (seen '()) (next! (lambda () (set! count (+ count 1)) count)))
          (ab-minimax (numbered tree next!) get-children vector?
                      (lambda (leaf)
                        (set! seen (cons (vector-ref leaf 1) seen))
                        (vector-ref leaf 0))
                      9)
          (reverse seen)))
      (remove (lambda (tree)
                (and (equal? (visited tree values) (tree-visited tree 'left-to-right))
                     (equal? (visited tree reverse) (tree-visited tree 'right-to-left))))
              '{trees})"""
    assert written(program) == "()"


def test_a_number_is_a_tree():
    calls = "(game-tree 3 '(7)) (tree-values 7) (tree-visited 7 'left-to-right)"
    assert written(f"(list {calls})") == "(7 () (1))"
    assert printed("(print-tree 1/2)") == "leaf 1: 1/2\n"


def test_the_outline(tree):
    assert tree(SMALL)[1].splitlines() == [
        "MAX 3",
        "|- MIN 3  leaves 1-3: 3 12 8",
        "|- MIN 2  leaves 4-6: 2 [4] [6]  cut: alpha 3 >= beta 2",
        "`- MIN 2  leaves 7-9: 14 5 2",
        "",
        "Each node shows its minimax value. What is in [brackets] is pruned.",
        "Depth 0 (MAX): 3",
        "Depth 1 (MIN): 3 2 2",
        "Searching left-to-right, alpha-beta checks 7 of 9 leaves.",
        "Pruned leaves: 5 6",
    ]
    assert "[" not in printed(f"(print-tree (game-tree 3 '({SMALL})))")


@pytest.mark.parametrize(
    "text",
    [
        " ".join(str(-(10**9) + n * 7919 % 101) for n in range(243)),
        datum([list(range(100, 200)), list(range(100))]),
        "(1 " * 3000 + "2" + ")" * 3000,
        datum([[10**95, 1], [2, 3]]),
    ],
    ids=["long numbers", "wide", "deep", "huge number"],
)
def test_any_tree_fits_80_columns(tree, text):
    status, output, _ = tree(text)
    assert status == 0
    assert max(map(len, output.splitlines())) <= 80


@pytest.mark.parametrize(
    "text",
    [
        SMALL.replace(" ", ","),
        SMALL.replace(" ", ", ") + ",",
        SMALL.replace(" ", "\r\n"),
        SMALL.replace(" ", "\t"),
        SMALL.replace(" ", "\N{NO-BREAK SPACE}"),
        SMALL.encode("utf-16"),
        SMALL.encode("utf-8-sig"),
        "3;12;8\n2;4;6\n14;5;2\n",
        ";3;12;8\n;2;4;6\n;14;5;2\n",
        '"3","12","8"\n"2","4","6"\n"14","5","2"\n',
        "3,12,8 2,4,6 14,5,2",
        "; 9 leaves\n; 1 2 3\n3 12 8 ; the first 3\n2 4 6 # more\n14 5 2",
        "'((3 12 8) ; 3\n (2 4 6) (14 5 2))",
        "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]",
        "(3 12 8)\n(2 4 6)\n(14 5 2)",
        f"({SMALL})",
    ],
)
def test_ways_to_type_one_tree(tree, text):
    assert tree(text)[:2] == tree(SMALL)[:2]


def test_kinds_of_number(tree):
    output = tree("−1 1/2 +inf.0 .75", "--branching", 2)[1]
    assert "Depth 0 (MAX): .75\nDepth 1 (MIN): -1 .75\n" in output


def test_a_flat_list_says_how_it_was_read(tree):
    assert "9 leaves with branching 3" in tree(f"({SMALL})")[2]
    _, output, note = tree("(1 5 3 4)")
    assert output.startswith("MAX 5  leaves 1-4")
    assert "4 leaves with branching 4" in note
    assert tree("(1 5 3 4)", "--branching", 2)[1].startswith("MAX 3\n")


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("1 " * 80, [], "a power of 3, such as 27 or 81, but there are 80."),
        ("", [], "no leaves"),
        ("1 2\nx", [], "Line 2 has 'x', which is not a number"),
        ("1,2,3,#N/A", [], "'#N/A', which is not a number"),
        ("1 2 1/0", [], "'1/0', which is not a number"),
        ("1,5;2;3", [], "Line 1 has 1,5, which could be one number or two"),
        ("1,000 2", [], "Line 1 has 1,000, which could be one number or two"),
        ("((1 2)\n(3 4", [], "Line 2 has a ( that is never closed"),
        ("(1 2]", [], "Line 1 has a ] that matches no opening bracket"),
        ("(1 ())", [], "empty list"),
        ("((1 2) (3 4))", ["--branching", 3], "do not give each node 3 children"),
        (SMALL, ["--answer", 12], "There is no leaf 12"),
        (SMALL, ["--answer", "five"], "'five' is not a leaf's number"),
        (b"%PDF-1.4", [], "is a PDF document"),
    ],
)
def test_bad_files_and_options(tree, text, options, cause):
    status, output, complaint = tree(text, *options)
    assert (status, output) == (2, "")
    assert cause in complaint


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("(game-tree 3 (iota 80))", "such as 27 or 81, but there are 80."),
        ("(game-tree 3 '())", "but there are 0."),
        ("(game-tree 1 '(1))", "The branching must be a whole number, 2 or more, not 1"),
        ("(game-tree 2 '(1 x))", "Each leaf must be a real number, not x"),
        ("(tree-values '(1 (2 x)))", "a real number or a list of trees, not x"),
        ("(tree-values '(1 ()))", "empty list"),
        ("(let ((t (list 1))) (set-car! t t) (tree-values t))", "contains itself"),
        ("(tree-pruned '(1 2) 'upward)", "left-to-right or right-to-left, not upward"),
    ],
)
def test_bad_arguments(call, cause):
    assert cause in failure(call)


@pytest.mark.parametrize("answer", [["5", "6"], ["6,5"], ["(5 6)"], ["5-6"], ["5", "and", "6"]])
def test_a_right_answer(tree, answer):
    assert tree(SMALL, "--answer", *answer)[1].startswith("Correct")


def test_an_answer_in_a_file_or_before_the_tree(tree, tmp_path, capsys):
    (tmp_path / "answer.txt").write_text("5\n6\n")
    assert tree(SMALL, "--answer", tmp_path / "answer.txt")[1].startswith("Correct")
    assert main(["--answer", "5", "6", str(tmp_path / "tree.txt")]) == 0
    assert capsys.readouterr().out.startswith("Correct")


def test_a_wrong_answer_is_explained(tree):
    said = " ".join(tree(SMALL, "--answer", "5 9", "--solution")[1].split())
    assert said.startswith("Not correct")
    assert "Leaf 5" not in said
    assert "Leaf 6 is pruned, but not in your answer: the MIN node over leaves 4-6" in said
    assert "because alpha 3 (leaf 1) >= beta 2 (leaf 4)." in said
    assert "Leaf 9 is checked, not pruned" in said
    assert "alpha 3 (leaf 1) still below beta 5 (leaf 8)." in said
    assert "the right one for right-to-left" in " ".join(tree(SMALL, "--answer", "none")[1].split())
    assert "A tie is enough" in " ".join(tree("((1 2) (1 5))", "--answer", "none")[1].split())


def test_the_picture_shows_every_leaf_apart_and_greys_the_pruned(tree, tmp_path):
    record = TREES[0]
    tree(datum(record["leaves"]), "--svg", tmp_path / "tree.svg")
    picture = ElementTree.parse(tmp_path / "tree.svg").getroot()
    texts = picture.findall("{*}text")
    row = sorted({float(text.get("y")) for text in texts})[-2]
    leaves = [text for text in texts if float(text.get("y")) == row]
    assert [int(leaf.text) for leaf in leaves] == record["leaves"]
    places = [0, *(float(leaf.get("x")) for leaf in leaves), float(picture.get("width"))]
    assert all(places[n + 1] - places[n] >= 20 for n in range(82))
    grey = [n for n, leaf in enumerate(leaves, 1) if leaf.get("fill") != leaves[0].get("fill")]
    assert grey == record["pruned"]["left-to-right"]
    call = f"(tree->svg (game-tree 3 '{datum(record['leaves'])}) 'left-to-right)"
    assert printed(f"(display {call})") == (tmp_path / "tree.svg").read_text(encoding="utf-8")


def test_the_picture_never_replaces_the_tree(tree, tmp_path):
    assert "would overwrite" in tree(SMALL, "--svg", tmp_path / "tree.txt")[2]
    assert (tmp_path / "tree.txt").read_text() == SMALL
    assert "cannot be written" in tree(SMALL, "--svg", tmp_path / "no" / "tree.svg")[2]


def test_the_command_itself():
    assert pruned_in(command("tree", "-", stdin=SMALL).stdout) == [5, 6]
    missing = command("tree", ROOT / "no-such-tree")
    assert (missing.returncode, "does not exist" in missing.stderr) == (2, True)
