"""What a student needs to write a Sim player, and to play it."""

import pytest
from harness import failure, printed, written

from schemely import SchemeError
from schemely.course.games.sim.rules import played
from schemely.course.games.sim.text import listing_lines

HANDOUT = "'(6 ((a b) (a d)) ((d e) (c f)))"
FIRST_FREE = "(lambda (state) (car (sim-free-edges state)))"


@pytest.mark.parametrize(
    ("call", "result"),
    [
        (f"(sim-turn {HANDOUT})", "red"),
        ("(sim-turn '(3 ((a b)) ()))", "blue"),
        (f"(sim-edges {HANDOUT} 'blue)", "((d e) (c f))"),
        ("(sim-edges '(4 ((b a)) ((c d))))", "((a b))"),
        ("(sim-free-edges '(4 ((a b) (a c)) ((a d) (c d))))", "((b c) (b d))"),
        ("(sim-safe-edges '(4 ((a b) (a c)) ((a d) (c d))))", "((b d))"),
        ("(sim-safe-edges '(4 ((a b) (a c)) ((a d) (c d))) 'blue)", "((b c) (b d))"),
        (f"(sim-closes-triangle? {HANDOUT} 'd-b)", "#t"),
        (f"(sim-closes-triangle? {HANDOUT} '(b d) 'blue)", "#f"),
    ],
)
def test_accessors(call, result):
    assert written(call) == result


@pytest.mark.parametrize(
    "edge",
    [
        "'(c a)",
        "'A-C",
        "'ac",
        '"A, C"',
        '"c a"',
        "'(a . c)",
        "'(a - c)",
        '\'("A" #\\c)',
        '"RED A-C"',
    ],
)
def test_ways_to_type_an_edge(edge):
    assert written(f"(sim-move (sim-start) {edge})") == "(6 ((a c)) ())"


def test_a_game_between_two_players_is_listed():
    output = printed(f"(display (sim-game {FIRST_FREE} {FIRST_FREE} 4))")
    moves = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3)]
    assert output.splitlines() == [
        *listing_lines(played(4, moves), *["your procedure"] * 2),
        "blue",
    ]
    assert "  RED A-B\n  BLUE A-C\n" in output
    assert "RED made the triangle ABD" in output
    assert written("(sim-game sim-random sim-random 3)") == "draw"


def test_the_random_player_is_safe_and_varied():
    choices = f"(map (lambda (_) (sim-random {HANDOUT})) (iota 300))"
    assert written(f"(lset= equal? {choices} (sim-safe-edges {HANDOUT}))", seed=1) == "#t"
    assert written("(sim-random '(4 ((a b) (a c) (a d)) ((b c) (b d))))") == "(c d)"


def test_play_sim_plays_the_users_player():
    program = "(define (sim-choose state) (last (sim-free-edges state))) (play-sim)"
    output = printed(program, typed="ab\nhint\nac\nbc\n")
    assert "Hint: your sim-choose would play D-F." in output
    assert output.endswith(
        "RED was played by you, and BLUE by your procedure.\n"
        "The moves were:\n  RED A-B\n  BLUE E-F\n  RED A-C\n  BLUE D-F\n  RED B-C\n"
        "RED made the triangle ABC, so BLUE wins.\n"
    )


def test_a_human_may_undo_and_quit():
    call = f"(display (sim-game {FIRST_FREE} sim-human))"
    output = printed(call, typed="undo\nef\nundo\nab\ncd\nquit\n")
    assert "You have no move to take back." in output
    assert output.endswith("  RED A-B\n  BLUE C-D\n  RED A-C\nThe game was left unfinished.\n#f")


def test_a_player_cannot_change_the_game():
    cheat = "(lambda (state) (let ((edge (sim-random state))) (set-car! (cdr state) '()) edge))"
    assert written(f"(sim-game {cheat} sim-choose)", seed=1) == "blue"


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("'(b a)", "The edge A-B is already taken, by Red. It returned (b a)"),
        ("'(a g)", "There is no point G"),
        ("'(c c)", "two different points"),
        ("#f", "A move is an edge, such as (a b). It returned #f"),
        ("'quit", "It returned quit"),
        ("(car (sim-gc state))", "and not the next state"),
    ],
)
@pytest.mark.parametrize("game", ["(sim-game first-edge sim-choose)", "(play-sim 'blue)"])
def test_an_illegal_move_shows_the_state_and_the_move(game, move, cause):
    program = f"""
      (define (first-edge state) '(a b))
      (define (sim-choose state) (if (null? (cadr state)) '(a b) {move}))
      {game}"""
    with pytest.raises(SchemeError, match="made an illegal move") as caught:
        printed(program, typed="ef\n")
    assert cause in str(caught.value)
    assert "for the state (6 ((a b)) (" in str(caught.value)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("(sim-game 'red sim-random)", "must be a procedure, such as sim-random, not red"),
        ("(sim-edges (sim-start) 'green)", "red or blue, not green"),
        ("(sim-move (sim-start) '(a b c))", "A move is two points"),
        ('(sim-move (sim-start) "")', "An edge must be"),
        ("(sim-random '(3 ((a b) (b c)) ((a c))))", "The game is over"),
    ],
)
def test_bad_arguments(call, cause):
    assert cause in failure(call)
