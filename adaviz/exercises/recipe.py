"""AdaBoost in the small pieces that students write, so that a mistake can replace any one."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from adaviz.datasets.matrix import as_matrix
from adaviz.exercises.answers import Step, odd_answers
from adaviz.learn.boosting import say
from adaviz.learn.splits import exact_thresholds
from adaviz.learn.stump import Stump
from adaviz.learn.voting import TwoClassVoting, first_best

VOTING = TwoClassVoting()
TIED = 1e-6  # stumps whose errors are this close are equally good answers
ROUNDING_DRIFT = 5e-4  # a student who rounds to three decimals may find a stump this much worse


def all_stumps(X: Any) -> list[Stump]:
    """Every stump worth trying on X: each feature, each threshold, and both directions."""
    return [
        Stump(feature, threshold, left, -left)
        for feature, column in enumerate(as_matrix(X).T)
        for threshold in exact_thresholds(column).tolist()
        for left in (-1, 1)
    ]


class Found(NamedTuple):
    """What a search finds: the stump, its answers h(x), and its error."""

    stump: Stump
    h: np.ndarray
    error: float


class Recipe:
    """The right way to do each piece."""

    def labels(self, y: np.ndarray) -> np.ndarray:
        return np.where(y > 0, 1.0, -1.0)

    def predict(self, stump: Stump, X: np.ndarray) -> np.ndarray:
        return stump.predict(X)

    def error(self, h: np.ndarray, y: np.ndarray, D: np.ndarray) -> float:
        return float(D.dot(h != y))

    def candidates(self, X: np.ndarray, theirs: Stump | None) -> list[Stump]:
        """The student's stump goes first, so that it wins any tie."""
        return [theirs, *all_stumps(X)] if theirs and not odd_answers(theirs) else all_stumps(X)

    def search(self, X: np.ndarray, y: np.ndarray, D: np.ndarray, theirs: Stump | None) -> Found:
        stumps = self.candidates(X, theirs)
        errors = np.array([self.error(self.predict(stump, X), y, D) for stump in stumps])
        keeps_theirs = stumps[0] is theirs and errors[0] <= errors.min() + ROUNDING_DRIFT
        best = 0 if keeps_theirs else first_best(-errors, TIED)
        return Found(stumps[best], self.predict(stumps[best], X), errors[best])

    def alpha(self, error: float) -> float:
        return say(min(error, 1 - 1e-16))

    def factors(self, alpha: float, y: np.ndarray, h: np.ndarray, f: np.ndarray) -> np.ndarray:
        """What each weight is multiplied by. The scores f are there for the mistakes to misuse."""
        return np.exp(-alpha * VOTING.agreement(h, y))

    def rescale(self, D: np.ndarray) -> np.ndarray:
        return D / D.sum()

    def recorded(self, before: np.ndarray, grown: np.ndarray) -> np.ndarray:
        return before

    def classify(self, rounds: Iterable[Step], X: np.ndarray) -> np.ndarray:
        scores = sum(step.alpha * step.stump.predict(X) for step in rounds)
        return VOTING.answers[VOTING.winner(np.asarray(scores)).astype(int)]

    def rounds(
        self, X: np.ndarray, y: np.ndarray, chosen: Iterable[Stump | None]
    ) -> Iterator[Step]:
        """A round for each of the student's stumps, which is followed wherever it is a best one."""
        y, D, f = self.labels(y), np.full(len(y), 1 / len(y)), np.zeros(len(y))
        for theirs in chosen:
            stump, h, error = self.search(X, y, D, theirs)
            alpha = self.alpha(error)
            f = f + alpha * h
            grown = D * self.factors(alpha, y, h, f)
            yield Step(stump, error, alpha, self.recorded(D, grown))
            D = self.rescale(grown)


class OneSided(Recipe):
    """scikit-learn's form, which is right too: twice the α, and only the mistakes are scaled."""

    def alpha(self, error: float) -> float:
        return 2 * super().alpha(error)

    def factors(self, alpha: float, y: np.ndarray, h: np.ndarray, f: np.ndarray) -> np.ndarray:
        return np.exp(alpha * (h != y))


BOOK = Recipe()
