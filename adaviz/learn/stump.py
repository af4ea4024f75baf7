"""The decision stump: one question about one feature."""

from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from adaviz.errors import InputError


class Learner(Protocol):
    """A fitted weak learner. It answers -1 or +1; with more classes, a class's position."""

    def predict(self, X: np.ndarray) -> np.ndarray: ...


class Stump(NamedTuple):
    """Answers `left` where x[feature] <= threshold or is missing, and `right` elsewhere."""

    feature: int
    threshold: float
    left: float
    right: float

    def predict(self, X: np.ndarray) -> np.ndarray:
        """The answer for each row of the matrix X."""
        try:
            goes_right = np.asarray(X)[:, self.feature] > self.threshold
        except IndexError:
            raise InputError(
                f"Give rows of features, such as data.X, with a column {self.feature}."
            ) from None
        return _both(self.left, self.right).take(goes_right)


@lru_cache(maxsize=512)
def _both(left: float, right: float) -> np.ndarray:
    return np.array([left, right], float)
