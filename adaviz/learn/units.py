"""Weights as whole numbers, whose running sums are exact and, in NumPy, ten times as fast."""

import numpy as np

from adaviz.learn.voting import TIE

UNIT = 2.0**-60  # far below any difference that counts, and a total of 7 still fits in 64 bits
TIE_IN_UNITS = int(TIE / UNIT)


def in_units(weights: np.ndarray) -> np.ndarray:
    return (weights * (1 / UNIT)).astype(np.int64)


def accumulate(units: np.ndarray, firsts: np.ndarray) -> np.ndarray:
    """Turn each row into running sums that restart at `firsts`. Returns each stretch's total."""
    totals = np.add.reduceat(units, firsts, axis=-1)
    units[..., firsts[1:]] -= totals[..., :-1]
    units.cumsum(axis=-1, out=units)
    return totals
