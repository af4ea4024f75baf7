"""Errors over a grid of numSteps and iterations."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from adaviz import limits
from adaviz.datasets.dataset import training_set
from adaviz.errors import InputError, whole_number
from adaviz.learn.boosting import adaboost

NUM_STEPS = (2, 3, 5, 10, 20, 50, None)
ITERATIONS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
MOST_SETTINGS = 12


class ErrorMap(NamedTuple):
    """Each array has a row per numSteps and a column per number of iterations."""

    num_steps: tuple[int | None, ...]
    iterations: tuple[int, ...]
    train_errors: np.ndarray
    test_errors: np.ndarray


def error_map(
    train: Any,
    test: Any,
    num_steps: Sequence[int | None] = NUM_STEPS,
    iterations: Sequence[int] = ITERATIONS,
) -> ErrorMap:
    """One long run per numSteps gives every number of iterations along the way.

    As by default, a run stops once its training error is zero.
    """
    for name, values in (("num_steps", num_steps), ("iterations", iterations)):
        if not (np.ndim(values) == 1 and 1 <= len(values) <= MOST_SETTINGS):  # type: ignore[arg-type]
            raise InputError(f"{name} must be a list of 1 to {MOST_SETTINGS} values to try.")
    lengths = sorted({whole_number("iterations", n, 1, limits.ITERATIONS) for n in iterations})
    train = training_set(train)
    test = train.align(test)
    errors = np.empty((2, len(num_steps), len(lengths)))
    for row, steps in enumerate(num_steps):
        run = adaboost(train, iterations=lengths[-1], num_steps=steps)
        for which, (data, mistakes) in enumerate(
            [(train, run.train_mistakes), (test, run.mistakes_by_round(test))]
        ):
            # With no rounds every score is 0, which predicts the first class.
            from_round_0 = np.append(np.count_nonzero(data.class_index), mistakes)
            errors[which, row] = from_round_0[np.minimum(lengths, len(run))] / len(data)
    return ErrorMap(tuple(num_steps), tuple(lengths), *errors)
