"""The weak learners that boosting can use, each as a function from weights to a fitted learner."""

import copy
import inspect
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from adaviz.errors import InputError
from adaviz.learn.search import StumpSearch
from adaviz.learn.settings import Settings
from adaviz.learn.stump import Learner, Stump
from adaviz.learn.tree import Tree
from adaviz.learn.voting import Voting

Fit = Callable[[np.ndarray], Learner]


def weak_learner(X: np.ndarray, y: np.ndarray, voting: Voting, settings: Settings) -> Fit:
    """What step 1 of each round calls."""
    uses_chance = settings.resample or settings.learner is not None
    random: Any = np.random.default_rng(settings.seed) if uses_chance else None

    def on_rows(X: np.ndarray, y: np.ndarray) -> Fit:
        if isinstance(settings.learner, Tree):
            from adaviz.learn.growing import Grower  # stumps need not wait for it to load

            grower = Grower(X, voting.class_of(y).astype(int), voting.answers, settings.learner)
            return lambda D: grower.grow(D[None], random)[0]
        if settings.learner is not None:
            return _copies_of(settings.learner, X, y, random, weighted=not settings.resample)
        search = StumpSearch(X, y, voting, settings.num_steps)
        return search.least_z if settings.algorithm == "real" else search.least_error

    if not settings.resample:
        return on_rows(X, y)
    given = None if settings.samples is None else iter(settings.samples)

    def fit_to_a_sample(D: np.ndarray) -> Learner:
        rows = random.choice(len(D), len(D), p=D) if given is None else _next_sample(given)
        if np.ptp(y[rows]) == 0 and settings.learner is not None:
            return Stump(0, np.inf, y[rows[0]], y[rows[0]])  # many classifiers refuse one class
        return on_rows(X[rows], y[rows])(np.full(len(rows), 1 / len(rows)))

    return fit_to_a_sample


def _next_sample(given: Iterator[np.ndarray]) -> np.ndarray:
    for sample in given:
        return sample
    raise InputError(
        "A sample gave a learner no better than chance, so the samples ran out. "
        "Give more samples than iterations."
    )


def _copies_of(
    classifier: Any, X: np.ndarray, y: np.ndarray, random: "np.random.Generator", weighted: bool
) -> Fit:
    """Fit a fresh copy of a classifier in scikit-learn's style each round."""
    can_learn = hasattr(classifier, "fit") and hasattr(classifier, "predict")
    if isinstance(classifier, type) or not can_learn:
        raise InputError(
            f"learner must be av.Tree(...) or an object with fit and predict, not {classifier!r}."
        )
    if weighted and "sample_weight" not in inspect.signature(classifier.fit).parameters:
        raise InputError(
            f"{type(classifier).__name__}.fit takes no sample_weight. Add resample=True."
        )
    labels = y.astype(int)

    def fit(D: np.ndarray) -> Learner:
        learner = copy.deepcopy(classifier)
        if getattr(learner, "random_state", 0) is None:
            learner.random_state = int(random.integers(2**31))
        learner.fit(X, labels, **({"sample_weight": D} if weighted else {}))
        if not np.isin(learner.predict(X[:50]), labels).all():
            raise InputError(f"{type(learner).__name__} predicts no classes. Use a classifier.")
        return learner

    return fit
