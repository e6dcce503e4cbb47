"""`--watch`, and the warnings that a terminal gets as a file loads."""

import os

import pexpect
import pytest
from harness import command, in_terminal


@pytest.fixture
def start(tmp_path):
    children = []

    def start(*arguments):
        children.append(in_terminal(*arguments, cwd=tmp_path, env=os.environ | {"TERM": "dumb"}))
        return children[-1]

    yield start
    for child in children:
        child.close(force=True)


def test_each_save_runs_the_file_again(start, tmp_path):
    (tmp_path / "main.scm").write_text('(load "lib") (check-expect x 2)')
    (tmp_path / "lib.scm").write_text("(define x 1)")
    child = start("--watch", "main")
    child.expect_exact("Ended with status 1.")
    (tmp_path / "lib.scm").write_text("(write-line 'looping) (flush-output) (let loop () (loop))")
    child.expect_exact("looping")
    (tmp_path / "new").write_text("(define x 2)")
    (tmp_path / "new").replace(tmp_path / "lib.scm")
    child.expect_exact("1 check passed.")
    child.expect_exact("Done.")
    child.sendintr()
    child.expect(pexpect.EOF)
    assert child.wait() == 130


@pytest.mark.parametrize("arguments", [[], ["-"], ["-i", "f.scm"], ["lost.scm"]])
def test_watch_needs_a_file(arguments):
    assert command("--watch", *arguments).returncode == 2


def test_only_a_terminal_is_warned(start, tmp_path):
    (tmp_path / "a.scm").write_text("(define (f) (g (car)))")
    (tmp_path / "b.scm").write_text("(define (g x) x)")
    (tmp_path / "c.scm").write_text("(define (h) (g (cdr)))")
    child = start("--load", "a.scm", "--load", "b.scm")
    child.expect_exact("]=> ")
    assert child.before.count("warning") == 1
    assert "a.scm:1:16: warning: car takes 1 argument" in child.before
    child.sendline('(load "c")')
    child.expect_exact("]=> ")
    assert child.before.count("warning") == 1
    assert "c.scm:1:16: warning: cdr takes 1 argument" in child.before
    piped = command("a.scm", "b.scm", cwd=tmp_path)
    assert (piped.stdout, piped.stderr) == ("", "")
