"""The trained 8x8 evaluation: a sum of pattern weights, after Buro's Logistello.

A shape is a list of squares. Read as base-3 digits (0 empty, 1 own, 2 other), their contents index
the shape's table, which its rotations and reflections share. Each stage of the game has its own
tables, and the sum estimates the final lead of the player to move. training/othello.py fits them.
"""

import struct
import zlib
from array import array
from collections.abc import Callable
from functools import cache
from itertools import accumulate, product
from operator import itemgetter
from pathlib import Path

SHAPES = (
    "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2",
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
    "e1 f2 g3 h4",
)
# Where each shape's table starts within a stage, and where the last one ends.
*OFFSETS, STAGE_LENGTH = accumulate((3 ** len(shape.split()) for shape in SHAPES), initial=0)
STAGES = 12
# Weights are signed bytes, in this many parts of a piece.
UNITS_PER_PIECE = 8
WEIGHTS_FILE = Path(__file__).with_name("weights.zlib")


def stage_of(pieces: int) -> int:
    return min(max(pieces - 5, 0) // 5, STAGES - 1)


def images(shape: str) -> list[list[int]]:
    """The shape's bit numbers under each of the board's eight symmetries, starting with itself."""
    points = [(ord(name[0]) - ord("a"), int(name[1]) - 1) for name in shape.split()]
    return [
        [(8 * x + y if transposed else 8 * y + x) ^ across ^ down for x, y in points]
        for transposed, across, down in product((False, True), (0, 7), (0, 56))
    ]


def placements() -> list[tuple[int, list[int]]]:
    """Each place on the board that is looked up: its table's offset, and its bit numbers."""
    return [
        (offset, squares)
        for shape, offset in zip(SHAPES, OFFSETS, strict=True)
        for squares in {frozenset(image): image for image in images(shape)}.values()
    ]


def _index_tables() -> list[list[int]]:
    """For each byte of `own` and then of `other`, what its values add to the indices.

    All the indices are packed in one integer, 32 bits each, so that one addition updates them all.
    """
    digits = [0] * 64
    offsets = 0
    for lane, (offset, squares) in enumerate(placements()):
        offsets += offset << 32 * lane
        for place, square in enumerate(squares):
            digits[square] += 3**place << 32 * lane
    tables: list[list[int]] = []
    for digit, row in product((1, 2), range(8)):
        table = [0 if tables else offsets]
        for packed in digits[8 * row : 8 * row + 8]:
            table += [entry + digit * packed for entry in table]
        tables.append(table)
    return tables


@cache
def load() -> Callable[[int, int], int]:
    """Reads the weights, and returns the evaluation of `(own, other)` in `UNITS_PER_PIECE`."""
    weights = array("b", zlib.decompress(WEIGHTS_FILE.read_bytes()))
    stages = [weights[n * STAGE_LENGTH : (n + 1) * STAGE_LENGTH] for n in range(STAGES)]
    by_pieces = [stages[stage_of(pieces)] for pieces in range(65)]
    lanes = struct.Struct(f"<{len(placements())}I")
    unpack, length = lanes.unpack, lanes.size
    own1, own2, own3, own4, own5, own6, own7, own8, *rest = _index_tables()
    other1, other2, other3, other4, other5, other6, other7, other8 = rest

    def evaluate(own: int, other: int) -> int:
        # Written out in full, since the search spends much of its time here.
        a, b, c, d, e, f, g, h = own.to_bytes(8, "little")
        packed = own1[a] + own2[b] + own3[c] + own4[d] + own5[e] + own6[f] + own7[g] + own8[h]
        a, b, c, d, e, f, g, h = other.to_bytes(8, "little")
        packed += other1[a] + other2[b] + other3[c] + other4[d]
        packed += other5[e] + other6[f] + other7[g] + other8[h]
        look_up = itemgetter(*unpack(packed.to_bytes(length, "little")))
        total: int = sum(look_up(by_pieces[(own | other).bit_count()]))
        return total

    return evaluate
