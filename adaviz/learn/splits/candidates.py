"""The thresholds that a stump may use, and what every way of summing over them offers."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from adaviz.learn.voting import TIE, first_best


class Classes(NamedTuple):
    """Each row's class, as a position, and how many there are. A sample may lack some."""

    of_row: np.ndarray
    number: int


class Best(NamedTuple):
    """The first split that gets most right, and each class's weight on its two sides."""

    split: int
    left: np.ndarray
    right: np.ndarray


def grid_thresholds(X: np.ndarray, num_steps: int) -> np.ndarray:
    """The book's thresholds, a row per feature: from one step below the minimum to the maximum."""
    low, high = np.fmin.reduce(X, axis=0), np.fmax.reduce(X, axis=0)
    step = (high - low) / num_steps
    thresholds = low[:, None] + np.arange(-1, num_steps + 1) * step[:, None]
    thresholds[np.isnan(low)] = 0  # a feature that is missing in every row
    return thresholds


def midpoints(lower: np.ndarray, upper: np.ndarray) -> np.ndarray:
    """Thresholds that separate each pair, even two adjacent floats."""
    middle = lower + upper
    middle /= 2
    np.copyto(middle, lower, where=middle >= upper)
    return middle


def exact_thresholds(column: np.ndarray) -> np.ndarray:
    """One feature's: -inf, every midpoint between its values, and +inf."""
    values = np.unique(column[~np.isnan(column)])
    below_all = [-np.inf] if len(values) else []
    return np.concatenate([below_all, midpoints(values[:-1], values[1:]), [np.inf]])


def missing_first(X: np.ndarray) -> np.ndarray:
    """NaN as -inf, which is left of every threshold and sorts that way."""
    return np.fmax(X, -np.inf)


def most_right(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """What each split gets right at best, given a row per class of the weight on each side."""
    if len(left) == 2:  # its sides answer one class each
        return np.maximum(left[0] + right[1], left[1] + right[0])
    return left.max(axis=0) + right.max(axis=0)


class Splits:
    """Candidates, by feature and then by threshold, for rows of these `classes`."""

    def __init__(self, grid: np.ndarray, classes: Classes, used: np.ndarray | None = None) -> None:
        """`grid` has a row of thresholds per feature. `used` marks some of them, if not all."""
        per_feature = grid.shape[1] if used is None else used.sum(axis=1)
        self.features = np.arange(len(grid), dtype=np.int32).repeat(per_feature)
        self.thresholds = grid.ravel() if used is None else grid[used]
        self.classes, self.class_count = classes
        self._y = 2.0 * self.classes - 1

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        """For each split. `values` has one for each row, and their sizes sum to at most 1."""
        raise NotImplementedError

    def edges(self, D: np.ndarray) -> np.ndarray:
        """With two classes: each split's edge Σ D y h(x) if its left says -1.

        Its error is (1 - edge) / 2. Turning a stump round negates its edge, so one number covers
        both directions.
        """
        return self.right_minus_left(D * self._y)

    def best_of_two(self, D: np.ndarray) -> tuple[int, float]:
        """The first best split, and its edge."""
        edges = self.edges(D)
        split = first_best(np.abs(edges), 2 * TIE)
        return split, edges.item(split)

    def best_of_many(self, D: np.ndarray) -> Best:
        totals, gaps = self._by_class(D)
        left, right = totals - gaps, totals + gaps  # twice the weight on each side
        split = first_best(most_right(left, right), 2 * TIE)
        return Best(split, left[:, split] / 2, right[:, split] / 2)

    def _by_class(self, D: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A row per class, of its total weight and of its `right_minus_left`.

        A subclass whose `right_minus_left` cannot take all those rows at once overrides this.
        """
        weights = self._is_class * D
        return weights.sum(axis=1, keepdims=True), self.right_minus_left(weights)

    @cached_property
    def _is_class(self) -> np.ndarray:
        return np.eye(self.class_count).take(self.classes, axis=1)
