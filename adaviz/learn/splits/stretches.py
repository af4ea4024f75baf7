"""Ruling out most thresholds of sorted features without trying them."""

from math import ceil, sqrt

import numpy as np

from adaviz.learn.splits.candidates import Best, Classes
from adaviz.learn.splits.histogram import ClassHistogram, blocks
from adaviz.learn.units import TIE_IN_UNITS, UNIT, in_units
from adaviz.learn.voting import first_best

CELLS_AT_ONCE = 100_000  # classes x places tried at a time, should few stretches be ruled out


def most_right(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """What each split gets right at best, given a row per class of the weight on each side."""
    if len(left) == 2:  # its sides answer one class each
        return np.maximum(left[0] + right[1], left[1] + right[0])
    return left.max(axis=0) + right.max(axis=0)


class Stretches:
    """Cuts each sorted feature into stretches of places, and finds a bound for each.

    No split in a stretch can get more right than the heaviest class up to the stretch's end and
    the heaviest from its start on. Few stretches have a bound that could still win.
    """

    def __init__(self, order: np.ndarray, split_at: np.ndarray, classes: Classes) -> None:
        """At each place of each feature: the row that crosses, and the split there or -1."""
        features, places = order.shape
        # The bound's slack grows with the length, and chance differences with this square root.
        length = ceil(sqrt(places * classes.number) / 5)
        each = ceil(places / length)

        def in_stretches(by_place: np.ndarray, filler: int) -> np.ndarray:
            filled = np.full((features, each * length), filler, np.int32)
            filled[:, :places] = by_place
            return filled.reshape(-1, length)

        self._rows, self._split_at = in_stretches(order, places - 1), in_stretches(split_at, -1)
        self._has_split = (self._split_at >= 0).any(axis=1)
        self._classes = np.append(classes.of_row, 0)  # for the extra row, which has no weight
        stretch_of = np.empty(order.shape, np.int32)
        np.put_along_axis(stretch_of, order, np.arange(places) // length, axis=1)
        self._histogram = ClassHistogram(stretch_of.T[:-1], each, classes)

    def best(self, D: np.ndarray) -> Best:
        units = np.append(in_units(D), 0)
        within = in_units(self._histogram.of(D))
        to_end = within.cumsum(axis=2).reshape(len(within), -1)
        to_start, totals = to_end - within.reshape(to_end.shape), to_end[:, -1:]
        bounds = most_right(to_end, totals - to_start) * self._has_split

        def tried(stretches: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            """The weight that each place of these gets right, and each class's on its left."""
            rows, splits = self._rows[stretches].ravel(), self._split_at[stretches]
            left = np.zeros((len(totals), len(rows)), np.int64)
            cell = self._classes.take(rows) * len(rows) + np.arange(len(rows))
            left.ravel()[cell] = units.take(rows)
            by_stretch = left.reshape(-1, *splits.shape)
            by_stretch[:, :, 0] += to_start[:, stretches]
            by_stretch.cumsum(axis=2, out=by_stretch)
            return most_right(left, totals - left) * (splits >= 0).ravel(), left

        tie, likeliest = TIE_IN_UNITS, bounds.argmax(keepdims=True)
        hopeful = np.flatnonzero(bounds >= tried(likeliest)[0].max() - tie)
        parts = blocks(len(hopeful), CELLS_AT_ONCE // (len(totals) * self._rows.shape[1]))
        to_match = 0
        if len(parts) > 1:  # keep only the first part that ties for the best
            tops = np.array([tried(hopeful[part])[0].max() for part in parts])
            hopeful, to_match = hopeful[parts[first_best(tops, tie)]], tops.max()
        right, left = tried(hopeful)
        place = (right >= max(right.max(), to_match) - tie).argmax()
        split = self._split_at[hopeful].item(place)
        return Best(split, left[:, place] * UNIT, (totals[:, 0] - left[:, place]) * UNIT)
