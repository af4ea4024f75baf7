"""For few thresholds: bin each row once, and a weighted histogram serves every threshold."""

from math import ceil

import numpy as np

from adaviz.learn.splits.candidates import Classes, Splits
from adaviz.learn.splits.histogram import BLOCK, ClassHistogram, blocks


class BinnedSplits(Splits):
    """A group of features shares one histogram of joint bins, which saves passes over the rows."""

    def __init__(self, X: np.ndarray, grid: np.ndarray, classes: Classes) -> None:
        super().__init__(grid, classes)
        (rows, features), bins = X.shape, grid.shape[1] + 1
        together, most_bins = 1, min(rows // (4 * (classes.number - 1)) + 99, 3000)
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
        # A row per joint bin in use, and a column per threshold of a group.
        on_right = (members[:, :, None] > np.arange(bins - 1)).reshape(len(members), -1)
        self._is_on = np.array([~on_right, on_right], float)
        self._side = 2.0 * on_right - 1
        renumbered = (is_used.cumsum() - 1).take(joint.T)
        self._histogram = ClassHistogram(renumbered, len(members), classes)

    def edges(self, D: np.ndarray) -> np.ndarray:
        sums = self._histogram.of(D)
        return (sums[1] - sums[0]).dot(self._side).ravel()[: len(self.thresholds)]

    def sides(self, D: np.ndarray) -> np.ndarray:
        sides = self._histogram.of(D).reshape(-1, len(self._side)) @ self._is_on
        return sides.reshape(2, self.classes.number, -1)[:, :, : len(self.thresholds)]
