"""The thresholds that a stump may use, and what every way of summing over them offers."""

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


class Splits:
    """Candidates, by feature and then by threshold, for rows of these `classes`.

    A subclass gives `right_minus_left`, or else its own `edges` and `sides`.
    """

    def __init__(self, grid: np.ndarray, classes: Classes, used: np.ndarray | None = None) -> None:
        """`grid` has a row of thresholds per feature. `used` marks some of them, if not all."""
        per_feature = grid.shape[1] if used is None else used.sum(axis=1)
        self.features = np.arange(len(grid), dtype=np.int32).repeat(per_feature)
        self.thresholds = grid.ravel() if used is None else grid[used]
        self.classes, self._y = classes, 2.0 * classes.of_row - 1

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

    def sides(self, D: np.ndarray) -> np.ndarray:
        """The weight by side (left, then right), by class and by split."""
        sides = np.empty((2, self.classes.number, len(self.thresholds)))
        for k in range(self.classes.number):
            sides[:, k] = self.sides_of(k, D)
        return sides

    def sides_of(self, k: int, D: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Class k's weight on the left, and on the right, of every split."""
        halves = D / 2 * (self.classes.of_row == k)
        half_total, half_gap = halves.sum(), self.right_minus_left(halves)
        return half_total - half_gap, half_total + half_gap

    def best_of_many(self, D: np.ndarray) -> Best:
        sides = self.sides(D)
        heaviest = sides.max(axis=1)
        split = first_best(heaviest[0] + heaviest[1])
        return Best(split, sides[0, :, split], sides[1, :, split])
