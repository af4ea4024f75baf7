"""For many thresholds: sort each feature once, and a running sum visits them all in turn."""

from functools import cached_property

import numpy as np

from adaviz.learn.splits.candidates import Best, Classes, Splits, midpoints, missing_first
from adaviz.learn.splits.leaders import Leaders
from adaviz.learn.splits.stretches import Stretches
from adaviz.learn.units import TIE_IN_UNITS, UNIT, in_units
from adaviz.learn.voting import first_best

MANY_ROWS = 10_000  # from here on, it pays to rule out stretches even with two classes
FEW_PLACES = 20_000  # in all the features, below which it does not pay with more


class SortedSplits(Splits):
    """Each feature has a place before its first row and one after each row. Splits stop at some."""

    def __init__(self, X: np.ndarray, grid: np.ndarray | None, classes: Classes) -> None:
        rows, features = X.shape
        columns = missing_first(X.T)
        # The row that crosses to the left at each place. At the first it is an extra, empty one.
        self._order = np.column_stack([np.full(features, rows), columns.argsort(axis=1)])
        columns.sort(axis=1)
        self._stops: np.ndarray | None  # None if a split stops at every place
        if grid is None:
            # Place i has i rows on its left. The missing values are left of even -inf.
            lower, upper = columns[:, :-1], columns[:, 1:]
            thresholds, is_stop = np.empty(self._order.shape), np.ones(self._order.shape, bool)
            thresholds[:, 1:-1], thresholds[:, [0, -1]] = midpoints(lower, upper), [-np.inf, np.inf]
            is_stop[:, 1:-1], is_stop[:, 0] = upper > lower, columns[:, 0] > -np.inf
            used = None if is_stop.all() else is_stop
            self._stops = None if used is None else np.flatnonzero(used)
            super().__init__(thresholds, classes, used)
        else:
            on_left = [
                column.searchsorted(at, "right") for column, at in zip(columns, grid, strict=True)
            ]
            self._stops = (on_left + (rows + 1) * np.arange(features)[:, None]).ravel()
            super().__init__(grid, classes)
        self._is_long = grid is None and rows >= MANY_ROWS

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        crossing = in_units(-2 * values)  # a row that crosses to the left changes sign
        back = -crossing.sum(keepdims=True)  # and all cross back for the next feature
        sums = np.concatenate([crossing, back]).take(self._order.ravel())
        sums[:1] = back // 2
        return self._at_stops(sums.cumsum(out=sums)) * UNIT

    def best_of_two(self, D: np.ndarray) -> tuple[int, float]:
        if not self._is_long:
            return super().best_of_two(D)
        split, left, right = self._stretches.best(D)
        return split, float(right[1] - right[0] + left[0] - left[1])

    def best_of_many(self, D: np.ndarray) -> Best:
        if self._order.size >= FEW_PLACES:
            return self._stretches.best(D)
        split = first_best(self._at_stops(self._leaders.most_right(D)), TIE_IN_UNITS)
        stop = split if self._stops is None else self._stops.item(split)
        feature, place = divmod(stop, self._order.shape[1])
        of_row, number = self.classes
        rows = self._order[feature, 1 : place + 1]
        left = np.bincount(of_row.take(rows), D.take(rows), number)
        return Best(split, left, np.bincount(of_row, D, number) - left)

    def _at_stops(self, by_place: np.ndarray) -> np.ndarray:
        return by_place if self._stops is None else by_place.take(self._stops)

    @cached_property
    def _leaders(self) -> Leaders:
        return Leaders(self._order, self.classes)

    @cached_property
    def _stretches(self) -> Stretches:
        split_at = np.full(self._order.shape, -1, np.int32)
        if self._stops is None:
            split_at.ravel()[:] = np.arange(split_at.size, dtype=np.int32)
        else:  # of several splits at one place, only the first can win
            first = np.flatnonzero(np.diff(self._stops, prepend=-1))
            split_at.ravel()[self._stops[first]] = first
        return Stretches(self._order, split_at, self.classes)
