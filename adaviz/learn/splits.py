"""Every place that a stump could split, and a fast sum over the two sides of each.

The search needs one thing from the data in each round: for every split, the total of some values
(the signed weights) on its right minus the total on its left. X never changes, so the sorting or
binning behind that is done once.
"""

from functools import cache

import numpy as np

MOST_BINS = 64  # with more thresholds than this per feature, sorting beats binning


def grid_thresholds(X: np.ndarray, num_steps: int) -> np.ndarray:
    """The book's thresholds, a row per feature: from one step below the minimum to the maximum."""
    low, high = np.fmin.reduce(X, axis=0), np.fmax.reduce(X, axis=0)
    step = (high - low) / num_steps
    thresholds = low[:, None] + np.arange(-1, num_steps + 1) * step[:, None]
    thresholds[np.isnan(low)] = 0  # a feature that is missing in every row
    return thresholds


def midpoints(lower: np.ndarray, upper: np.ndarray) -> np.ndarray:
    """Thresholds that separate each pair, even two adjacent floats."""
    middle = (lower + upper) / 2
    return np.where(middle < upper, middle, lower)


def missing_first(X: np.ndarray) -> np.ndarray:
    """NaN as -inf, which is left of every threshold and sorts that way."""
    return np.fmax(X, -np.inf)


class Splits:
    """The candidates, by feature and then by threshold."""

    def __init__(self, thresholds: list[np.ndarray] | np.ndarray) -> None:
        self.thresholds = np.concatenate(thresholds)
        counts = [len(of_feature) for of_feature in thresholds]
        self.features = np.repeat(np.arange(len(counts), dtype=np.int32), counts)

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        raise NotImplementedError


class SortedSplits(Splits):
    """Sort each feature once; a running sum then visits every threshold in turn."""

    def __init__(self, X: np.ndarray, grid: np.ndarray | None) -> None:
        rows, features = X.shape
        columns = missing_first(X.T)
        order = columns.argsort(axis=1)
        thresholds, stops = [], []
        for feature, column in enumerate(np.take_along_axis(columns, order, axis=1)):
            if grid is None:
                # -inf has the missing values on its left, so they need no midpoint of their own.
                missing = column.searchsorted([-np.inf], "right")
                rises = 1 + np.flatnonzero((column[1:] > column[:-1]) & (column[:-1] > -np.inf))
                between = midpoints(column[rises - 1], column[rises])
                thresholds.append(np.concatenate([[-np.inf], between, [np.inf]]))
                rows_on_left = np.concatenate([missing, rises, [rows]])
            else:
                thresholds.append(grid[feature])
                rows_on_left = column.searchsorted(grid[feature], "right")
            stops.append(feature * (rows + 1) + rows_on_left)
        super().__init__(thresholds)
        # Each running sum starts at an extra entry, the grand total: everything is on the right.
        self._order = np.column_stack([np.full(features, rows), order])
        self._sums = np.empty(self._order.shape)
        every_row_is_a_stop = grid is None and len(self.thresholds) == self._sums.size
        self._stops = slice(None) if every_row_is_a_stop else np.concatenate(stops)

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        """The result is overwritten by the next call."""
        changes = np.concatenate([-2 * values, [values.sum()]])  # as each row crosses to the left
        changes.take(self._order, out=self._sums, mode="clip")
        return self._sums.cumsum(axis=1, out=self._sums).ravel()[self._stops]


class BinnedSplits(Splits):
    """Bin each row once; a weighted histogram then serves every threshold.

    A few features share one histogram over their joint bins, which saves passes over the rows.
    """

    def __init__(self, X: np.ndarray, grid: np.ndarray) -> None:
        super().__init__(grid)
        (rows, features), bins = X.shape, grid.shape[1] + 1
        together = 1
        while together < min(features, 3) and bins ** (together + 1) <= min(rows // 4 + 99, 3000):
            together += 1
        groups = -(-features // together)
        bin_of = np.zeros((groups * together, rows), np.uint8)
        for thresholds in grid.T:
            bin_of[:features] += thresholds[:, None] < X.T
        joint = np.arange(groups)[:, None]
        for member in range(together):
            joint = joint * bins + bin_of[member::together]
        self._joint_bins = joint.ravel()
        self._side = _side_of_each_threshold(bins, together)
        self._values = np.empty((groups, rows))

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        self._values[:] = values
        groups = len(self._values)
        histogram = np.bincount(self._joint_bins, self._values.ravel(), groups * len(self._side))
        return histogram.reshape(groups, -1).dot(self._side).ravel()[: len(self.thresholds)]


@cache
def _side_of_each_threshold(bins: int, together: int) -> np.ndarray:
    """A row per joint bin and a column per threshold: +1 if the bin is on its right, else -1."""
    bin_of_member = np.indices([bins] * together).reshape(together, -1).T
    on_right = bin_of_member[:, :, None] > np.arange(bins - 1)
    return np.where(on_right, 1.0, -1.0).reshape(bins**together, -1)


def splits_of(X: np.ndarray, num_steps: int | None) -> Splits:
    """The grid of `num_steps` steps or, for None, every midpoint."""
    if num_steps is None:
        return SortedSplits(X, None)
    grid = grid_thresholds(X, num_steps)
    return BinnedSplits(X, grid) if grid.shape[1] <= MOST_BINS else SortedSplits(X, grid)
