"""The best cut for every node of a level, found for all of them at once."""

from math import ceil
from typing import NamedTuple

import numpy as np

from adaviz.learn.growing.histogram import Histogram
from adaviz.learn.growing.sweep import Sweep
from adaviz.learn.impurity import TIE
from adaviz.learn.splits import midpoints, missing_first
from adaviz.learn.tree import Tree

BLOCK = 20_000  # entries searched at a time: few enough to stay in the processor's cache
FEW_VALUES = 64  # in every feature; with more, a histogram is never the quicker way
CELLS_PER_ENTRY = 6  # nor is one that has more cells than this


class Level(NamedTuple):
    """The training rows at a level's open nodes. A row has an entry for each tree that drew it."""

    node: np.ndarray
    row: np.ndarray
    weight: np.ndarray

    def of(self, chosen: np.ndarray) -> "Level":
        """Only the nodes marked in `chosen`, numbered afresh."""
        if chosen.all():
            return self
        kept = np.flatnonzero(chosen.take(self.node))
        node = (chosen.cumsum() - 1).take(self.node.take(kept))
        return Level(node, self.row.take(kept), self.weight.take(kept))

    def by_node(self, nodes: int) -> "Level":
        order = self.node.astype(np.min_scalar_type(nodes)).argsort(kind="stable")
        return Level(*(field.take(order) for field in self))

    def copies(self, count: int, nodes: int) -> "Level":
        """These `nodes` over again, so that each copy can try a feature of its own."""
        if count == 1:
            return self
        node = (self.node + nodes * np.arange(count)[:, None]).ravel()
        return Level(node, *(np.concatenate([field] * count) for field in self[1:]))


class CutSearch:
    """Works on ranks, 0 for a feature's lowest value. A cut is the last rank on the left."""

    def __init__(self, X: np.ndarray, classes: np.ndarray, class_count: int, tree: Tree) -> None:
        self.classes, self.class_count, self.tree = classes, class_count, tree
        columns = missing_first(X.T)
        order = columns.argsort(axis=1)
        columns.sort(axis=1)
        ranks = np.zeros(order.shape, np.int32)
        (columns[:, 1:] > columns[:, :-1]).cumsum(axis=1, out=ranks[:, 1:])
        self._values = np.zeros((len(order), ranks.max() + 1))
        np.put_along_axis(self._values, ranks, columns, axis=1)
        self._ranks = np.empty(ranks.shape, np.min_scalar_type(ranks.max()))
        np.put_along_axis(self._ranks, order, ranks, axis=1)

    def best(self, level: Level, offered: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each node's best feature, of its column in `offered`, and the cut: -1 if there is none.

        Of a tie, the first offer wins, and then the lowest cut.
        """
        offers, nodes = offered.shape
        turns = ceil(offers / max(1, BLOCK // len(level.node)))
        at_once = ceil(offers / turns)
        can_count = self._suits_a_histogram(level, nodes)
        level = (level if can_count else level.by_node(nodes)).copies(at_once, nodes)
        entries = level.node, self.classes.take(level.row), level.weight, self.tree
        searcher = Histogram(*entries, self._values.shape[1]) if can_count else Sweep(*entries)
        in_turns = np.resize(offered, (turns, at_once * nodes))  # the last is filled with repeats
        found = [searcher.best_cuts(self._ranks_in(level, feature)) for feature in in_turns]
        scores, cuts = (np.hstack(part).reshape(-1, nodes) for part in zip(*found, strict=True))
        best = scores.max(axis=0)
        first = (scores >= best - TIE).argmax(axis=0) * nodes + np.arange(nodes)
        return offered.take(first), np.where(best > 0, cuts.take(first), -1)

    def divide(
        self, level: Level, feature: np.ndarray, cut: np.ndarray
    ) -> tuple[Level, np.ndarray]:
        """The next level, and the thresholds: halfway from each cut to the node's next value."""
        ranks = self._ranks_in(level, feature)
        child = 2 * level.node + (ranks > cut.astype(ranks.dtype).take(level.node))
        lowest = np.full(2 * len(cut), self._values.shape[1] - 1, ranks.dtype)
        np.minimum.at(lowest, child, ranks)
        thresholds = midpoints(self._values[feature, cut], self._values[feature, lowest[1::2]])
        return Level(child, level.row, level.weight), thresholds

    def _ranks_in(self, level: Level, feature: np.ndarray) -> np.ndarray:
        """Each entry's rank in its node's feature."""
        cell = (feature * self._ranks.shape[1]).take(level.node)
        cell += level.row
        return self._ranks.take(cell)

    def _suits_a_histogram(self, level: Level, nodes: int) -> bool:
        values = self._values.shape[1]
        is_dense = nodes * values * self.class_count <= CELLS_PER_ENTRY * len(level.node)
        return is_dense and values <= FEW_VALUES and self.tree.min_samples_leaf == 1
