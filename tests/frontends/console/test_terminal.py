"""The REPL in a real pseudo-terminal. Each step waits for its sign, so load does not matter."""

import os
import re

import pexpect
import pytest
from harness import ROOT, in_terminal

# The editor turns bracketed paste on when it is ready for keys, and off when it has a line.
READY, TAKEN = "\x1b[?2004h", "\x1b[?2004l"
FOREVER = "(begin (write-line (* 111 111)) (let loop () (loop)))"


class Terminal:
    def __init__(self, home, *arguments, **variables):
        settings = {"TERM": "xterm", "NO_COLOR": "", "HOME": str(home), "XDG_STATE_HOME": str(home)}
        self.child = in_terminal(
            *arguments, env=os.environ | settings | variables, dimensions=(40, 80), cwd=home
        )

    def until(self, text):
        """All that is shown up to and including the text."""
        self.child.expect_exact(text)
        return (self.child.before + text).replace("\r", "")

    def enter(self, keys):
        """Types at the editor, and gives what is printed before it is ready again."""
        self.child.send(keys)
        self.until(TAKEN)
        return re.sub(r"\x1b(\[[?\d;]*[a-zA-Z]|7.*?\x1b8)", "", self.until(READY)).strip()

    def status(self):
        self.child.expect(pexpect.EOF)
        return self.child.wait()


@pytest.fixture
def start(tmp_path):
    terminals = []

    def start(*arguments, ready=READY, **variables):
        terminals.append(Terminal(tmp_path, *arguments, **variables))
        terminals[-1].until(ready)
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.child.close(force=True)


def test_enter_submits_only_a_complete_form_and_indents(start):
    terminal = start()
    assert terminal.enter("(define (f x)\r(if x\r(car x)))\r") == ";Value: f"
    assert "   3 |       (car x)))\n" in terminal.enter("(f 1)\r")


def test_a_stray_parenthesis_gets_a_note_and_a_new_prompt(start):
    terminal = start()
    assert "console:1:8: ignored a )" in terminal.enter("(+ 1 2))\r")
    terminal.until("1 ]=>")


def test_a_paste_of_several_forms(start):
    paste = "\x1b[200~(define a 1)\r\r(+ a\r\t1)\r'b\r\x1b[201~\r"
    assert start().enter(paste) == ";Value: a\n;Value: 2\n;Value: b"


def test_completion_shows_signatures_and_history_lasts(start):
    terminal = start()
    terminal.child.send("(coin-\t")
    terminal.until("(coin-gc state)")
    terminal.child.send("e\t")
    terminal.until("\x1b[0;90m(coin-end? state)")
    assert terminal.enter(" '(1 2))\r") == ";Value: #t"
    terminal.child.sendeof()
    assert terminal.status() == 0
    later = start()
    later.until("]=>")
    later.child.send("\x1b[A")
    later.until("coin-end?")
    assert later.enter("\r") == ";Value: #t"


def test_a_long_run_shows_a_sign_and_ctrl_c_keeps_definitions(start):
    terminal = start()
    terminal.enter("(define kept 7)\r")
    terminal.child.send(f"{FOREVER} (set! kept 0)\r")
    terminal.until("Ctrl-C stops it")
    terminal.child.sendintr()
    terminal.until(";Quit!")
    terminal.until(READY)
    assert terminal.enter("kept\r") == ";Value: 7"


@pytest.mark.parametrize("way", [[], ["--transcript"]])
def test_a_long_search_in_a_file_shows_its_count(start, tmp_path, way):
    (tmp_path / "long.scm").write_text("(minimax '(7 8 9) nim-gc nim-end?)")
    terminal = start(*way, "long.scm", ready=" states (Ctrl-C stops it)")
    terminal.child.sendintr()
    assert "Quit!" in terminal.until("long.scm:1:1")


def test_check_shows_what_it_waits_on_and_where_that_was(start, tmp_path):
    (tmp_path / "spin.scm").write_text("(define (spin n) (spin n))")
    (tmp_path / "t.txt").write_text("1 ]=> (spin 7)\n;Value: 7\n")
    arguments = "check", "t.txt", "--load", "spin.scm"
    terminal = start(*arguments, ready="t.txt:1: (spin 7), ", NO_COLOR="1")
    terminal.child.sendintr()
    assert "t.txt:1: (spin 7)" in terminal.until("in spin, ").partition("interrupted")[2]
    terminal.until("n=7")
    assert terminal.status() == 130


def test_the_debugger_after_ctrl_c(start):
    terminal = start()
    terminal.child.send("(define (spin n) (write-line (* n n)) (let loop () (loop))) (spin 111)\r")
    terminal.until("12321")
    terminal.child.sendintr()
    assert "in spin" in terminal.until(READY)
    assert "n=111" in terminal.enter("(debug)\r")
    assert terminal.enter("(+ n 1)\r").startswith(";Value: 112")


@pytest.mark.parametrize("earlier", ["1", "((lambda (x) (car x)) 5)"])
def test_the_debugger_after_ctrl_c_in_a_built_in_search(start, earlier):
    terminal = start(NO_COLOR="1")
    terminal.enter(f"{earlier}\r")
    terminal.child.send("(minimax '(7 8 9) nim-gc nim-end?)\r")
    terminal.until("states (Ctrl-C stops it)")
    terminal.child.sendintr()
    assert "The search had evaluated" in terminal.until(READY)
    assert "| (minimax '(7 8 9)" in terminal.enter("(debug)\r")
    # A Ctrl-C that only leaves the debugger is not the one to look at.
    terminal.enter("\x03")
    assert "| (minimax '(7 8 9)" in terminal.enter("(debug)\r")


def test_ctrl_d_leaves_a_level_and_then_the_program(start):
    terminal = start()
    terminal.enter('(dynamic-wind list (lambda () (car 1)) (lambda () (display "left")))\r')
    terminal.until("2 error>")
    assert terminal.enter("\x04") == "left"
    terminal.until("1 ]=>")
    terminal.child.sendeof()
    assert terminal.status() == 0


def test_read_takes_a_line_and_survives_ctrl_c_and_ctrl_d(start):
    terminal = start()
    assert terminal.enter('(begin (display "Pile? ") (+ 1 (read)))\r') == "Pile?"
    assert terminal.enter("41\r") == ";Value: 42"
    for key in "\x03\x04":
        terminal.enter("(read)\r")
        assert terminal.enter(key).startswith(";Quit!")
    assert terminal.enter("1\r") == ";Value: 1"


def test_a_game_dialogue(start):
    terminal = start()
    assert "Your turn" in terminal.enter("(play-nim '(2))\r")
    assert "you win" in terminal.enter("1 2\r")


def test_a_wide_path_reads_down_the_page(start):
    lines = start().enter("(minimax '(2 3 2) nim-gc nim-end?)\r").splitlines()
    assert lines[1:3] == [";Value 1: (-1 ((0 0 0)", "              ((0 0 1)"]
    assert len(lines) == 8


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour(start, no_color, is_coloured):
    terminal = start(NO_COLOR=no_color)
    terminal.child.send('(if "text" minimx)\r')
    typing, reporting = terminal.until(TAKEN), terminal.until("Did you mean")
    for shown in (typing, reporting):
        assert bool(re.search(r"\x1b\[(\d+;)*[39][0-8][;m]", shown)) == is_coloured


def test_matching_brackets_are_marked(start):
    terminal = start()
    terminal.child.send('(f ")")')
    terminal.until("\x1b[0;1;4m(")


def test_a_dumb_terminal_gets_no_escapes(start):
    terminal = start(ready="1 ]=> ", TERM="dumb")
    terminal.child.send("(+ 1\n2)\n")
    shown = terminal.until("1 ]=> ")
    assert shown == "(+ 1\n2)\n;Value: 3\n\n1 ]=> "
    for form, sign in ((FOREVER, "12321"), ("(begin (write (* 111 111)) (read))", "12321")):
        terminal.child.sendline(form)
        shown += terminal.until(sign)
        terminal.child.sendintr()
        shown += terminal.until(";Quit!") + terminal.until("1 ]=> ")
    terminal.child.sendline("oops")
    shown += terminal.until("2 error> ")
    terminal.child.sendeof()
    shown += terminal.until("1 ]=> ")
    terminal.child.sendeof()
    assert terminal.status() == 0
    assert "\x1b" not in shown


HANDOUT = """\
(minimax '(1 2) nim-gc nim-end?)  \r\
Evaluated 12 states.  \r\
;Value 1: (1 ((0 0)  \r\
             ((0 1)  \r\
             ((1 1)  \r\
             ((1 2) ())))))\r"""


@pytest.mark.parametrize("way", ["bracketed", "at once", "line by line"])
def test_a_pasted_transcript_runs_its_expression(start, way):
    terminal = start()
    if way == "line by line":
        form, count, value = HANDOUT.split("\r", 2)
        shown = terminal.enter(f"{form}\r")
        assert terminal.enter(f"{count}\r") == terminal.enter(value) == ""
    else:
        shown = terminal.enter(HANDOUT if way == "at once" else f"\x1b[200~{HANDOUT}\x1b[201~\r")
    assert shown == "Evaluated 11 states.\n;Value 1: (1 ((0 0) ((0 1) ((1 1) ((1 2) ())))))"
    terminal.until("1 ]=>")
    assert terminal.enter("(+ 1 2)\r") == ";Value: 3"


def test_a_transcript_pasted_into_a_dumb_terminal(start):
    terminal = start(ready="1 ]=> ", TERM="dumb")
    terminal.child.send(f"{HANDOUT}(* 111 111)\r")
    assert "error>" not in terminal.until(";Value: 12321")


@pytest.mark.parametrize(
    ("form", "hint"),
    [
        ("(ab-minimax (othello-start) othello-gc othello-end? othello-eval 3)", "(lambda (board)"),
        ("((lambda (n) (map (iota n) car)) 5000)", "order of the arguments"),
    ],
)
def test_a_report_fits_the_screen_at_any_level(start, form, hint):
    terminal = start("-i", str(ROOT / "examples/submission.scm"), NO_COLOR="1")
    for _ in range(6):
        lines = terminal.enter(f"{form}\r").splitlines()
        assert sum(-(-len(line) // 80) for line in lines) <= 22
        assert hint in " ".join(" ".join(lines).split())
        assert "; (RESTART 1) => Return to read-eval-print level 1." in lines
