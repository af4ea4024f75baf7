"""The function names of Machine Learning in Action, chapter 7, so that you can type along.

They are thin wrappers over `adaviz.learn`. Vectors come back as m x 1 columns, as in the book.
"""

from os import PathLike
from typing import Any

import numpy as np

from adaviz.datasets import five_points
from adaviz.datasets.dataset import Dataset, training_set
from adaviz.datasets.matrix import as_matrix
from adaviz.errors import InputError, one_of, whole_number
from adaviz.learn.boosting import adaboost
from adaviz.learn.search import EveryStump, StumpSearch
from adaviz.learn.settings import checked_num_steps, starting_weights
from adaviz.learn.stump import Stump
from adaviz.learn.voting import TwoClassVoting

__all__ = [
    "adaBoostTrainDS",
    "adaClassify",
    "buildStump",
    "loadDataSet",
    "loadSimpData",
    "plotROC",
    "stumpClassify",
]


class Stumps(list[dict[str, Any]]):
    """The book's classifierArr, which also knows what to put in place of a missing value."""

    medians: np.ndarray


def loadSimpData() -> tuple[np.ndarray, list[float]]:
    """The five points and their labels."""
    data = five_points()
    return data.X.copy(), data.y.astype(float).tolist()


def loadDataSet(filename: str | PathLike[str]) -> tuple[list[list[float]], list[float]]:
    """A file of numbers, whose last column is the label."""
    from adaviz.datasets.tables import read_numbers

    X, y = read_numbers(filename)
    return X.tolist(), y.tolist()


def stumpClassify(dataMatrix: Any, dimen: int, threshVal: float, threshIneq: str) -> np.ndarray:
    """-1 where feature `dimen` is at most `threshVal` ("lt") or above it ("gt"); else +1."""
    X = as_matrix(dataMatrix)
    left = -1 if one_of("threshIneq", threshIneq, ("lt", "gt")) == "lt" else 1
    feature = whole_number("dimen", dimen, 0, X.shape[1] - 1)
    return Stump(feature, threshVal, left, -left).predict(X)[:, None]


def buildStump(
    dataArr: Any, classLabels: Any, D: Any, numSteps: int | None = 10, trace: bool = False
) -> tuple[dict[str, Any], float, np.ndarray]:
    """The best stump under the weights D, its weighted error, and its predictions.

    `trace=True` prints every candidate.
    """
    data = _signed(dataArr, classLabels)
    y, weights = data.y.astype(float), starting_weights(D, len(data))
    problem = data.X, y, TwoClassVoting(), checked_num_steps(numSteps, data.X.shape[1])
    if trace:
        every = EveryStump(*problem)
        for dim, thresh, errors in zip(
            every.features, every.thresholds, every.errors(weights).T, strict=True
        ):
            for ineq, error in zip(("lt", "gt"), errors, strict=True):
                print(f"dim {dim}, thresh {thresh:.2f}, ineq {ineq}: weighted error {error:.3f}")
    stump = StumpSearch(*problem).least_error(weights)
    predictions = stump.predict(data.X)
    error = float(np.asarray(D, float).ravel() @ (predictions != y))
    return _as_dict(stump), error, predictions[:, None]


def adaBoostTrainDS(
    dataArr: Any, classLabels: Any, numIt: int = 40, numSteps: int | None = 10, trace: bool = False
) -> tuple[list[dict[str, Any]], np.ndarray]:
    """The stumps, each with its alpha, and the training rows' scores (aggClassEst).

    `trace=True` prints each round's D, classEst, aggClassEst and total error.
    """
    data = _signed(dataArr, classLabels)
    run = adaboost(data, iterations=numIt, num_steps=numSteps)
    for step in run.rounds if trace else ():
        print("D:", step.weights)
        print("classEst:", step.answers)
        print("aggClassEst:", step.scores)
        print("total error:", step.train_error)
    stumps = Stumps(_as_dict(step.learner) | {"alpha": step.alpha} for step in run.rounds)
    stumps.medians = data.medians
    return stumps, run.decision_function(data)[:, None]


def adaClassify(datToClass: Any, classifierArr: Any, trace: bool = False) -> np.ndarray:
    """-1 or +1 for a point or a list of points. `trace=True` prints the score as it builds up.

    `classifierArr` is the list of stumps, or the whole pair from `adaBoostTrainDS`.
    """
    is_pair = isinstance(classifierArr, tuple) and isinstance(next(iter(classifierArr), 0), list)
    stumps = classifierArr[0] if is_pair else classifierArr
    needed = {"dim", "thresh", "ineq", "alpha"}
    if not np.iterable(stumps) or not all(isinstance(s, dict) and needed <= set(s) for s in stumps):
        raise InputError("classifierArr must be what adaBoostTrainDS returned.")
    X = as_matrix(datToClass)
    medians = getattr(stumps, "medians", None)  # a slice of the list does not know them
    features = None if medians is None else len(medians)
    X = X.T if np.ndim(datToClass) == 1 and features != 1 else X
    if features not in (None, X.shape[1]):
        raise InputError(f"Each point needs {features} features, and these have {X.shape[1]}.")
    X = X if medians is None else np.where(np.isnan(X), medians, X)
    scores = np.zeros((len(X), 1))
    for stump in stumps:
        scores += stump["alpha"] * stumpClassify(X, stump["dim"], stump["thresh"], stump["ineq"])
        if trace:
            print(scores)
    return np.where(TwoClassVoting().winner(scores), 1.0, -1.0)


def plotROC(predStrengths: Any, classLabels: Any) -> Any:
    """Print the area under the ROC curve, and return the curve as a matplotlib figure."""
    from adaviz.learn.metrics import roc_curve
    from adaviz.plot.figures import plot_roc

    curve = roc_curve(classLabels, predStrengths)
    print("AUC:", curve.auc)
    return plot_roc(curve)


def _signed(dataArr: Any, classLabels: Any) -> Dataset:
    data = training_set(as_matrix(dataArr), classLabels)  # every column, or `dim` would shift
    if data.classes != (-1, 1):
        raise InputError(
            f"The book's functions need the labels -1 and 1, not {', '.join(data.class_names)}. "
            "Convert them, or use av.adaboost, which takes any labels."
        )
    return data


def _as_dict(stump: Stump) -> dict[str, Any]:
    return {
        "dim": stump.feature,
        "thresh": stump.threshold,
        "ineq": "lt" if stump.left < 0 else "gt",
    }
