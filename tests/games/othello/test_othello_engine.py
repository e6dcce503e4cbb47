"""Othello's rules, evaluations and searches, in plain Python."""

import csv
import itertools
import random
import subprocess
import sys
import zlib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import ROOT

from schemely.course.games.errors import PlayerFailed
from schemely.course.games.othello import classical, negamax, patterns
from schemely.course.games.othello.evaluation import ceiling, estimate_for, evaluate, final_value
from schemely.course.games.othello.game import play_game
from schemely.course.games.othello.notation import parse_square, square_name
from schemely.course.games.othello.openings import openings
from schemely.course.games.othello.pictures import as_svg
from schemely.course.games.othello.players import TimedPlayer
from schemely.course.games.othello.rules import PASS, Position
from schemely.course.games.othello.search import Search
from schemely.course.games.othello.solver import Solver


def table(name):
    with Path(__file__).with_name(name).open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def random_game(size, seed):
    generator = random.Random(seed)
    game = [Position.start(size)]
    while options := game[-1].options():
        game.append(game[-1].play(generator.choice(options)))
    return game


def perft(position, depth):
    options = position.options()
    if depth == 1 or not options:
        return len(options) or 1
    return sum(perft(position.play(move), depth - 1) for move in options)


def unpruned(position, depth, finish, estimate=None):
    options = position.options()
    if not position.own or not position.empties or (depth and not options):
        return finish(position.own, position.other)
    if not depth:
        return estimate(position.own, position.other)
    return max(
        -unpruned(position.play(move), depth - (move != PASS), finish, estimate) for move in options
    )


def ticking():
    """A clock that gains a millisecond at each reading, so that tests do not depend on speed."""
    ticks = itertools.count()
    return lambda: next(ticks) / 1000


@pytest.mark.parametrize("row", [r for r in table("othello-perft.tsv") if int(r["depth"]) <= 7])
def test_perft(row):
    assert perft(Position.start(int(row["size"])), int(row["depth"])) == int(row["leaves"])


@pytest.mark.parametrize("size", [4, 6, 8, 10])
def test_bitboards_agree_with_walking_the_board(size):
    for position in random_game(size, seed=size):
        rules, own, other = position.rules, position.own, position.other
        squares = {p: rules.square(*p) for p in itertools.product(range(1, size + 1), repeat=2)}
        legal = 0
        for (column, row), move in squares.items():
            if move & (own | other):
                continue
            flipped = 0
            for across, down in itertools.product((-1, 0, 1), repeat=2):
                ray = [squares.get((column + n * across, row + n * down), 0) for n in range(1, 12)]
                run = list(itertools.takewhile(other.__and__, ray))
                flipped |= sum(run) if ray[len(run)] & own else 0
            assert rules.flips(own, other, move) == flipped
            legal |= move if flipped else 0
        assert rules.moves(own, other) == legal
        assert Position.from_text(position.text(), position.player) == position


def test_square_names_go_past_z():
    assert square_name(28, 30) == "ab30"
    assert [parse_square(text) for text in ("AB30", "(28 30)", "28,30")] == [(28, 30)] * 3


@pytest.mark.slow
@pytest.mark.parametrize("row", table("othello-endgames.tsv"), ids=lambda row: row["empties"])
def test_known_endgames(row):
    position = Position.from_text(row["board"], row["side"])
    score, move = Solver(position.rules).solve(position)
    assert score == int(row["score"])
    assert position.rules.name(move) in row["best_moves"].split(",")


@pytest.mark.parametrize("size", [4, 6, 8, 10])
def test_the_solver_agrees_with_an_unpruned_search(size):
    for seed in range(4):
        for position in random_game(size, seed):
            if position.empties <= 7:
                score, move = Solver(position.rules).solve(position)
                assert score == unpruned(position, 99, position.rules.final_score)
                assert score == -unpruned(position.play(move), 99, position.rules.final_score)


@pytest.mark.parametrize(("size", "depth"), [(4, 5), (6, 4), (8, 3)])
def test_the_search_agrees_with_an_unpruned_one(size, depth):
    for position in random_game(size, seed=1)[::3]:
        rules, _, own, other = position
        search = Search(rules)
        for ahead in range(1, depth + 1):
            value = search.value(own, other, ahead, -negamax.INFINITY, negamax.INFINITY)
        assert value == unpruned(
            position, depth, lambda *sides, r=rules: final_value(r, *sides), estimate_for(rules)
        )


def test_the_table_stays_within_its_bound(monkeypatch):
    monkeypatch.setattr(negamax, "TABLE_ENTRIES", 20)
    start, sizes = Position.start(4), []
    solver = Solver(start.rules, lambda: sizes.append(len(solver.table)))
    assert solver.solve(start)[0] == -10
    assert max(sizes) == 20


@pytest.mark.parametrize("size", [4, 6, 8, 12])
def test_a_won_game_outranks_every_unfinished_one(size):
    for seed in range(5):
        *unfinished, final = random_game(size, seed)
        limit = ceiling(final.rules)
        for position in unfinished:
            assert -limit <= evaluate(position, "x") == -evaluate(position, "o") <= limit
        lead, value = final.lead("x"), evaluate(final, "x")
        assert value > limit if lead > 0 else value < -limit if lead < 0 else value == 0


@pytest.mark.parametrize("size", [4, 6, 8])
def test_stable_pieces_never_turn(size):
    found = 0
    for seed in range(20):
        kept = 0
        for position in random_game(size, seed):
            kept |= classical.stable(position.rules, position.pieces("x"))
            assert kept & position.pieces("x") == kept
        found |= kept
    assert found & ~position.rules.corners


def test_the_trained_evaluation_sums_its_patterns_and_is_symmetric():
    weights = memoryview(zlib.decompress(patterns.WEIGHTS_FILE.read_bytes())).cast("b")
    assert len(weights) == patterns.STAGES * patterns.STAGE_LENGTH
    assert patterns.WEIGHTS_FILE.stat().st_size <= 2_000_000
    estimate = patterns.load()
    for position in random_game(8, seed=3):
        _, player, own, other = position
        stage = patterns.stage_of(64 - position.empties) * patterns.STAGE_LENGTH
        digits = [(own >> n & 1) + 2 * (other >> n & 1) for n in range(64)]
        assert estimate(own, other) == sum(
            weights[stage + offset + sum(digits[n] * 3**place for place, n in enumerate(squares))]
            for offset, squares in patterns.placements()
        )
        rows = position.rows()
        for image in (rows[::-1], map("".join, zip(*rows, strict=True))):
            assert estimate(*Position.from_text("".join(image), player)[2:]) == estimate(own, other)


@pytest.mark.parametrize("size", [4, 6, 8, 10])
@pytest.mark.parametrize("seconds", [1e-9, 0.02])
def test_the_timed_player_plays_legally_and_stops_by_its_clock(size, seconds):
    clock = ticking()
    player = TimedPlayer(seconds, clock=clock)
    for position in random_game(size, seed=2):
        start = clock()
        assert player(position) in (position.moves() or [PASS])
        assert clock() - start <= seconds + 0.0045


def test_the_timed_player_is_exact_near_the_end():
    for row in table("othello-endgames.tsv"):
        if int(row["empties"]) <= 11:
            position = Position.from_text(row["board"], row["side"])
            move = TimedPlayer(10, clock=ticking())(position)
            assert position.rules.name(move) in row["best_moves"].split(",")


@pytest.mark.parametrize("size", [6, 8])
def test_the_timed_player_beats_a_greedy_one(size):
    def greedy(position):
        return max(position.moves(), key=lambda move: position.play(move).lead(position.player))

    player = TimedPlayer(0.1, clock=ticking())
    for start in openings(2, seed=0, size=size, plies=2):
        assert play_game(start, player, greedy)[0].lead("x") > 0
        assert play_game(start, greedy, player)[0].lead("o") > 0


def test_openings_are_seeded_distinct_and_unfinished():
    assert openings(50, seed=1) == openings(50, seed=1) != openings(50, seed=2)
    assert len(set(openings(50, seed=1))) == 50
    assert len(openings(9, seed=1, plies=1)) == 9
    assert not any(position.is_over() for position in openings(9, seed=1, size=4, plies=30))


def test_an_illegal_move_stops_a_game():
    with pytest.raises(PlayerFailed, match="X played a1, which is not a legal move"):
        play_game(Position.start(), lambda position: 1, lambda position: 1)


def test_the_picture_shows_each_piece_and_move():
    picture = ElementTree.fromstring(as_svg(Position.start(6)))
    assert len(picture.findall("{*}circle")) == 4 + 4
    assert "X 2, O 2; X to move" in picture.itertext()


@pytest.mark.slow
def test_training_is_repeatable(tmp_path):
    pytest.importorskip("numpy")
    program = [sys.executable, ROOT / "training" / "othello.py", "--games", "1000", "--output"]
    for name in "ab":
        subprocess.run([*program, tmp_path / name], check=True, capture_output=True)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert any(zlib.decompress((tmp_path / "a").read_bytes()))
