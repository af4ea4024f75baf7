"""The thresholds that a stump may use, and what every way of summing over them offers."""

from typing import NamedTuple

import numpy as np


class Classes(NamedTuple):
    """Each row's class, as a position, and how many there are. A sample may lack some."""

    of_row: np.ndarray
    number: int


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


def missing_first(X: np.ndarray) -> np.ndarray:
    """NaN as -inf, which is left of every threshold and sorts that way."""
    return np.fmax(X, -np.inf)


def most_right(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """What each split gets right at best, given a row per class of the weight on each side."""
    if len(left) == 2:  # its sides answer one class each
        return np.maximum(left[0] + right[1], left[1] + right[0])
    return left.max(axis=0) + right.max(axis=0)


class Splits:
    """The candidates, by feature and then by threshold, for rows of these `classes`."""

    is_long = False  # so long that `contenders` is the quicker way even with two classes

    def __init__(self, grid: np.ndarray, classes: Classes, used: np.ndarray | None = None) -> None:
        """`grid` has a row of thresholds per feature. `used` marks some of them, if not all."""
        per_feature = grid.shape[1] if used is None else used.sum(axis=1)
        self.features = np.arange(len(grid), dtype=np.int32).repeat(per_feature)
        self.thresholds = grid.ravel() if used is None else grid[used]
        self.classes, self.class_count = classes

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        """`values` has one for each row, and their sizes sum to at most 1."""
        raise NotImplementedError

    def weight_right(self, D: np.ndarray) -> np.ndarray:
        """With more than two classes: what each split gets right, each side answering its best."""
        left, right = np.zeros((2, len(self.thresholds)))
        for k, total in enumerate(np.bincount(self.classes, D)):
            gap = self.right_minus_left(D * (self.classes == k))
            np.maximum(left, total - gap, out=left)
            np.maximum(right, total + gap, out=right)
        return (left + right) / 2

    def contenders(self, D: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Splits in order, among them all that tie for the most `weight_right`, and that weight."""
        return np.arange(len(self.thresholds)), self.weight_right(D)
