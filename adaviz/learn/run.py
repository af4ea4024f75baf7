"""The record of one training run. Everything that adaviz shows is read from here."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from adaviz.datasets import Dataset
from adaviz.errors import whole_number
from adaviz.learn import describe
from adaviz.learn.ensemble import Ensemble, Tally
from adaviz.learn.settings import Settings
from adaviz.learn.stump import Learner
from adaviz.text import Table, count, fixed


class StopReason(StrEnum):
    ITERATIONS_USED = "Training stopped because the iterations were used up."
    ZERO_TRAINING_ERROR = "Training stopped because the training error reached zero."
    PERFECT_LEARNER = "Training stopped because one weak learner alone had no weighted error."
    NO_BETTER_THAN_CHANCE = "Training stopped because no weak learner did better than chance."

    def __repr__(self) -> str:
        return self.value


class Record(NamedTuple):
    """What training notes down in a round. The rest can be worked out from it."""

    learner: Learner
    error: float
    alpha: float
    Z: float
    train_mistakes: int
    from_start: bool  # the round began with the starting weights: the first, or after a reset


@dataclass(frozen=True, eq=False)
class Round:
    """One round of a run. `number` counts from 1."""

    run: "Run" = field(repr=False)
    number: int
    learner: Any
    error: float
    alpha: float
    Z: float
    train_mistakes: int
    from_start: bool = field(repr=False)

    @property
    def weights(self) -> np.ndarray:
        """The D that chose this round's learner."""
        return self.run.weights_after(0 if self.from_start else self.number - 1)

    @property
    def next_weights(self) -> np.ndarray:
        """D after this round's update."""
        return self.run.weights_after(self.number)

    @property
    def answers(self) -> np.ndarray:
        """h(x) for each training row."""
        return self.learner.predict(self.run.train.X)

    @property
    def wrong(self) -> np.ndarray:
        """Which training rows this round's learner gets wrong."""
        return self.run.voting.class_of(self.answers) != self.run.train.class_index

    @property
    def scores(self) -> np.ndarray:
        """f(x) for each training row, with this round's vote counted."""
        return self.run.tally.after(self.number)

    @property
    def train_error(self) -> float:
        return self.train_mistakes / len(self.run.train)

    @property
    def test_error(self) -> float | None:
        errors = self.run.test_errors
        return None if errors is None else float(errors[self.number - 1])


class Run(Ensemble):
    """A trained AdaBoost classifier, with the history of its `rounds`."""

    is_replayed = False  # its learners were chosen by a student or another library
    caveat = ""

    def __init__(
        self,
        train: Dataset,
        test: Dataset | None,
        settings: Settings,
        starting_weights: np.ndarray,
        records: list[Record],
        stop_reason: StopReason,
    ) -> None:
        learners, errors, alphas, Z, mistakes, from_start = list(zip(*records, strict=True)) or (
            [()] * len(Record._fields)
        )
        super().__init__(train, test, learners, alphas)
        self.settings, self.stop_reason = settings, stop_reason
        self.starting_weights = starting_weights
        self.errors, self.Z = np.array(errors), np.array(Z)
        self.train_mistakes = np.array(mistakes, int)
        self._records, self._from_start = records, from_start

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        return tuple(Round(self, number, *kept) for number, kept in enumerate(self._records, 1))

    @cached_property
    def tally(self) -> Tally:
        return Tally(self, self.train.X)

    def weights_after(self, number: int) -> np.ndarray:
        """D after `number` rounds: the starting weights times exp(-Σ α · agreement), rescaled.

        Working it out on demand saves storing a weight for every row in every round.
        """
        if whole_number("The round", number, 0, len(self)) == 0:
            return self.starting_weights.copy()
        scores = self.tally.after(number)
        if before_reset := np.flatnonzero(self._from_start[:number])[-1]:
            scores = scores - self.scores(self.train.X, before_reset)
        exponent = -self.voting.total_agreement(scores, self.answers_for(self.train))
        exponent[self.starting_weights == 0] = -np.inf
        # Shifted first, or after a few thousand rounds every weight would round to 0.
        weights = self.starting_weights * np.exp(exponent - exponent.max())
        return weights / weights.sum()

    def weight_history(self, rows: np.ndarray) -> Iterator[np.ndarray]:
        """The weights of a few training rows going into each round in turn."""
        X, y = self.train.X[rows], self.answers_for(self.train)[rows]
        for learner, _, alpha, Z, _, from_start in self._records:
            if from_start:
                D = self.starting_weights[rows]
            yield D
            D = D * np.exp(-alpha * self.voting.agreement(learner.predict(X), y)) / Z

    def predict_proba(self, X: Any, upto: int | None = None) -> np.ndarray:
        """A probability for each class, in the order of `train.classes`.

        With two classes, that of +1 is 1 / (1 + exp(-2 f)).
        """
        scores = self.decision_function(X, upto)
        log_odds = 2 * (np.column_stack([0 * scores, scores]) if scores.ndim == 1 else scores)
        odds = np.exp(log_odds - log_odds.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def formula(self, upto: int | None = None) -> Table:
        """The final classifier, written out."""
        upto = len(self) if upto is None else whole_number("upto", upto, 0, len(self))
        return describe.formula(self, upto)

    def table(self, most_rows: int = 40) -> Table:
        """A row per round. A run longer than `most_rows` shows its beginning and end."""
        header = ["round", "weak learner", "error ε", "α", "training error"]
        mistakes = [(self.train_mistakes, self.train)]
        if self.test is not None and self.test_mistakes is not None:
            header.append("test error")
            mistakes.append((self.test_mistakes, self.test))

        def row(index: int) -> list[object]:
            return [
                index + 1,
                describe.rule(self.learners[index], self.train),
                fixed(self.errors[index], 4),
                fixed(self.alphas[index], 4),
                *(describe.share(wrong[index], len(data)) for wrong, data in mistakes),
            ]

        title = f"AdaBoost on {self.train.name}: {count(len(self), 'round')}."
        return Table(
            header,
            describe.abridged(len(self), row, most_rows),
            above=[f"{title} {describe.classes(self.train)}".strip()],
            below=[f"{self.stop_reason} {self.caveat}".strip()],
        )
