"""Checking that features are a matrix of numbers."""

from typing import Any

import numpy as np

from adaviz import limits
from adaviz.errors import InputError


def as_matrix(X: Any) -> np.ndarray:
    """A new float matrix with a row per example. A flat list is one feature; NaN is missing."""
    try:
        given = np.asarray(X)
    except ValueError:
        raise InputError("The rows of X differ in length. Give every row every feature.") from None
    if given.ndim not in (1, 2):
        raise InputError(
            "X must be a table of numbers with a row per example, "
            f"not {type(X).__name__} of shape {given.shape}. To read a file, use av.read_table."
        )
    if given.size > limits.CELLS:
        raise InputError(
            f"X has {given.size:,} cells, and the limit is {limits.CELLS:,}. Use fewer rows."
        )
    if given.ndim == 1:
        given = given[:, None]
    try:
        # Column by column in memory, since a stump reads one feature at a time.
        matrix = np.array(given.astype(str) if given.dtype.kind == "c" else given, float, order="F")
    except (TypeError, ValueError, OverflowError) as problem:
        raise InputError(
            f"X must hold only real numbers ({problem}). For text columns, use av.read_table."
        ) from None
    too_large = (matrix > limits.MAGNITUDE) | (matrix < -limits.MAGNITUDE)
    if too_large.any():
        row, column = np.argwhere(too_large)[0]
        raise InputError(
            f"X[{row}, {column}] is {matrix[row, column]}. Values must be finite and within "
            f"±{limits.MAGNITUDE:g}; write NaN for a missing one."
        )
    return matrix
