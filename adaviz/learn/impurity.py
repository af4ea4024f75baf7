"""How good a tree's splits are, from the weight of each class on their two sides.

`left` and `right` have a row per class and a column per split. The weights at a node sum to 1.
"""

import numpy as np

SLIVER = 1e-12  # stands in for a weight that rounds to 0


def gini_merit(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """One minus the Gini impurity that remains after the split."""
    left_purity, right_purity = (
        np.einsum("ks,ks->s", side, side) / np.maximum(side.sum(axis=0), SLIVER)
        for side in (left, right)
    )
    return left_purity + right_purity


def information_gain(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The entropy before the split, less the entropy that remains."""
    remaining = _entropy(left) + _entropy(right) - _split_entropy(left, right)
    return _entropy(left + right) - remaining


def gain_ratio(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The information gain, over the entropy of the split itself."""
    return information_gain(left, right) / np.maximum(_split_entropy(left, right), 1e-6)


def _split_entropy(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return _entropy(np.array([left.sum(axis=0), right.sum(axis=0)]))


def _entropy(shares: np.ndarray) -> np.ndarray:
    return -(shares * np.log2(np.maximum(shares, SLIVER))).sum(axis=0)


MERITS = {"gini": gini_merit, "entropy": information_gain, "gain_ratio": gain_ratio}
