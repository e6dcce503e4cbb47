"""The handout's two calls, by every way in."""

import pytest
from harness import ROOT, command, failure, written

CALLS = ["(minimax '(2 3 2) nim-gc nim-end?)", "(minimax '(3 5 6) coin-gc coin-end?)"]
LINES = (ROOT / "tests" / "handout.out").read_text(encoding="utf-8")


def test_expressions():
    result = command("-e", CALLS[0], "-e", CALLS[1])
    assert (result.stdout, result.stderr, result.returncode) == (LINES, "", 0)


def test_file(tmp_path):
    (tmp_path / "calls.scm").write_text("\n".join(CALLS))
    assert command(tmp_path / "calls.scm").stdout == LINES


def test_repl():
    lines = command(stdin="\n".join(CALLS)).stdout.splitlines()
    assert [line for line in lines if line.startswith(("Eval", ";"))] == LINES.splitlines()


def test_a_users_minimax_replaces_ours():
    assert written(f"(define (minimax . arguments) 'mine) {CALLS[0]}") == "mine"


def test_a_users_library_leaves_ours_working():
    names = ["map", "append", "reverse", "list", "cons", "append-reverse", "display", "children-of"]
    broken = " ".join(f"(define ({name} . arguments) 0)" for name in names)
    assert written(f"{broken} (list-ref {CALLS[0]} 0)") == "-1"


@pytest.mark.parametrize("procedure", ["nim-gc", "nim-end?"])
@pytest.mark.parametrize("state", ["(1 -2)", "(1 . 2)", "(1.5)", "(a)", "3"])
def test_bad_nim_state(procedure, state):
    message = failure(f"({procedure} '{state})")
    assert message.startswith("A Nim state must be")
    assert message.endswith(state)


@pytest.mark.parametrize("procedure", ["coin-gc", "coin-end?"])
@pytest.mark.parametrize("state", ["(5 3)", "(0 1)", "(2 2)", "(1 a)", "3"])
def test_bad_coin_state(procedure, state):
    assert failure(f"({procedure} '{state})").startswith("A coin state must be")


def test_runaway_recursion_leaves_the_repl_running():
    output = command(stdin="(define (f) (+ 1 (f))) (f) (+ 20 22)").stdout
    assert ";Aborting!: maximum recursion depth exceeded\n\n1 ]=> \n;Value: 42" in output
