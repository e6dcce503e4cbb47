"""Accidents of the machine, none of which may show a traceback or spoil a file."""

import os
import re
import subprocess
import sys

import pytest
from harness import ROOT, command

from schemely.frontends.console import editor

INTERRUPTED_IMPORT = """
import signal, sys
class Finder:
    def find_spec(name, path=None, target=None):
        if name == {module!r}:
            {strike}
class Doomed:
    def __del__(self): signal.raise_signal(signal.SIGINT)
    def __set_name__(self, owner, name): signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Finder)
from schemely.__main__ import main
sys.exit(main())
"""


def interrupted(module, strike, *arguments):
    program = INTERRUPTED_IMPORT.format(module=module, strike=strike)
    return subprocess.run(
        [sys.executable, "-c", program, *arguments], input="", capture_output=True, text=True
    )


@pytest.mark.parametrize("module", ["schemely.data.types", "schemely.commands.lint"])
@pytest.mark.parametrize(
    "strike",
    [
        "signal.raise_signal(signal.SIGINT)",
        # Before 3.12, Python wraps this one in a RuntimeError.
        "del Doomed.__del__; type('Made', (), {'field': Doomed()})",
    ],
)
def test_ctrl_c_during_an_import(module, strike):
    result = interrupted(module, strike, "lint", "-")
    assert (result.stderr, result.returncode) == (";Quit!\n", 130)


def test_ctrl_c_inside_a_destructor():
    assert interrupted("schemely.commands.lint", "Doomed()", "lint", "-").stderr == ""


def test_history_that_cannot_be_saved_still_serves(tmp_path, monkeypatch):
    monkeypatch.setattr(editor, "user_state_path", lambda *names, **settings: tmp_path)
    history = editor._history()
    (tmp_path / "history").unlink()
    (tmp_path / "history").mkdir()
    history.append_string("(+ 1 2)")
    assert history.get_strings() == ["(+ 1 2)"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize(
    "arguments",
    [
        ("tree", ROOT / "examples/trees/uneven.txt", "--svg"),
        ("grade", ROOT / "examples/submission.scm", "--problem", "coin-end?", "--junit"),
    ],
)
def test_a_failed_write_leaves_the_old_file(tmp_path, arguments):
    import resource

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    (tmp_path / "out").write_text("old")
    # Python would store bytecode that is cut short.
    settings = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    result = command(*arguments, "out", cwd=tmp_path, preexec_fn=fill_disk, env=settings)
    assert result.returncode == 2
    assert "File too large" in result.stderr
    assert "Traceback" not in result.stderr
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {"out": "old"}


@pytest.mark.parametrize("escape", ["\x1b", "^[", "←", ""])
@pytest.mark.parametrize("code", ["[32m", "[1;34m"])
def test_pasted_colour_codes_are_named(tmp_path, escape, code):
    text = f"(define a 1)\n({escape}{code}define{escape}[0m (f x)\n  x)\n"
    (tmp_path / "mine.scm").write_text(text, encoding="utf-8")
    result = command("mine.scm", cwd=tmp_path)
    assert "mine.scm:2:" in result.stderr
    assert "a terminal's colour code" in " ".join(result.stderr.split())


@pytest.mark.parametrize(
    ("subcommand", "text"),
    [
        ("check", "\n\x1b[1m1 ]=> \x1b[0m(+ 1 2)\n;Value: 3\n"),
        ("tree", "(1\n\x1b[31m2)"),
        ("lint", "\n\x1b[1;31m(car x)"),
    ],
)
def test_each_command_names_colour_codes(tmp_path, subcommand, text):
    (tmp_path / "pasted").write_text(text)
    result = command(subcommand, "pasted", cwd=tmp_path)
    assert result.returncode != 0
    assert re.search(r"(:|Line )2.* a terminal's colour code", result.stdout + result.stderr)


def test_a_program_may_print_colour_codes():
    assert command("-e", '(display "\x1b[1mhi") ; \x1b[0m').stdout == "\x1b[1mhi"


@pytest.mark.parametrize(
    ("path", "advised"),
    [
        (r"C:\Users\me\hw.scm", "C:/Users/me/hw.scm"),
        (r"C:\temp\new", "C:/temp/new"),
        (r"..\ai\tests.scm", "../ai/tests.scm"),
        (r"\\server\home\hw.scm", "//server/home/hw.scm"),
    ],
)
def test_backslashes_in_a_path_get_a_hint(path, advised):
    assert f'as in "{advised}"' in " ".join(command("-e", f'(load "{path}")').stderr.split())
