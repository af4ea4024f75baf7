"""Finding the best stump under the weights D."""

import math

import numpy as np

from adaviz.learn.splits import Classes, every_split, splits_of
from adaviz.learn.stump import Stump
from adaviz.learn.voting import TIE, Voting, first_best


class StumpSearch:
    """Tries every candidate stump on rows `X` with answers `y`."""

    def __init__(self, X: np.ndarray, y: np.ndarray, voting: Voting, num_steps: int | None) -> None:
        self.splits = splits_of(X, num_steps, _classes(y, voting))

    def least_error(self, D: np.ndarray) -> Stump:
        """The stump whose mistakes weigh least."""
        if self.splits.classes.number == 2:
            split, edge = self.splits.best_of_two(D)
            return self._stump(split, -1, 1) if edge >= -TIE else self._stump(split, 1, -1)
        split, left, right = self.splits.best_of_many(D)
        return self._stump(split, first_best(left), first_best(right))  # their heaviest classes

    def least_z(self, D: np.ndarray) -> Stump:
        """Real AdaBoost's stump: it minimises Z = 2 Σ √(W₊ W₋), and votes by its confidence."""
        sides = self.splits.sides(D)
        sides[sides < TIE / 10] = 0  # a square root would magnify an empty side's rounding
        (minus_left, plus_left), (minus_right, plus_right) = sides
        Z = 2 * (np.sqrt(plus_left * minus_left) + np.sqrt(plus_right * minus_right))
        split = first_best(-Z)
        smoothing = 0.5 / len(D)  # half a point of each class, so a pure side's vote is finite
        left, right = (
            0.5 * math.log((plus[split] + smoothing) / (minus[split] + smoothing))
            for minus, plus in ((minus_left, plus_left), (minus_right, plus_right))
        )
        return self._stump(split, left, right)

    def _stump(self, split: int, left: float, right: float) -> Stump:
        splits = self.splits
        return Stump(splits.features.item(split), splits.thresholds.item(split), left, right)


class EveryStump:
    """All the candidates, by `features` and `thresholds`, for showing what a search weighs up."""

    def __init__(self, X: np.ndarray, y: np.ndarray, voting: Voting, num_steps: int | None) -> None:
        self._splits = every_split(X, num_steps, _classes(y, voting))
        self.features, self.thresholds = self._splits.features, self._splits.thresholds

    def errors(self, D: np.ndarray) -> np.ndarray:
        """Each one's weighted error, in a row per direction: the book's lt, then its gt.

        With more than two classes there is one row, since each side answers its heaviest class.
        """
        splits = self._splits
        if splits.classes.number == 2:
            edge = splits.edges(D)
            return np.clip([(1 - edge) / 2, (1 + edge) / 2], 0, 1)
        heaviest = np.zeros((2, len(self.thresholds)))
        for k in range(splits.classes.number):  # in turn, to save memory
            np.maximum(heaviest, splits.sides_of(k, D), out=heaviest)
        return 1 - heaviest.sum(axis=0, keepdims=True)


def _classes(y: np.ndarray, voting: Voting) -> Classes:
    return Classes(voting.class_of(y).astype(int), voting.class_count)
