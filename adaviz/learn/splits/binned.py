"""For few thresholds: bin each row once, and a weighted histogram serves every threshold."""

from functools import cached_property
from math import ceil

import numpy as np

from adaviz.learn.splits.candidates import Classes, Splits

BLOCK = 30_000  # values added at a time: few enough to stay in the processor's cache


def blocks(count: int, most: int) -> list[slice]:
    """Covers range(count), `most` at a time but at least one."""
    step = max(most, 1)
    return [slice(start, min(start + step, count)) for start in range(0, count, step)]


def histogram(bins: np.ndarray, values: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Adds each value to its bin, once for every row of `bins`."""
    sums, in_turns = np.zeros(shape, values.dtype), blocks(len(bins), BLOCK // len(values))
    copies = values[None].repeat(in_turns[0].stop, axis=0)
    for some in in_turns:
        np.add.at(sums.ravel(), bins[some].ravel(), copies[: some.stop - some.start].ravel())
    return sums


class BinnedSplits(Splits):
    """A group of features shares one histogram of joint bins, which saves passes over the rows."""

    def __init__(self, X: np.ndarray, grid: np.ndarray, classes: Classes) -> None:
        super().__init__(grid, classes)
        (rows, features), bins = X.shape, grid.shape[1] + 1
        together, most_bins = 1, min(rows // (4 * (self.class_count - 1)) + 99, 3000)
        while together < min(features, 3) and bins ** (together + 1) <= most_bins:
            together += 1
        groups = ceil(features / together)
        bin_of = np.zeros((groups * together, rows), np.uint8)
        for some in blocks(features, 2 * BLOCK // rows):
            on_right = X.T[some, None] > grid[some, :, None]
            bin_of[some] = on_right.view(np.uint8).sum(axis=1, dtype=np.uint8)
        joint = np.zeros((groups, rows), np.int64)
        for member in range(together):
            joint *= bins
            joint += bin_of[member::together]

        is_used = np.zeros(bins**together, bool)
        is_used[joint] = True
        members = np.transpose(np.unravel_index(np.flatnonzero(is_used), [bins] * together))
        # A row per joint bin in use, and a column per threshold of a group: +1 if it is right.
        self._side = np.where(members[:, :, None] > np.arange(bins - 1), 1.0, -1.0)
        self._side = self._side.reshape(len(members), -1)
        self._shape = groups, len(members)
        self._bins = (is_used.cumsum() - 1).take(joint)
        self._bins += len(members) * np.arange(groups)[:, None]

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        sums = histogram(self._bins, values, self._shape)
        return sums.dot(self._side).ravel()[: len(self.thresholds)]

    def _by_class(self, D: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        sums = histogram(self._bins_by_class, D, (self.class_count, *self._shape))
        gaps = sums.reshape(-1, len(self._side)).dot(self._side).reshape(self.class_count, -1)
        return sums[:, 0].sum(axis=1, keepdims=True), gaps[:, : len(self.thresholds)]

    @cached_property
    def _bins_by_class(self) -> np.ndarray:
        return self._bins + self.classes * np.prod(self._shape)
