"""Boosting, forests and ROC curves, beside scikit-learn and LightGBM."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from lightgbm import LGBMClassifier
from sklearn import metrics
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier

import adaviz as av
from benchmarks.timing import Row, best_of, cases

ROUNDS = 40


def _timed(fit: Callable[[], Any], X: np.ndarray, y: np.ndarray) -> tuple[float, str, Any]:
    """The time to fit, the test error, and the model."""
    models: deque[Any] = deque(maxlen=1)
    seconds = best_of(lambda: models.append(fit()))
    return seconds, f"{np.mean(models[-1].predict(X) != y):.1%}", models[-1]


def boosting() -> Iterator[Row]:
    for name, train, test in cases(200_000):
        # scikit-learn's AdaBoost takes no missing values, so it is given zeros in their place.
        filled, filled_test = np.nan_to_num(np.ascontiguousarray(train.X)), np.nan_to_num(test.X)
        library = AdaBoostClassifier(n_estimators=ROUNDS, random_state=0)
        theirs, their_error, _ = _timed(partial(library.fit, filled, train.y), filled_test, test.y)
        X = np.ascontiguousarray(train.X)
        for search, steps in (("exact", None), ("grid", 10)):
            fit = partial(
                av.adaboost,
                X,
                train.y,
                iterations=ROUNDS,
                num_steps=steps,
                stop_at_zero_error=False,
            )
            ours, error, run = _timed(fit, test.X, test.y)
            assert len(run) == len(library.estimators_) == ROUNDS
            yield Row(
                f"{name}, {search}",
                ours,
                "scikit-learn",
                theirs,
                f"test error {error}, peer {their_error}",
            )
        light = LGBMClassifier(
            num_leaves=2, max_bin=12, n_estimators=ROUNDS, learning_rate=1, n_jobs=1, verbose=-1
        )
        theirs, their_error, _ = _timed(partial(light.fit, X, train.y), test.X, test.y)
        yield Row(
            f"{name}, grid", ours, "LightGBM", theirs, f"test error {error}, peer {their_error}"
        )


def forests() -> Iterator[Row]:
    for name, train, test in cases(20_000):
        X, library = np.ascontiguousarray(train.X), RandomForestClassifier(random_state=0)
        theirs, their_error, _ = _timed(partial(library.fit, X, train.y), test.X, test.y)
        ours, error, forest = _timed(partial(av.random_forest, X, train.y), test.X, test.y)
        yield Row(
            f"{name}, fit", ours, "scikit-learn", theirs, f"test error {error}, peer {their_error}"
        )
        ours, theirs = (best_of(partial(model.predict, X), 0.3) for model in (forest, library))
        yield Row(f"{name}, predict", ours, "scikit-learn", theirs)


def roc() -> Iterator[Row]:
    def with_library(y: np.ndarray, scores: np.ndarray) -> float:
        return metrics.auc(*metrics.roc_curve(y, scores)[:2])

    random = np.random.default_rng(0)
    for size in (100, 1_000_000):
        y = random.integers(2, size=size)
        scores = y + random.normal(size=size)
        ours, theirs = (best_of(partial(job, y, scores)) for job in (av.roc_curve, with_library))
        yield Row(f"ROC and AUC, {size:,} scores", ours, "scikit-learn", theirs)
