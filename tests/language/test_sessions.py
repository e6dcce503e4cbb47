"""Whole REPL sessions, with their errors.

Each sessions/NAME.out is what MIT Scheme 12.1 printed for NAME.scm. What we do differently on
purpose is in test_system.py.
"""

import subprocess
from pathlib import Path

import pytest
from harness import needs_mit, session

SESSIONS = sorted(Path(__file__).with_name("sessions").glob("*.scm"))
each_session = pytest.mark.parametrize("path", SESSIONS, ids=lambda path: path.stem)


def recording(path):
    return path.with_suffix(".out").read_text(encoding="utf-8")


@each_session
def test_session_matches_the_recording(path):
    assert session(path.read_text(encoding="utf-8")) == (recording(path), 0)


@needs_mit
@each_session
def test_the_recording_is_what_mit_prints(path):
    ran = subprocess.run(["mit-scheme"], input=path.read_bytes(), capture_output=True, timeout=60)
    assert recording(path) in ran.stdout.decode()
