"""Each mutant of a sound procedure loses marks, or a brute force shows that it is still right."""

import gc
from unittest.mock import Mock

import pytest
from brute_force import is_right
from mutation import mutants

from schemely.classroom.grade import examining, marking
from schemely.support.collector import collect_rarely

# The counts are those in docs/grading.md: the mutants, and those of them that keep full marks.
SCORES = {
    "minimax: one loop": (66, 2),
    "minimax: negamax and a fold": (53, 5),
    "minimax: two players and set!": (70, 3),
    "coin-end?: counts the boxes": (30, 4),
    "coin-end?: the last coin": (8, 2),
    "coin-gc: coin by coin": (51, 3),
    "ab-minimax: fail-soft": (126, 7),
    "ab-minimax: fail-hard, two players": (185, 10),
    "ab-minimax: negamax with call/cc and set!": (101, 7),
    "ab-minimax: a table of exact values": (145, 19),
    "ab-minimax: sorts the moves": (122, 14),
    "ab-minimax: NegaScout": (151, 16),
}


class CheckFailed(Exception):
    pass


@pytest.fixture(autouse=True)
def collects_rarely():
    """As a worker does."""
    before = gc.get_threshold()
    collect_rarely()
    yield
    gc.set_threshold(*before)


@pytest.fixture
def keeps_full_marks(marks, monkeypatch):
    """Stops at the first case that fails, since the rest would take most of the time."""
    monkeypatch.setattr(marking, "_Miss", Mock(side_effect=CheckFailed))
    # No mutant changes the parameters, and to try every order of them on a faulty one is slow.
    monkeypatch.setattr(examining, "with_its_form", lambda candidate: candidate)

    def keeps(name, text):
        try:
            return not any(check.failure for check in marks(name, text))
        except CheckFailed:
            return False

    return keeps


@pytest.mark.parametrize("style", SCORES)
@pytest.mark.slow
def test_mutants(sound, keeps_full_marks, style):
    name, changed = style.split(":")[0], list(mutants(sound[style]))
    sorts = "sorts" in style
    assert keeps_full_marks(name, sound[style]) and is_right(sound[style], name, sorts)
    kept = [each for each in changed if keeps_full_marks(name, each.text)]
    assert [each.change for each in kept if not is_right(each.text, name, sorts)] == []
    assert (len(changed), len(kept)) == SCORES[style]


@pytest.mark.parametrize("style", SCORES)
@pytest.mark.slow
def test_the_seed_changes_no_mark(sound, marks, style):
    name = style.split(":")[0]
    for each in list(mutants(sound[style]))[::40]:
        first, second = (marks(name, each.text, seed, explains=False) for seed in (0, 7))
        assert [it.points for it in first] == [it.points for it in second], each.change
