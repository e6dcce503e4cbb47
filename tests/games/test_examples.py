"""Everything in examples/ for the two handouts runs, and does what it says."""

import pytest
from harness import ROOT, command, printed, written

from schemely.commands.tree import main

EXAMPLES = ROOT / "examples"


def text_of(name):
    return (EXAMPLES / name).read_text(encoding="utf-8")


def test_the_model_submission_gives_the_built_in_results():
    ours = command(EXAMPLES / "handout.scm")
    model = command("--no-solutions", EXAMPLES / "submission.scm", EXAMPLES / "handout.scm")
    assert (ours.returncode, model.returncode) == (0, 0)
    assert ours.stdout.startswith("Evaluated 1682 states.\n;Value 1: (-1 ((0 0 0) ((0 0 1)")
    assert "Evaluated 481 states.\n;Value 2: (1 ((1 2 3) ((1 2 4)" in ours.stdout
    # The last line is each one's own evaluation of a board.
    expected = [line for line in ours.stdout.splitlines() if not line.startswith("Evaluated")]
    assert model.stdout.splitlines()[:-1] == expected[:-1]


def test_the_model_submission_earns_full_marks(tmp_path):
    command("grade", EXAMPLES / "submission.scm", "--csv", tmp_path / "marks.csv")
    marks = (tmp_path / "marks.csv").read_text(encoding="utf-8").splitlines()[1]
    assert marks.endswith("submission.scm,20,20,20,20,20,100")


def test_the_pruning_exercise_is_the_tree_in_the_file(capsys):
    assert main([str(EXAMPLES / "trees" / "exercise.txt"), "--order", "right-to-left"]) == 0
    assert printed(text_of("pruning.scm")) == capsys.readouterr().out
    assert written(text_of("pruning.scm") + "(cadr (tree-values tree))") == "(1 3 2)"


@pytest.mark.parametrize("path", sorted((EXAMPLES / "trees").iterdir()), ids=lambda path: path.name)
def test_each_tree_has_something_to_prune(path, capsys):
    assert main([str(path)]) == 0
    assert "cut: alpha" in capsys.readouterr().out


@pytest.mark.parametrize("colour", ["red", "blue"])
def test_the_sim_listings_come_from_their_scripts(colour):
    heading, listing = text_of(f"sim/as-{colour}.txt").split("\n\n", 1)
    assert "scripted" in heading
    assert printed(f"(play-sim '{colour})", typed=text_of(f"sim/as-{colour}.moves")) == listing
    assert listing.endswith("BLUE wins.\n")
