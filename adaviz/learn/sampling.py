"""Evening out two classes, by dropping common examples, adding rare ones, or both."""

import math
from typing import Any

import numpy as np

from adaviz.datasets.dataset import Dataset, training_set
from adaviz.errors import InputError, checked_seed, one_of
from adaviz.learn.boosting import adaboost
from adaviz.text import ShownAsTable, Table

DROPS, ADDS = ("random", "farthest"), ("copies", "between")
NEIGHBOURS = 5
MOST_COMPARED = 2000  # rare rows searched for neighbours, so that time grows only with the rows


class Rebalanced(ShownAsTable):
    """The new `data`: the original's rows but for those `dropped`, and then `added` new ones."""

    def __init__(self, original: Dataset, data: Dataset, dropped: np.ndarray, added: int) -> None:
        self.original, self.data, self.dropped, self.added = original, data, dropped, added

    def table(self) -> Table:
        counts = self.original.class_counts, self.data.class_counts
        rows = list(zip(self.data.class_titles, *counts, strict=True))
        done = f"Dropped {len(self.dropped):,} and added {self.added:,}."
        return Table(["class", "before", "after"], rows, below=[done])


def rebalance(
    data: Any,
    y: Any = None,
    *,
    drop: str | None = None,
    add: str | None = None,
    seed: int | None = 0,
) -> Rebalanced:
    """Make the two classes equal in number. Do this to training data only.

    drop: undersample the common class, at "random" or those "farthest" from AdaBoost's boundary.
    add: oversample the rare class, with "copies" or with points "between" near neighbours.
    With both, the classes meet at the geometric mean of their sizes.
    """
    data, random = training_set(data, y), np.random.default_rng(checked_seed(seed))
    if len(data.classes) != 2:
        raise InputError(f"Rebalancing needs two classes, and this data has {len(data.classes)}.")
    if drop is None and add is None:
        raise InputError(f"Give drop= (one of {DROPS}), add= (one of {ADDS}), or both.")
    is_rare = data.class_index == data.class_counts.argmin()
    rare, common = np.flatnonzero(is_rare), np.flatnonzero(~is_rare)
    sizes = [len(rare)] * (drop is not None) + [len(common)] * (add is not None)
    size = round(math.prod(sizes) ** (1 / len(sizes)))

    common = random.permutation(common)
    if drop is not None and one_of("drop", drop, DROPS) == "farthest":
        run = adaboost(data)
        depth = run.voting.lead(run.decision_function(data), run.answers_for(data))
        common = common[depth[common].argsort(kind="stable")]
    dropped = np.sort(common[size:])

    sources = np.resize(random.permutation(len(rare)), size - len(rare))
    new = data.X[rare[sources]]
    if add is not None and one_of("add", add, ADDS) == "between" and len(rare) > 1:
        partners = data.X[rare[_near_neighbours(data.X[rare], sources, random)]]
        can_blend = [not data.indicated(feature) for feature in range(new.shape[1])]
        new += random.random((len(new), 1)) * np.nan_to_num(partners - new) * can_blend
    kept = np.delete(np.arange(len(data)), dropped)
    X, labels = np.vstack([data.X[kept], new]), data.y[np.append(kept, rare[sources])]
    return Rebalanced(data, data.replace(X=X, y=labels), dropped, len(new))


def _near_neighbours(X: np.ndarray, sources: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """For each of `sources`, one of its nearest other rows, with all features on one scale."""
    low, high = np.fmin.reduce(X), np.fmax.reduce(X)
    scaled = np.nan_to_num((X - low) / np.where(high > low, high - low, 1), nan=0.5)
    pool = random.permutation(len(X))[:MOST_COMPARED]
    nearby = min(NEIGHBOURS, len(pool) - 1)
    nearest = np.empty((len(X), nearby), int)
    for rows in np.array_split(np.arange(len(X)), 1 + len(X) // 500):
        # The squared distance, less a part that is the same for every candidate.
        distance = (scaled[pool] ** 2).sum(axis=1) - 2 * scaled[rows] @ scaled[pool].T
        distance[rows[:, None] == pool] = np.inf
        nearest[rows] = np.sort(pool[distance.argpartition(nearby - 1, axis=1)[:, :nearby]])
    return nearest[sources, random.integers(nearby, size=len(sources))]
