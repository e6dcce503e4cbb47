"""Playing Nim, the coin strip and Sim."""

import io
import os
from functools import cache

import pexpect
import pytest
from harness import ROOT, failure, in_terminal, printed, session

from schemely import Interpreter

SUBMISSION = (ROOT / "examples" / "submission.scm").read_text(encoding="utf-8")
GAMES = [("(play-nim '(4 5))", "1 2"), ("(play-coin '(4 9))", "9 7"), ("(play-sim)", "A-B")]


def play_anew(program, *replies, **settings):
    return printed(program, typed="".join(f"{reply}\n" for reply in replies), **settings)


@cache
def table(definitions):
    """One interpreter for many games, since compiling the dialogues takes longer than playing."""
    keyboard, screen = io.StringIO(), io.StringIO()
    scheme = Interpreter(stdin=keyboard, stdout=screen, solutions=not definitions)
    scheme.eval_raw(definitions)
    return scheme, keyboard, screen


def play(call, *replies, against=""):
    scheme, keyboard, screen = table(against)
    for stream, text in (keyboard, "".join(f"{reply}\n" for reply in replies)), (screen, ""):
        stream.seek(0)
        stream.truncate()
        stream.write(text)
        stream.seek(0)
    scheme.eval_raw(call)
    return screen.getvalue()


def test_a_game_of_nim():
    assert play("(play-nim '(2 1))", "hint", "1 1", "2 1").splitlines()[2:] == [
        "",
        "  Pile 1: 2  oo",
        "  Pile 2: 1  o",
        "Your turn (pile, then how many): hint",
        "Hint: take 1 from pile 1, and you can force a win.",
        "Your turn (pile, then how many): 1 1",
        "My turn: I take 1 from pile 1, which leaves (0 1).",
        "",
        "  Pile 1: 0",
        "  Pile 2: 1  o",
        "Your turn (pile, then how many): 2 1",
        "",
        "  Pile 1: 0",
        "  Pile 2: 0",
        "I cannot move, so you win.",
    ]


def test_a_game_on_the_coin_strip():
    assert play("(play-coin '(2 4))", "2 1").splitlines()[2:] == [
        "",
        "   1   2   3   4",
        "  [ ] [o] [ ] [o]",
        "Your turn (from box, then to box): 2 1",
        "My turn: I move the coin in box 4 to box 2, which leaves (1 2).",
        "",
        "   1   2",
        "  [o] [o]",
        "You cannot move, so I win.",
    ]


def test_a_game_of_sim_ends_with_its_listing():
    lines = play("(play-sim 'red 3)", "a b", "b c").splitlines()
    assert lines[-5:] == [
        "The moves were:",
        "  RED A-B",
        "  BLUE A-C",
        "  RED B-C",
        "Every edge is taken and there is no triangle, so it is a draw.",
    ]
    ending = play("(play-sim 'red 30)", "y z", "z aa", "y aa").splitlines()[-1]
    assert ending == "RED made the triangle Y-Z-AA, so BLUE wins."


@pytest.mark.parametrize(
    ("call", "spellings"),
    [
        ("(play-nim '(4 5))", ["2 1", "(2 1)", "2,1", " 2,  1 ", "'(2 1)", "2\t1\r", "２ １"]),
        ("(play-coin '(4 9))", ["9 7", "9-7", "9 - 7", "9->7", "9 to 7", "from 9 to 7"]),
        ("(play-sim)", ["A-C", "a c", "A, C", "AC", "ca", "(a c)", "A–C", "RED A-C"]),
        ("(play-sim 'red 30)", ["B-AA", "aa b", "BAA"]),
    ],
)
def test_spellings_of_one_move(call, spellings):
    def without_replies(reply):
        return [line for line in play(call, reply).splitlines() if "Your turn" not in line]

    assert len(without_replies(spellings[0])) > len(without_replies("nonsense"))
    for spelling in spellings:
        assert without_replies(spelling) == without_replies(spellings[0])


@pytest.mark.parametrize(
    ("call", "reply", "explanation"),
    [
        ("(play-nim '(0 1 5))", "4 1", "There is no pile 4."),
        ("(play-nim '(0 1 5))", "1 1", "Pile 1 is empty."),
        ("(play-nim '(0 1 5))", "2 2", "Pile 2 has only 1 object."),
        ("(play-nim '(0 1 5))", "3 3", "You must take 1 or 2 objects, not 3."),
        ("(play-nim '(0 1 5))", "3 -1", "You must take 1 or 2 objects, not -1."),
        ("(play-nim '(0 1 5))", "3.1", "A move is two numbers"),
        ("(play-nim '(0 1 5))", "(3", "A move is two numbers"),
        ("(play-nim '(0 1 5))", "take 2 from 3", "A move is two numbers"),
        pytest.param("(play-nim '(5))", "1 " + "9" * 5000, "A move is two numbers", id="long"),
        ("(play-nim '(0 1 5))", "", "Type a move"),
        ("(play-coin '(3 5 6))", "4 2", "There is no coin in box 4."),
        ("(play-coin '(3 5 6))", "3 4", "A coin must move left"),
        ("(play-coin '(3 5 6))", "3 0", "The strip starts at box 1."),
        ("(play-coin '(3 5 6))", "6 5", "Box 5 already holds a coin."),
        ("(play-coin '(3 5 6))", "6 2", "A coin cannot jump over the one in box 5."),
        ("(play-sim 'blue)", "ba", "The edge A-B is already taken, by Red."),
        ("(play-sim)", "a-g", "There is no point G"),
        ("(play-sim)", "AZ", "There is no point Z"),
        ("(play-sim)", "a a", "An edge joins two different points"),
        ("(play-sim)", "1 2", "A move is two points"),
        ("(play-sim)", "red", "A move is two points"),
        ("(play-sim 'red 30)", "aab", "AAB could be A-AB or AA-B."),
    ],
)
def test_a_bad_move_is_explained_and_asked_for_again(call, reply, explanation):
    asked, said, asked_again, _ = play(call, reply, "quit").splitlines()[-4:]
    assert said.startswith(explanation)
    assert asked.startswith("Your turn")
    assert asked_again.startswith("Your turn")


@pytest.mark.parametrize(("call", "move"), GAMES)
def test_undo_returns_to_the_position_before_the_users_move(call, move):
    positions = [part.split("Your turn")[0] for part in play(call, move, "UNDO").split("\n\n")[1:]]
    assert positions[0] == positions[2] != positions[1]
    assert "You have no move to take back." in play(call, move, "undo", "undo")


@pytest.mark.parametrize(("call", "move"), GAMES)
def test_quitting_and_the_end_of_input(call, move):
    assert play(call, move).endswith("The input has ended.\nThe game was left unfinished.\n")
    output, status = session(f"{call}\n{move}\nquit\n(* 6 7)\n")
    assert "The game was left unfinished." in output
    assert (";Value: 42" in output, status) == (True, 0)
    assert session(f"{call}\n{move}")[1] == 0


@pytest.mark.parametrize(
    "call",
    [f"(play-nim '({a} {b} 2))" for a in range(4) for b in range(3)]
    + [f"(play-coin '({coins}))" for coins in ("3 5 6", "2 4 5 7", "5", "3 7", "2 3 6", "1 4 7")],
)
def test_the_formulas_choose_as_minimax_does(call):
    replies = ["hint", "1 1", "3 1", "hint", "7 6", "6 4", "5 4", "hint"]
    assert play(call, *replies) == play(call, *replies, against=SUBMISSION)


@pytest.mark.parametrize("call", ["(play-nim '(700 800 900))", "(play-coin '(70 800 9000))"])
def test_our_opponent_needs_no_search(call):
    assert "My turn" in play_anew(call, "1 1", "70 1", max_steps=2_000_000)


def test_the_users_procedures_are_the_ones_played_against():
    last_child = "(define (minimax s gc end?) (list 1 (list (last (gc s)) (list s '()))))"
    assert "I take 2 from pile 2" in play_anew(last_child + "(play-nim '(4 5))", "1 1")
    one_step = "(define (coin-gc coins) (list (list (- (car coins) 1))))"
    output = play_anew(one_step + "(play-coin '(5))", "5 1", "5 4", solutions=True)
    assert "your coin-gc leaves out (1)." in output
    assert "which leaves (3)" in output
    assert "I win" in play_anew("(define (coin-end? coins) #t) (play-coin '(5))", solutions=True)


@pytest.mark.parametrize(
    ("program", "missing"),
    [
        ("(play-nim '(1 2))", "play-nim needs your minimax"),
        ("(define minimax list) (play-coin '(2))", "play-coin needs your coin-gc"),
        ("(define minimax list) (define coin-gc list) (play-coin '(2))", "your coin-end?"),
    ],
)
def test_hidden_solutions_are_never_played(program, missing):
    assert missing in failure(program, solutions=False)


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        ("1", "minimax must return (value (final-state parent-node)), not 1"),
        ("'(1 (0 0))", "minimax must return"),
        ("'(1 ((0) ((9) ())))", "starts at (9) not (3)"),
        ("(list 1 (list s '()))", "has no move from (3)"),
        ("(list 1 (list '(0) (list s '())))", "illegal move, from (3) to (0)"),
    ],
)
def test_a_faulty_minimax_is_named(result, cause):
    program = f"(define (minimax s gc end?) {result}) (play-nim '(4))"
    assert cause in failure(program, stdin=io.StringIO("1 1\n"))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("(play-nim '(1 -2))", "A Nim state must be"),
        ("(play-coin '(5 3))", "A coin state must be"),
        ("(print-nim-game '(1 2 3))", "A node must be (state parent-node)"),
        ("(print-coin-game '((2 2) ()))", "A coin state must be"),
    ],
)
def test_bad_arguments(call, cause):
    assert cause in failure(call)


def test_printing_a_game():
    assert printed("(print-nim-game '((0 0) ((0 2) ((1 2) ()))))").splitlines() == [
        "Start: (1 2)",
        "MAX:   (0 2)  take 1 from pile 1",
        "MIN:   (0 0)  take 2 from pile 2",
        "MAX cannot move, so MIN wins.",
    ]
    assert printed("(print-coin-game '(1 ((2 9) ((2 4) ((3 4) ())))))").splitlines() == [
        "Start: (3 4)",
        "MAX:   (2 4)  move the coin in box 3 to box 2",
        "MIN:   (2 9)  is not a legal move",
        "MAX is to move.",
    ]


def test_only_the_long_solve_shows_progress():
    assert "\nThinking..." in play_anew("(play-sim 'blue 7)")
    assert "Thinking" not in play_anew("(play-sim 'blue 6)", "hint")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("call", "move"), GAMES)
def test_colour_only_on_a_terminal_that_wants_it(monkeypatch, call, move):
    def is_coloured(stream, **variables):
        monkeypatch.setattr(os, "environ", variables)
        Interpreter(stdout=stream, stdin=io.StringIO(f"{move}\n\x1b[2J\n")).eval_raw(call)
        return "\x1b" in stream.getvalue()

    assert is_coloured(Terminal(), TERM="xterm")
    assert not is_coloured(io.StringIO(), TERM="xterm")
    assert not is_coloured(Terminal(), TERM="dumb")
    assert not is_coloured(Terminal(), TERM="xterm", NO_COLOR="1")


def test_a_terminal_shows_each_reply_once():
    game = in_terminal("-e", "(play-nim '(4 5))")
    game.expect("how many")
    game.sendline("2,2")
    game.expect("My turn")
    assert game.before.count("2,2") == 1
    game.expect("how many")
    game.sendeof()
    game.expect("left unfinished")
    game.expect(pexpect.EOF)
    game.close()
    assert game.exitstatus == 0
