"""The GTP client, against a mock engine."""

import sys
from pathlib import Path

import pytest

from schemely.course.games.othello.game import play_game
from schemely.course.games.othello.gtp import Engine, EngineError
from schemely.course.games.othello.openings import openings
from schemely.course.games.othello.rules import PASS, Position

MOCK = [sys.executable, str(Path(__file__).with_name("mock_engine.py"))]


def first_move(position):
    return position.moves()[0]


@pytest.mark.parametrize("habits", [["set-up"], []])
def test_an_engine_follows_whole_games_with_passes(habits):
    played = []
    with Engine([*MOCK, *habits]) as engine:
        for start in openings(4, seed=1):
            expected = play_game(start, first_move, first_move)
            assert play_game(start, engine, first_move) == expected
            assert play_game(start, first_move, engine) == expected
            played += expected[1]
    assert PASS in played


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("./no-such-engine -l 3", "no-such-engine was not found"),
        ("", "command is empty"),
        ('"engine', "cannot be read: No closing quotation"),
        ([sys.executable, "-c", ""], "ended with status 0 before it answered 'list_commands'"),
        ([*MOCK, "die"], "status 1 before it answered 'genmove black'. It last said 'out of"),
        ([*MOCK, "cheat"], "played 'A1', which is not a legal move"),
    ],
)
def test_a_bad_engine_gets_a_clear_message(command, message):
    with pytest.raises(EngineError, match=message), Engine(command) as engine:
        engine(Position.start())


def test_a_refused_size_is_reported():
    with Engine(MOCK) as engine, pytest.raises(EngineError, match="refused 'boardsize 6'"):
        engine(Position.start(6))


def test_a_silent_engine_is_given_up_on():
    with Engine([*MOCK, "sleep"]) as engine:
        engine.patience = 0.1
        with pytest.raises(EngineError, match=r"did not answer 'genmove black' within 0\.1 s"):
            engine.ask("genmove black")
