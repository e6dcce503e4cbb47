"""The example that the manual opens with."""

import json
import runpy
import subprocess
import sys

import pytest
from harness import ROOT

FOLDER = ROOT / "examples/referee"


def test_the_script_writes_a_whole_game():
    command = [sys.executable, "referee.py", "ada.scm", "ben.scm"]
    game = json.loads(subprocess.check_output(command, cwd=FOLDER, timeout=120))
    assert (game["winner"], game["forfeit"], game["piles"]) == ("ada.scm", None, [0, 0, 0])
    assert game["moves"][0] == {"player": "ada.scm", "pile": 0, "count": 2}


@pytest.mark.parametrize(
    ("text", "reason", "limit"),
    [
        ("(define (choose game) (choose game))", "Step limit of 5000", "steps"),
        ("(define (choose game) '(-1 1))", "Illegal move: (-1 1)", None),
        ("(define (choose game) '(#t 1))", "Illegal move: (#t 1)", None),
        ("(define (choose g) (set-car! (python-field g 'piles) 9) '(0 9))", "Illegal move", None),
        ("(define (choose game) (exit 0))", "The program exited", None),
        ("(check-expect 1 2)", "1 check failed", None),
        ("", "Unbound variable: choose", None),
    ],
)
def test_a_faulty_player_forfeits(text, reason, limit, tmp_path):
    example = runpy.run_path(str(FOLDER / "referee.py"))
    (path := tmp_path / "cy.scm").write_text(text)
    ben = example["Player"](FOLDER / "ben.scm", seconds=60)
    game = example["referee"](example["Player"](path, seconds=60, steps=5000), ben)
    assert game["winner"] == ben.name
    assert game["forfeit"]["reason"].startswith(reason)
    assert json.loads(json.dumps(game))["forfeit"]["limit"] == limit
