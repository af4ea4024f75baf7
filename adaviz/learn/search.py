"""Finding the best stump under the weights D."""

import math

import numpy as np

from adaviz.learn.splits import Classes, splits_of
from adaviz.learn.stump import Stump
from adaviz.learn.voting import TIE, Voting


def first_best(merit: np.ndarray, tolerance: float = TIE) -> int:
    """The first of those that tie for the best, so that rounding never picks the winner."""
    best = merit.item(merit.argmax())
    return int((merit >= best - tolerance).argmax())


class StumpSearch:
    """Tries every candidate stump on rows `X` with answers `y`."""

    def __init__(self, X: np.ndarray, y: np.ndarray, voting: Voting, num_steps: int | None) -> None:
        self.X, self.y, self.voting = X, y, voting
        classes = Classes(voting.class_of(y).astype(int), voting.class_count)
        self.splits = splits_of(X, num_steps, classes)
        self._twice_class = 2 * classes.of_row
        self._edge_sizes = np.empty(len(self.splits.thresholds))  # reused, since it can be large

    def least_error(self, D: np.ndarray) -> Stump:
        """The stump whose mistakes weigh least."""
        if self.voting.class_count > 2 or self.splits.is_long:
            contenders, weight_right = self.splits.contenders(D)
            split = contenders.item(first_best(weight_right))
            left, right = self._class_weights(split, D)
            if self.voting.class_count > 2:
                return self._stump(split, first_best(left), first_best(right))
            edge = (right - left).dot(self.voting.answers)
        else:
            # The stump that answers -1 on the left has edge Σ D y h(x), and error (1 - edge) / 2.
            # Turning it round negates its edge, so one number covers both directions.
            edges = self.splits.right_minus_left(D * self.y)
            split = first_best(np.abs(edges, self._edge_sizes), 2 * TIE)
            edge = edges.item(split)
        return self._stump(split, -1, 1) if edge >= -TIE else self._stump(split, 1, -1)

    def errors(self, D: np.ndarray) -> np.ndarray:
        """Every split's weighted error, in a row per direction: the book's lt, then its gt.

        With more than two classes there is one row, since each side answers its heaviest class.
        """
        if self.voting.class_count == 2:
            edge = self.splits.right_minus_left(D * self.y)
            return np.clip([(1 - edge) / 2, (1 + edge) / 2], 0, 1)
        return 1 - self.splits.weight_right(D)[None]

    def least_z(self, D: np.ndarray) -> Stump:
        """Real AdaBoost's stump: it minimises Z = 2 Σ √(W₊ W₋), and votes by its confidence."""
        (minus_left, minus_right), (plus_left, plus_right) = self._sides(D, -1), self._sides(D, 1)
        Z = 2 * (np.sqrt(plus_left * minus_left) + np.sqrt(plus_right * minus_right))
        split = first_best(-Z)
        smoothing = 0.5 / len(D)  # half a point of each class, so a pure side's vote is finite
        left, right = (
            0.5 * math.log((plus + smoothing) / (minus + smoothing))
            for minus, plus in self._class_weights(split, D)
        )
        return self._stump(split, left, right)

    def _sides(self, D: np.ndarray, answer: int) -> tuple[np.ndarray, np.ndarray]:
        """One class's weight on the left, and on the right, of every split."""
        weights = D * (self.y == answer)
        half_total, half_gap = weights.sum() / 2, self.splits.right_minus_left(weights / 2)
        left, right = half_total - half_gap, half_total + half_gap
        # An empty side must be exactly 0: a square root would magnify the rounding.
        left[left < TIE / 10] = right[right < TIE / 10] = 0
        return left, right

    def _class_weights(self, split: int, D: np.ndarray) -> np.ndarray:
        """Every class's weight on the left (first row) and right of one split."""
        splits, weights = self.splits, np.zeros(2 * self.voting.class_count)
        goes_right = self.X[:, splits.features.item(split)] > splits.thresholds.item(split)
        np.add.at(weights, self._twice_class + goes_right, D)
        return weights.reshape(-1, 2).T

    def _stump(self, split: int, left: float, right: float) -> Stump:
        splits = self.splits
        return Stump(splits.features.item(split), splits.thresholds.item(split), left, right)
