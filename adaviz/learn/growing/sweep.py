"""Trying every cut of many nodes: sort each node's rows by a feature, then take running sums."""

from functools import cached_property

import numpy as np

from adaviz.learn.impurity import CRITERIA, TIE, Side, scores_of
from adaviz.learn.tree import Tree
from adaviz.learn.units import UNIT, accumulate, in_units

FEW_CLASSES = 4  # up to here, a running sum for every class is the quicker way
SORTED_AT_ONCE = 150  # or so: on AMD Zen 4, NumPy sorts long arrays several times as slowly
FIELD = 21  # bits for each of the node, the rank and the entry in one sort key


class Sweep:
    """Entries, each with a node, a class and a weight. They must come node by node."""

    def __init__(
        self, node: np.ndarray, classes: np.ndarray, weights: np.ndarray, tree: Tree
    ) -> None:
        self.classes, self.units, self.tree = classes, in_units(weights), tree
        self.node, self.criterion = node, CRITERIA[tree.criterion]
        self._node_and_entry = node << 2 * FIELD | np.arange(len(node))

        self.sizes = np.bincount(node)
        self.lasts = self.sizes.cumsum() - 1
        self.firsts = self.lasts + 1 - self.sizes
        starts = self.firsts[np.diff(self.firsts // SORTED_AT_ONCE, prepend=-1) > 0].tolist()
        self._pieces = list(map(slice, starts, [*starts[1:], None]))  # each holds whole nodes
        self._leaves_enough = np.ones(len(node), bool)
        near_edge = np.arange(1 - tree.min_samples_leaf, tree.min_samples_leaf)[:, None]
        self._leaves_enough[(self.lasts + near_edge) % len(node)] = False

        # A group is the entries of one class at one node.
        self._group = np.multiply(classes, len(self.sizes), dtype=np.int64) + node
        self._totals = np.zeros((classes.max() + 1, len(self.sizes)), np.int64)
        np.add.at(self._totals.ravel(), self._group, self.units)
        self._undivided = self.criterion.side(self._totals * UNIT).terms

    def best_cuts(self, ranks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Given each entry's rank: each node's best score, and the last rank left of that cut."""
        keys = np.left_shift(ranks, FIELD, dtype=np.int64)
        keys |= self._node_and_entry
        for piece in self._pieces:
            keys[piece].sort()
        order = keys & (1 << FIELD) - 1
        keys >>= FIELD
        is_cut = np.append(keys[1:] != keys[:-1], True)  # equal values cannot be parted
        classes = self.classes.take(order)
        if self.tree.min_samples_leaf == 1 and self.tree.criterion != "gain_ratio":
            # The best cut never lies between two lone values of the same class.
            is_cut[1:-1] &= (classes[1:-1] != classes[2:]) | ~is_cut[:-2] | ~is_cut[2:]
        is_cut &= self._leaves_enough
        if len(self._totals) <= FEW_CLASSES:
            merits = self._by_every_class(order, classes, is_cut)
        else:
            merits = self._by_own_class(order, classes)
        scores = scores_of(merits, is_cut)
        best = np.maximum.reduceat(scores, self.firsts)
        tied = np.flatnonzero(scores >= (best - TIE).take(self.node))
        return best, keys.take(tied[tied.searchsorted(self.firsts)]) & (1 << FIELD) - 1

    def _by_every_class(
        self, order: np.ndarray, classes: np.ndarray, is_cut: np.ndarray
    ) -> np.ndarray:
        """The merit of a cut after each place that `is_cut` marks."""
        is_tried = is_cut.copy()
        is_tried[self.lasts] = True
        tried = np.flatnonzero(is_tried)
        next_cut = np.zeros(len(order), np.int64)
        next_cut[1:] = is_tried[:-1]
        next_cut.cumsum(out=next_cut)
        firsts = next_cut.take(self.firsts)
        counts = next_cut.take(self.lasts) + 1 - firsts

        left = np.zeros((len(self._totals), len(tried)), np.int64)
        cell = np.multiply(classes, len(tried), dtype=np.int64) + next_cut
        np.add.at(left.ravel(), cell, self.units.take(order))
        right = accumulate(left, firsts).repeat(counts, axis=1) - left
        on_left, on_right = self.criterion.side(left * UNIT), self.criterion.side(right * UNIT)
        merits = np.zeros(len(order))
        merits[tried] = self.criterion.merit(on_left, on_right, self._undivided.repeat(counts))
        return merits

    def _by_own_class(self, order: np.ndarray, classes: np.ndarray) -> np.ndarray:
        """The same at a cost that does not grow with the classes.

        As a row crosses from right to left, only the terms of its own class change.
        """
        earlier_groups, group_total, undivided = self._for_own_class
        units, term = self.units.take(order), self.criterion.term
        by_group = classes.argsort(kind="stable")
        own = units.take(by_group)
        own.cumsum(out=own)
        own -= earlier_groups
        own_left = np.empty(len(order))
        own_left[by_group] = own * UNIT
        own_right, weight = group_total.take(order) - own_left, units * UNIT

        left_terms = in_units(term(own_left) - term(own_left - weight))
        right_terms = in_units(term(own_right) - term(own_right + weight))
        accumulate(units, self.firsts)
        accumulate(left_terms, self.firsts)
        right_terms[self.firsts] -= np.add.reduceat(right_terms, self.firsts)  # so they end at 0
        right_terms.cumsum(out=right_terms)
        left = Side(units * UNIT, left_terms * UNIT)
        return self.criterion.merit(left, Side(1 - left.weight, right_terms * UNIT), undivided)

    @cached_property
    def _for_own_class(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        totals = self._totals.ravel()
        earlier = (totals.cumsum() - totals).repeat(np.bincount(self._group, minlength=len(totals)))
        return earlier, (totals * UNIT).take(self._group), self._undivided.take(self.node)
