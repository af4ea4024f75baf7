"""A student's own rounds, right or wrong, in the viewer."""

import math
from collections.abc import Sequence
from itertools import chain, islice, repeat
from typing import Any

import numpy as np

from adaviz.datasets import Dataset
from adaviz.errors import InputError
from adaviz.exercises.answers import Step, as_rounds
from adaviz.exercises.in_code import rounds_needed
from adaviz.exercises.recipe import BOOK
from adaviz.learn.boosting import replay
from adaviz.learn.run import Record, Run, StopReason
from adaviz.learn.settings import Settings
from adaviz.widgets.tuning import Comparison, compare


class OwnRun(Run):
    """A Run that reports the errors, alphas and weights it was given, and corrects none of them."""

    def __init__(self, data: Dataset, rounds: Sequence[Step]) -> None:
        self._weights = [step.D for step in rounds]
        records = [
            Record(stump, error, alpha, Z=math.nan, train_mistakes=0, from_start=at == 0)
            for at, (stump, error, alpha, _) in enumerate(rounds)
        ]
        settings = Settings(len(rounds), num_steps=None, stop_at_zero_error=False)
        super().__init__(data, None, settings, rounds[0].D, records, StopReason.ITERATIONS_USED)
        self.train_mistakes = self.mistakes_by_round(data)
        self._records = [
            record._replace(train_mistakes=mistakes)
            for record, mistakes in zip(records, self.train_mistakes.tolist(), strict=True)
        ]

    def weights_after(self, number: int) -> np.ndarray:
        """The student records no weights after the last round, so there they stay as they were."""
        return self._weights[min(number, len(self) - 1)]


def beside_reference(answer: Any, data: Dataset, iterations: int) -> Comparison:
    """The reference breaks ties as the student did, so any difference is a real one."""
    rounds = as_rounds(answer, data.feature_names, len(data))
    for number, (stump, error, alpha, D) in enumerate(rounds, 1):
        if not np.isfinite([stump.left, stump.right, error, alpha, *D]).all():
            raise InputError(f"Round {number} holds an infinity or a NaN, which cannot be drawn.")
    chosen = islice(chain((step.stump for step in rounds), repeat(None)), iterations)
    right = list(BOOK.rounds(data.X, data.class_index, chosen))
    reference = replay(data, [step.stump for step in right[: rounds_needed(right, data)]])
    return compare(OwnRun(data, rounds), reference, ["Yours", "Reference"], show="weak learner")
