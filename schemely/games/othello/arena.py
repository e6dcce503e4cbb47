"""Othello's players for `schemely match`. Every evaluation is searched with our `ab-minimax`."""

import random
from contextlib import ExitStack, suppress

from schemely.data.errors import SchemeError
from schemely.data.types import Symbol, Value
from schemely.games.arena import Entrant, Player, Terms
from schemely.games.othello.boards import board_of, checked_move
from schemely.games.othello.gtp import Engine
from schemely.games.othello.matches import openings, play_game
from schemely.games.othello.players import TimedPlayer
from schemely.games.othello.rules import Position
from schemely.runtime.machine import Machine
from schemely.support.text import printable

_DEFAULT_SECONDS = 0.3
# An engine's own time-out says more than the tournament's, so it gets the chance to come first.
_ENGINE_GRACE = 3


class OthelloArena:
    choices = "random, piece-difference, othello-eval, timed[:SECONDS], gtp:COMMAND"
    handed_in = "othello-eval"
    sizes = range(4, 27, 2)
    usual_size = 8

    def entrant(self, word: str) -> Entrant | None:
        name = printable(word)
        kind, colon, detail = word.partition(":")
        if word == "random":
            return Entrant(name, "random")
        if word in ("piece-difference", "othello-eval"):
            return Entrant(name, "built-in", word)
        if kind == "gtp" and colon:
            return Entrant(name, "engine", detail, _ENGINE_GRACE)
        if kind != "timed":
            return None
        with suppress(ValueError):
            if 0 < (seconds := float(detail) if colon else _DEFAULT_SECONDS) <= 1e6:
                return Entrant(name, "timed", seconds=seconds)
        raise SchemeError(f"{name}: the timed player needs a number of seconds above 0.")

    def admit(self, entrant: Entrant, terms: Terms) -> None:
        if entrant.kind == "engine":
            with Engine(entrant.detail, terms.timeout) as engine:
                engine.ask(f"boardsize {terms.size}")

    def openings(self, count: int, terms: Terms) -> list[tuple[str, str]]:
        # A 4x4 game would be half over after the usual six plies.
        positions = openings(count, terms.seed, terms.size, plies=2 if terms.size == 4 else 6)
        return [(position.text(), position.player) for position in positions]

    def player(
        self, entrant: Entrant, terms: Terms, seed: str, judge: Machine, game: ExitStack
    ) -> Player:
        match entrant.kind:
            case "random":
                generator = random.Random(seed)
                return lambda position: generator.choice(position.moves())
            case "timed":
                return TimedPlayer(entrant.seconds)
            case "engine":
                return game.enter_context(Engine(entrant.detail, terms.timeout))
        return self.player_from(judge.user_value(entrant.detail), terms, judge)

    def player_from(self, procedure: Value, terms: Terms, judge: Machine) -> Player:
        strategy = judge.call(judge.user_value("create-minimax-player"), procedure, terms.depth)

        def choose(position: Position) -> int:
            move = judge.call(strategy, board_of(position), Symbol(position.player))
            return checked_move(position, move)

        return choose

    def play(self, opening: tuple[str, str], first: Player, second: Player) -> int:
        final, _ = play_game(Position.from_text(*opening), first, second)
        return final.lead("x")

    def widest_lead(self, terms: Terms) -> int:
        return terms.size**2

    def conditions(self, terms: Terms) -> str:
        board = f"on {terms.size}x{terms.size}"
        return f"{board}, depth {terms.depth}, seed {terms.seed}. The margin is in discs a game."
