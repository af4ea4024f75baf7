"""Decision trees: how to grow one, and a grown one's answers. growing/ does the growing."""

import math
from dataclasses import dataclass, fields
from functools import cached_property
from numbers import Integral
from typing import NamedTuple

import numpy as np

from adaviz.errors import InputError, one_of, real_number, whole_number
from adaviz.learn.impurity import CRITERIA


@dataclass(frozen=True)
class Tree:
    """How to grow a tree. By default it grows until no leaf can be split.

    max_depth: the most questions on the way to a leaf.
    min_samples_leaf: the fewest distinct training rows in a leaf.
    max_features: features offered to each split: a number, a share, "sqrt", "log2" or None (all).
    criterion: "gini" (CART), "entropy" (ID3's information gain) or "gain_ratio" (C4.5).
    """

    max_depth: int | None = None
    min_samples_leaf: int = 1
    max_features: int | float | str | None = None
    criterion: str = "gini"

    def __post_init__(self) -> None:
        if self.max_depth is not None:
            whole_number("max_depth", self.max_depth, 1, 10**9)
        whole_number("min_samples_leaf", self.min_samples_leaf, 1, 10**9)
        one_of("criterion", self.criterion, CRITERIA)

    def __repr__(self) -> str:
        """Only what is not the default, so that two recipes are easily told apart."""
        chosen = [f.name for f in fields(self) if getattr(self, f.name) != f.default]
        return f"Tree({', '.join(f'{name}={getattr(self, name)!r}' for name in chosen)})"

    def features_per_split(self, features: int) -> int:
        wanted = self.max_features
        if wanted is None:
            return features
        if isinstance(wanted, str):
            rule = {"sqrt": math.sqrt, "log2": math.log2}
            return max(1, int(rule[one_of("max_features", wanted, rule)](features)))
        if isinstance(wanted, Integral):
            return whole_number("max_features", wanted, 1, features)
        if wanted == 0:
            raise InputError("max_features cannot be 0: a split needs a feature to ask about.")
        return max(1, int(real_number("max_features, as a share,", wanted, 0, 1) * features))


class Nodes(NamedTuple):
    """The nodes of several trees, each field an array. The first nodes are the roots.

    A node's right child follows its left. A leaf is its own left child, with threshold +inf.
    """

    feature: np.ndarray
    threshold: np.ndarray
    left: np.ndarray
    answer: np.ndarray
    rows: np.ndarray  # distinct training rows that reach it
    offers: np.ndarray | None  # (node, feature) pairs in two rows; None if all were offered

    def leaves(self, X: np.ndarray, nodes: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The leaf that each of `rows` reaches, starting from the matching one of `nodes`."""
        cells, reached = np.asfortranarray(X).ravel("F"), np.empty(len(rows), int)
        moving = np.arange(len(rows))
        while len(moving):
            for _ in range(4):  # a few steps between checks: those at a leaf mark time
                value = cells.take(self.feature.take(nodes) * len(X) + rows)
                nodes = self.left.take(nodes) + (value > self.threshold.take(nodes))
            reached[moving] = nodes
            going = np.flatnonzero(self.left.take(nodes) != nodes)
            moving, nodes, rows = moving.take(going), nodes.take(going), rows.take(going)
        return reached


class GrownTree:
    """One tree. Start from `root`, and walk it with `children`."""

    def __init__(self, nodes: Nodes, root: int, features: int) -> None:
        self.nodes, self.root, self._features = nodes, root, features

    def predict(self, X: np.ndarray) -> np.ndarray:
        X = np.asarray(X, float)
        leaves = self.nodes.leaves(X, np.full(len(X), self.root), np.arange(len(X)))
        return self.nodes.answer.take(leaves)

    def children(self, node: int) -> tuple[int, ...]:
        """The left child (x <= threshold, or missing) and the right; none for a leaf."""
        left = int(self.nodes.left[node])
        return () if left == node else (left, left + 1)

    def offered(self, node: int) -> list[int]:
        """The features that this node could choose from."""
        if self.nodes.offers is None:
            return list(range(self._features))
        nodes, features = self.nodes.offers
        return sorted(features[nodes == node].tolist())

    @cached_property
    def _splits_by_depth(self) -> list[np.ndarray]:
        """The nodes that ask a question, level by level. The last level has none."""
        levels, level = [], np.array([self.root])
        while len(level):
            levels.append(level[self.nodes.left[level] != level])
            level = (self.nodes.left[levels[-1]] + [[0], [1]]).ravel()
        return levels

    @property
    def splits(self) -> np.ndarray:
        """A row of feature and threshold for each question."""
        asking = np.concatenate(self._splits_by_depth)
        return np.column_stack([self.nodes.feature[asking], self.nodes.threshold[asking]])

    def features_used(self) -> np.ndarray:
        return np.unique(self.splits[:, 0]).astype(int)

    @property
    def depth(self) -> int:
        return len(self._splits_by_depth) - 1

    @property
    def leaf_count(self) -> int:
        return sum(map(len, self._splits_by_depth)) + 1

    def __repr__(self) -> str:
        return f"GrownTree(depth={self.depth}, leaves={self.leaf_count})"
