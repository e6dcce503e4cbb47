"""Sim's players for `schemely match`."""

from contextlib import ExitStack
from itertools import combinations
from random import Random

from schemely.data.errors import SchemeError
from schemely.data.types import Value
from schemely.games.arena import Entrant, Player, PlayerFailed, Terms
from schemely.games.sim.primitives import built_in_player
from schemely.games.sim.rules import RED, SIZES, Edge, Position, played
from schemely.games.sim.solver import LARGEST_SOLVED
from schemely.games.sim.states import chosen_edge, state_of
from schemely.runtime.machine import Machine

# One edge each, so that two players that never vary still have many games to play.
_OPENING_MOVES = 2


class SimArena:
    choices = "random, perfect"
    handed_in = "sim-choose"
    sizes = SIZES
    usual_size = 6

    def entrant(self, word: str) -> Entrant | None:
        return Entrant(word, word) if word in ("random", "perfect") else None

    def admit(self, entrant: Entrant, terms: Terms) -> None:
        if entrant.kind == "perfect" and terms.size > LARGEST_SOLVED:
            raise PlayerFailed(f"perfect plays on at most {LARGEST_SOLVED} points.")

    def openings(self, count: int, terms: Terms) -> list[tuple[int, list[Edge]]]:
        chance, edges = Random(terms.seed), list(combinations(range(terms.size), 2))
        return [(terms.size, chance.sample(edges, _OPENING_MOVES)) for _ in range(count)]

    def player(
        self, entrant: Entrant, terms: Terms, seed: str, judge: Machine, game: ExitStack
    ) -> Player:
        if entrant.kind == "perfect":
            return lambda position: judge.state(built_in_player).advise(position, judge.poll)[1]
        chance = Random(seed)
        return lambda position: chance.choice(
            position.safe_edges(position.mover) or position.free_edges()
        )

    def player_from(self, procedure: Value, terms: Terms, judge: Machine) -> Player:
        def choose(position: Position) -> Edge:
            move = judge.call(procedure, state_of(position))
            try:
                return chosen_edge(position, move, self.handed_in)
            except SchemeError as error:
                raise PlayerFailed(judge.printer.report(error)) from None

        return choose

    def play(self, opening: tuple[int, list[Edge]], first: Player, second: Player) -> int:
        position = played(*opening)
        while not position.outcome:
            position = position.after((first if position.mover == RED else second)(position))
        return 0 if position.winner is None else 1 if position.winner == RED else -1

    def widest_lead(self, terms: Terms) -> int:
        return 1

    def conditions(self, terms: Terms) -> str:
        return f"on {terms.size} points, seed {terms.seed}. The margin is wins less losses a game."
