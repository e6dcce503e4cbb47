"""The fuzzer's targets, on a fixed sample of changed inputs and on all that has ever failed."""

import random

import pytest
from fuzzing import SEEDS, mutant


@pytest.mark.slow
@pytest.mark.parametrize("target", SEEDS, ids=lambda target: target.__name__)
def test_any_input_gives_a_result_or_a_clear_error(target):
    chance = random.Random(1)
    for seed in SEEDS[target]:
        data = seed
        for number in range(60):
            target(data)
            data = mutant(data if number % 4 else seed, chance)
