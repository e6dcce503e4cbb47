"""Positions and moves. Points are numbered from 0, and a set of points is a bit mask."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import combinations, product, zip_longest
from string import ascii_uppercase
from typing import TypeAlias

from schemely.course.games.errors import RuleError

# The lower point comes first.
Edge: TypeAlias = tuple[int, int]

RED, BLUE = 0, 1
COLOURS = ("RED", "BLUE")
SIZES = range(3, 101)
NAMES = [*ascii_uppercase, *map("".join, product("ABC", ascii_uppercase))][: SIZES[-1]]
_NUMBERS = {name: number for number, name in enumerate(NAMES)}


def edge_name(edge: Edge) -> str:
    return f"{NAMES[edge[0]]}-{NAMES[edge[1]]}"


def move_name(colour: int, edge: Edge) -> str:
    return f"{COLOURS[colour]} {edge_name(edge)}"


def named_edge(points: int, first: str, second: str) -> Edge:
    """The edge between two named points, in a game of that many."""
    ends = []
    for name in (first.upper(), second.upper()):
        if _NUMBERS.get(name, points) >= points:
            raise RuleError(f"There is no point {name}: the points are A to {NAMES[points - 1]}.")
        ends.append(_NUMBERS[name])
    if ends[0] == ends[1]:
        raise RuleError(f"An edge joins two different points, not {first.upper()} to itself.")
    return min(ends), max(ends)


def typed_edge(points: int, words: Sequence[str], colour: int) -> Edge:
    """The edge that a player typed: two points, apart or run together, perhaps after the colour."""
    if words[0].upper() == COLOURS[colour]:
        words = words[1:]
    if not all(word.isalpha() for word in words) or len(words) not in (1, 2):
        raise _malformed()
    if len(words) == 2:
        return named_edge(points, *words)
    word, known = words[0].upper(), NAMES[:points]
    splits = [(word[:cut], word[cut:]) for cut in (1, 2)]
    readings = [split for split in splits if split[0] in known and split[1] in known]
    if len(readings) == 2 and {*readings[0]} != {*readings[1]}:
        raise RuleError(f"{word} could be {' or '.join(map('-'.join, readings))}. Type the dash.")
    if not readings and len(word) != 2:
        raise _malformed()
    return named_edge(points, *(readings or splits)[0])


def _malformed() -> RuleError:
    return RuleError("A move is two points, such as A-B.")


def members(mask: int) -> Iterator[int]:
    """The numbers of the bits that are set, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Position:
    """A game so far. `edges[colour]` lists a player's moves in order, and
    `neighbours[colour][point]` is the set of points that they join to that one."""

    def __init__(self, points: int, red: Sequence[Edge] = (), blue: Sequence[Edge] = ()) -> None:
        self.points = points
        self.edges = (tuple(red), tuple(blue))
        self.neighbours = ([0] * points, [0] * points)
        for joined, edges in zip(self.neighbours, self.edges, strict=True):
            for edge in edges:
                self.require_free(edge)
                joined[edge[0]] |= 1 << edge[1]
                joined[edge[1]] |= 1 << edge[0]
        self.mover = len(red) - len(blue)
        if self.mover not in (RED, BLUE):
            raise RuleError(
                "Red moves first, so has as many edges as Blue or one more, "
                f"not {len(red)} against {len(blue)}."
            )

    def owner(self, first: int, second: int) -> int | None:
        for colour in (RED, BLUE):
            if self.neighbours[colour][first] >> second & 1:
                return colour
        return None

    def require_free(self, edge: Edge) -> None:
        owner = self.owner(*edge)
        if owner is not None:
            name = COLOURS[owner].title()
            raise RuleError(f"The edge {edge_name(edge)} is already taken, by {name}.")

    def moves(self) -> list[tuple[int, Edge]]:
        """Each move so far, with its colour."""
        rounds = zip_longest(*self.edges)
        return [(colour, edge) for both in rounds for colour, edge in enumerate(both) if edge]

    def free_edges(self) -> list[Edge]:
        taken = [red | blue for red, blue in zip(*self.neighbours, strict=True)]
        pairs = combinations(range(self.points), 2)
        return [(first, second) for first, second in pairs if not taken[first] >> second & 1]

    def closes_triangle(self, edge: Edge, colour: int) -> bool:
        joined = self.neighbours[colour]
        return bool(joined[edge[0]] & joined[edge[1]])

    def safe_edges(self, colour: int) -> list[Edge]:
        """The free edges that would make no triangle in that colour."""
        return [edge for edge in self.free_edges() if not self.closes_triangle(edge, colour)]

    @cached_property
    def loss(self) -> tuple[int, list[int]] | None:
        """The first player to have made a triangle, and its corners."""
        so_far = ([0] * self.points, [0] * self.points)
        for colour, (first, second) in self.moves():
            joined = so_far[colour]
            if shared := joined[first] & joined[second]:
                return colour, sorted([first, second, next(members(shared))])
            joined[first] |= 1 << second
            joined[second] |= 1 << first
        return None

    @property
    def outcome(self) -> str | None:
        """How the game ended, or None if it goes on."""
        if self.loss:
            loser, corners = self.loss
            joiner = "" if corners[-1] < len(ascii_uppercase) else "-"
            triangle = joiner.join(NAMES[corner] for corner in corners)
            return f"{COLOURS[loser]} made the triangle {triangle}, so {COLOURS[1 - loser]} wins."
        if sum(map(len, self.edges)) == self.points * (self.points - 1) // 2:
            return "Every edge is taken and there is no triangle, so it is a draw."
        return None

    @property
    def winner(self) -> int | None:
        return 1 - self.loss[0] if self.loss else None

    def require_unfinished(self) -> None:
        if self.outcome:
            raise RuleError(f"The game is over: {self.outcome}")

    def after(self, edge: Edge) -> "Position":
        self.require_free(edge)
        self.require_unfinished()
        edges = list(self.edges)
        edges[self.mover] += (edge,)
        return Position(self.points, *edges)


def played(points: int, moves: Iterable[Edge]) -> Position:
    """The position after the moves, Red's first."""
    return reduce(Position.after, moves, Position(points))
