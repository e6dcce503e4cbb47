"""Starters, and a teacher's assignment as a folder."""

import shutil

import pytest
from harness import ROOT, command

from schemely.course.assignments import find_assignment

TIC_TAC_TOE = ROOT / "examples" / "tic-tac-toe"
EACH_ASSIGNMENT = pytest.mark.parametrize(
    "name", ["search", "sim", str(TIC_TAC_TOE)], ids=["search", "sim", "own"]
)


@pytest.fixture
def folder(tmp_path):
    """The example, and beside it a right answer that loads nothing."""
    model = (TIC_TAC_TOE / "model.scm").read_text(encoding="utf-8")
    (tmp_path / "mine.scm").write_text(model.replace('(load "support/board.scm")', ""))
    rubric = shutil.copytree(TIC_TAC_TOE, tmp_path / "game") / "rubric.scm"
    # Fewer games make the tests quick.
    rubric.write_text(rubric.read_text().replace("make-list 150", "make-list 3"))
    return rubric.parent


@EACH_ASSIGNMENT
def test_a_starter_loads_and_says_what_is_left(name, tmp_path):
    assert command("starter", "hw.scm", "--assignment", name, cwd=tmp_path).returncode == 0
    run = command("hw.scm", cwd=tmp_path)
    left = ", ".join(find_assignment(name).handed_in)
    assert (run.returncode, run.stdout, run.stderr) == (0, f"hw.scm: left to write: {left}\n", "")


@pytest.mark.slow
@EACH_ASSIGNMENT
def test_a_starter_earns_nothing(name, tmp_path):
    starter = find_assignment(name).starter
    assert (
        "You have not written it yet"
        in command("--assignment", name, starter, "-e", "(self-check)").stdout
    )
    command("grade", "--assignment", name, starter, "--csv", "marks.csv", cwd=tmp_path)
    assert set((tmp_path / "marks.csv").read_text().split()[1].split(",")[1:]) == {"0"}


def test_a_starter_replaces_no_file(tmp_path):
    (path := tmp_path / "hw.scm").write_text("mine")
    result = command("starter", path)
    assert (result.returncode, path.read_text()) == (2, "mine")
    assert "already exists" in result.stderr


def test_the_starters_checks_hold_for_our_solutions_in_any_order(tmp_path):
    text = find_assignment("search").starter.read_text(encoding="utf-8")
    for name in reversed(find_assignment("search").handed_in):
        text = text.replace(f"(to-do '{name}))", f"(to-do '{name})) (use-built-in '{name})")
        if name == "coin-gc":
            (tmp_path / "part.scm").write_text(text)
    (tmp_path / "all.scm").write_text(text)
    output = command("part.scm", "all.scm", cwd=tmp_path).stdout
    assert "part.scm: left to write: minimax, coin-end?\n" in output
    assert output.endswith("all.scm: 8 checks passed.\n")


def test_a_folder_at_the_repl_and_in_self_check(folder):
    (folder / "support" / "._board.scm").write_bytes(b"\0\5\26\7")
    result = command(
        "--assignment", "game/", "-i", "mine.scm", stdin="(self-check)", cwd=folder.parent
    )
    assert "ttt-gc: 10 of 10\n" in result.stdout
    assert "Total: 20 of 20\n" in result.stdout


def test_a_folder_in_check(folder):
    (folder.parent / "calls.txt").write_text("(length (ttt-gc ttt-start))\n;Value: 9\n")
    arguments = "check", "calls.txt", "--assignment", folder
    assert command(*arguments, "--load", "mine.scm", cwd=folder.parent).returncode == 0
    assert "Unbound variable: ttt-gc" in command(*arguments, cwd=folder.parent).stdout


def test_a_sample_in_the_support_earns_nothing(folder):
    (folder / "support" / "sample.scm").write_text("(define (ttt-eval board) 0)")
    result = command("--assignment", folder, "-e", "(self-check 'ttt-eval)")
    assert "ttt-eval: 0 of 5. You have not defined it yet." in result.stdout


def test_what_is_wrong_with_a_folder_is_named(folder):
    (folder / "support" / "broken.scm").write_text("\n(car '())")
    assert "broken.scm:2:1: The object ()" in command("--assignment", folder, "-e", "1").stderr
    (folder / "rubric.scm").unlink()
    result = command("--assignment", folder)
    assert (result.returncode, "has no rubric.scm" in result.stderr) == (2, True)
