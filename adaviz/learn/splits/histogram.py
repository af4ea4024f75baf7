"""Each class's weight in each bin, kept up to date from round to round."""

from functools import cached_property

import numpy as np

from adaviz.learn.splits.candidates import Classes

BLOCK = 30_000  # values added at a time: few enough to stay in the processor's cache
MANY_COLUMNS, MANY_CELLS = 4, 20_000  # from here on, finding the rows that changed pays
POLLED = 15  # rows of each class, whose middle factor is taken for the usual one
ROUNDING = 1e-15  # a weight that is off by a smaller share has not changed
MOST_DRIFT = 5e-14  # the most error that updates may add, which is far less than a tie


def blocks(count: int, most: int) -> list[slice]:
    """Covers range(count), `most` at a time but at least one."""
    step = max(most, 1)
    return [slice(start, min(start + step, count)) for start in range(0, count, step)]


class ClassHistogram:
    """`bins` has a row for each row of the data, and a column for each way of binning them."""

    def __init__(self, bins: np.ndarray, bin_count: int, classes: Classes) -> None:
        self._classes, self._columns = classes.of_row, bins.shape[1]
        self._sums = np.zeros((classes.number, self._columns, bin_count))
        self._cells = np.add(bins, bin_count * np.arange(self._columns), order="C")
        self._cells += self._sums[0].size * self._classes[:, None]
        self._is_large = self._columns >= MANY_COLUMNS and bins.size >= MANY_CELLS
        self._at_once = max(BLOCK, 2 * self._sums.size) // self._columns
        self._all_rows = blocks(len(bins), self._at_once)
        self._summed: np.ndarray | None = None  # the weights that are in the sums
        self._drift = ROUNDING

    def of(self, D: np.ndarray) -> np.ndarray:
        """The sums by class, column and bin. The next call overwrites them."""
        if self._summed is None or not self._update(self._summed, D):
            self._sums.fill(0)
            for some in self._all_rows:
                self._add(self._cells[some], D[some])
            self._drift = ROUNDING
        if self._is_large:
            self._summed = D.copy()
        return self._sums

    def _update(self, before: np.ndarray, D: np.ndarray) -> bool:
        """Go from the sums of `before` to those of D, unless starting afresh is better.

        A round multiplies all of a class's weights on one side of its stump by the same factor.
        So scale each class by its usual factor, and correct only the rows that had another.
        """
        factors = D.take(self._polled) / (before.take(self._polled) + 1e-300)
        factors.sort()
        usual = factors[:, POLLED // 2]
        self._drift = self._drift * max(usual.tolist()) + ROUNDING  # old rounding is scaled too
        if self._drift > MOST_DRIFT:
            return False
        change = D - before * usual.take(self._classes)
        (changed,) = (np.abs(change) > ROUNDING * D).nonzero()
        self._sums *= usual[:, None, None]
        for some in blocks(len(changed), self._at_once):
            rows = changed[some]
            self._add(self._cells.take(rows, axis=0), change.take(rows))
        return True

    def _add(self, cells: np.ndarray, weights: np.ndarray) -> None:
        """A block is summed apart, since tiny weights added to a large sum would round badly."""
        block = np.bincount(cells.ravel(), weights.repeat(self._columns), self._sums.size)
        self._sums += block.reshape(self._sums.shape)

    @cached_property
    def _polled(self) -> np.ndarray:
        """Rows from all over each class. Whichever they are, the sums come out right."""
        counts = np.bincount(self._classes, minlength=len(self._sums))[:, None]
        places = counts.cumsum(axis=0) - counts + counts * np.arange(POLLED) // POLLED
        return self._classes.astype(np.uint8).argsort(kind="stable").take(places, mode="clip")
