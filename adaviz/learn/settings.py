"""What `adaboost` was asked to do, checked before any work starts."""

from typing import Any, NamedTuple

import numpy as np

from adaviz import limits
from adaviz.datasets import Dataset
from adaviz.errors import InputError, checked_seed, one_of, real_number, whole_number


class Settings(NamedTuple):
    """The keywords of `adaboost`, which explains them."""

    iterations: int
    num_steps: int | None
    stop_at_zero_error: bool
    learning_rate: float = 1.0
    learner: Any = None
    algorithm: str = "discrete"
    resample: bool = False
    samples: Any = None
    seed: int | None = None

    def checked(self, train: Dataset) -> "Settings":
        for name in ("stop_at_zero_error", "resample"):
            if getattr(self, name) not in (True, False):
                raise InputError(f"{name} must be True or False, not {getattr(self, name)!r}.")
        if one_of("algorithm", self.algorithm, ("discrete", "real")) == "real" and (
            len(train.classes) > 2 or self.learner is not None
        ):
            raise InputError('algorithm="real" needs two classes and stumps. Use "discrete".')
        iterations = whole_number("iterations", self.iterations, 1, limits.ITERATIONS)
        samples = None if self.samples is None else checked_samples(self.samples, len(train))
        return self._replace(
            iterations=iterations if samples is None else min(iterations, len(samples)),
            num_steps=checked_num_steps(self.num_steps, train.X.shape[1]),
            learning_rate=real_number("learning_rate", self.learning_rate, 1e-6, 10),
            samples=samples,
            seed=checked_seed(self.seed),
        )


def checked_num_steps(num_steps: Any, features: int) -> int | None:
    if num_steps is None or (isinstance(num_steps, str) and num_steps == "exact"):
        return None
    most = min(limits.NUM_STEPS, limits.THRESHOLDS // features)
    return whole_number("num_steps (None for exact search)", num_steps, 1, most)


def checked_samples(samples: Any, rows: int) -> list[np.ndarray]:
    """Samples given by the user: a list of row indices for each round."""
    drawn = [np.array(sample) for sample in samples] if np.iterable(samples) else []
    if not drawn or not all(
        s.ndim == 1 and s.dtype.kind in "iu" and s.size and 0 <= s.min() <= s.max() < rows
        for s in drawn
    ):
        raise InputError(f"samples must be lists of row indices, each from 0 to {rows - 1}.")
    return drawn


def starting_weights(sample_weight: Any, rows: int) -> np.ndarray:
    """The first D: equal weights, or `sample_weight` scaled to sum to 1."""
    if sample_weight is None:
        return np.full(rows, 1 / rows)
    try:
        weights = np.array(sample_weight, float).ravel()
    except (TypeError, ValueError):
        raise InputError("The weights must be numbers, one per row.") from None
    if len(weights) != rows:
        raise InputError(f"There are {len(weights)} weights for {rows} rows. Give one per row.")
    if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.max() > 0):
        raise InputError("The weights must be finite, none negative and not all zero.")
    weights /= weights.max()
    return weights / weights.sum()
