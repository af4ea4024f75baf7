"""Growing many trees at once, a level at a time.

Growing node by node would spend its time in Python. Here every open node of every tree in a batch
is split by the same few array operations.
"""

from collections.abc import Iterator

import numpy as np

from adaviz import limits
from adaviz.errors import InputError
from adaviz.learn.growing.cuts import CutSearch, Level
from adaviz.learn.impurity import TIE
from adaviz.learn.tree import GrownTree, Nodes, Tree

CARDS = 5_000  # about the most that are shuffled for one level, in all its decks


class Grower:
    def __init__(self, X: np.ndarray, classes: np.ndarray, answers: np.ndarray, tree: Tree) -> None:
        """`classes` is each row's class position, and `answers` what a leaf says for each."""
        if len(X) > limits.TREE_ROWS:
            raise InputError(f"Trees take up to {limits.TREE_ROWS:,} rows. Use a sample.")
        self.classes, self.answers, self.tree = classes.astype(np.int8), answers, tree
        self.features = X.shape[1]
        self.per_split = tree.features_per_split(self.features)
        self.search = CutSearch(X, self.classes, len(answers), tree)

    def grow(self, weights: np.ndarray, random: np.random.Generator) -> list[GrownTree]:
        """A tree for each row of `weights`. Training rows of weight 0 take no part."""
        root, row = np.nonzero(weights)
        level = Level(root, row, weights[root, row].astype(float))
        parent_class, first, depth = np.zeros(len(weights), int), 0, 0
        levels: list[tuple[np.ndarray, ...]] = []
        offers: list[np.ndarray] = []
        while nodes := len(parent_class):
            shares, sizes = np.zeros((len(self.answers), nodes)), np.bincount(level.node)
            cell = np.multiply(self.classes.take(level.row), nodes, dtype=np.int64) + level.node
            np.add.at(shares.ravel(), cell, level.weight)
            is_open = (shares > 0).sum(axis=0) > 1
            is_open &= (sizes >= 2 * self.tree.min_samples_leaf) & (depth != self.tree.max_depth)
            shares /= (totals := shares.sum(axis=0))
            heaviest = shares >= shares.max(axis=0) - TIE
            heaviest_class = np.where(  # a tie goes the parent's way
                heaviest[parent_class, np.arange(nodes)], parent_class, heaviest.argmax(axis=0)
            )

            level, opened = level.of(is_open), np.flatnonzero(is_open)
            level = level._replace(weight=level.weight / totals[opened].take(level.node))
            feature, cut = np.zeros(nodes, int), np.full(nodes, -1)
            for tried, offered, found in self._draws(level, len(opened), random):
                feature[opened[tried]], cut[opened[tried]] = found
                if self.per_split < self.features:
                    ids = (first + opened[tried]).repeat(len(offered))
                    offers.append(np.array([ids, offered.ravel("F")], np.int32))

            splits, threshold = cut >= 0, np.full(nodes, np.inf)
            level = level.of(splits[opened])
            level, threshold[splits] = self.search.divide(level, feature[splits], cut[splits])
            first_child = first + nodes + 2 * (splits.cumsum() - 1)
            left = np.where(splits, first_child, first + np.arange(nodes))
            levels.append((feature, threshold, left, self.answers[heaviest_class], sizes))
            parent_class, first, depth = heaviest_class[splits].repeat(2), first + nodes, depth + 1

        feature, threshold, left, answer, sizes = map(np.concatenate, zip(*levels, strict=True))
        grown = Nodes(
            feature, threshold, left, answer, sizes, np.hstack(offers) if offers else None
        )
        return [GrownTree(grown, root, self.features) for root in range(len(weights))]

    def _draws(
        self, level: Level, nodes: int, random: np.random.Generator
    ) -> Iterator[tuple[np.ndarray, np.ndarray, tuple[np.ndarray, np.ndarray]]]:
        """Offer features to each node, and more to any that none of them can split.

        Yields the nodes tried, the features offered (a column per node) and their best cuts.
        """
        # Each node reads on from a random place in a shuffled deck of the features. Nodes share
        # decks, since shuffling one for each would cost more than the search.
        decks = np.tile(np.arange(self.features), (1 + min(nodes, CARDS // self.features), 1))
        deck, place = np.zeros((2, nodes), int)
        if self.per_split < self.features:
            decks = random.permuted(decks, axis=1)
            deck, place = (
                random.integers(len(decks), size=nodes),
                random.integers(self.features, size=nodes),
            )
        waiting = np.arange(nodes)
        for dealt in range(0, self.features if nodes else 0, self.per_split):
            cards = np.arange(dealt, min(dealt + self.per_split, self.features))[:, None]
            offered = decks[deck[waiting], (place[waiting] + cards) % self.features]
            feature, cut = self.search.best(level, offered)
            yield waiting, offered, (feature, cut)
            if not (stuck := cut < 0).any():
                return
            waiting, level = waiting[stuck], level.of(stuck)
