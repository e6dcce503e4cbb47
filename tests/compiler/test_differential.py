"""Generated programs print the same in MIT Scheme, and with any optimisation switched off."""

import os
import subprocess

import pytest
from generator import Generator, under_call_tree
from harness import needs_mit, printed

from schemely.compiler.options import OPTIMISATIONS, Options

SEEDS = range(int(os.environ.get("SCHEMELY_SEEDS", "25")))


@pytest.mark.slow
@needs_mit
@pytest.mark.parametrize("seed", SEEDS)
def test_agrees_with_mit(seed, tmp_path):
    program = Generator(seed).program()
    path = tmp_path / "program.scm"
    path.write_text(program)
    mit = subprocess.run(
        ["mit-scheme", "--quiet", "--load", path, "--eval", "(exit)"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
        check=True,
    )
    assert printed(program).splitlines() == mit.stdout.splitlines()


VARIANTS = {
    f"without {name}": Options(OPTIMISATIONS - {name}) for name in sorted(OPTIMISATIONS)
} | {
    "without any": Options(frozenset()),
    "countdown of 1": Options(countdown=1),
    "countdown of 3": Options(countdown=3),
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_optimisations_change_no_result(seed):
    program = Generator(seed).program()
    results = {name: printed(program, options=options) for name, options in VARIANTS.items()}
    assert results == dict.fromkeys(VARIANTS, printed(program, options=Options()))


@pytest.mark.parametrize("seed", SEEDS[::3])
@pytest.mark.slow
def test_call_tree_changes_no_result(seed):
    program = Generator(seed).program()
    assert printed(under_call_tree(program), timeout=100) == printed(program)


@pytest.mark.parametrize("wrapper", ["begin", "call-tree"])
@pytest.mark.parametrize("variant", ["without specialising", "countdown of 3"])
def test_no_argument_can_be_replaced_where_a_built_in_gets_the_result(wrapper, variant):
    program = f"""
        (define (third x) (quotient 'a 3))
        (define (repair thunk)
          (call/cc (lambda (k)
            (with-exception-handler (lambda (e) (use-value 6) (k 'none)) thunk))))
        (define (main)
          (list (repair (lambda () (map (lambda (x) (quotient 'a 3)) '(4))))
                (repair (lambda () (map third '(4))))
                (repair (lambda () (map (lambda (x) (+ 1 (third x))) '(4))))))
        (write ({wrapper} (main)))"""
    assert printed(program, options=VARIANTS[variant]).endswith("(none none (3))")
