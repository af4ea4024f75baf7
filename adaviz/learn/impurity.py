"""How good a tree's splits are.

Each criterion adds up a term for every class: w² for Gini and w log w for entropy, where w is the
weight of that class on one side of a split. The weights at a node sum to 1.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

SLIVER = 1e-12  # stands in for a weight that rounds to 0
TIE = 1e-9  # merits closer than this count as equal


class Side(NamedTuple):
    """One side of many splits: its weight, and the sum of its classes' terms."""

    weight: np.ndarray
    terms: np.ndarray


def w_log_w(weight: np.ndarray) -> np.ndarray:
    return weight * np.log2(np.maximum(weight, SLIVER))


def gini_merit(left: Side, right: Side, undivided: np.ndarray) -> np.ndarray:
    """One minus the Gini impurity that remains after the split."""
    return left.terms / (left.weight + SLIVER) + right.terms / (right.weight + SLIVER)


def information_gain(left: Side, right: Side, undivided: np.ndarray) -> np.ndarray:
    """The entropy before the split, less the entropy that remains."""
    before = -undivided
    return before - sum(w_log_w(side.weight) - side.terms for side in (left, right))


def gain_ratio(left: Side, right: Side, undivided: np.ndarray) -> np.ndarray:
    """The information gain, over the entropy of the split itself."""
    split_entropy = -w_log_w(left.weight) - w_log_w(right.weight)
    return information_gain(left, right, undivided) / np.maximum(split_entropy, 1e-6)


class Criterion(NamedTuple):
    term: Callable[[np.ndarray], np.ndarray]
    merit: Callable[[Side, Side, np.ndarray], np.ndarray]  # is also given the whole node's terms

    def side(self, weights: np.ndarray) -> Side:
        """From `weights` with a row per class."""
        return Side(weights.sum(axis=0), self.term(weights).sum(axis=0))


CRITERIA = {
    "gini": Criterion(np.square, gini_merit),
    "entropy": Criterion(w_log_w, information_gain),
    "gain_ratio": Criterion(w_log_w, gain_ratio),
}


def scores_of(merits: np.ndarray, is_allowed: np.ndarray) -> np.ndarray:
    """Raises the merits by 1, in place, so that a score of 0 can mean that there is no such cut."""
    merits += 1
    merits *= is_allowed
    return merits
