"""The Sim rubric, against a referee that shares no code with it."""

import io
import os
from itertools import chain, combinations
from random import Random

import pytest
from harness import ROOT, command, printed
from mutation import mutants

from schemely import Interpreter, SchemeError, Symbol
from schemely.classroom.grade.in_process import mark_text
from schemely.course.assignments import ASSIGNMENTS
from schemely.course.games.sim import trial
from schemely.wiring import PARTS

RUBRIC = ASSIGNMENTS["sim"].rubric
EXAMPLE = ROOT / "examples/sim/player.scm"
PLAYERS = [
    path.read_text(encoding="utf-8")
    for path in (EXAMPLE, ROOT / "tests/classroom/rubrics/sim-from-scratch.scm")
]
MUTANTS = [mutant for text in PLAYERS for mutant in mutants(text)]
# SCHEMELY_MUTANTS=all tries every one.
SAMPLE = MUTANTS if os.environ.get("SCHEMELY_MUTANTS") == "all" else MUTANTS[::16]
EDGES = list(combinations(map(Symbol, "abcdef"), 2))
GAMES = 200
# For each edge, the pairs of others with which it makes a triangle.
SIDES = {
    edge: [
        {*pair} for pair in combinations({*EDGES} - {edge}, 2) if len({*chain(edge, *pair)}) == 3
    ]
    for edge in EDGES
}


def is_safe(edge, own):
    return not any(map(set(own).issuperset, SIDES[edge]))


def share_won(text):
    """Against random safe play. None if the player ever fails, or loses when it need not."""
    scheme, chance, wins = Interpreter(stdout=io.StringIO(), max_steps=200_000), Random(5), 0
    scheme.eval(text)
    for game in range(GAMES):
        taken, mover = ([], []), 0
        while True:
            free = [edge for edge in EDGES if edge not in taken[0] + taken[1]]
            safe = [edge for edge in free if is_safe(edge, taken[mover])]
            if mover == game % 2:
                try:
                    move = scheme["sim-choose"]([6, *([*map(list, each)] for each in taken)])
                except SchemeError:
                    return None
                edge = next((it for it in safe or free if move in ([*it], [*it[::-1]])), None)
                if edge is None:
                    return None
            elif safe:
                edge = chance.choice(safe)
            if not safe:
                wins += mover != game % 2
                break
            taken[mover].append(edge)
            mover = 1 - mover
    return wins / GAMES


@pytest.mark.parametrize("mutant", SAMPLE, ids=lambda mutant: mutant.change[:60])
@pytest.mark.slow
def test_a_mutant_has_full_marks_only_if_it_is_still_right(mutant, monkeypatch):
    # Only a player near the line needs more games, and the referee cannot judge that one.
    monkeypatch.setattr(trial, "_MOST_GAMES", GAMES)
    share, points = share_won(mutant.text), mark_text(PARTS, mutant.text, RUBRIC).points()
    if share is None:
        assert points < 20
    else:
        # In between, the referee's own games are too few to tell.
        assert points in ([20] if share > 0.6 else [16] if share < 0.45 else [16, 20])


@pytest.mark.parametrize(
    ("body", "points", "said"),
    [
        ("(car (sim-free-edges s))", 8, "closes a red triangle"),
        ("(car (sim-safe-edges s))", 14, "about 36% of its games"),
        (
            "(let ((free (sim-free-edges s))) (list-ref free (random (length free))))",
            8,
            "may not go wrong every time",
        ),
        ("(car (append (sim-safe-edges s) (sim-free-edges s)))", 16, "about 36% of its games"),
        ("'(a b)", 0, "already taken"),
        ("(cadr (sim-solve s))", 0, "Unbound variable: sim-solve"),
    ],
)
@pytest.mark.slow
def test_a_faulty_player(body, points, said):
    marks = mark_text(PARTS, f"(define (sim-choose s) {body})", RUBRIC)
    failures = [check.failure for check in marks.checks if check.failure]
    assert marks.points() == points
    assert said in "\n".join(line for failure in failures for line in failure.lines())
    assert not any(failure.earlier for failure in failures)


@pytest.mark.parametrize("text", PLAYERS, ids=["example", "from scratch"])
@pytest.mark.slow
def test_a_sound_player(text):
    assert mark_text(PARTS, text, RUBRIC, seed=7).points() == 20


@pytest.mark.slow
def test_a_player_may_use_the_searches(tmp_path):
    text = PLAYERS[0] + "(define search minimax) (define own sim-choose)"
    (tmp_path / "hw.scm").write_text(text + "(define (sim-choose s) (and search (own s)))")
    result = command("grade", "--assignment", "sim", "hw.scm", "--csv", "m.csv", cwd=tmp_path)
    assert (tmp_path / "m.csv").read_text().split() == [
        "submission,sim-choose,total",
        "hw.scm,20,20",
    ]
    assert "Note" not in result.stdout
    result = command("match", "--game", "sim", "hw.scm", "random", "--pairs", "1", cwd=tmp_path)
    assert "Unbound" not in result.stdout + result.stderr
    assert result.returncode == 0


def test_check_withholds_the_sim_solutions(tmp_path):
    (tmp_path / "t.txt").write_text(
        "1 ]=> (procedure? minimax)\n;Value: #t\n1 ]=> sim-solve\n;Unbound variable: sim-solve\n"
    )
    assert command("check", "--assignment", "sim", "t.txt", cwd=tmp_path).returncode == 0
    assert command("check", "t.txt", cwd=tmp_path).returncode == 1


@pytest.mark.slow
def test_self_check():
    assert "sim-choose: 20 of 20" in printed(PLAYERS[0] + "(self-check 'sim-choose)")


def test_each_call_may_have_a_budget_of_its_own(tmp_path):
    rubric = tmp_path / "rubric.scm"
    case = "(expect '(length (map spin (make-list 50 100))) 50)"
    rubric.write_text(f"""(problem 'spin 3 (check "shared" 1 (within-steps 1000 {case}))
                                           (check "each" 2 (within-steps-a-call 1000 {case})))""")
    assert mark_text(PARTS, "(define (spin n) (if (> n 0) (spin (- n 1))))", rubric).points() == 2
    assert mark_text(PARTS, "(define (spin n) (spin n))", rubric).points() == 0
