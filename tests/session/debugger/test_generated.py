"""Generated programs do the same when debugged, and show the same however they are compiled."""

import io
import os
import random

import pytest
from generator import Generator

from schemely.advice.values import brief
from schemely.compiler.options import OPTIMISATIONS, Options
from schemely.data.ports import OutputPort
from schemely.session.front_end import FrontEnd
from schemely.session.session import Session
from schemely.wiring import PARTS

SEEDS = range(int(os.environ.get("SCHEMELY_SEEDS", "2")))
# Whether a named `let` counts as a call depends on "loops", and a `lambda`'s on "specialising".
OTHER_WAYS = [
    Options(countdown=1),
    Options(countdown=3),
    Options(OPTIMISATIONS & {"loops", "specialising"}),
]


def run(program, read_line=None, options=None):
    """What the program prints by itself, and what the console shows."""
    console, port = io.StringIO(), OutputPort()
    session = Session(PARTS, FrontEnd(console, read_line), "mit", options=options or Options())
    session.machine.current_output.outermost.value = port
    assert session.run_all(session.forms(program)).error is None
    return port.written(), console.getvalue()


def each_trial_in(wrapper, program):
    lines = program.splitlines()
    return "\n".join(wrapper.format(x) if x.startswith("(try ") else x for x in lines)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("countdown", [1, 200])
def test_stepping_changes_nothing(seed, countdown):
    program, chance = Generator(seed).program(), random.Random(seed)
    commands = ["s"] * 30 + ["n"] * 8 + ["f", "u", "bt", "vars"]
    printed, shown = run(
        each_trial_in("(step {})", program),
        lambda: chance.choice(commands) + "\n",
        Options(countdown=countdown),
    )
    assert printed == run(program)[0]
    assert shown.count("step> ") > 50


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_a_call_tree_changes_nothing_and_is_always_the_same(seed):
    program = Generator(seed).program()
    traced = each_trial_in("(call-tree {} 9)", program)
    printed = run(traced)[0]
    own = [line for line in printed.splitlines() if not line.startswith(("(try ", "| ", "[+]"))]
    assert own == run(program)[0].splitlines()
    assert [run(traced, options=each)[0] for each in OTHER_WAYS] == [printed] * len(OTHER_WAYS)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_variables_do_not_depend_on_when_the_stack_was_saved(seed):
    def reports(options):
        session = Session(PARTS, FrontEnd(io.StringIO()), "mit", options=options)
        failing = "(define (note x) (if (more?) x (car x))) (define (try f) (set! fuel 3) (f))"
        program = Generator(seed).program().replace("\n(try ", f"\n{failing} (try ", 1)
        program += "(let loop ((n 0)) (+ 1 (if (< n 5) (loop (+ n 1)) (car n))))"
        errors = filter(None, (session.run(form).error for form in session.forms(program)))
        return [
            (call.procedure, call.span.start, slot.name, brief(session.machine, slot.value))
            for error in errors
            for call in error.backtrace
            for slot in call.slots
            if slot.is_own and slot.has_value
        ]

    expected = reports(Options())
    assert expected
    assert [reports(each) for each in OTHER_WAYS] == [expected] * len(OTHER_WAYS)
