"""The players that `schemely match` can field, from their names on the command line."""

import argparse
import os
import random
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from schemely.classroom.bridge import Bridge
from schemely.classroom.folders import find_submissions
from schemely.classroom.grade.vocabulary import DEFAULT_STEPS, silent_interpreter
from schemely.classroom.submissions import read_submission
from schemely.classroom.workers import Announce, Lost
from schemely.commands import options
from schemely.data.errors import SchemeError
from schemely.data.types import Symbol, Value
from schemely.games.othello.boards import board_of, checked_move
from schemely.games.othello.gtp import Engine
from schemely.games.othello.players import Player, TimedPlayer
from schemely.games.othello.rules import Position
from schemely.runtime.machine import Machine
from schemely.support.text import printable

CHOICES = "random, piece-difference, othello-eval, timed[:SECONDS], gtp:COMMAND, a file or a folder"
_EVALUATION = Symbol("othello-eval")
_DEFAULT_SECONDS = 0.3


class Entrant(NamedTuple):
    """`detail` is a built-in evaluation's name, an engine's command or a submission's path."""

    name: str
    kind: Literal["random", "built-in", "timed", "engine", "submission"]
    detail: str = ""
    seconds: float = 0


class Terms(NamedTuple):
    """What all the games of a tournament have in common."""

    depth: int
    size: int
    dialect: str
    seed: int
    timeout: float


def entrants_named(words: Sequence[str]) -> list[Entrant]:
    """Files of one name go by their paths, and a player that meets itself gets a number."""
    found = [entrant for word in words for entrant in _named(word)]
    namesakes = Counter(entrant.name for entrant in set(found))
    entrants: dict[str, Entrant] = {}
    for entrant in found:
        if entrant.kind == "submission" and namesakes[entrant.name] > 1:
            entrant = entrant._replace(name=printable(entrant.detail))
        name, number = entrant.name, 1
        while name in entrants:
            number += 1
            name = f"{entrant.name} ({number})"
        entrants[name] = entrant._replace(name=name)
    return list(entrants.values())


def _named(word: str) -> list[Entrant]:
    name = printable(word)
    kind, colon, detail = word.partition(":")
    if word == "random":
        return [Entrant(name, "random")]
    if word in ("piece-difference", "othello-eval"):
        return [Entrant(name, "built-in", word)]
    if kind == "gtp" and colon:
        return [Entrant(name, "engine", detail)]
    if kind == "timed":
        try:
            seconds = options.seconds(detail) if colon else _DEFAULT_SECONDS
        except argparse.ArgumentTypeError as error:
            raise SchemeError(f"{name}: the timed player {error}.") from None
        return [Entrant(name, "timed", seconds=seconds)]
    if not os.path.exists(word):
        raise SchemeError(f"{name} does not exist. A player is {CHOICES}.")
    if not (files := find_submissions([word])):
        raise SchemeError(f"{name} holds no submissions.")
    return [Entrant(key, "submission", str(path)) for key, path in files.items()]


class Stable:
    """Makes players in one worker. Every evaluation is searched with the built-in `ab-minimax`."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms

    @cached_property
    def _judge(self) -> Machine:
        return silent_interpreter(self._terms.dialect).machine

    def player(
        self,
        entrant: Entrant,
        seed: str,
        game: ExitStack,
        losses: Sequence[Lost],
        announce: Announce,
    ) -> Player:
        """A player that knows nothing of earlier games, and lasts until `game` closes."""
        match entrant.kind:
            case "random":
                generator = random.Random(seed)
                return lambda position: generator.choice(position.moves())
            case "timed":
                return TimedPlayer(entrant.seconds)
            case "engine":
                return game.enter_context(Engine(entrant.detail, self._terms.timeout))
            case "built-in":
                return self._searcher(self._judge.user_value(entrant.detail))
        submission = read_submission([Path(entrant.detail)], losses, announce)
        bridge = Bridge(self._judge, submission.confined(self._terms.dialect, self._terms.seed))
        evaluation = bridge.fetch(_EVALUATION)
        if evaluation is None:
            raise SchemeError(f"The submission does not define {_EVALUATION}.")
        search = self._searcher(evaluation)

        def choose(position: Position) -> int:
            bridge.renew(DEFAULT_STEPS)
            return search(position)

        return choose

    def _searcher(self, evaluation: Value) -> Player:
        judge = self._judge
        create = judge.user_value("create-minimax-player")
        strategy = judge.call(create, evaluation, self._terms.depth)

        def choose(position: Position) -> int:
            move = judge.call(strategy, board_of(position), Symbol(position.player))
            return checked_move(position, move)

        return choose
