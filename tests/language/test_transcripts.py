"""Whole REPL sessions, with their errors.

Each TOPIC/NAME.out is what MIT Scheme 12.1 printed for NAME.scm, and exit-codes.tsv has its exit
status (0 if not listed). What we do differently on purpose is in library/test_system.py.
"""

import subprocess
from pathlib import Path

import pytest
from harness import needs_mit, session

FOLDER = Path(__file__).parent
STATUSES = dict(line.split() for line in (FOLDER / "exit-codes.tsv").read_text().splitlines()[1:])
each_program = pytest.mark.parametrize(
    "path", sorted(FOLDER.glob("*/*.scm")), ids=lambda path: path.stem
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def recording(path):
    return path.with_suffix(".out").read_text(encoding="utf-8"), int(STATUSES.get(path.stem, 0))


@each_program
def test_session_matches_the_recording(path):
    assert session(path.read_text(encoding="utf-8")) == recording(path)


@needs_mit
@each_program
@pytest.mark.slow
def test_the_recording_is_what_mit_prints(path):
    ran = subprocess.run(["mit-scheme"], input=path.read_bytes(), capture_output=True, timeout=60)
    output, status = recording(path)
    assert (output in ran.stdout.decode(), ran.returncode) == (True, status)
