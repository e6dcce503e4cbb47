"""Telling whether a Sim player does better than a random one."""

from random import Random

import pytest
from harness import ROOT, failure, written

from schemely.course.games.sim import trial
from schemely.course.games.sim.rules import Position, played
from schemely.course.games.sim.trial import Trial, chance_to_win


def plain_chance(position):
    safe = position.safe_edges(position.mover)
    return sum(1 - plain_chance(position.after(edge)) for edge in safe) / max(len(safe), 1)


def test_the_table_of_chances_agrees_with_plain_enumeration():
    chance = Random(1)
    for _ in range(8):
        position = Position(6)
        for _ in range(8):
            position = position.after(chance.choice(position.safe_edges(position.mover)))
        assert chance_to_win(position) == pytest.approx(plain_chance(position))
    assert chance_to_win(played(6, [(0, 1)])) == pytest.approx(1 - chance_to_win(Position(6)))


def any_safe(position, safe, chance):
    return chance.choice(safe)


def takes_a_win_in_one(position, safe, chance):
    wins = [edge for edge in safe if not position.after(edge).safe_edges(1 - position.mover)]
    return chance.choice(wins or safe)


def tried(player, seed):
    games, chance = Trial(seed), Random(f"player {seed}")
    while position := games.position:
        games.move(player(position, position.safe_edges(position.mover), chance))
    return games


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_a_small_edge_is_told_from_none_whatever_the_luck(seed):
    assert not tried(any_safe, seed).is_better
    assert tried(takes_a_win_in_one, seed).is_better


def test_a_player_too_slow_to_tell_is_no_better(monkeypatch):
    monkeypatch.setattr(trial, "_MOST_SECONDS", -1)
    for games in (tried(any_safe, seed) for seed in range(6)):
        assert (games.games, games.is_better) == (2, False)


def test_from_scheme():
    player = (ROOT / "examples/sim/player.scm").read_text(encoding="utf-8")
    assert written(f"{player} (sim-versus-random sim-choose)") == "(better 88 20)"
    assert "illegal move" in failure("(sim-versus-random (lambda (state) '(a b)))")
