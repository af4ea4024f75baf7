"""What every benchmark shares: a stopwatch, a row of results, and data."""

from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

import numpy as np
from sklearn.datasets import load_digits

import adaviz as av


class Row(NamedTuple):
    case: str
    seconds: float | None
    peer: str | None = None
    peer_seconds: float | None = None
    note: str = ""


def best_of(job: Callable[[], object], budget: float = 1.0) -> float:
    """The quickest of as many runs as fit in `budget` seconds, and at least one."""
    times: list[float] = []
    while sum(times) < budget:
        began = perf_counter()
        job()
        times.append(perf_counter() - began)
    return min(times)


def shaped(rows: int, features: int, twist: str = "") -> tuple[av.Dataset, av.Dataset]:
    """Training and test data whose class depends on the first few features, with noise."""
    random = np.random.default_rng(rows + features)
    X = random.normal(size=(rows + 1000, features))
    signal = (X[:, :5] ** 2).sum(axis=1) + X[:, :10].sum(axis=1) + random.normal(size=len(X))
    classes = 10 if twist == "ten classes" else 2
    y = signal.argsort().argsort() * classes // len(X)
    if twist == "heavy ties":
        X = X.round()
    if twist == "missing values":
        X[random.random(X.shape) < 0.2] = np.nan
    return av.Dataset(X[:rows], y[:rows]), av.Dataset(X[rows:], y[rows:])


def cases(largest: int) -> list[tuple[str, av.Dataset, av.Dataset]]:
    shapes = [(300, 2), (3000, 10), (20_000, 20), (200_000, 20), (60, 5000)]
    twists = [
        (rows, 20, twist)
        for twist in ("heavy ties", "ten classes", "missing values")
        for rows in (300, 3000)
    ]
    found = [
        (", ".join([f"{shape[0]:,} × {shape[1]:,}", *shape[2:]]), *shaped(*shape))
        for shape in (*shapes, *twists)
        if shape[0] <= largest
    ]
    real = [
        ("penguins, three classes", *av.datasets.penguins().split()),
        ("digits, ties and ten classes", *av.Dataset(*load_digits(return_X_y=True)).split()),
    ]
    return [found[0], ("horse colic", *av.datasets.horse_colic()), *found[1:], *real]
