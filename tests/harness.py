"""What the tests share: ways to run Scheme text and see what it prints."""

import io
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pexpect
import pytest

from schemely import ChecksFailed, Interpreter, SchemeError
from schemely.session.repl import Repl

ROOT = Path(__file__).parent.parent

needs_mit = pytest.mark.skipif(
    shutil.which("mit-scheme") is None, reason="mit-scheme is not installed"
)
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")


def written(text, dialect="mit", **settings):
    """The last form's value, as `write` shows it."""
    scheme = Interpreter(dialect, stdout=io.StringIO(), **settings)
    return scheme.machine.printer.write(scheme.eval_raw(text))


def printed(text, dialect="mit", typed="", **settings):
    """What the forms print, given what the user types. That includes any failed check's report."""
    out = io.StringIO()
    with suppress(ChecksFailed):
        Interpreter(dialect, stdout=out, stdin=io.StringIO(typed), **settings).eval_raw(text)
    return out.getvalue()


def failure(text, dialect="mit", **settings):
    """The message of the error that the forms end in."""
    with pytest.raises(SchemeError) as caught:
        written(text, dialect, **settings)
    return str(caught.value)


def session(text, dialect="mit", **settings):
    """What the plain REPL prints for the text, and its exit status."""
    out = io.StringIO()
    scheme = Interpreter(dialect, stdout=out, stdin=io.StringIO(text), folders=None, **settings)
    status = Repl(scheme.session).run()
    return out.getvalue(), status


def command(*arguments, stdin="", **settings):
    """Runs `schemely` in a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "schemely", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        check=False,
        **settings,
    )


def in_terminal(*arguments, **settings):
    """Starts `schemely` in a pseudo-terminal."""
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    return pexpect.spawn(
        sys.executable, ["-m", "schemely", *arguments], encoding="utf-8", timeout=120, **settings
    )


def kernel_sockets(folder):
    """Local sockets in a test's own folder cannot collide, as ports can. Windows has none."""
    local = {} if sys.platform == "win32" else {"transport": "ipc", "ip": str(folder / "s")}
    return {**local, "connection_file": str(folder / "connection.json")}
