"""Every place that a stump could split, and a fast sum over the two sides of each.

The search needs one thing from the data in each round: for every split, the total of some values
(the signed weights) on its right minus the total on its left. X never changes, so the sorting or
binning behind that is done once.
"""

from functools import cache

import numpy as np

MOST_TABLED = 100_000  # rows x thresholds up to which one matrix product is quickest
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

    def __init__(self, thresholds: np.ndarray, per_feature: np.ndarray) -> None:
        self.thresholds = thresholds
        self.features = np.arange(len(per_feature), dtype=np.int32).repeat(per_feature)

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        raise NotImplementedError


class SortedSplits(Splits):
    """Sort each feature once; a running sum then visits every threshold in turn."""

    def __init__(self, X: np.ndarray, grid: np.ndarray | None) -> None:
        rows, features = X.shape
        columns = missing_first(X.T)
        # Each running sum starts at an extra entry, the grand total: everything is on the right.
        self._order = np.column_stack([np.full(features, rows), columns.argsort(axis=1)])
        self._sums = np.empty(self._order.shape)
        columns.sort(axis=1)
        self._stops: np.ndarray | slice
        if grid is None:
            # Place i has i rows on its left. The missing values are left of even -inf.
            thresholds = np.full(self._sums.shape, np.inf)
            thresholds[:, 0], thresholds[:, 1:-1] = (
                -np.inf,
                midpoints(columns[:, :-1], columns[:, 1:]),
            )
            is_stop = np.ones(self._sums.shape, bool)
            is_stop[:, 0], is_stop[:, 1:-1] = (
                columns[:, 0] > -np.inf,
                columns[:, 1:] > columns[:, :-1],
            )
            self._stops = slice(None) if is_stop.all() else np.flatnonzero(is_stop)
            super().__init__(thresholds.ravel()[self._stops], is_stop.sum(axis=1))
        else:
            on_left = [
                column.searchsorted(at, "right") for column, at in zip(columns, grid, strict=True)
            ]
            self._stops = (on_left + (rows + 1) * np.arange(features)[:, None]).ravel()
            super().__init__(grid.ravel(), np.full(features, grid.shape[1]))

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        """The result is overwritten by the next call."""
        changes = np.concatenate([-2 * values, [values.sum()]])  # as each row crosses to the left
        changes.take(self._order, out=self._sums, mode="clip")
        return self._sums.cumsum(axis=1, out=self._sums).ravel()[self._stops]


class TabledSplits(Splits):
    """For small data, write down the side of every row at every split, and multiply."""

    def __init__(self, X: np.ndarray, grid: np.ndarray) -> None:
        super().__init__(grid.ravel(), np.full(len(grid), grid.shape[1]))
        self._side = (X.T[:, None] > grid[:, :, None]).reshape(grid.size, -1) * 2.0 - 1

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        return self._side.dot(values)


class BinnedSplits(Splits):
    """Bin each row once; a weighted histogram then serves every threshold.

    A few features share one histogram over their joint bins, which saves passes over the rows.
    """

    def __init__(self, X: np.ndarray, grid: np.ndarray) -> None:
        super().__init__(grid.ravel(), np.full(len(grid), grid.shape[1]))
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
        self._joint_bins, self._groups = joint.T.ravel(), groups
        self._side = _side_of_each_threshold(bins, together)

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        groups = self._groups
        histogram = np.bincount(self._joint_bins, values.repeat(groups), groups * len(self._side))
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
    if grid.size * len(X) <= MOST_TABLED:
        return TabledSplits(X, grid)
    return BinnedSplits(X, grid) if grid.shape[1] <= MOST_BINS else SortedSplits(X, grid)
