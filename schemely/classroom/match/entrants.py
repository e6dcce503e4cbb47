"""The players that `schemely match` can field, from their names on the command line."""

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from zlib import crc32

from schemely.classroom.exports.folders import find_submissions
from schemely.classroom.grade.vocabulary import DEFAULT_STEPS
from schemely.classroom.sandbox.bridge import Bridge
from schemely.classroom.sandbox.handins import Handin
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


def entrants_named(
    game: MatchGame,
    words: Sequence[str],
    class_in: Callable[[Path], Sequence[Handin]] = lambda path: (),
) -> dict[Entrant, Handin | None]:
    """The players, each with its files if it has any. `class_in` gives the students if a path is an
    export. Files of one name go by their paths, and a player that meets itself gets a number."""
    found = [each for word in words for each in _named(game, word, class_in)]
    namesakes = Counter(entrant.name for entrant in dict(found))
    entrants: dict[str, tuple[Entrant, Handin | None]] = {}
    for entrant, handin in found:
        if handin and not handin.origin and namesakes[entrant.name] > 1:
            entrant = entrant._replace(name=printable(entrant.detail))
        name, number = entrant.name, 1
        while name in entrants:
            number += 1
            name = f"{entrant.name} ({number})"
        entrants[name] = entrant._replace(name=name), handin
    return dict(entrants.values())


def _named(
    game: MatchGame, word: str, class_in: Callable[[Path], Sequence[Handin]]
) -> list[tuple[Entrant, Handin | None]]:
    if entrant := game.entrant(word):
        return [(entrant, None)]
    if not os.path.exists(word):
        raise SchemeError(f"{word} does not exist. A player is {choices(game)}.")
    if students := class_in(Path(word)):
        return [(Entrant(each.title, "submission", word), each) for each in students]
    if not (files := find_submissions([word])):
        raise SchemeError(f"{word} holds no submissions.")
    return [
        (Entrant(it, "submission", str(path)), Handin(it, [path])) for it, path in files.items()
    ]


class PlayerMaker:
    """Makes players in one worker."""

    def __init__(
        self, parts: Parts, game: MatchGame, terms: Terms, handins: Mapping[Entrant, Handin | None]
    ) -> None:
        self._handins = handins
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
        if (handin := self._handins[entrant]) is None:
            return game.player(entrant, terms, seed, self._judge, resources)
        if not handin.files:
            raise SchemeError(" ".join(handin.notes))
        submission = read_submission(handin.files, losses, announce, is_ordered=handin.is_ordered)
        submission.turn_to(game.handed_in)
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
