"""Emacs's three ways to run MIT Scheme, driven in batch mode by drive.el."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from harness import command

needs_emacs = pytest.mark.skipif(
    shutil.which("emacs") is None or sys.platform == "win32", reason="Emacs is not installed"
)


@pytest.fixture
def drive(tmp_path):
    launcher = tmp_path / "schemely"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m schemely "$@"\n')
    launcher.chmod(0o755)
    (tmp_path / "mine.scm").write_text("(define (cube x) (* x x x))\n")

    def run(package):
        result = subprocess.run(
            [
                "emacs",
                "--batch",
                "-l",
                Path(__file__).with_name("drive.el"),
                "-f",
                f"drive-{package}",
            ],
            cwd=tmp_path,
            env={**os.environ, "HOME": str(tmp_path), "SCHEMELY": str(launcher)},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        if "No such file or directory, geiser" in result.stderr:
            pytest.skip("Geiser is not installed")
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run


@needs_emacs
def test_xscheme(drive):
    seen = drive("xscheme")
    assert seen.splitlines()[:3] == [
        "after an error 2 [Evaluator]",
        "after xscheme-send-control-x-interrupt 2 [Evaluator]",
        "after xscheme-send-control-g-interrupt 1 [Evaluator]",
    ]
    assert "\n;Value 1: (9)\n" in seen
    assert "\n^[E(kill-emacs 9)^[\n" in seen
    assert seen.count(";Unbound variable") == 1


@needs_emacs
def test_cmuscheme(drive):
    seen = drive("cmuscheme")
    assert ";Value: square\n" in seen
    assert "\x1b" not in seen


@needs_emacs
def test_geiser(drive):
    seen = drive("geiser")
    assert seen.startswith('((result cube) (output . ;Loading "')
    assert '((result (8)) (output . a"b))' in seen
    assert "(output . ;Unbound variable: cub\n" in seen
    assert "\n(cube 3) 27\n(nim-gc)\n((cube (args ((required x) (optional) (key)))))\n" in seen
    assert "\n(minimax start get-children game-end?)\n" in seen
    assert "Searches a game" in seen


@pytest.mark.parametrize("dashes", ["-", "--"])
def test_the_options_that_editors_pass(tmp_path, dashes):
    (tmp_path / "mine.scm").write_text('(display "loaded")')
    options = "*silent *band all.com *library lib *heap 9 *load mine *eval (exit) *args -x"
    result = command(*options.replace("*", dashes).split(), cwd=tmp_path)
    assert (result.stdout, result.stderr, result.returncode) == ("loaded", "", 0)
