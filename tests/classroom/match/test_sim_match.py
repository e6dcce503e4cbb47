"""`schemely match --game sim`, and `--csv`."""

import csv
from pathlib import Path

import pytest
from harness import ROOT

SIM = "match", "--game", "sim", "--jobs", "1"
PLAYER = (ROOT / "examples/sim/player.scm").read_text(encoding="utf-8")


def table(path):
    rows = csv.DictReader(Path(path).read_text(encoding="utf-8").splitlines())
    return {row.pop("player"): row for row in rows}


def test_files_random_and_perfect_meet(run, tmp_path):
    report = tmp_path / "table.csv"
    status, shown = run(
        *SIM, "a.scm", "random", "perfect", "--csv", report, files={"a.scm": PLAYER}
    )
    rows = table(report)
    assert (status, list(rows)) == (0, ["perfect", "a.scm", "random"])
    assert "60 games on 6 points" in shown
    # Blue wins from every opening.
    assert int(rows["perfect"]["wins"]) >= 20
    for row in rows.values():
        wins, losses = int(row["wins"]), int(row["losses"])
        assert (wins + losses, float(row["points"])) == (40, wins / 40)
        assert (
            float(row["low"]) <= float(row["margin"]) == (wins - losses) / 40 <= float(row["high"])
        )


def test_perfect_play_on_five_points_never_loses_a_pair(run, tmp_path):
    run(*SIM, "perfect", "perfect", "--size", "5", "--csv", tmp_path / "table.csv")
    assert table(tmp_path / "table.csv")["perfect"]["points"] == "0.5"


def test_an_illegal_move_forfeits_and_is_shown(run, tmp_path):
    files = {"=a.scm": "(define (sim-choose state) (caadr state))"}
    shown = run(*SIM, "=a.scm", "random", "--csv", tmp_path / "table.csv", files=files)[1]
    assert "is already taken, by Red. It returned (" in shown
    assert "for the state (6 ((" in shown
    assert table(tmp_path / "table.csv")["'=a.scm"]["forfeits"] == "20"


def test_othello_has_the_table_too(run, tmp_path):
    options = "--size", "4", "--pairs", "1", "--jobs", "1", "--csv", tmp_path / "table.csv"
    run("match", "random", "piece-difference", *options)
    row = table(tmp_path / "table.csv")["random"]
    assert (int(row["wins"]) + int(row["draws"]) + int(row["losses"]), row["low"]) == (2, "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["perfect", "random", "--size", "8"], "at most 7 points"),
        (["timed", "random"], "A player is random, perfect, a file or a folder."),
        (["a.scm", "random", "--csv", "a.scm"], "it is a player"),
        (["a.scm", "random", "--csv", "no/table.csv"], "its folder does not exist"),
    ],
)
def test_refusals(run, arguments, cause):
    status, shown = run(*SIM, *arguments, files={"a.scm": PLAYER})
    assert (status, cause in shown) == (2, True)
