"""Reading a fitted scikit-learn AdaBoostClassifier as a Run, without importing scikit-learn.

The model keeps its learners and throws their weights away. Passing the same learners through our
own loop rebuilds the weights, and the errors that the model recorded show whether that worked.
"""

from typing import Any

import numpy as np

from adaviz.datasets import Dataset, labels
from adaviz.errors import InputError
from adaviz.learn.boosting import replay
from adaviz.learn.run import Run, StopReason
from adaviz.learn.stump import Learner, Stump
from adaviz.learn.voting import voting_for


def is_sklearn_model(model: Any) -> bool:
    return all(hasattr(type(model), method) for method in ("get_params", "fit"))


class Borrowed:
    """A fitted classifier, with its labels turned into our answers."""

    def __init__(self, estimator: Any, data: Dataset) -> None:
        self.estimator, self._classes = estimator, data.classes

    def answers(self, predicted: np.ndarray) -> np.ndarray:
        return voting_for(len(self._classes)).answers[
            labels.class_indices(predicted, self._classes)
        ]

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.answers(self.estimator.predict(X))


class BorrowedTree(Borrowed):
    """The same, for a tree, so that pictures can call it one."""


def _as_learner(estimator: Any, data: Dataset) -> Learner:
    """A tree with one split becomes a Stump, so that pictures can draw its line."""
    if not hasattr(estimator, "tree_"):
        return Borrowed(estimator, data)
    tree, borrowed = estimator.tree_, BorrowedTree(estimator, data)
    if tree.node_count != 3:
        return borrowed
    left, right = borrowed.answers(estimator.classes_[tree.value[1:, 0].argmax(axis=1)])
    stump = Stump(int(tree.feature[0]), float(tree.threshold[0]), int(left), int(right))
    # scikit-learn rounds X to 32 bits, which can move a point across the threshold.
    return stump if (stump.predict(data.X) == borrowed.predict(data.X)).all() else borrowed


def from_sklearn(
    model: Any, X: Any, y: Any = None, *, sample_weight: Any = None, test: Any = None
) -> Run:
    """The run behind a fitted AdaBoostClassifier. Give it the data that the model was fitted to."""
    if not (hasattr(model, "estimator_errors_") and hasattr(model, "classes_")):
        raise InputError("Give a scikit-learn AdaBoostClassifier, after calling its fit(X, y).")
    if not isinstance(X, Dataset) and y is None:
        raise InputError("The model does not keep its data. Give the X and y it was fitted to.")
    data = X if isinstance(X, Dataset) else Dataset(X, y, getattr(X, "columns", None))
    advice = "Give the X, y and sample_weight that the model was fitted to."
    if data.X.shape[1] != model.n_features_in_ or set(data.classes) != set(model.classes_.tolist()):
        raise InputError(f"This data has other features or classes than the model. {advice}")
    learners = [_as_learner(estimator, data) for estimator in model.estimators_]
    run = replay(data, learners, test, sample_weight, model.learning_rate, model.estimator_)
    recorded = model.estimator_errors_[: len(learners)]
    rebuilt = np.append(run.errors, [np.nan] * (len(learners) - len(run)))
    if (differs := ~np.isclose(rebuilt, recorded, rtol=0, atol=1e-7)).any():
        first = int(differs.argmax())
        found = "no better than chance" if first >= len(run) else f"{rebuilt[first]:.4f}"
        raise InputError(
            f"This data does not reproduce the model: in round {first + 1} it recorded an error of "
            f"{recorded[first]:.4f}, but here that learner's is {found}. {advice}"
        )
    if len(learners) < model.n_estimators and run.stop_reason is StopReason.ITERATIONS_USED:
        run.stop_reason = StopReason.NO_BETTER_THAN_CHANCE
    return run
