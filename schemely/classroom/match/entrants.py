"""The players that `schemely match` can field, from their names on the command line."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from zlib import crc32

from schemely.classroom.bridge import Bridge
from schemely.classroom.folders import find_submissions
from schemely.classroom.grade.vocabulary import DEFAULT_STEPS, silent_interpreter
from schemely.classroom.jobs import Announce, Lost
from schemely.classroom.submissions import read_submission
from schemely.data.errors import SchemeError
from schemely.data.types import Symbol
from schemely.games.arena import Arena, Entrant, Player, Terms
from schemely.games.registry import assignment_with
from schemely.runtime.machine import Machine
from schemely.support.text import printable


def choices(arena: Arena) -> str:
    return f"{arena.choices}, a file or a folder"


def entrants_named(arena: Arena, words: Sequence[str]) -> list[Entrant]:
    """Files of one name go by their paths, and a player that meets itself gets a number."""
    found = [entrant for word in words for entrant in _named(arena, word)]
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


def _named(arena: Arena, word: str) -> list[Entrant]:
    name = printable(word)
    if entrant := arena.entrant(word):
        return [entrant]
    if not os.path.exists(word):
        raise SchemeError(f"{name} does not exist. A player is {choices(arena)}.")
    if not (files := find_submissions([word])):
        raise SchemeError(f"{name} holds no submissions.")
    return [Entrant(key, "submission", str(path)) for key, path in files.items()]


class Stable:
    """Makes players in one worker."""

    def __init__(self, arena: Arena, terms: Terms) -> None:
        self._arena = arena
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
        arena, terms = self._arena, self._terms
        if entrant.kind != "submission":
            return arena.player(entrant, terms, seed, self._judge, game)
        submission = read_submission([Path(entrant.detail)], losses, announce)
        # With one seed for all its games, a player that uses `random` would repeat itself.
        student = submission.confined(
            terms.dialect, crc32(seed.encode()), assignment_with([arena.handed_in])
        )
        bridge = Bridge(self._judge, student)
        procedure = bridge.fetch(Symbol(arena.handed_in))
        if procedure is None:
            raise SchemeError(f"The submission does not define {arena.handed_in}.")
        player = arena.player_from(procedure, terms, self._judge)

        def choose(position: object) -> object:
            bridge.renew(DEFAULT_STEPS)
            return player(position)

        return choose
