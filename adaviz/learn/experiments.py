"""Two experiments on ensembles, each repeated over fresh training sets."""

from functools import cache
from typing import NamedTuple

import numpy as np

from adaviz.datasets import dominant_feature, moons
from adaviz.learn.bagging import bagging, decision_tree, random_forest
from adaviz.learn.boosting import adaboost
from adaviz.learn.ensemble import Ensemble

TRAINING_SETS, TREES = 20, 20
NOISE_LEVELS = (0.0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3)
NOISE_REPEATS, NOISE_TREES, NOISE_ROUNDS = 5, 50, 200


class Spread(NamedTuple):
    """How the answers (-1 or +1) at a test point vary from one training set to the next."""

    roots: np.ndarray  # the share of trees whose first question is about each feature
    tree_variance: float
    correlation: float  # between two trees of the same forest
    vote_variance: float  # of the mean answer: correlation · σ² + (1 - correlation) · σ² / trees
    test_error: float


@cache
def spread(max_features: int) -> Spread:
    """Grow a forest on each of many training sets in which one feature is much the strongest."""
    test = dominant_feature(300, seed=TRAINING_SETS)
    forests = [
        random_forest(
            dominant_feature(120, seed=seed), trees=TREES, max_features=max_features, seed=seed
        )
        for seed in range(TRAINING_SETS)
    ]
    votes = np.array([forest.decision_function(test) for forest in forests]) / TREES
    vote_variance = votes.var(axis=0, ddof=1).mean()
    # Answers of ±1 with mean v have variance 1 - v², so the votes alone give that within a forest.
    within = (1 - votes**2).mean() * TREES / (TREES - 1)
    shared = vote_variance - within / TREES
    roots = [tree.nodes.feature[tree.root] for forest in forests for tree in forest.trees]
    return Spread(
        np.bincount(roots, minlength=test.X.shape[1]) / len(roots),
        float(shared + within),
        float(shared / (shared + within)),
        float(vote_variance),
        float(np.mean((votes > 0) != (test.y > 0))),
    )


def rivals(label_noise: float, seed: int = 0) -> dict[str, Ensemble]:
    """Four methods, trained on the same moons with this share of the labels flipped."""
    train = moons(200, seed=seed, label_noise=label_noise)
    return {
        "One tree": decision_tree(train),
        "Bagging": bagging(train, trees=NOISE_TREES, seed=seed),
        "Random forest": random_forest(train, trees=NOISE_TREES, seed=seed),
        "AdaBoost": adaboost(train, iterations=NOISE_ROUNDS, num_steps=None),
    }


@cache
def errors_under_noise(label_noise: float) -> dict[str, float]:
    """Each method's error on clean test data, averaged over several training sets."""
    test = moons(1000, seed=NOISE_REPEATS)
    trials = [rivals(label_noise, seed) for seed in range(NOISE_REPEATS)]
    return {
        name: float(np.mean([trial[name].predict(test) != test.y for trial in trials]))
        for name in trials[0]
    }
