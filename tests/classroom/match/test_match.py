"""`schemely match`."""

import sys

import pytest
from harness import ROOT
from packing import zipped

from schemely.classroom.match.entrants import entrants_named
from schemely.classroom.match.standings import half_width, standings, verdict
from schemely.classroom.match.tournament import Result, fixtures
from schemely.course.games.game import Terms
from schemely.course.games.othello.game import Othello

ENGINE = f'gtp:"{sys.executable}" "{ROOT}/tests/games/othello/mock_engine.py"'
PIECES = "(define (othello-eval board me) (piece-difference board me))"
SMALL = "--size", "4", "--depth", "2", "--pairs", "3", "--jobs", "1"


def row(shown, name):
    """The figures in a player's line of the table."""
    lines = [line for line in shown.splitlines() if line.startswith(name + "  ")]
    return lines[0].removeprefix(name).split()


def test_a_submission_plays_as_the_same_built_in_does(run):
    text = PIECES + "(define (ab-minimax . a) (exit)) (let loop () (loop))"
    status, shown = run("match", "a.scm", "piece-difference", *SMALL, files={"a.scm": text})
    wins, _, losses, *rest = row(shown, "a.scm")
    assert (status, wins, rest) == (0, losses, ["50.0%", "+0.0", "+0.0", "to", "+0.0"])
    assert int(wins) > 0
    assert "are too close to tell at 6 games" in shown.splitlines()[-1]


def test_results_do_not_depend_on_the_workers(run):
    players = "random", "random", "othello-eval"
    first = run("match", *players, *SMALL)
    assert run("match", *players, *SMALL, "--jobs", "2") == first
    assert sum(map(int, row(first[1], "random (2)")[:3])) == 12


def test_a_failure_forfeits_that_game_only(run):
    files = {
        "class/fails-as-o.scm": "(define (othello-eval b me) (if (eq? me 'o) (car 0) 0))",
        "class/loops.scm": "(define (othello-eval b me) (othello-eval b me))",
        "class/missing.scm": "",
        "class/words.scm": '(define (othello-eval b me) "[red]high")',
    }
    status, shown = run("match", "class", "--against", "random", *SMALL, "--pairs", 1, files=files)
    assert status == 0
    assert "fails-as-o.scm forfeited 1 game: The object 0" in shown
    assert "loops.scm forfeited 2 games: Step limit" in shown
    assert "missing.scm forfeited 2 games: The submission does not define othello-eval" in shown
    assert "words.scm forfeited 2 games: The evaluation function must return a real" in shown
    assert row(shown, "loops.scm") == ["0", "0", "2", "0.0%", "-", "-"]
    assert sum(map(int, row(shown, "random")[:3])) == 8


@pytest.mark.parametrize("export", [["class", "--by-student"], ["class.zip"]])
def test_each_student_of_an_export_is_one_player(run, export):
    work = {"ann_101_9001_a.scm": "(define othello-eval aid)", "bob_102_9003_hw.txt": "Sorry."}
    work["ann_101_9002_z.scm"] = "(define aid piece-difference)"
    files = {f"class/{name}": text for name, text in work.items()} | {"class.zip": zipped(work)}
    status, shown = run("match", *export, "--against", "piece-difference", *SMALL, files=files)
    assert (status, row(shown, "ann (101)")[3]) == (0, "50.0%")
    assert "bob (102) forfeited 6 games: No Scheme file was handed in." in shown
    assert shown.count("Found 2 students") == 1


def test_engines_and_the_timed_player_take_part(run):
    status, shown = run("match", ENGINE, f"{ENGINE} die", "--against", "timed:0.005", "--pairs", 1)
    assert status == 0
    assert "die forfeited 2 games: The engine" in shown
    assert shown.count("forfeited") == 1
    assert sum(map(int, row(shown, "timed:0.005")[:3])) == 4


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["random"], "needs two players"),
        (["random", "randon"], "randon does not exist. A player is random, "),
        (["random", "timed:soon"], "needs a number of seconds"),
        (["random", "gtp:no-such-engine"], "was not found"),
        (["random", ENGINE, "--size", "6"], "refused 'boardsize 6'"),
        (["random", "random", "--size", "5"], "needs an even number"),
        (["random", "random", "--depth", "0"], "needs a whole number"),
    ],
)
def test_wrong_usage(run, arguments, words):
    status, shown = run("match", *arguments)
    assert (status, words in shown) == (2, True)


def test_pairs_share_an_opening_and_swap_colours():
    a, b = entrants_named(Othello(), ["random", "timed"])
    games = fixtures(Othello(), [(a, b)], 2, Terms(1, 8, "handout", 0, 1))
    assert [(game.pair, game.x) for game in games] == [(0, a), (0, b), (1, a), (1, b)]
    assert games[0].opening == games[1].opening != games[2].opening == games[3].opening


def test_a_forfeit_is_a_loss_without_a_margin():
    games = [Result(0, "a", "b", 10), Result(0, "b", "a", 0), Result(1, "a", "b", -4)]
    a, b = standings(["b", "a"], [*games, Result(1, "b", "a", 0, "x", "why")])
    assert (a.name, a.wins, a.draws, a.losses, a.margins) == ("a", 2, 1, 1, [5])
    assert (b.share, b.margins, b.forfeits) == (0.375, [-5], {"why": 1})


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (12, 2.201), (30, 2.045), (100, 1.984)])
def test_the_interval_follows_students_t(count, t):
    # These samples have a standard error of 1 / sqrt(count - 1).
    assert half_width([1, -1] * (count // 2)) * (count - 1) ** 0.5 == pytest.approx(t, abs=0.002)


def paired(leads):
    """Games in which "new" has these leads, two to a pair. None is its forfeit."""
    games = []
    for number, lead in enumerate(leads):
        colour, sign, names = ("o", -1, ("old", "new")) if number % 2 else ("x", 1, ("new", "old"))
        games.append(
            Result(number // 2, *names, sign * (lead or 0), colour if lead is None else None)
        )
    return sorted(standings(["old", "new"], games), key=lambda each: each.name)


@pytest.mark.parametrize(
    ("leads", "words"),
    [
        ([20, 10, 30, 4, 16, 8], "new is better than old."),
        ([-20, -10, -30, -4, -16, -8], "new is worse than old."),
        ([20, 10, -30, 4, 16, 8], "too close to tell at 6 games"),
        ([64, 64], "too close to tell at 2 games"),
        ([1] * 10, "too close"),
        ([1] * 12, "new is better"),
        ([40, -2, 42, -2, 38, -2, 40, -4], "too close"),
        ([None] * 2, "new is worse"),
        ([30, 30, 32, 32] + [None] * 20, "new is worse"),
        ([30, 30] * 9 + [30, None], "new is better"),
    ],
)
def test_the_verdict_needs_more_than_chance(leads, words):
    assert words in verdict(*paired(leads))


@pytest.mark.parametrize("players", [("random", "a.scm"), ("a.scm", "--against", "random")])
def test_the_verdict_is_on_the_new_player(run, players):
    _, shown = run("match", *players, *SMALL, "--pairs", 1, files={"a.scm": ""})
    assert shown.splitlines()[-1] == "a.scm is worse than random."
