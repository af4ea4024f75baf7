"""Slow, obvious implementations to test against. They share no code with the package."""

import math
from collections import Counter
from itertools import pairwise

import numpy as np


def thresholds(column, num_steps):
    known = sorted({x for x in column if not math.isnan(x)})
    if num_steps is None:
        return [-math.inf, *((a + b) / 2 for a, b in pairwise(known)), math.inf]
    step = (known[-1] - known[0]) / num_steps
    return [known[0] + j * step for j in range(-1, num_steps + 1)]


def best_stump(X, y, D, num_steps):
    candidates = []
    for feature, column in enumerate(X.T):
        for threshold in thresholds(column, num_steps):
            for left in (-1, 1):
                h = np.array([-left if x > threshold else left for x in column])
                candidates.append((math.fsum(D[h != y]), (feature, threshold, left, -left), h))
    least = min(error for error, _, _ in candidates)
    return next(candidate for candidate in candidates if candidate[0] <= least + 1e-12)


def adaboost(X, y, iterations, num_steps, D=None):
    """Yields each round's stump, error, alpha, weights and scores."""
    D, scores = np.ones(len(y)) if D is None else D, np.zeros(len(y))
    for _ in range(iterations):
        D = D / D.sum()
        error, stump, h = best_stump(X, y, D, num_steps)
        if error >= 0.5 - 1e-6:
            return
        alpha = 0.5 * math.log((1 - error) / max(error, 1e-16))
        scores = scores + alpha * h
        yield stump, error, alpha, D, scores
        if error == 0:
            return
        D = D * np.exp(-alpha * y * h)


def _impurity(y, w, criterion):
    shares = [w[y == label].sum() / w.sum() for label in set(y)]
    if criterion == "gini":
        return 1 - sum(share**2 for share in shares)
    return -sum(share * math.log2(share) for share in shares)


def split_merit(y, w, right, criterion):
    remaining = sum(
        w[s].sum() / w.sum() * _impurity(y[s], w[s], criterion) for s in (right, ~right)
    )
    gain = _impurity(y, w, criterion) - remaining
    return gain / _impurity(right, w, "entropy") if criterion == "gain_ratio" else gain


def best_split_merit(X, y, w, features, criterion, fewest):
    """None if no feature can split these rows."""
    sides = [X[:, j] > t for j in features for t in thresholds(X[:, j], None)]
    allowed = [right for right in sides if min(right.sum(), (~right).sum()) >= fewest]
    return max((split_merit(y, w, right, criterion) for right in allowed), default=None)


def out_of_bag_error(forest):
    """Over the rows that some tree left out. A tie goes to the first class."""
    data, wrong, covered = forest.train, 0, 0
    answers = np.array([tree.predict(data.X) for tree in forest.trees])
    for row, truth in enumerate(forest.answers_for(data)):
        if votes := Counter(answers[forest.draws[:, row] == 0, row]):
            covered += 1
            wrong += max(sorted(votes), key=votes.get) != truth
    return wrong / covered, covered / len(data)
