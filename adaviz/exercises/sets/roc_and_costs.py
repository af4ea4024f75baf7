"""Exercise 4: a confusion matrix and a ROC curve by hand, and a threshold from costs."""

from itertools import chain, permutations, product
from typing import Any

import numpy as np

from adaviz.exercises.answers import as_number, as_numbers, unreadable
from adaviz.exercises.keys import SLACK, Key, exactly, first_apart, numbers_key
from adaviz.exercises.questions import Accepted, FunctionQuestion, Question, Trial
from adaviz.exercises.verdict import Mistake
from adaviz.learn.costs import HORSE_COSTS, Costs
from adaviz.learn.metrics import roc_curve
from adaviz.text import number

SCORES = np.array([1.8, 1.2, 0.9, 0.7, 0.4, 0.4, -0.3, -0.6, -1.1, -1.5])
Y = np.array([1, -1, 1, 1, 1, -1, -1, 1, -1, -1])
CURVE = roc_curve(Y, SCORES)
AT_ZERO = CURVE.confusion_at(0)

SWAPPED_AXES = Mistake(
    "the axes swapped", "The false positive rate comes first and runs across; the true one runs up."
)
IGNORED_TIES = Mistake(
    "ties ignored",
    "No threshold can separate equal scores, so they pass together, in one diagonal step.",
)
SWAPPED_MEASURES = Mistake(
    "precision and recall swapped",
    "Precision divides by the number predicted positive; recall by the number that are positive.",
)
ACCURACY = Mistake(
    "accuracy in place of precision", "Precision looks only at the rows predicted positive."
)
SWAPPED_CELLS = Mistake(
    "false positives and false negatives swapped",
    "The second word is the prediction: a false positive was predicted +1, but is −1.",
)
SWAPPED_COSTS = Mistake(
    "the two costs swapped", "Putting down a horse that would have lived is a false negative."
)
FEWEST_MISTAKES = Mistake(
    "counting mistakes instead of costing them", "Multiply each kind of mistake by its cost."
)


def counts(_: Accepted) -> Key:
    tp, fn, fp, tn = AT_ZERO.tp, AT_ZERO.fn, AT_ZERO.fp, AT_ZERO.tn
    return numbers_key([tp, fn, fp, tn], [(SWAPPED_CELLS, [tp, fp, fn, tn])])


def precision(_: Accepted) -> Key:
    wrong = [(SWAPPED_MEASURES, AT_ZERO.recall), (ACCURACY, AT_ZERO.accuracy)]
    return numbers_key(AT_ZERO.precision, wrong)


def recall(_: Accepted) -> Key:
    return numbers_key(AT_ZERO.recall, [(SWAPPED_MEASURES, AT_ZERO.precision)])


def corners(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    curve = roc_curve(y, scores)
    return np.column_stack([curve.fpr, curve.tpr])


def staircases(y: np.ndarray, scores: np.ndarray) -> list[np.ndarray]:
    """Ignoring ties gives one of these, depending on the order of the tied rows."""
    ties = [sorted({*permutations(y[scores == score])}) for score in np.unique(scores)]
    return [corners(np.array([*chain(*order)]), np.arange(len(y))) for order in product(*ties)]


def curve_difference(answer: Any, expected: np.ndarray) -> str:
    """Curves are compared as lines, so points along a straight stretch may be left out."""
    points = as_numbers(answer)
    if points.ndim != 2 or 2 not in points.shape:
        raise unreadable(answer, "a list of points, each `(fpr, tpr)`")
    if not ((points >= -SLACK) & (points <= 1 + SLACK)).all():
        return "Every rate lies between 0 and 1. Divide each count by the size of its class."
    points = np.vstack([(0, 0), points if points.shape[1] == 2 else points.T, (1, 1)]).clip(0, 1)
    # fpr + tpr grows all along a ROC curve, so it says how far along a point is.
    points = points[points.sum(axis=1).argsort(kind="stable")]
    along = np.union1d(points.sum(axis=1), expected.sum(axis=1))
    given, right = (np.interp(along, line.sum(axis=1), line[:, 1]) for line in (points, expected))
    if (at := first_apart(given, right, 2 * SLACK)) is None:
        return ""
    last_shared = expected[expected.sum(axis=1) < along[at]][-1]
    return f"Your curve first leaves the right one after the point {_point(last_shared)}."


def _point(point: np.ndarray) -> str:
    return f"({exactly(point)})"


def curve_key(y: np.ndarray, scores: np.ndarray) -> Key:
    def differs(answer: Any, curves: list[np.ndarray]) -> str:
        return Key(curve_difference, curves).difference(answer)

    right = corners(y, scores)
    wrong = [(SWAPPED_AXES, [right[:, ::-1]]), (IGNORED_TIES, staircases(y, scores))]
    return Key(differs, [[right]], wrong, ", ".join(map(_point, right)))


def auc(_: Accepted) -> Key:
    wrong = curve_key(Y, SCORES).wrong
    areas = [(name, np.trapezoid(c[:, 1], c[:, 0])) for name, curves in wrong for c in curves]
    return numbers_key(CURVE.auc, areas)


def _cheapest(costs: Costs) -> list[int]:
    totals = costs.along(CURVE)
    return np.flatnonzero(totals == totals.min()).tolist()


def threshold(_: Accepted) -> Key:
    """Any threshold between the same two scores is the same answer."""

    def differs(answer: Any, entry: int) -> str:
        cut = as_number(answer)
        if CURVE.entry_for(cut) == entry:
            return ""
        total = HORSE_COSTS.total(CURVE.confusion_at(cut))
        return f"Predicting +1 above {number(cut)} costs {number(total)}. Another costs less."

    swapped = Costs(fn=HORSE_COSTS.fp, fp=HORSE_COSTS.fn)
    wrong = [(SWAPPED_COSTS, entry) for entry in _cheapest(swapped)]
    wrong += [(FEWEST_MISTAKES, entry) for entry in _cheapest(Costs())]
    right = _cheapest(HORSE_COSTS)
    high, low = map(number, CURVE.thresholds[right[0] : right[0] + 2])
    return Key(differs, right, wrong, f"Any threshold from {low} up to just below {high}.")


def least_cost(_: Accepted) -> Key:
    return numbers_key(HORSE_COSTS.along(CURVE).min())


def _trial(seed: int) -> Trial:
    """Few different scores, so that there are ties, and in no order."""
    random, rows = np.random.default_rng(seed), 6 + seed
    y = np.where(random.permutation(rows) < 3, 1, -1)
    scores = (random.permutation(rows) // 2 - 1) / 2
    return Trial(f"y = {y.tolist()} and scores = {scores.tolist()}", (y, scores))


QUESTIONS = [
    Question(
        "counts",
        "The confusion matrix",
        counts,
        [
            "Draw a line through the table between the scores above 0 and the rest.",
            "Above 0: horses that lived are TP, and those that died FP. The rest are FN and TN.",
        ],
    ),
    Question(
        "precision",
        "Precision",
        precision,
        ["How many horses were predicted to live, and how many of those did?"],
        ["counts"],
    ),
    Question(
        "recall",
        "Recall",
        recall,
        ["How many horses lived, and how many of those were predicted to?"],
        ["counts"],
    ),
    Question(
        "curve",
        "The ROC curve",
        lambda _: curve_key(Y, SCORES),
        [
            "Start at (0, 0), with a threshold above every score, and lower it past each score.",
            "Passing a horse that lived moves you up; passing one that died moves you right.",
            "Is there a threshold that passes horse E but not horse F?",
        ],
    ),
    Question(
        "auc",
        "The area under it",
        auc,
        [
            "Cut the area into upright strips, one for each step to the right.",
            "The strip under a diagonal step has the height of that step’s middle.",
        ],
        ["curve"],
    ),
    FunctionQuestion(
        "roc_points",
        "The curve in code",
        curve_key,
        [
            "`np.unique(scores)` lists each different score once, from low to high.",
            "For each, the rows predicted positive are those with at least that score.",
        ],
        trials=[_trial(seed) for seed in range(5)],
    ),
    Question(
        "threshold",
        "The cheapest threshold",
        threshold,
        [
            "Only the gaps between scores matter. Count FN and FP for each gap.",
            "One false negative costs as much as several false positives. Can you avoid them all?",
        ],
    ),
    Question(
        "least_cost",
        "Its total cost",
        least_cost,
        ["Multiply FN and FP at your threshold by their costs, and add."],
        ["threshold"],
    ),
]
