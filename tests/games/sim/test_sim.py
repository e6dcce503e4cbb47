"""Sim: its rules, its solver against a plain search, and its player."""

import random
from functools import cache
from itertools import combinations
from xml.etree import ElementTree

import pytest
from harness import failure, printed, written

from schemely.course.games.sim.player import Player
from schemely.course.games.sim.rules import BLUE, RED, Position

HANDOUT = "'(6 ((a b) (a d)) ((d e) (c f)))"
LOST = "'(6 ((a b) (a d) (b d)) ((d e) (c f)))"


def nothing():
    pass


def closes(edge, edges, points):
    return any(all(tuple(sorted((end, third))) in edges for end in edge) for third in range(points))


@cache
def plain_score(points, mine, theirs):
    """Minimax with no pruning or relabelling. Losing on move N scores N - 1000."""
    free = [edge for edge in combinations(range(points), 2) if edge not in mine | theirs]
    return max((plain_score_of(edge, points, mine, theirs) for edge in free), default=0)


def plain_score_of(edge, points, mine, theirs):
    if closes(edge, mine, points):
        return len(mine) + len(theirs) + 1 - 1000
    return -plain_score(points, theirs, mine | {edge})


def random_position(chance, points, moves):
    position = Position(points)
    while len(position.moves()) < moves:
        safe = position.safe_edges(position.mover)
        position = position.after(chance.choice(safe)) if safe else Position(points)
    return position


@pytest.mark.parametrize(("points", "value"), [(3, 0), (4, 0), (5, 0), (6, -1), (7, -1)])
def test_who_wins(points, value):
    assert written(f"(car (sim-solve (sim-start {points})))") == str(value)


@pytest.mark.parametrize(("points", "moves"), [(4, 0), (5, 2), (6, 6), (7, 11), (8, 17)])
def test_the_solver_wins_soonest_and_loses_latest(points, moves):
    chance, player = random.Random(points), Player()
    for _ in range(25):
        position = random_position(chance, points, moves + chance.randrange(3))
        mine, theirs = (frozenset(position.edges[n]) for n in (position.mover, 1 - position.mover))
        best = plain_score(points, mine, theirs)
        value, edge = player.solve(position, nothing)
        assert value == (best > 0) - (best < 0)
        assert plain_score_of(edge, points, mine, theirs) == best


@pytest.mark.slow
def test_blue_beats_every_red_line_on_six_points():
    player, seen, waiting = Player(), set(), [Position(6)]
    while waiting:
        position = waiting.pop()
        # Red's other moves make a triangle, and lose at once.
        for edge in position.safe_edges(RED):
            red, blue = (*position.edges[RED], edge), position.edges[BLUE]
            if (key := (frozenset(red), frozenset(blue))) not in seen:
                seen.add(key)
                reply = player.advise(Position(6, red, blue), nothing)[1]
                assert reply not in red + blue
                assert not closes(reply, blue, 6)
                waiting.append(Position(6, red, (*blue, reply)))
    assert len(seen) > 10_000


@pytest.mark.parametrize("points", [8, 12])
@pytest.mark.parametrize("colour", [RED, BLUE])
def test_on_larger_boards_it_plays_safe_and_beats_a_careful_random_player(points, colour):
    chance, player, wins = random.Random(5), Player(), 0
    for _ in range(10):
        position = Position(points)
        while not position.outcome:
            free = position.free_edges()
            mine = position.edges[position.mover]
            safe = [edge for edge in free if not closes(edge, mine, points)]
            is_program = position.mover == colour
            edge = (
                player.advise(position, nothing)[1] if is_program else chance.choice(safe or free)
            )
            assert edge in (safe or free)
            position = position.after(edge)
        wins += position.loss[0] != colour
    assert wins >= 8


@pytest.mark.parametrize(
    ("call", "value"),
    [
        ("(sim-start)", "(6 () ())"),
        ("(fold-left sim-move (sim-start) '((a b) (e d) (a d) (c f)))", HANDOUT[1:]),
        (f"(sim-move {HANDOUT} '(b d))", LOST[1:]),
        (f"(length (sim-gc {HANDOUT}))", "10"),
        ("(sim-gc '(3 ((b a)) ()))", "((3 ((b a)) ((a c))) (3 ((b a)) ((b c))))"),
        (f"(list (sim-end? {HANDOUT}) (sim-end? {LOST}) (sim-gc {LOST}))", "(#f #t ())"),
        (f"(sim-solve {LOST})", "(1 #f)"),
        ("(sim-solve '(3 ((a b) (b c)) ((a c))))", "(0 #f)"),
        ("(sim-solve '(4 ((a b) (a c) (a d)) ((b c) (b d))))", "(-1 (c d))"),
        ("(sim-move (sim-start 100) '(cv aa))", "(100 ((aa cv)) ())"),
        ("(sim-choose (sim-start 100))", "(a b)"),
        ("(map sim-edge-count '(0 6 7 8 100))", "(0 15 21 28 4950)"),
        ("(map sim-triangle-count '(2 6 7 8 100))", "(0 20 35 56 161700)"),
    ],
)
def test_calls(call, value):
    assert written(call) == value


def test_minimax_agrees_with_the_solver():
    program = """
      (define (agree? state)
        (= (car (minimax state sim-gc sim-end?)) (car (sim-solve state))))
      (map agree? (sim-gc '(6 ((a b) (a d) (b c) (e f)) ((d e) (c f) (a c) (b d)))))"""
    assert set(written(program).strip("()").split()) == {"#t"}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("(sim-start 2)", "from 3 to 100 points, not 2"),
        ("(sim-start 101)", "from 3 to 100 points, not 101"),
        (f"(sim-move {HANDOUT} '(e d))", "The edge D-E is already taken, by Blue."),
        (f"(sim-move {HANDOUT} '(a g))", "There is no point G: the points are A to F."),
        (f"(sim-move {HANDOUT} '(a a))", "two different points"),
        (f"(sim-move {HANDOUT} 12)", "a list of two points, such as (a b), not 12"),
        (f"(sim-move {LOST} '(e f))", "The game is over: RED made the triangle ABD"),
        (f"(sim-choose {LOST})", "The game is over"),
        ("(sim-gc '(6 ((a b)) ((b a))))", "A-B is already taken, by Red"),
        ("(sim-gc '(6 () ((a b))))", "Red moves first"),
        ("(sim-gc '(6 ()))", "(points red-edges blue-edges), not (6 ())"),
        ("(sim-solve (sim-start 8))", "This one has 28."),
        ("(sim-edge-count -1)", "0 or more, not -1"),
        ("(play-sim 'green)", "red or blue"),
    ],
)
def test_bad_arguments(call, cause):
    assert cause in failure(call)


def test_a_solve_can_be_stopped():
    assert "Time limit" in failure("(sim-solve (sim-start 7))", timeout=0.02)


def test_a_stopped_solve_spoils_nothing():
    def stop():
        raise KeyboardInterrupt

    player = Player()
    with pytest.raises(KeyboardInterrupt):
        player.solve(Position(6), stop)
    assert player.solve(Position(6), nothing) == Player().solve(Position(6), nothing)


def test_the_position_as_text():
    assert printed(f"(print-sim {HANDOUT})").splitlines() == [
        "    A B C D E F",
        "  A   r . r . .",
        "  B r   . . . .",
        "  C . .   . . b",
        "  D r . .   b .",
        "  E . . . b   .",
        "  F . . b . .",
        "  RED:  A-B A-D",
        "  BLUE: D-E C-F",
    ]
    assert printed("(print-sim '(30 ((a ab)) ()))") == "  RED:  A-AB\n  BLUE: no edges\n"


def test_the_position_as_svg():
    picture = ElementTree.fromstring(printed(f"(display (sim->svg {LOST}))"))
    texts = [text.text for text in picture.findall("{*}text")]
    assert texts == [*"ABCDEF", "RED made the triangle ABD, so BLUE wins."]
    dashes = [path.get("stroke-dasharray") for path in picture.findall("{*}path")]
    assert (dashes.count("none"), dashes.count("9 4")) == (3, 2)
