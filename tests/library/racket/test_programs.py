"""`NAME.out` is what Racket 8.7 printed for `racket NAME.rkt < NAME.in`."""

import io
from pathlib import Path

import pytest
from harness import command

from schemely import Interpreter

PROGRAMS = Path(__file__).with_name("programs")


@pytest.mark.parametrize("name", sorted(path.stem for path in PROGRAMS.glob("*.out")))
def test_a_program_prints_what_racket_printed(name):
    typed, out = PROGRAMS / f"{name}.in", io.StringIO()
    stdin = io.StringIO(typed.read_text(encoding="utf-8") if typed.exists() else "")
    Interpreter(stdout=out, stdin=stdin, folders=PROGRAMS).load(PROGRAMS / f"{name}.rkt")
    # Racket runs `check-expect` only in DrRacket.
    printed = out.getvalue().removesuffix(f"{PROGRAMS / name}.rkt: 4 checks passed.\n")
    assert printed == (PROGRAMS / f"{name}.out").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["racket", "scheme", "bsl", "isl"])
def test_top_level_values_print_as_in_racket(name):
    path = PROGRAMS / "values" / f"{name}.rkt"
    assert command(path).stdout == path.with_suffix(".out").read_text(encoding="utf-8")
