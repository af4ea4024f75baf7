"""Ruling out most thresholds of sorted features without trying them."""

from math import ceil, sqrt

import numpy as np

from adaviz.learn.splits.binned import blocks, histogram
from adaviz.learn.splits.candidates import Best, most_right
from adaviz.learn.units import UNIT, in_units
from adaviz.learn.voting import TIE, first_best

CELLS_AT_ONCE = 100_000  # classes x places tried at a time, should few stretches be ruled out


class Stretches:
    """Cuts each sorted feature into stretches of places, and finds a bound for each.

    No split in a stretch can get more right than the heaviest class up to the stretch's end and
    the heaviest from its start on. Few stretches have a bound that could still win.
    """

    def __init__(
        self, order: np.ndarray, split_at: np.ndarray, classes: np.ndarray, class_count: int
    ) -> None:
        """At each place of each feature: the row that crosses, and the split there or -1."""
        features, places = order.shape
        # The bound's slack grows with the length, and chance differences with this square root.
        length = ceil(sqrt(places * class_count) / 5)
        each = ceil(places / length)
        self._shape = class_count, features, each

        def in_stretches(by_place: np.ndarray, filler: int) -> np.ndarray:
            filled = np.full((features, each * length), filler, np.int32)
            filled[:, :places] = by_place
            return filled.reshape(-1, length)

        self._rows, self._split_at = in_stretches(order, len(classes)), in_stretches(split_at, -1)
        self._has_split = (self._split_at >= 0).any(axis=1)
        self._classes = np.append(classes, 0)  # for the extra row, which has no weight
        self._bins = np.empty(order.shape, np.int64)  # one for each class, feature and stretch
        np.put_along_axis(self._bins, order, np.arange(places) // length, axis=1)
        self._bins += each * np.arange(features)[:, None]
        self._bins += self._classes * len(self._rows)

    def best(self, D: np.ndarray) -> Best:
        units = np.append(in_units(D), 0)
        within = histogram(self._bins, units, self._shape)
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

        tie, likeliest = int(TIE / UNIT), bounds.argmax(keepdims=True)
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
