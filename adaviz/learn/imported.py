"""Reading a fitted scikit-learn AdaBoostClassifier as a Run, without importing scikit-learn.

The model keeps its learners and throws their weights away. Going through its updates again
rebuilds them, and the errors that it recorded show whether that worked.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from adaviz.datasets import Dataset, labels
from adaviz.datasets.dataset import training_set
from adaviz.errors import InputError, whole_number
from adaviz.learn.ensemble import Ensemble
from adaviz.learn.run import Record, Run, StopReason
from adaviz.learn.settings import Settings, starting_weights
from adaviz.learn.stump import Learner, Stump
from adaviz.learn.theory import loss_along
from adaviz.learn.voting import voting_for

ADVICE = "Give the X, y and sample_weight that the model was fitted to."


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


class ImportedRun(Run):
    """The model's own learners, errors and alphas (halved), with its weights rebuilt."""

    is_replayed = True

    def __init__(self, model: Any, data: Dataset, test: Dataset | None, start: np.ndarray) -> None:
        learners = [_as_learner(estimator, data) for estimator in model.estimators_]
        voting, rounds = voting_for(len(data.classes)), len(learners)
        self._wrong = [voting.class_of(h.predict(data.X)) != data.class_index for h in learners]
        self.starting_weights, self.alphas = start, model.estimator_weights_[:rounds] / 2
        records = []
        for index, D in enumerate(islice(self._weights(), rounds)):
            error, recorded = float(D @ self._wrong[index]), model.estimator_errors_[index]
            if abs(error - recorded) > 1e-6:
                raise InputError(
                    f"This data does not reproduce the model: in round {index + 1} it recorded an "
                    f"error of {recorded:.6f}, but here that learner's is {error:.6f}. {ADVICE}"
                )
            alpha, Z = float(self.alphas[index]), float(loss_along(error, self.alphas[index]))
            records.append(Record(learners[index], error, alpha, Z, 0, index == 0))
        reason = StopReason.ITERATIONS_USED
        if records[-1].error == 0:
            reason = StopReason.PERFECT_LEARNER
        elif rounds < model.n_estimators:
            reason = StopReason.NO_BETTER_THAN_CHANCE
        mistakes = Ensemble(data, None, learners, self.alphas).train_mistakes.tolist()
        records = [r._replace(train_mistakes=n) for r, n in zip(records, mistakes, strict=True)]
        settings = Settings(model.n_estimators, None, False, model.learning_rate, model.estimator_)
        super().__init__(data, test, settings, start, records, reason)

        theirs = Borrowed(model, data).predict(data.X)
        if differing := np.count_nonzero(
            voting.class_of(theirs) != voting.winner(self.scores(data.X, rounds))
        ):
            self.caveat = f"On {differing:,} rows the vote ties, and the model picks otherwise."

    def _weights(self) -> Iterator[np.ndarray]:
        """D before each round and after the last, by scikit-learn's one-sided update."""
        D = self.starting_weights
        for alpha, wrong in zip(self.alphas, self._wrong, strict=True):
            D = np.maximum(D, np.finfo(float).eps) * (self.starting_weights > 0)  # its floor
            yield D
            D = D * np.exp(2 * alpha * wrong)
            D = D / D.sum()
        yield D

    def weights_after(self, number: int) -> np.ndarray:
        return next(islice(self._weights(), whole_number("The round", number, 0, len(self)), None))

    def weight_history(self, rows: np.ndarray) -> Iterator[np.ndarray]:
        return (D[rows] for D in islice(self._weights(), len(self)))


def from_sklearn(
    model: Any,
    X: Any,
    y: Any = None,
    *,
    sample_weight: Any = None,
    test: Any = None,
    positive: Any = None,
) -> Run:
    """The run behind a fitted AdaBoostClassifier. Give it the data that the model was fitted to."""
    if not (hasattr(model, "estimator_errors_") and hasattr(model, "classes_")):
        raise InputError("Give a scikit-learn AdaBoostClassifier, after calling its fit(X, y).")
    if not isinstance(X, Dataset) and y is None:
        raise InputError("The model does not keep its data. Give the X and y it was fitted to.")
    is_dataset = isinstance(X, Dataset)
    data = training_set(
        X if is_dataset else Dataset(X, y, getattr(X, "columns", None)), None, positive
    )
    if data.X.shape[1] != model.n_features_in_ or set(data.classes) != set(model.classes_.tolist()):
        raise InputError(f"This data has other features or classes than the model. {ADVICE}")
    start = starting_weights(sample_weight, len(data))
    return ImportedRun(model, data, None if test is None else data.align(test), start)
