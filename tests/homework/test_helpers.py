"""A student's helper never changes what our code does, whatever its name."""

import io

import pytest
from harness import command
from name_clashes import clashing_program

from schemely import Interpreter

pytestmark = pytest.mark.slow

GAMES = [
    "(our:play-nim '(2 3))",
    "(our:play-coin '(2 5))",
    "(our:play-sim 'blue 4)",
    "(our:play-othello our:human-player (our:create-minimax-player othello-eval 1))",
    "(our:play-game 3 (lambda (n) (our:list (our:- n 1))) our:zero?)",
    "(our:explain-search minimax '(3) our:nim-gc our:nim-end?)",
]


@pytest.fixture
def program(tmp_path):
    (path := tmp_path / "mine.scm").write_text(clashing_program(), encoding="utf-8")
    return path


def test_embedded_and_from_a_file(program):
    def output(text):
        out = io.StringIO()
        scheme = Interpreter(stdout=out, stdin=io.StringIO("hint\nquit\n" * len(GAMES)))
        scheme.eval(text + "".join(GAMES))
        return out.getvalue()

    without_helpers = clashing_program().split("\n")
    expected = output("\n".join(line for line in without_helpers if "the helper" not in line))
    assert output(clashing_program()) == expected
    run = command("--quiet", program, "-e", f"(begin {''.join(GAMES)})", stdin="hint\nquit\n" * 6)
    assert run.stdout == expected + ";Value: #t\n"


def test_in_check(program):
    (path := program.with_name("calls.txt")).write_text("(coin-gc '(1 4))\n;Value: ((1 2) (1 3))\n")
    assert command("check", path, "--load", program).returncode == 0


def test_in_marking(program):
    output = command("-i", program, stdin="(our:self-check)").stdout
    assert "Total: 100 of 100\nsim-choose: 20 of 20\n" in output
    command("grade", program, "--csv", marks := program.with_name("marks.csv"))
    assert marks.read_text().split()[1].endswith(",100")
