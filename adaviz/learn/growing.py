"""Growing many trees at once, a level at a time.

Growing node by node would spend its time in Python. Here every open node of every tree in a batch
is split by the same few array operations: one integer sort lines up all the nodes' rows by a
feature, and running sums then score every threshold.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from adaviz import limits
from adaviz.errors import InputError
from adaviz.learn.impurity import MERITS
from adaviz.learn.splits import UNIT, in_units, midpoints, missing_first
from adaviz.learn.tree import GrownTree, Nodes, Tree

BLOCK = 40_000  # array elements worked on at a time: few enough to stay in the processor's cache
TIE = 1e-9  # merits closer than this count as equal


class Level(NamedTuple):
    """The training rows at a level's open nodes. A row appears once for each tree that drew it."""

    node: np.ndarray
    row: np.ndarray
    weight: np.ndarray

    def of(self, chosen: np.ndarray) -> "Level":
        """Only the nodes marked in `chosen`, numbered afresh."""
        kept = np.flatnonzero(chosen.take(self.node))
        node = (chosen.cumsum() - 1).take(self.node.take(kept))
        return Level(node, self.row.take(kept), self.weight.take(kept))


class Grower:
    def __init__(self, X: np.ndarray, classes: np.ndarray, answers: np.ndarray, tree: Tree) -> None:
        """`classes` is each row's class position, and `answers` what a leaf says for each."""
        if len(X) > limits.TREE_ROWS:
            raise InputError(f"Trees take up to {limits.TREE_ROWS:,} rows. Use a sample.")
        self.classes, self.answers, self.tree = classes.astype(np.int8), answers, tree
        self.rows, self.features = X.shape
        self.per_split = tree.features_per_split(self.features)
        # A value's rank is the place of its first copy in its sorted column.
        self.columns = missing_first(X.T)
        order = self.columns.argsort(axis=1)
        self.sorted = np.take_along_axis(self.columns, order, axis=1)
        is_new = np.ones(order.shape, bool)
        is_new[:, 1:] = self.sorted[:, 1:] > self.sorted[:, :-1]
        self.ranks = np.empty(order.shape, np.int32)
        first_copy = np.maximum.accumulate(is_new * np.arange(self.rows), axis=1)
        np.put_along_axis(self.ranks, order, first_copy, axis=1)

    def grow(self, weights: np.ndarray, random: np.random.Generator) -> list[GrownTree]:
        """A tree for each row of `weights`. Training rows of weight 0 take no part."""
        root, row = np.nonzero(weights)
        level = Level(root, row, weights[root, row].astype(float))
        parent_class, first, depth = np.zeros(len(weights), int), 0, 0
        levels: list[tuple[np.ndarray, ...]] = []
        offers: list[np.ndarray] = []
        while nodes := len(parent_class):
            cell = np.multiply(self.classes.take(level.row), nodes, dtype=np.int64) + level.node
            shares = np.bincount(cell, level.weight, nodes * len(self.answers)).reshape(-1, nodes)
            is_open = np.count_nonzero(shares, axis=0) > 1
            totals, sizes = shares.sum(axis=0), np.bincount(level.node, minlength=nodes)
            shares = shares / totals
            heaviest = shares >= shares.max(axis=0) - TIE
            heaviest_class = np.where(  # a tie goes the parent's way
                heaviest[parent_class, np.arange(nodes)], parent_class, heaviest.argmax(axis=0)
            )
            is_open &= (sizes >= 2 * self.tree.min_samples_leaf) & (depth != self.tree.max_depth)

            level = level._replace(weight=level.weight / totals.take(level.node)).of(is_open)
            feature, threshold = np.zeros(nodes, int), np.full(nodes, np.inf)
            opened = np.flatnonzero(is_open)
            for tried, offered, found in self._draws(level, len(opened), random):
                feature[opened[tried]], threshold[opened[tried]] = found
                if self.per_split < self.features:
                    ids = np.broadcast_to(first + opened[tried], offered.shape)
                    offers.append(np.array([ids.ravel(), offered.ravel()], np.int32))

            splits = threshold < np.inf
            first_child = first + nodes + 2 * (splits.cumsum() - 1)
            left = np.where(splits, first_child, first + np.arange(nodes))
            levels.append((feature, threshold, left, self.answers[heaviest_class], sizes))
            if not splits[opened].all():
                level = level.of(splits[opened])
            value = self.columns.take(feature[splits].take(level.node) * self.rows + level.row)
            level = level._replace(
                node=2 * level.node + (value > threshold[splits].take(level.node))
            )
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

        Yields the nodes tried, the features offered (a column per node) and their best splits.
        """
        # Each node reads on from a random place in a shuffled deck of the features. Nodes share
        # decks, since shuffling one for each would cost more than the search.
        decks = np.tile(np.arange(self.features), (1 + min(nodes, BLOCK // 8 // self.features), 1))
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
            feature, threshold = self._best_splits(level, offered)
            yield waiting, offered, (feature, threshold)
            if not (stuck := threshold == np.inf).any():
                return
            waiting, level = waiting[stuck], level.of(stuck)

    def _best_splits(self, level: Level, offered: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each node's best feature and threshold (+inf if it has none). The first of a tie wins."""
        entries, nodes = len(level.node), offered.shape[1]
        # One integer holds node, rank and entry, so a plain sort orders by all three.
        entry_bits, rank_bits = entries.bit_length(), self.rows.bit_length()
        node_and_entry = level.node << (rank_bits + entry_bits) | np.arange(entries)
        classes, ends = self.classes.take(level.row), np.bincount(level.node).cumsum()
        best, feature = np.full(nodes, -1.0), np.zeros(nodes, int)
        neighbours = np.zeros((2, nodes), int)
        at_once = max(1, BLOCK // entries)
        for block in (offered[i : i + at_once] for i in range(0, len(offered), at_once)):
            ranks = self.ranks.take((block * self.rows).take(level.node, axis=1) + level.row)
            keys = np.left_shift(ranks, entry_bits, dtype=np.int64)
            keys |= node_and_entry
            keys.sort(axis=1)
            order, keys = keys.ravel() & (1 << entry_bits) - 1, keys.ravel() >> entry_bits
            # Now one stretch follows another: a node's rows in the order of one feature.
            lasts = (entries * np.arange(len(block))[:, None] + ends - 1).ravel()
            cuts, merit, firsts = self._merits(
                keys, classes.take(order), level.weight.take(order), lasts
            )

            tops = np.maximum.reduceat(merit, firsts).reshape(block.shape)
            top = tops.max(axis=0)
            better = np.flatnonzero(top > best + TIE)
            which = (tops >= top - TIE).argmax(axis=0)[better]
            good_enough = np.tile(top - TIE, len(block)).repeat(np.diff(firsts, append=len(cuts)))
            tied = np.flatnonzero(merit >= good_enough)
            at = cuts[tied[tied.searchsorted(firsts[which * nodes + better])]]
            best[better], feature[better] = top[better], block[which, better]
            neighbours[:, better] = keys.take([at, at + 1]) & (1 << rank_bits) - 1
        return feature, np.where(best > -1, midpoints(*self.sorted[feature, neighbours]), np.inf)

    def _merits(
        self, keys: np.ndarray, classes: np.ndarray, weights: np.ndarray, lasts: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The entries worth cutting after, each cut's merit, and each stretch's first cut."""
        is_cut = np.append(keys[1:] != keys[:-1], True)
        fewest = self.tree.min_samples_leaf
        if fewest == 1 and self.tree.criterion != "gain_ratio":
            # The best cut never lies between two lone values of the same class.
            is_cut[1:-1] &= (classes[1:-1] != classes[2:]) | ~is_cut[:-2] | ~is_cut[2:]
        is_cut[lasts] = True
        cuts = np.flatnonzero(is_cut)
        finals = cuts.searchsorted(lasts)
        firsts = np.append(0, finals[:-1] + 1)
        cut_counts = finals + 1 - firsts

        cell = np.append(0, is_cut[:-1]).cumsum()  # the first cut at or after each entry
        cell += np.multiply(classes, len(cuts), dtype=np.int64)
        left = in_units(np.bincount(cell, weights, len(self.answers) * len(cuts))).reshape(
            -1, len(cuts)
        )
        totals = np.add.reduceat(left, firsts, axis=1)
        left[:, firsts[1:]] -= totals[:, :-1]  # so that the running sum starts afresh
        left.cumsum(axis=1, out=left)
        right = totals.repeat(cut_counts, axis=1) - left
        merit = MERITS[self.tree.criterion](left * UNIT, right * UNIT)
        merit[finals] = -1  # nothing lies to the right of these
        if fewest > 1:
            before = np.append(-1, lasts[:-1]).repeat(cut_counts)
            merit[np.minimum(cuts - before, lasts.repeat(cut_counts) - cuts) < fewest] = -1
        return cuts, merit, firsts
