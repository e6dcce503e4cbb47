"""Sim, as the rest of schemely sees it."""

from collections.abc import Collection, Sequence
from contextlib import ExitStack
from itertools import combinations
from random import Random

from schemely.course.games.errors import PlayerFailed, RuleError
from schemely.course.games.game import Entrant, MatchGame, Opponent, Player, Terms
from schemely.course.games.scenes import Scene
from schemely.course.games.sim.picture import as_scene, position_svg
from schemely.course.games.sim.primitives import built_in_player
from schemely.course.games.sim.rules import (
    BLUE,
    RED,
    SIZES,
    Edge,
    Position,
    edge_name,
    played,
)
from schemely.course.games.sim.solver import LARGEST_SOLVED
from schemely.course.games.sim.states import chosen_edge, position_of, state_of
from schemely.course.games.sim.text import listing_lines, position_lines
from schemely.data.errors import SchemeError
from schemely.data.figures import Figure
from schemely.data.types import Value
from schemely.runtime.machine import Machine
from schemely.support.terminals import plain

_MOST_POINTS = 10
# One edge each, so that two players that never vary still have many games to play.
_OPENING_MOVES = 2


def _playing(title: str, player: str, *needs: str) -> Opponent:
    return Opponent(title, f'(sim-move state (sim-edge-from {player} state "{player}"))', needs)


class Sim(MatchGame):
    title = "Sim"
    how_to_play = (
        "Choose two points, or a free edge, to give that edge your colour. "
        "Whoever first makes a triangle of their own colour loses."
    )
    sides = ("Red", "Blue")
    opponents = (
        _playing("Built-in: strong", "sim-choose"),
        _playing("Built-in: random", "sim-random"),
        _playing("Your sim-choose", "sim-choose", "sim-choose"),
    )
    setting_name, setting = "Points", "6"
    choices = "random, perfect"
    handed_in = "sim-choose"
    sizes = SIZES
    usual_size = 6

    def start(self, rules: Machine, numbers: list[int]) -> Position:
        if len(numbers) > 1 or not SIZES[0] <= numbers[0] <= _MOST_POINTS:
            raise RuleError(f"Give one number of points, from {SIZES[0]} to {_MOST_POINTS}.")
        return Position(numbers[0])

    def side(self, position: Position) -> int:
        return position.mover

    def moves(self, position: Position) -> list[Edge]:
        return [] if position.outcome else position.free_edges()

    def after(self, position: Position, move: Edge) -> Position:
        return position.after(move)

    def move_name(self, position: Position, move: Edge) -> str:
        return edge_name(move)

    def outcome(self, position: Position) -> int:
        return {RED: 1, BLUE: -1, None: 0}[position.winner]

    def ending(self, position: Position, users_side: int) -> str:
        return position.outcome or ""

    def state(self, position: Position) -> Value:
        return state_of(position)

    def scene(self, history: Sequence[Position], moves: Collection[Edge]) -> Scene:
        return as_scene(history[-1], moves)

    def listing(self, position: Position, players: Sequence[str]) -> str:
        return "".join(f"{line}\n" for line in listing_lines(position, *players))

    def figure(self, state: Value) -> Figure:
        position = position_of(state)
        return Figure(lambda: position_lines(position, plain), lambda: position_svg(position))

    def entrant(self, word: str) -> Entrant | None:
        return Entrant(word, word) if word in ("random", "perfect") else None

    def admit(self, entrant: Entrant, terms: Terms) -> None:
        if entrant.kind == "perfect" and terms.size > LARGEST_SOLVED:
            raise PlayerFailed(f"perfect plays on at most {LARGEST_SOLVED} points.")

    def openings(self, count: int, terms: Terms) -> list[Position]:
        chance, edges = Random(terms.seed), list(combinations(range(terms.size), 2))
        return [played(terms.size, chance.sample(edges, _OPENING_MOVES)) for _ in range(count)]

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

    def widest_lead(self, terms: Terms) -> int:
        return 1

    def conditions(self, terms: Terms) -> str:
        return f"on {terms.size} points, seed {terms.seed}. The margin is wins less losses a game."
