"""The heaviest class on each side of every place in sorted features, however many classes."""

import numpy as np

from adaviz.learn.splits.candidates import Classes
from adaviz.learn.units import in_units


class Leaders:
    """A class only gains weight on the left where one of its own rows crosses.

    So one running sum for each class will do, and the heaviest class at a place weighs as much as
    the largest of those sums so far. Going backwards, the same holds for the right.
    """

    def __init__(self, order: np.ndarray, classes: Classes) -> None:
        """`order` has the row that crosses at each place of each feature, the extra one first."""
        both_ways = np.vstack([order, np.roll(order[:, ::-1], 1, axis=1)])
        class_at = np.append(classes.of_row, 0).astype(np.uint8).take(both_ways)
        by_class = class_at.argsort(axis=1, kind="stable")
        by_class += order.shape[1] * np.arange(len(by_class))[:, None]
        self._rows, self._in_order = both_ways.take(by_class), np.empty_like(by_class)
        self._in_order.put(by_class, np.arange(by_class.size))
        # Every feature now has each class in the same columns.
        in_turn = class_at.take(by_class[0])
        self._before_class = np.maximum(in_turn.searchsorted(in_turn) - 1, 0)
        self._units = np.zeros(order.shape[1], np.int64)  # the extra row has no weight

    def most_right(self, D: np.ndarray) -> np.ndarray:
        """In units, what a split at each place gets right."""
        self._units[:-1] = in_units(D)
        sums = self._units.take(self._rows).cumsum(axis=1)
        sums -= sums[0].take(self._before_class)
        # fmax, since `maximum` takes four times as long to accumulate whole numbers.
        heaviest = np.fmax.accumulate(sums.take(self._in_order), axis=1)
        features = len(heaviest) // 2
        return (heaviest[:features] + heaviest[features:, ::-1]).ravel()
