"""Every place that a stump could split, and a fast sum over the two sides of each.

The search needs one thing from the data in each round: for every split, the total of some values
(the signed weights) on its right minus the total on its left. X never changes, so the sorting or
binning behind that is done once.
"""

from functools import cache, cached_property

import numpy as np

from adaviz.learn.units import UNIT, in_units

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
    middle = lower + upper
    middle /= 2
    np.copyto(middle, lower, where=middle >= upper)
    return middle


def missing_first(X: np.ndarray) -> np.ndarray:
    """NaN as -inf, which is left of every threshold and sorts that way."""
    return np.fmax(X, -np.inf)


class Splits:
    """The candidates, by feature and then by threshold, for rows of these `classes`."""

    def __init__(
        self, thresholds: np.ndarray, per_feature: np.ndarray, classes: np.ndarray
    ) -> None:
        self.thresholds, self.classes = thresholds, classes
        self.features = np.arange(len(per_feature), dtype=np.int32).repeat(per_feature)

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        """`values` has one for each row, and their sizes sum to at most 1."""
        raise NotImplementedError

    def weight_right(self, D: np.ndarray) -> np.ndarray:
        """The weight that each split gets right, if each side answers its heaviest class."""
        totals = np.bincount(self.classes, D)[:, None]
        gaps = self._gaps_by_class(D, len(totals))
        return ((totals - gaps).max(axis=0) + (totals + gaps).max(axis=0)) / 2

    def _gaps_by_class(self, D: np.ndarray, count: int) -> np.ndarray:
        return np.array([self.right_minus_left(D * (self.classes == k)) for k in range(count)])


class SortedSplits(Splits):
    """Sort each feature once; a running sum then visits every threshold in turn."""

    def __init__(self, X: np.ndarray, grid: np.ndarray | None, classes: np.ndarray) -> None:
        rows, features = X.shape
        columns = missing_first(X.T)
        # Each running sum starts at an extra entry, the grand total: everything is on the right.
        self._order = np.column_stack([np.full(features, rows), columns.argsort(axis=1)])
        self._sums = np.empty(self._order.shape, np.int64)
        columns.sort(axis=1)
        self._stops: np.ndarray | slice
        if grid is None:
            # Place i has i rows on its left. The missing values are left of even -inf.
            lower, upper = columns[:, :-1], columns[:, 1:]
            thresholds, is_stop = np.empty(self._sums.shape), np.ones(self._sums.shape, bool)
            thresholds[:, 1:-1], thresholds[:, [0, -1]] = midpoints(lower, upper), [-np.inf, np.inf]
            is_stop[:, 1:-1], is_stop[:, 0] = upper > lower, columns[:, 0] > -np.inf
            self._stops = slice(None) if is_stop.all() else np.flatnonzero(is_stop)
            super().__init__(thresholds.ravel()[self._stops], is_stop.sum(axis=1), classes)
        else:
            on_left = [
                column.searchsorted(at, "right") for column, at in zip(columns, grid, strict=True)
            ]
            self._stops = (on_left + (rows + 1) * np.arange(features)[:, None]).ravel()
            super().__init__(grid.ravel(), np.full(features, grid.shape[1]), classes)
        self._result = np.empty(len(self.thresholds))

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        """The result is overwritten by the next call."""
        units = in_units(values)
        changes = np.concatenate([-2 * units, [units.sum()]])  # as each row crosses to the left
        changes.take(self._order, out=self._sums, mode="clip")
        self._sums.cumsum(axis=1, out=self._sums)
        return np.multiply(self._sums.ravel()[self._stops], UNIT, self._result)

    def weight_right(self, D: np.ndarray) -> np.ndarray:
        """As a row joins a side, only its own class gains, so a running maximum is enough."""
        rows, classes, back = self._class_by_class
        weights, totals = in_units(D).take(rows), in_units(np.bincount(self.classes, D))
        up_to_here = weights.cumsum(axis=1) - (totals.cumsum() - totals)[classes]
        from_here_on = totals[classes] - up_to_here + weights
        self._sums[:, 0] = 0
        np.maximum.accumulate(up_to_here.take(back), axis=1, out=self._sums[:, 1:])
        self._sums[:, -2::-1] += np.maximum.accumulate(from_here_on.take(back)[:, ::-1], axis=1)
        return self._sums.ravel()[self._stops] * UNIT

    @cached_property
    def _class_by_class(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each feature's sorted rows regrouped by class, their classes, and the way back."""
        order = self._order[:, 1:]
        regroup = self.classes.astype(np.int8)[order].argsort(axis=1, kind="stable")
        back = np.empty_like(regroup)
        np.put_along_axis(back, regroup, np.arange(order.size).reshape(order.shape), axis=1)
        return np.take_along_axis(order, regroup, axis=1), np.sort(self.classes), back


class TabledSplits(Splits):
    """For small data, write down the side of every row at every split, and multiply."""

    def __init__(self, X: np.ndarray, grid: np.ndarray, classes: np.ndarray) -> None:
        super().__init__(grid.ravel(), np.full(len(grid), grid.shape[1]), classes)
        on_right = (X.T[:, None] > grid[:, :, None]).reshape(grid.size, -1)
        # Thresholds with no row between them split alike, and need only one line of the table.
        counts = on_right.view(np.uint8).sum(axis=1, dtype=np.uint16)
        is_new = np.concatenate([[True], counts[1:] != counts[:-1]])
        is_new[:: grid.shape[1]] = True
        self._line = is_new.cumsum() - 1
        self._side = (2 * on_right[is_new].view(np.int8) - 1).astype(float)

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        return self._side.dot(values)[self._line]


class BinnedSplits(Splits):
    """Bin each row once; a weighted histogram then serves every threshold.

    A few features share one histogram over their joint bins, which saves passes over the rows.
    """

    def __init__(self, X: np.ndarray, grid: np.ndarray, classes: np.ndarray) -> None:
        super().__init__(grid.ravel(), np.full(len(grid), grid.shape[1]), classes)
        (rows, features), bins = X.shape, grid.shape[1] + 1
        together, most_bins = 1, min(rows // (4 * max(classes.max(), 1)) + 99, 3000)
        while together < min(features, 3) and bins ** (together + 1) <= most_bins:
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
        return self._gaps(self._joint_bins, values, 1)[0]

    def _gaps_by_class(self, D: np.ndarray, count: int) -> np.ndarray:
        return self._gaps(self._bins_by_class, D, count)

    @cached_property
    def _bins_by_class(self) -> np.ndarray:
        return self._joint_bins + (self.classes * self._groups * len(self._side)).repeat(
            self._groups
        )

    def _gaps(self, bins: np.ndarray, values: np.ndarray, histograms: int) -> np.ndarray:
        size = histograms * self._groups * len(self._side)
        sums = np.bincount(bins, values.repeat(self._groups), size).reshape(-1, len(self._side))
        return sums.dot(self._side).reshape(histograms, -1)[:, : len(self.thresholds)]


@cache
def _side_of_each_threshold(bins: int, together: int) -> np.ndarray:
    """A row per joint bin and a column per threshold: +1 if the bin is on its right, else -1."""
    bin_of_member = np.indices([bins] * together).reshape(together, -1).T
    on_right = bin_of_member[:, :, None] > np.arange(bins - 1)
    return np.where(on_right, 1.0, -1.0).reshape(bins**together, -1)


def splits_of(X: np.ndarray, num_steps: int | None, classes: np.ndarray) -> Splits:
    """The grid of `num_steps` steps or, for None, every midpoint."""
    grid = _few_midpoints(X) if num_steps is None else grid_thresholds(X, num_steps)
    if grid is not None and grid.size * len(X) <= MOST_TABLED:
        return TabledSplits(X, grid, classes)
    if grid is not None and grid.shape[1] <= MOST_BINS:
        return BinnedSplits(X, grid, classes)
    return SortedSplits(X, grid, classes)


def _few_midpoints(X: np.ndarray) -> np.ndarray | None:
    """If no feature has many values, their midpoints as a grid, its rows filled out with +inf."""
    if len(X) < 8 * MOST_BINS:
        return None  # sorting so few rows is quick anyway
    grid, widest = np.full((X.shape[1], MOST_BINS), np.inf), 0
    for thresholds, column in zip(grid, X.T, strict=True):
        values = np.unique(column[~np.isnan(column)])
        if len(values) >= MOST_BINS:
            return None
        thresholds[: len(values)] = np.append(-np.inf, midpoints(values[:-1], values[1:]))[
            : len(values)
        ]
        widest = max(widest, len(values) + 1)
    return grid[:, :widest]
