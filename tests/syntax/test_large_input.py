"""Large programs run, and endless ones are refused. benchmarks/large_input.py measures growth."""

import runpy

import pytest
from harness import ROOT, command, failure

from schemely import SchemeError
from schemely.syntax import files, reader

SIZES = runpy.run_path(str(ROOT / "benchmarks" / "large_programs.py"))["SIZES"]


@pytest.mark.slow
@pytest.mark.parametrize("make", SIZES, ids=lambda make: make.__name__)
def test_a_large_program_runs(make):
    program, expected = make(SIZES[make])
    done = command("-", stdin=program)
    is_right = done.stdout == expected
    assert is_right, done.stdout[:200] + done.stderr[:500]


@pytest.mark.parametrize(
    ("program", "reason"),
    [
        ("(expt 7 (expt 10 10))", "out of memory"),
        ("(make-vector 100000000000 0)", "out of memory"),
        ("#e1e999999999", "out of memory"),
        ("(define-syntax m (syntax-rules () ((_ x) (m (x))))) (m 1)", "expansion does not end"),
    ],
)
def test_what_cannot_end_is_refused(program, reason):
    done = command("-e", program)
    assert reason in done.stderr.splitlines()[0]
    assert done.returncode == 14


def test_past_the_nesting_limit(monkeypatch):
    monkeypatch.setattr(reader, "DEEPEST_NESTING", 1000)
    assert failure("(" * 1001) == "Lists are nested too deeply: the limit is 1,000."


def test_past_the_file_size_limit():
    with pytest.raises(SchemeError, match="too large"):
        files.decode_source(b" " * (files.LARGEST_FILE + 1), "a.scm")
