"""Any game: playing it, reading a search's result, and the two games in examples/."""

import pytest
from harness import ROOT, command, failure, printed, written

QUIET = "(set! report-states? #f)"
BOARD, MODEL, CONNECT_FOUR = (
    (ROOT / "examples" / name).read_text(encoding="utf-8") + QUIET
    for name in ("tic-tac-toe/support/board.scm", "tic-tac-toe/model.scm", "connect-four.scm")
)
TIC_TAC_TOE = MODEL.replace('(load "support/board.scm")', BOARD)
TREE = "(lambda (tree) tree) number? (lambda (leaf) leaf)"
# A state does not say who is to move, and 0 is worth 5 to MAX whoever reaches it.
COUNTDOWN = "(lambda (n) (list (- n 1) (- n 2))) (lambda (n) (< n 1))"


def test_best_move():
    assert written("(best-move (minimax '(3 5 6) coin-gc coin-end?))") == "(1 5 6)"
    assert written(f"(best-move (minimax 5 {COUNTDOWN}))") == "3"


@pytest.mark.parametrize(
    ("node", "states"),
    [
        ("(cadr (minimax '(1 1) nim-gc nim-end?))", ["(1 1)", "(0 1)", "(0 0)"]),
        ("(minimax '(1 1) nim-gc nim-end?)", ["(1 1)", "(0 1)", "(0 0)"]),
        ("'(0 (1 (3 ())))", ["3", "1", "0"]),
        (f"(cadr (ab-minimax '((3 4) 1) {TREE} 2))", ["((3 4) 1)", "(3 4)", "3"]),
        (f"(ab-minimax '((3 4) 1) {TREE} 2)", ["((3 4) 1)", "(3 4)", "3"]),
    ],
)
def test_print_game(node, states):
    expected = "Start: {}\nMAX:   {}\nMIN:   {}\n".format(*states)
    assert printed(f"{QUIET} (print-game {node})") == expected


@pytest.mark.parametrize("show", ["(lambda (n) (display (* n 10)))", "(lambda (n) (~ n))"])
def test_show_may_print_or_return_a_string(show):
    program = f"(define (~ n) (number->string (* n 10))) (print-game '(1 (2 ())) {show})"
    assert printed(program) == "Start:\n  20\nMAX:\n  10\n"


def test_memo_minimax_with_an_evaluation_is_the_full_search():
    program = f"""
      (define (score n) (if (= n 0) 5 -1/2))
      (remove (lambda (n)
                (equal? (memo-minimax n {COUNTDOWN} score) (ab-minimax n {COUNTDOWN} score 99)))
              (iota 12))"""
    assert written(program) == "()"


def test_tic_tac_toe_is_a_draw():
    search = "(memo-minimax ttt-start ttt-gc ttt-end? ttt-eval)"
    output = printed(f"{TIC_TAC_TOE} (set! report-states? #t) (display (car {search}))")
    # The game's 5,478 positions are joined by 16,167 moves.
    assert output == "Evaluated 16167 states.\n0"


def test_numbered_moves_with_a_hint_and_undo():
    typed = "9\nhint\n1\nundo\n3\n1\n"
    output = printed(f"{QUIET} (play-game '(1 2) nim-gc nim-end?)", typed=typed)
    assert "  (1 2)\nYour moves lead to:\n  1: (0 2)   2: (1 1)   3: (1 0)\n" in output
    assert "Type the number of a move: 1 to 3." in output
    assert "Hint: play 2, and you can force a win." in output
    assert output.endswith("  (0 0)\nYou cannot move, so I win.\n")
    output = printed(f"{QUIET} (play-game '(2 2) nim-gc nim-end?)", typed="1\nundo\nquit\n")
    assert output.count("  (2 2)\n") == 2


@pytest.mark.parametrize(
    ("move", "ending"),
    [
        (1, "3 to you, so you win."),
        (2, "-100 to you, so I win."),
        (3, "0 to you, so it is a draw."),
    ],
)
def test_the_program_plays_for_min(move, ending):
    call = f"(play-game '((4 3) (3 -100) (7 0)) {TREE} 2)"
    assert printed(call, typed=f"{move}\n").endswith(f"{ending}\n")


def test_the_users_search_is_the_one_played_against():
    search = """(define (ab-minimax state gc end? score depth)
                  (list 0 (list (last (gc state)) (list state '()))))"""
    assert "worth 9" in printed(f"{search} (play-game '((1 9)) {TREE} 2)", typed="1\n")
    assert "needs your minimax" in failure("(play-game '(1) nim-gc nim-end?)", solutions=False)


def test_tic_tac_toe_punishes_a_slip():
    output = printed(TIC_TAC_TOE + "(play-tic-tac-toe)", typed="5\n2\n1\n")
    assert "  1: x - -   2: - x -   3: - - x" in output
    assert output.endswith(
        "  o x x\n  o x -\n  o - -\nThe game is over, and is worth -1 to you, so I win.\n"
    )
    assert max(map(len, output.splitlines())) <= 80


@pytest.mark.parametrize(
    ("board", "is_over"),
    [
        ("((x x x x) (o o o) () () () () ())", "#t"),
        ("(() () () (x o) (x o) (x o) (x))", "#t"),
        ("((x) (o x) (o o x) (o x o x) (x) () ())", "#t"),
        ("(() () (x) (o x o x) (o o x) (o x) (x))", "#t"),
        ("((o o x o x x) (x x o) (o) () () () ())", "#f"),
    ],
)
def test_connect_four_knows_its_lines(board, is_over):
    assert (
        written(f"{CONNECT_FOUR} (list (length c4-lines) (c4-end? '{board}))") == f"(69 {is_over})"
    )


def test_connect_four_blocks_three_in_a_column():
    output = printed(CONNECT_FOUR + "(play-connect-four 2)", typed="1\n1\n1\n1\n")
    assert "you win" not in output
    assert "\n  o - -" in output


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("(best-move (minimax '(0) nim-gc nim-end?))", "The search made no move"),
        ("(best-move '(1 2 3))", "needs a search's whole result"),
        ("(print-game '(1 2 3))", "A node must be (state parent-node)"),
        ("(print-game '(1 ()) 5)", "show must be a procedure"),
        ("(print-game '(1 ()) list)", "show must print a state or return a string"),
        ("(play-game '(1) nim-gc nim-end? car)", "needs a depth"),
        ("(play-game '(1) nim-gc nim-end? car 0)", "1 or more, not 0"),
        ("(play-game '(1) nim-gc nim-end? 3 car)", "must be a procedure, not 3"),
        ("(play-game 1 (lambda (n) '()) zero?)", "this state has no children: 1"),
        ("(memo-minimax '(1) nim-gc nim-end? list)", "must return a real number"),
    ],
)
def test_bad_arguments(call, cause):
    assert cause in failure(call)


@pytest.mark.slow
def test_the_tic_tac_toe_rubric(tmp_path):
    (tmp_path / "right.scm").write_text(TIC_TAC_TOE)
    (tmp_path / "wrong.scm").write_text(TIC_TAC_TOE.replace(" (2 4 6)", ""))
    folder, marks = ROOT / "examples/tic-tac-toe", tmp_path / "marks.csv"
    command("grade", "--assignment", folder, tmp_path, "--csv", marks, "--jobs", 1)
    assert marks.read_text().split()[1:] == ["right.scm,10,5,5,20", "wrong.scm,10,0,0,10"]
