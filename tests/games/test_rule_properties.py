"""Each game's moves, against its rules as stated afresh here."""

import io
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemely import Interpreter, Symbol

X, O, EMPTY = map(Symbol, "xo-")  # noqa: E741 (the players' own names)


@pytest.fixture(scope="module")
def scheme():
    return Interpreter(stdout=io.StringIO())


def replaced(items, index, item):
    return [*items[:index], item, *items[index + 1 :]]


@given(st.lists(st.integers(0, 9), max_size=6))
def test_nim(scheme, piles):
    moves = product(enumerate(piles), (1, 2))
    children = [replaced(piles, at, size - taken) for (at, size), taken in moves if taken <= size]
    assert (scheme["nim-gc"](piles), scheme["nim-end?"](piles)) == (children, not children)


@given(st.sets(st.integers(1, 15), max_size=6).map(sorted))
def test_the_coin_strip(scheme, coins):
    children = [
        replaced(coins, at, box)
        for at, (wall, coin) in enumerate(zip([0, *coins], coins, strict=False))
        for box in range(coin - 1, wall, -1)
    ]
    assert (scheme["coin-gc"](coins), scheme["coin-end?"](coins)) == (children, not children)


def boards_after(rows, player, other):
    size = len(rows)
    pieces = {(r, c): rows[r][c] for r, c in product(range(size), repeat=2)}
    for row, column in pieces:
        turned = []
        for down, right in product((-1, 0, 1), repeat=2):
            line = [(row + down * step, column + right * step) for step in range(1, size + 1)]
            end = next((at for at, each in enumerate(line) if pieces.get(each) is not other), 0)
            turned += line[:end] if pieces.get(line[end]) is player else []
        if turned and pieces[row, column] is EMPTY:
            after = pieces | dict.fromkeys([*turned, (row, column)], player)
            yield [other, *([after[r, c] for c in range(size)] for r in range(size))]


@given(st.sampled_from([4, 6, 8]), st.permutations([X, O]), st.data())
def test_othello(scheme, size, players, data):
    row = st.lists(st.sampled_from([X, O, EMPTY]), min_size=size, max_size=size)
    rows, (player, other) = data.draw(st.lists(row, min_size=size, max_size=size)), players
    children = list(boards_after(rows, player, other))
    if not children and any(boards_after(rows, other, player)):
        children = [[other, *rows]]
    board = [player, *rows]
    assert (scheme["othello-gc"](board), scheme["othello-end?"](board)) == (children, not children)


@given(st.integers(3, 7), st.data())
def test_sim(scheme, count, data):
    points = [Symbol(name) for name in "abcdefg"[:count]]
    state, turn = [count, [], []], 1
    while True:
        own, taken = state[turn], state[1] + state[2]
        closing = [
            list(edge)
            for triangle in combinations(points, 3)
            for edge in combinations(triangle, 2)
            if all(list(side) in own for side in combinations(triangle, 2) if side != edge)
        ]
        safe = [edge for edge in map(list, combinations(points, 2)) if edge not in taken + closing]
        children = [replaced(state, turn, [*own, edge]) for edge in safe]
        assert (scheme["sim-gc"](state), scheme["sim-end?"](state)) == (children, not children)
        if not children:
            return
        state, turn = data.draw(st.sampled_from(children)), 3 - turn
