"""Made-up data, the same for the same seed.

Each generator takes `noise` (how far points stray), `label_noise` (the share of labels flipped)
and `balance` (the share of +1 points before any are flipped).
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from adaviz import limits
from adaviz.datasets.dataset import Dataset
from adaviz.errors import checked_seed, real_number, whole_number

Random: TypeAlias = "np.random.Generator"  # in quotes, since loading it slows every import
# Given the labels, where the points lie before noise.
Shape = Callable[[np.ndarray, Random], np.ndarray]


def _generator(shape: Shape, default_noise: float) -> Callable[..., Dataset]:
    name = shape.__name__.lstrip("_")

    def generate(
        points: int = 300,
        noise: float = default_noise,
        seed: int | None = 0,
        *,
        label_noise: float = 0.0,
        balance: float = 0.5,
    ) -> Dataset:
        points = whole_number("points", points, 2, limits.CELLS // 10)
        random = np.random.default_rng(checked_seed(seed))
        positives = np.clip(round(points * real_number("balance", balance, 0, 1)), 1, points - 1)
        y = random.permutation(np.where(np.arange(points) < positives, 1, -1))
        X = shape(y, random)
        X += random.normal(0, real_number("noise", noise, 0, 1000), X.shape)
        # Flipped last, so that more label noise changes labels and moves no point.
        flips = round(points * real_number("label_noise", label_noise, 0, 1))
        y[random.permutation(points)[:flips]] *= -1
        return Dataset(X, y, classes=(-1, 1), name=name)

    generate.__name__ = generate.__qualname__ = name
    generate.__doc__ = f"{shape.__doc__}\n\n{__doc__}"
    return generate


def _moons(y: np.ndarray, random: Random) -> np.ndarray:
    """Two interlocking half circles."""
    angle = random.uniform(0, np.pi, len(y))
    upper = np.column_stack([np.cos(angle), np.sin(angle)])
    return np.where(y[:, None] < 0, upper, [1, 0.5] - upper)


def _circles(y: np.ndarray, random: Random) -> np.ndarray:
    """A ring of +1 inside a ring of -1."""
    angle = random.uniform(0, 2 * np.pi, len(y))
    return np.column_stack([np.cos(angle), np.sin(angle)]) * np.where(y > 0, 0.5, 1)[:, None]


def _xor(y: np.ndarray, random: Random) -> np.ndarray:
    """Four clusters, with each class on one diagonal. No sum of stumps separates them."""
    # Taking turns within each class keeps the four clusters the same size.
    turn = np.where(y > 0, np.cumsum(y > 0), np.cumsum(y < 0))
    side = np.where(turn % 2, 1.0, -1.0)
    return np.column_stack([side, -side * y])


def _blobs(y: np.ndarray, random: Random) -> np.ndarray:
    """Two round clouds, best separated by a diagonal."""
    return np.column_stack([y, y]).astype(float)


def _spheres(y: np.ndarray, random: Random) -> np.ndarray:
    """Ten standard normal features; +1 where their squares sum to more than 9.34, the median.

    From Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, section 10.1.
    """
    X = np.empty((len(y), 10))
    unplaced = np.arange(len(y))
    while len(unplaced):
        X[unplaced] = random.standard_normal((len(unplaced), 10))
        unplaced = unplaced[((X[unplaced] ** 2).sum(axis=1) > 9.34) != (y[unplaced] > 0)]
    return X


def _dominant_feature(y: np.ndarray, random: Random) -> np.ndarray:
    """Eight features that all tell the classes apart a little, and the first much the best."""
    return y[:, None] * np.array([0.9, *[0.35] * 7])


moons = _generator(_moons, default_noise=0.2)
circles = _generator(_circles, default_noise=0.1)
xor = _generator(_xor, default_noise=0.35)
blobs = _generator(_blobs, default_noise=0.9)
spheres = _generator(_spheres, default_noise=0.0)
dominant_feature = _generator(_dominant_feature, default_noise=1.0)
