"""Trying every cut of many nodes when the features have few values: count, and skip the sort."""

import numpy as np

from adaviz.learn.impurity import CRITERIA, TIE, scores_of
from adaviz.learn.tree import Tree


class Histogram:
    """Entries, each with a node, a class and a weight, to be added up by rank."""

    def __init__(
        self, node: np.ndarray, classes: np.ndarray, weights: np.ndarray, tree: Tree, values: int
    ) -> None:
        self.weights, self.criterion = weights, CRITERIA[tree.criterion]
        self._nodes = int(node.max()) + 1
        self._shape = int(classes.max()) + 1, values, self._nodes
        self._cell_of_rank_0 = np.multiply(classes, values * self._nodes, dtype=np.int64) + node
        self._is_left = np.tri(values)  # a row per cut and a column per rank

    def best_cuts(self, ranks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Given each entry's rank: each node's best score, and the last rank left of that cut."""
        cell = np.multiply(ranks, self._nodes, dtype=np.int64)
        cell += self._cell_of_rank_0
        sums = np.zeros(self._shape)
        np.add.at(sums.ravel(), cell, self.weights)
        left = self.criterion.side(self._is_left @ sums)
        right = self.criterion.side((1 - self._is_left) @ sums)
        merits = self.criterion.merit(left, right, left.terms[-1])
        scores = scores_of(merits, (left.weight > 0) & (right.weight > 0))
        best = scores.max(axis=0)
        return best, (scores >= best - TIE).argmax(axis=0)
