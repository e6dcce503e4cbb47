"""Every built-in is bound, and answers wrong arguments with a Scheme error, never a Python one."""

import io
import os
import random
from pathlib import Path

import pytest

from schemely import Interpreter, SchemeError, Symbol
from schemely.data.errors import InternalError
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import UNASSIGNED, Pair, Vector, list_items

ROUNDS = int(os.environ.get("SCHEMELY_SEEDS", "25"))
PARTS = 8

SAMPLES = """
(define-record-type point (make-point x) point? (x point-x))
(define (samples)
  (list 0 1 2 -1 7 1000 (expt 10 30) (- (expt 10 400)) 1/2 1.5 2. -0. +inf.0 +nan.0 1e300 +i 1.5-2i
        #t #f '() #!default #!unspecific (eof-object) 'a 'x 'left-to-right #\\a #\\x3bb
        (string) (string-copy "abc") (string-copy "~a [(") (list 1 2 3) (list 'a 'b) (cons 1 2)
        (list (cons 'a 1)) (list (list 1 2) (list 3 4)) (list #\\a) (list "a") (vector)
        (vector 1 2 3) (vector #\\a) (bytevector 1 255) (make-point 1) point
        (make-equal-hash-table) (make-1d-table)
        (make-cell 1) (delay 1) (stream 1 2) (char-set #\\a) (open-input-string "(a) b")
        (open-output-string) (open-input-bytevector (bytevector 1)) (open-output-bytevector)
        (let ((port (open-input-string "a"))) (close-port port) port) (make-top-level-environment)
        (make-parameter 1) (ignore-errors (lambda () (car 0))) condition-type:error
        (make-random-state) (othello-start 4) (sim-start 4)
        car list < (lambda () 1) (lambda (x) x) (lambda (x y) #f) (lambda any (values))))
"""


def test_every_listed_name_is_bound():
    lines = Path(__file__).with_name("names.txt").read_text(encoding="utf-8").splitlines()
    system = Interpreter().machine.system
    names = [line for line in lines if line and not line.startswith("# ")]
    assert [name for name in names if not system.binds(Symbol(name))] == []


def leaked_python_value(value):
    """A Python value that has got into Scheme data, where compiled code would misread it."""
    waiting = [value]
    for _ in range(200):
        if not waiting:
            break
        item = waiting.pop()
        if item is None or item is UNASSIGNED or isinstance(item, bool | str | list | tuple | dict):
            return repr(item)
        if type(item) is Pair:
            waiting += (item.car, item.cdr)
        elif type(item) is Vector:
            waiting += item.elements[:5]
    return None


def attempt(scheme, procedure, arguments):
    """What went wrong in Python, if anything, and how many leading arguments drew no complaint."""
    try:
        return leaked_python_value(scheme.machine.call(procedure, *arguments)), len(arguments)
    except InternalError as error:
        return str(error), 0
    except SchemeError as error:
        blamed = [
            index for index, each in enumerate(arguments) if each is error.fields.get("datum")
        ]
        return None, blamed[0] if blamed else 0


@pytest.mark.parametrize("part", range(PARTS))
@pytest.mark.slow
def test_wrong_arguments_give_scheme_errors(part, tmp_path, monkeypatch):
    faults = {}
    names = Interpreter().machine.system.bound_names()[part::PARTS]
    monkeypatch.chdir(tmp_path)
    scheme = Interpreter(
        "mit", io.StringIO(), timeout=1, max_steps=20_000, folders=[tmp_path], seed=1
    )
    scheme.eval_raw(SAMPLES)
    make_samples = scheme.eval_raw("samples")
    for name in names:
        # An earlier name may have installed a print method, or left a thread or timer behind.
        scheme.machine.printer.custom = None
        if scheduler := scheme.machine.driver.scheduler:
            scheduler.cancel()
        procedure = scheme.machine.system.peek(name)
        if not is_procedure(procedure):
            continue
        info, chance = info_of(procedure), random.Random(name.name)
        most = info.least + 2 if info.most is None else info.most
        counts = [max(0, info.least - 1), most + 1]
        counts += [chance.randint(info.least, most) for _ in range(4 * ROUNDS if most else 1)]
        samples = list_items(scheme.machine.call(make_samples))
        # Starting from arguments that were accepted reaches the checks on the later ones.
        accepted = []
        for count in counts:
            arguments = chance.choices(samples, k=count)
            if accepted and count:
                known = chance.choice(accepted)[: chance.randrange(count)]
                arguments[: len(known)] = known
            problem, blamed = attempt(scheme, procedure, arguments)
            if problem:
                faults.setdefault(name.name, (problem, shown(scheme, arguments)))
                break
            accepted += [arguments[:blamed]] if blamed else []
    assert faults == {}


def shown(scheme, arguments):
    return " ".join(
        scheme.machine.printer.write(each, breadth=4, depth=3)[:40] for each in arguments
    )
