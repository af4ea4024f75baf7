"""For few rows: write down the side of every row at every split."""

from math import ceil

import numpy as np

from adaviz.learn.splits.candidates import Classes, Splits


class TabledSplits(Splits):
    """For small data, the table of sides times the values gives every sum at once."""

    def __init__(self, X: np.ndarray, grid: np.ndarray, classes: Classes) -> None:
        super().__init__(grid, classes)
        on_right = (X.T[:, None] > grid[:, :, None]).reshape(grid.size, -1)
        # Thresholds with no row between them split alike, and need only one line of the table.
        counts = on_right.view(np.uint8).sum(axis=1, dtype=np.uint16)
        is_new = np.concatenate([[True], counts[1:] != counts[:-1]])
        is_new[:: grid.shape[1]] = True
        self._line = is_new.cumsum() - 1
        self._side = (2 * on_right[is_new].view(np.int8) - 1).astype(float)

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        return self._side.dot(values)[self._line]


class PackedSplits(Splits):
    """For wide data. The sides of a pack of rows are the bits of a code, which looks up their sum.

    Adding up each pack in every possible way is little work beside so many splits.
    """

    def __init__(self, X: np.ndarray, grid: np.ndarray, classes: Classes) -> None:
        super().__init__(grid, classes)
        bits = int(np.clip(grid.size.bit_length() - 4, 1, 12))
        self._packs = np.zeros((ceil(len(X) / bits), bits))
        codes = np.zeros((len(self._packs), *grid.T.shape), np.uint16)
        by_row, by_threshold = np.ascontiguousarray(X), np.ascontiguousarray(grid.T)
        for bit in reversed(range(bits)):
            rows = by_row[bit::bits, None]
            codes <<= 1
            codes[: len(rows)] += rows > by_threshold
        self._codes = codes.swapaxes(1, 2).astype(np.int64, order="C").reshape(len(codes), -1)
        self._side = np.where(np.arange(2**bits) >> np.arange(bits)[:, None] & 1, 1.0, -1.0)

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        self._packs.ravel()[: len(values)] = values
        total = np.zeros(len(self.thresholds))
        for sum_by_code, codes in zip(self._packs @ self._side, self._codes, strict=True):
            total += sum_by_code.take(codes, mode="wrap")  # the quickest mode; none do wrap
        return total
