"""For few rows: write down the side of every row at every split."""

from math import ceil

import numpy as np

from adaviz.learn.splits.candidates import Classes, Splits


def can_win(on_right: np.ndarray, rows: int) -> np.ndarray:
    """Of splits that part the rows alike, only the first. Given the rows right of each, counted."""
    is_first = (on_right > 0) & (on_right < rows)
    first_constant = is_first.argmin()  # if there is none, this marks one that is marked anyway
    is_first[:, 1:] &= on_right[:, 1:] != on_right[:, :-1]
    is_first.flat[first_constant] = True
    return is_first


class TabledSplits(Splits):
    """For small data, the values times the table of sides gives every sum at once."""

    def __init__(self, X: np.ndarray, grid: np.ndarray, classes: Classes) -> None:
        on_right = (X.T[:, None] > grid[:, :, None]).view(np.int8)
        used = can_win(on_right.sum(axis=2, dtype=np.int32), len(X))
        super().__init__(grid, classes, used)
        self._side = (2 * on_right[used] - 1).astype(float).T

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        return values.dot(self._side)


class PackedSplits(Splits):
    """For wide data. The sides of a pack of rows are the bits of a code, which looks up their sum.

    Adding up each pack in every possible way is little work beside so many splits.
    """

    def __init__(self, X: np.ndarray, grid: np.ndarray, classes: Classes) -> None:
        bits = int(np.clip(grid.size.bit_length() - 4, 1, 12))
        self._packs = np.zeros((ceil(len(X) / bits), bits))
        codes = np.zeros((len(self._packs), *grid.T.shape), np.uint16)
        by_row, by_threshold = np.ascontiguousarray(X), np.ascontiguousarray(grid.T)
        for bit in reversed(range(bits)):
            rows = by_row[bit::bits, None]
            codes <<= 1
            codes[: len(rows)] += rows > by_threshold
        used = can_win(np.bitwise_count(codes).sum(axis=0, dtype=np.int16).T, len(X))
        super().__init__(grid, classes, used)
        feature, threshold = used.nonzero()
        in_order = codes.reshape(len(codes), -1).take(threshold * len(grid) + feature, axis=1)
        self._codes = in_order.astype(np.int64)
        self._side = np.where(np.arange(2**bits) >> np.arange(bits)[:, None] & 1, 1.0, -1.0)

    def right_minus_left(self, values: np.ndarray) -> np.ndarray:
        self._packs.ravel()[: len(values)] = values
        total = np.zeros(len(self.thresholds))
        for sum_by_code, codes in zip(self._packs @ self._side, self._codes, strict=True):
            total += sum_by_code.take(codes, mode="wrap")  # the quickest mode; none do wrap
        return total
