"""Ruling out most thresholds of sorted features without trying them."""

from math import ceil, sqrt

import numpy as np

from adaviz.learn.splits.binned import blocks, histogram
from adaviz.learn.splits.candidates import most_right
from adaviz.learn.units import UNIT, in_units
from adaviz.learn.voting import TIE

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

    def contenders(self, D: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The splits of every stretch that could hold the best, and the weight each gets right."""
        units = np.append(in_units(D), 0)
        within = histogram(self._bins, units, self._shape)
        to_end = within.cumsum(axis=2).reshape(len(within), -1)
        to_start, totals = to_end - within.reshape(to_end.shape), to_end[:, -1:]
        bounds = most_right(to_end, totals - to_start) * self._has_split

        def tried(stretches: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            rows, splits = self._rows[stretches].ravel(), self._split_at[stretches]
            left = np.zeros((len(totals), *splits.shape), np.int64)
            cell = self._classes.take(rows) * len(rows) + np.arange(len(rows))
            left.ravel()[cell] = units.take(rows)
            left[:, :, 0] += to_start[:, stretches]
            left.cumsum(axis=2, out=left)
            return splits[splits >= 0], most_right(left, totals[:, None] - left)[splits >= 0]

        _, in_the_likeliest = tried(bounds.argmax(keepdims=True))
        hopeful = np.flatnonzero(bounds >= in_the_likeliest.max() - int(2 * TIE / UNIT))
        at_once = CELLS_AT_ONCE // (len(totals) * self._rows.shape[1])
        found = [tried(hopeful[some]) for some in blocks(len(hopeful), at_once)]
        splits, right = map(np.concatenate, zip(*found, strict=True))
        return splits, right * UNIT
