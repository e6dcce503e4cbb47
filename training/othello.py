"""Fits the 8x8 pattern weights to self-play, starting from zero.

Each batch of games is played in step, one ply deep with the current weights and some random moves.
Every position's value then moves towards its TD(lambda) return: a blend of the values of the best
moves that followed, ending in the final score. The blend stops at a random move.
"""

import argparse
import time
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from schemely.course.games.othello import patterns
from schemely.course.games.othello.rules import Position

BATCH = 1000
LAMBDA = 0.7
RANDOM_MOVE_CHANCE = 0.04
LONGEST_RANDOM_OPENING = 12
# A weight moves by RATE times its mean error. One seen only a few times in a batch moves less, as
# if it had been right in so many more positions. That caution grows as training goes on.
# All 46 lookups of a position move at once, so a rate much above 1/46 diverges.
RATE = 0.02
FIRST_CAUTION, LAST_CAUTION = 2, 20
# How much a position teaches the stages before and after its own.
NEIGHBOUR_SHARE = 0.4

START = Position.start(8)
LINES = [(np.uint64(step), np.uint64(inside)) for step, inside in START.rules.lines]


class Ply(NamedTuple):
    """One move of each game that is still going. Values are for the player whose turn it was."""

    games: np.ndarray
    indices: np.ndarray
    value: np.ndarray
    best_value: np.ndarray
    # What a value for the next player is multiplied by: 1 after a pass, else -1; 0 if it says
    # nothing about this position, because the move was random or the game was over.
    link: np.ndarray


def runs_from(sources: np.ndarray, other: np.ndarray):
    """For each direction, the runs of `other` that start beside `sources`, and the squares next."""
    for step, inside in LINES:
        flippable = other & inside
        for shift in (np.left_shift, np.right_shift):
            run = shift(sources, step) & flippable
            run |= shift(run, step) & flippable
            pairs = shift(flippable, step) & flippable
            run |= shift(run, step + step) & pairs
            run |= shift(run, step + step) & pairs
            yield run, shift(run, step)


def legal_moves(own: np.ndarray, other: np.ndarray) -> np.ndarray:
    return np.bitwise_or.reduce([after for _, after in runs_from(own, other)]) & ~(own | other)


def flips(own: np.ndarray, other: np.ndarray, move: np.ndarray) -> np.ndarray:
    flipped = np.zeros_like(own)
    for run, after in runs_from(move, other):
        flipped |= run * (after & own != 0)
    return flipped


def bits(squares: np.ndarray) -> np.ndarray:
    octets = squares.astype("<u8").view(np.uint8)
    return np.unpackbits(octets, bitorder="little").reshape(-1, 64)


def final_scores(own: np.ndarray, other: np.ndarray) -> np.ndarray:
    mine, theirs = bits(own).sum(1, dtype=int), bits(other).sum(1, dtype=int)
    return mine - theirs + np.sign(mine - theirs) * (64 - mine - theirs)


def mirror_indices() -> np.ndarray:
    """For each weight, the one for the same contents read the other way round its shape."""
    mirrors = []
    for shape, offset in zip(patterns.SHAPES, patterns.OFFSETS, strict=True):
        itself, *others = patterns.images(shape)
        mirror = next((o for o in others if o != itself and set(o) == set(itself)), itself)
        index = np.arange(3 ** len(itself))
        terms = [index // 3**n % 3 * 3 ** mirror.index(square) for n, square in enumerate(itself)]
        mirrors.append(offset + sum(terms))
    return np.concatenate(mirrors)


class Learner:
    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.weights = np.zeros((patterns.STAGES, patterns.STAGE_LENGTH), np.float32)
        self.mirror = mirror_indices()
        places = patterns.placements()
        self.offsets = np.array([offset for offset, _ in places], np.float32)
        self.powers = np.zeros((64, len(places)), np.float32)
        for lane, (_, squares) in enumerate(places):
            self.powers[squares, lane] = 3 ** np.arange(len(squares))

    def indices(self, own: np.ndarray, other: np.ndarray) -> np.ndarray:
        # These sums are whole numbers below 2**24, so single precision is exact.
        digits = (bits(own) + 2 * bits(other)).astype(np.float32)
        return (digits @ self.powers + self.offsets).astype(np.intp)

    def values(self, indices: np.ndarray, pieces: int) -> np.ndarray:
        return self.weights[patterns.stage_of(pieces)].take(indices).sum(1)

    def play(self) -> list[Ply]:
        """Plays a batch. A pass is folded into the move after it, so all boards fill together."""
        games = np.arange(BATCH)
        own, other = np.full(BATCH, START.own, np.uint64), np.full(BATCH, START.other, np.uint64)
        opening = self.random.integers(0, LONGEST_RANDOM_OPENING + 1, BATCH)
        plies = []
        for pieces in range(4, 65):
            indices = self.indices(own, other)
            best_value, link = np.zeros(len(games)), np.zeros(len(games))
            plies.append(Ply(games, indices, self.values(indices, pieces), best_value, link))
            moves = legal_moves(own, other)
            stuck = moves == 0
            moves[stuck] = legal_moves(other[stuck], own[stuck])
            going = moves != 0
            best_value[~going] = final_scores(own[~going], other[~going])
            if not going.any():
                break
            own, other = np.where(stuck, other, own)[going], np.where(stuck, own, other)[going]
            games, sign = games[going], np.where(stuck, 1, -1)[going]
            explores = self.random.random(len(games)) < RANDOM_MOVE_CHANCE
            explores |= pieces - 4 < opening[games]
            own, other, lowest, was_best = self.move(own, other, moves[going], pieces, explores)
            best_value[going], link[going] = sign * lowest, sign * was_best
        return plies

    def move(self, own, other, moves, pieces: int, explores: np.ndarray):
        """The next positions, the best child's value, and whether the move chosen had it."""
        parent, square = np.divmod(np.flatnonzero(bits(moves).view(bool)), 64)
        move = np.uint64(1) << square.astype(np.uint64)
        flipped = flips(own[parent], other[parent], move)
        own, other = other[parent] ^ flipped, own[parent] | flipped | move
        if pieces == 63:
            values = final_scores(own, other)
        else:
            values = self.values(self.indices(own, other), pieces + 1)
        firsts = np.flatnonzero(np.diff(parent, prepend=-1))
        lowest = np.minimum.reduceat(values, firsts)
        # A random key among the eligible moves breaks ties fairly.
        keys = self.random.random(len(parent)) + (explores[parent] | (values == lowest[parent]))
        chosen = np.zeros(len(moves), int)
        winners = np.flatnonzero(keys == np.maximum.reduceat(keys, firsts)[parent])
        chosen[parent[winners]] = winners
        return own[chosen], other[chosen], lowest, values[chosen] == lowest

    def learn(self, plies: list[Ply], caution: float) -> float:
        """Updates the weights, and returns the root mean square error in pieces."""
        by_stage = [[] for _ in range(patterns.STAGES)]
        surprise = np.zeros(BATCH)
        for pieces, ply in reversed(list(enumerate(plies, 4))):
            error = ply.best_value + LAMBDA * ply.link * surprise[ply.games] - ply.value
            # A full board was valued by its score, which holds no surprise.
            surprise[ply.games] = error if pieces < 64 else 0
            by_stage[patterns.stage_of(pieces)].append((ply.indices, error))
        totals, counts = np.zeros_like(self.weights), np.zeros_like(self.weights)
        for stage, samples in enumerate(by_stage):
            indices, errors = map(np.concatenate, zip(*samples, strict=True))
            repeated = errors.repeat(indices.shape[1])
            totals[stage] = np.bincount(indices.ravel(), repeated, patterns.STAGE_LENGTH)
            counts[stage] = np.bincount(indices.ravel(), None, patterns.STAGE_LENGTH)
        self.weights += RATE * self.shared(totals) / (self.shared(counts) + caution)
        errors = np.concatenate([error for samples in by_stage for _, error in samples])
        return float(np.sqrt(np.mean(errors**2)))

    def shared(self, sums: np.ndarray) -> np.ndarray:
        """Pools sums between mirror images and between neighbouring stages."""
        sums = sums + sums.take(self.mirror, axis=1)
        part = NEIGHBOUR_SHARE * sums
        sums[1:] += part[:-1]
        sums[:-1] += part[1:]
        return sums

    def save(self, path: Path) -> None:
        units = np.rint(self.weights * patterns.UNITS_PER_PIECE).clip(-127, 127)
        path.write_bytes(zlib.compress(units.astype(np.int8).tobytes(), 9))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=patterns.WEIGHTS_FILE)
    options = parser.parse_args()
    learner = Learner(options.seed)
    batches = max(options.games // BATCH, 1)
    for batch, caution in enumerate(np.geomspace(FIRST_CAUTION, LAST_CAUTION, batches), 1):
        error = learner.learn(learner.play(), float(caution))
        if batch % 50 == 0 or batch == batches:
            seconds = time.process_time()
            print(f"{batch * BATCH:,} games, error {error:.2f}, {seconds:.0f} s CPU", flush=True)
    learner.save(options.output)


if __name__ == "__main__":
    main()
