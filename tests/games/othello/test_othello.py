"""Othello as Scheme programs and players meet it."""

import io
import threading

import pytest
from harness import failure, printed, written

from schemely import Interpreter, LimitExceeded
from schemely.course.games.othello.boards import board_of, position_of, reading_of
from schemely.course.games.othello.rules import Position
from schemely.data.errors import Interrupted

SMALL = "(define board-size 4) (define report-states? #f)"
FIRST = "(lambda (board player) (car (legal-moves board player)))"
MUST_PASS = '(string->board "OX--------------" \'x)'
OVER = '(string->board "XX-------------O" \'o)'
RAGGED = "'(x (- - - -) (- o x) (- x o -) (- - - -))"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (f"{SMALL} (othello-start)", "(x (- - - -) (- o x -) (- x o -) (- - - -))"),
        ("(board-width (othello-start 102))", "102"),
        ("(board-ref (othello-start 200) 101 100)", "x"),
        ("(map (lambda (c) (board-ref (othello-start 4) c 2)) '(1 2 3 4))", "(- o x -)"),
        (f"(map (lambda (p) (count-pieces {OVER} p)) '(x o -))", "(2 1 13)"),
        (f"(board-player (make-move {MUST_PASS} 'x 'pass))", "o"),
        ("(board-player (make-move (othello-start) 'o '(5 3)))", "x"),
        ('(equal? (othello-start 4) (string->board "---- -oX-\n-xO- ----" \'x))', "#t"),
        ("(car (othello-solve (othello-start 4)))", "-10"),
        (f"(othello-solve {MUST_PASS})", "(-16 pass)"),
        (f"(othello-solve {OVER})", "(-14 pass)"),
        (f"(list (othello-eval {OVER}) (othello-eval {OVER} 'o))", "(914 -914)"),
        (
            f"(map (lambda (strategy) (strategy {MUST_PASS} 'x)) (list random-player human-player"
            " (create-timed-player 1/10) (create-minimax-player othello-eval 2)))",
            "(pass pass pass pass)",
        ),
        (f"((create-minimax-player piece-difference 2) {MUST_PASS} 'o)", "(3 1)"),
        (f"((create-timed-player 1) {MUST_PASS} 'o)", "(3 1)"),
        (
            "(define b (othello-start 4)) (define child (make-move b 'x '(2 1)))"
            " (define before (count-pieces b 'o)) (set-car! (last b) 'o)"
            " (list before (count-pieces b 'o) (last child))",
            "(2 3 (- - - -))",
        ),
        (
            "(define (deep n) (if (= n 0) (car (othello-solve (othello-start 4)))"
            " (+ 0 (deep (- n 1))))) (deep 5000)",
            "-10",
        ),
    ],
)
def test_values(text, value):
    assert written(text) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(othello-start 5)", "even number from 4 up, not 5"),
        ("(othello-start 2)", "even number from 4 up, not 2"),
        ("(define board-size 8.) (othello-start)", "even number from 4 up, not 8."),
        ("(othello-start 100000)", "out of memory"),
        (f"(othello-gc {RAGGED})", "must list 4 squares, but row 2 is (- o x)"),
        (f"(board-ref {RAGGED} 4 2)", "but row 2 is (- o x)"),
        (f"(print-board {RAGGED})", "but row 2 is (- o x)"),
        ("(othello-end? '(x (- -) (- -)))", "even number from 4 up, not 2"),
        ("(othello-end? (cdr (othello-start 4)))", "the player to move (x or o) and the rows"),
        ("(othello-end? 7)", "the player to move (x or o) and the rows, not 7"),
        ("(othello-end? (circular-list 'x))", "the player to move (x or o) and the rows"),
        ("(othello-eval (cons 'x (make-list 4 '(- b - -))))", "x, o or -, but row 1 holds b"),
        ("(board-ref (othello-start) 0 1)", "A column of this Othello board must be"),
        ("(board-ref (othello-start) 1 9)", "from 1 to 8, not 9"),
        ("(legal-moves (othello-start) 'black)", "symbol x or o, not black"),
        ("(make-move (othello-start) 'x '(1 1))", "(1 1) would turn over none of O's pieces."),
        ("(make-move (othello-start) 'x '(4 4))", "(4 4) is already taken."),
        ("(make-move (othello-start) 'x '(9 1))", "(9 1) is off the board"),
        ("(make-move (othello-start) 'x 'd3)", "a list (column row) or pass, not d3"),
        ("(make-move (othello-start) 'x 'pass)", "while there is a legal move, such as (4 3)"),
        (f"(make-move {OVER} 'o 'pass)", "the game is over"),
        ('(string->board "XO-" \'x)', "3 squares do not make a square"),
        ('(string->board "XO-?" \'x)', "must be X, O or -, not '?'"),
        ("(string->board (make-string 25 #\\-) 'x)", "even number from 4 up, not 5"),
        ("(create-timed-player 0)", "positive number of seconds, not 0"),
        ("(create-timed-player +nan.0)", "positive number of seconds, not +nan.0"),
        ("(create-minimax-player othello-eval -1)", "1 or more, not -1"),
        ("(create-minimax-player 3 othello-eval)", "must be a procedure, not 3"),
        ("((create-minimax-player (lambda (b p) 'good) 1) (othello-start) 'x)", "returned good"),
        ("(play-othello 'me random-player)", "X's strategy must be a procedure"),
        ("(play-othello random-player (lambda (b p) '(1 1)))", "Illegal move for O"),
        (
            "(define (ab-minimax . arguments) 0)"
            " ((create-minimax-player piece-difference 1) (othello-start) 'x)",
            "ab-minimax must return (value final-node)",
        ),
    ],
)
def test_bad_arguments(text, cause):
    assert cause in failure(text)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("(set-car! b 'y)", "the player to move"),
        ("(set-car! (last b) 1)", "but row 4 holds 1"),
        ("(set-cdr! (last-pair (last b)) '(-))", "but row 4 is (- - - - -)"),
        ("(set-cdr! (last-pair b) 'x)", "the player to move"),
        ("(set-cdr! (cddr b) '())", "must list 2 squares"),
    ],
)
def test_a_board_that_has_been_read_is_checked_again(change, cause):
    program = f"(define b (othello-start 4)) (othello-end? b) {change} (othello-gc b)"
    assert cause in failure(program)


@pytest.mark.parametrize("size", [4, 8, 18])
def test_moves_on_lists_agree_with_moves_on_bitboards(size):
    position = Position.start(size)
    for turn in range(10):
        move = position.options()[turn * 5 % len(position.options())]
        reading = reading_of(board_of(position))
        for player in "xo":
            assert reading.moves(player) == sum(position.with_player(player).moves())
        (child,) = reading.boards_after(position.player, [move])
        position = position.play(move)
        assert position_of(child) == position


def test_print_board():
    assert printed("(display 1) (print-board (othello-start 4))") == (
        "1\n  a b c d\n1 - - - -\n2 - O X -\n3 - X O -\n4 - - - -\nX 2, O 2; X to move\n"
    )


def test_the_minimax_player_uses_the_current_ab_minimax():
    text = """
        (define strategy (create-minimax-player piece-difference 3))
        (define (ab-minimax start children end? evaluate depth)
          (list 0 (list (last (children start)) (list start '()))))
        (strategy (othello-start) 'x)"""
    assert written(text) == "(5 6)"
    without = "((create-minimax-player piece-difference 1) (othello-start) 'x)"
    assert "needs your ab-minimax" in failure(without, solutions=False)


def test_perfect_play_wins_the_small_board_for_o():
    perfect = "(lambda (board player) (cadr (othello-solve board)))"
    lines = printed(f"{SMALL} (display (play-othello {perfect} {perfect}))").splitlines()
    assert lines[-2:] == ["O wins, 11 to 3.", "-8"]


def test_a_strategy_with_no_move_is_not_asked():
    # `FIRST` fails if it has no move.
    games = f"{SMALL} (do ((n 0 (+ n 1))) ((= n 10)) (play-othello {FIRST} random-player))"
    assert "X has no move, and passes." in printed(games, seed=1)


@pytest.mark.parametrize("spelling", ["d3", "D3", "4 3", "(4 3)", "4,3", " d 3 "])
def test_spellings(spelling):
    assert "X plays d3." in printed(f"(play-othello human-player {FIRST})", typed=spelling + "\n")


def test_a_dialogue():
    typed = "a1\nb2\ne1\nwhat\npass\nundo\nhint\nb1\nundo\nquit\n"
    text = printed(f"{SMALL} (play-othello human-player {FIRST})", typed=typed)
    for words in (
        "1 - * - -\n2 * O X -\n",
        "a1 would turn over none of O's pieces. Your moves: b1 a2 d3 c4.",
        "b2 is already taken.",
        "is off the board, which runs from a1 to d4.",
        "Type a column and a row, as in b1 or 2 1.",
        "You may pass only when you have no move.",
        "You have no move to take back.",
        "Try ",
        "X plays b1.",
        "O plays a1.",
        "Your last move is taken back",
        "X 2, O 2; X to move",
        "The game was left unfinished.",
    ):
        _, found, text = text.partition(words)
        assert found, words


def test_the_end_of_input_ends_the_game():
    assert printed("(play-othello random-player human-player)").endswith("left unfinished.\n")


def test_without_solutions_only_the_console_gets_hints():
    ask = "(human-player (othello-start 4) 'x)"
    assert "Try " in printed(ask, typed="hint\n", solutions=False)
    for text, typed in (
        (f"(display (with-output-to-string (lambda () {ask})))", "hint\n"),
        (f'(with-input-from-string "hint\\n" (lambda () {ask}))', ""),
    ):
        assert "hints are given only at the console" in printed(text, typed=typed, solutions=False)
        assert "Try " in printed(text, typed=typed)


LONG = ["(othello-solve (othello-start))", "((create-timed-player 1000) (othello-start) 'x)"]


@pytest.mark.parametrize("text", LONG)
def test_long_searches_obey_the_time_limit(text):
    with pytest.raises(LimitExceeded):
        written(text, timeout=0.3)


@pytest.mark.parametrize("text", LONG)
def test_long_searches_can_be_interrupted(text):
    scheme = Interpreter(stdout=io.StringIO())
    threading.Timer(0.3, scheme.machine.limits.interrupt).start()
    with pytest.raises(Interrupted):
        scheme.eval_raw(text)


@pytest.mark.parametrize("text", LONG)
def test_long_searches_obey_the_step_limit(text):
    assert "Step limit" in failure(text, max_steps=1000)
