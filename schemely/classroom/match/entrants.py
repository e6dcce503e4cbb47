"""The players that `schemely match` can field, from their names on the command line."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from zlib import crc32

from schemely.classroom.exports.folders import find_submissions
from schemely.classroom.grade.vocabulary import DEFAULT_STEPS
from schemely.classroom.sandbox.bridge import Bridge
from schemely.classroom.sandbox.jobs import Announce, Lost
from schemely.classroom.sandbox.submissions import read_submission
from schemely.course.assignments import assignment_with
from schemely.course.games.game import Entrant, MatchGame, Player, Terms
from schemely.data.errors import SchemeError
from schemely.data.types import Symbol
from schemely.runtime.machine import Machine, Parts
from schemely.session.front_end import FrontEnd
from schemely.session.session import Session
from schemely.support.terminals import nowhere
from schemely.support.text import printable


def choices(game: MatchGame) -> str:
    return f"{game.choices}, a file or a folder"


def entrants_named(game: MatchGame, words: Sequence[str]) -> list[Entrant]:
    """The players. Files of one name go by their paths, and a player that meets itself gets a
    number."""
    found = [entrant for word in words for entrant in _named(game, word)]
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


def _named(game: MatchGame, word: str) -> list[Entrant]:
    name = printable(word)
    if entrant := game.entrant(word):
        return [entrant]
    if not os.path.exists(word):
        raise SchemeError(f"{name} does not exist. A player is {choices(game)}.")
    if not (files := find_submissions([word])):
        raise SchemeError(f"{name} holds no submissions.")
    return [Entrant(key, "submission", str(path)) for key, path in files.items()]


class PlayerMaker:
    """Makes players in one worker."""

    def __init__(self, parts: Parts, game: MatchGame, terms: Terms) -> None:
        self._parts = parts
        self._game = game
        self._terms = terms

    @cached_property
    def _judge(self) -> Machine:
        return Session(self._parts, FrontEnd(nowhere()), self._terms.dialect).machine

    def player(
        self,
        entrant: Entrant,
        seed: str,
        resources: ExitStack,
        losses: Sequence[Lost],
        announce: Announce,
    ) -> Player:
        """A player that knows nothing of earlier games, and lasts until `resources` closes."""
        game, terms = self._game, self._terms
        if entrant.kind != "submission":
            return game.player(entrant, terms, seed, self._judge, resources)
        submission = read_submission([Path(entrant.detail)], losses, announce)
        # With one seed for all its games, a player that uses `random` would repeat itself.
        student = submission.confined(
            self._parts, terms.dialect, crc32(seed.encode()), assignment_with([game.handed_in])
        )
        bridge = Bridge(self._judge, student)
        procedure = bridge.fetch(Symbol(game.handed_in))
        if procedure is None:
            raise SchemeError(f"The submission does not define {game.handed_in}.")
        player = game.player_from(procedure, terms, self._judge)

        def choose(position: object) -> object:
            bridge.renew(DEFAULT_STEPS)
            return player(position)

        return choose
