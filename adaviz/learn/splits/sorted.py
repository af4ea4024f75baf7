"""For many thresholds: sort each feature once, and a running sum visits them all in turn."""

from functools import cached_property

import numpy as np

from adaviz.learn.splits.candidates import Classes, Splits, midpoints, missing_first
from adaviz.learn.splits.stretches import Stretches
from adaviz.learn.units import UNIT, in_units

MANY_ROWS = 10_000  # from here on, it pays to rule out stretches even with two classes
FEW_PLACES = 5_000  # below this it never does


class SortedSplits(Splits):
    """Each feature has a place before its first row and one after each row. Splits stop at some."""

    def __init__(self, X: np.ndarray, grid: np.ndarray | None, classes: Classes) -> None:
        rows, features = X.shape
        columns = missing_first(X.T)
        # The row that crosses to the left at each place. At the first it is an extra, empty one.
        self._order = np.column_stack([np.full(features, rows), columns.argsort(axis=1)])
        self._sums = np.empty(self._order.size, np.int64)
        columns.sort(axis=1)
        self._stops: np.ndarray | slice
        if grid is None:
            # Place i has i rows on its left. The missing values are left of even -inf.
            lower, upper = columns[:, :-1], columns[:, 1:]
            thresholds, is_stop = np.empty(self._order.shape), np.ones(self._order.shape, bool)
            thresholds[:, 1:-1], thresholds[:, [0, -1]] = midpoints(lower, upper), [-np.inf, np.inf]
            is_stop[:, 1:-1], is_stop[:, 0] = upper > lower, columns[:, 0] > -np.inf
            used = None if is_stop.all() else is_stop
            self._stops = slice(None) if used is None else np.flatnonzero(used)
            self.is_long = rows >= MANY_ROWS
            super().__init__(thresholds, classes, used)
        else:
            on_left = [
                column.searchsorted(at, "right") for column, at in zip(columns, grid, strict=True)
            ]
            self._stops = (on_left + (rows + 1) * np.arange(features)[:, None]).ravel()
            super().__init__(grid, classes)
        self._result = np.empty(len(self.thresholds))

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        """The result is overwritten by the next call."""
        crossing = in_units(-2 * values)  # a row that crosses to the left changes sign
        back = -crossing.sum()  # and before the next feature, all of them cross back
        np.concatenate([crossing, [back]]).take(self._order.ravel(), out=self._sums, mode="clip")
        self._sums[0] = back // 2
        self._sums.cumsum(out=self._sums)
        return np.multiply(self._sums[self._stops], UNIT, self._result)

    def contenders(self, D: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if self._order.size < FEW_PLACES:
            return super().contenders(D)
        return self._stretches.contenders(D)

    @cached_property
    def _stretches(self) -> Stretches:
        split_at = np.full(self._order.shape, -1, np.int32)
        if isinstance(self._stops, slice):
            split_at.ravel()[:] = np.arange(split_at.size, dtype=np.int32)
        else:  # of several splits at one place, only the first can win
            first = np.flatnonzero(np.diff(self._stops, prepend=-1))
            split_at.ravel()[self._stops[first]] = first
        return Stretches(self._order, split_at, self.classes, self.class_count)
