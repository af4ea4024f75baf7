"""Every place that a stump could split, and a fast sum over the two sides of each.

The search needs one thing from the data in each round: each class's weight on the two sides of
every split. X never changes, so the sorting or binning behind that is done once. Which way is
quickest depends on the shape of X.
"""

import numpy as np

from adaviz.learn.splits.binned import BinnedSplits
from adaviz.learn.splits.candidates import (
    Classes,
    Splits,
    exact_thresholds,
    grid_thresholds,
    midpoints,
    missing_first,
)
from adaviz.learn.splits.sorted import SortedSplits
from adaviz.learn.splits.tabled import PackedSplits, TabledSplits

__all__ = [
    "Classes",
    "Splits",
    "every_split",
    "exact_thresholds",
    "grid_thresholds",
    "midpoints",
    "missing_first",
    "splits_of",
]

MOST_TABLED = 100_000  # rows x thresholds up to which one matrix product is quickest
MOST_BINS = 64  # with more thresholds than this per feature, sorting beats binning
WIDE, MOST_PACKED = 200, 2_500  # features, and rows x thresholds of each, for packing to beat it


def splits_of(X: np.ndarray, num_steps: int | None, classes: Classes) -> Splits:
    """The grid of `num_steps` steps or, for None, the midpoints. Repeats may be left out."""
    grid = _few_midpoints(X) if num_steps is None else grid_thresholds(X, num_steps)
    rows, features = X.shape
    if grid is not None and grid.size * rows <= MOST_TABLED and classes.number == 2:
        return TabledSplits(X, grid, classes)
    if grid is None or grid.shape[1] > MOST_BINS:
        return SortedSplits(X, grid, classes)
    if grid.shape[1] * rows <= MOST_PACKED and features >= WIDE and classes.number == 2:
        return PackedSplits(X, grid, classes)
    return BinnedSplits(X, grid, classes)


def every_split(X: np.ndarray, num_steps: int | None, classes: Classes) -> Splits:
    """The same, with none left out: to be shown, not searched."""
    return SortedSplits(X, None if num_steps is None else grid_thresholds(X, num_steps), classes)


def _few_midpoints(X: np.ndarray) -> np.ndarray | None:
    """If no feature has many values, their midpoints as a grid, its rows filled out with +inf."""
    if len(X) < 8 * MOST_BINS:
        return None  # sorting so few rows is quick anyway
    grid, widest = np.full((X.shape[1], MOST_BINS), np.inf), 0
    for thresholds, column in zip(grid, X.T, strict=True):
        exact = exact_thresholds(column)
        if len(exact) > MOST_BINS:
            return None
        thresholds[: len(exact)], widest = exact, max(widest, len(exact))
    return grid[:, :widest]
