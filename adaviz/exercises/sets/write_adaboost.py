"""Exercise 2: every piece of AdaBoost as a function, each checked alone."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from adaviz.datasets import Dataset
from adaviz.exercises import in_code
from adaviz.exercises.answers import Step
from adaviz.exercises.in_code import MADE_UP, loop_trials
from adaviz.exercises.questions import FunctionQuestion, Trial
from adaviz.exercises.recipe import BOOK
from adaviz.learn.stump import Stump
from adaviz.text import number


class Material(NamedTuple):
    """Seeded arguments for the functions. No piece's input comes from the student's other code."""

    name: str
    X: np.ndarray
    y: np.ndarray
    D: np.ndarray
    h: np.ndarray
    rounds: list[Step]

    @property
    def stump(self) -> Stump:
        return self.rounds[0].stump

    @property
    def error(self) -> float:
        return BOOK.error(self.h, self.y, self.D)

    @property
    def alpha(self) -> float:
        """The α that goes with h, since a right update may count on that."""
        return BOOK.alpha(self.error)


def material(data: Dataset, seed: int) -> Material:
    random = np.random.default_rng(seed)
    (rows, features), left = data.X.shape, (-1) ** seed
    D = random.uniform(0.2, 1, rows) * np.where(data.y == left, 0.5, 1)
    D /= D.sum()
    rounds = []
    for turn in range(5):
        # A threshold that is one of the values shows what happens to a point exactly on it.
        feature, side = int(random.integers(features)), left * (-1) ** turn
        threshold = float(random.choice(np.unique(data.X[:, feature])[1:-1]))
        error, alpha = random.uniform(0.05, 0.45), random.uniform(0.1, 1.5)
        rounds.append(Step(Stump(feature, threshold, side, -side), error, alpha, D))
    h = np.where(random.permutation(rows) < rows // 4, -data.y, data.y)
    return Material(data.name, data.X, data.y, D, h, rounds)


MATERIALS = [material(data, seed) for seed, data in enumerate(MADE_UP)]


def trials(
    arguments: Callable[[Material], tuple[Any, ...]],
    about: Callable[[Material], str] = lambda m: m.name,
) -> list[Trial]:
    return [Trial(about(m), arguments(m)) for m in MATERIALS]


def planted(feature: int, lowest: bool) -> Trial:
    """A search that is won by cutting off one end of `feature`, which a short loop would miss."""
    m = MATERIALS[2]  # the widest table
    column = m.X[:, feature]
    y = np.where(column == (column.min() if lowest else column.max()), 1, -1)
    y[np.argmin(np.where(y < 0, m.D, 1))] = 1  # one light mistake, so that the error is not 0
    return Trial(m.name, (m.X, y, m.D))


def _listed(values: np.ndarray) -> str:
    return f"[{', '.join(number(value, 3) for value in values)}]"


def _stump_and_column(m: Material) -> str:
    stump = m.stump
    return f"the stump `{tuple(stump)}`, where that feature is {_listed(m.X[:, stump.feature])}"


def _h_y_and_weights(m: Material) -> str:
    return f"h = {_listed(m.h)}, y = {_listed(m.y)} and D = {_listed(m.D)}"


QUESTIONS = [
    FunctionQuestion(
        "stump_predict",
        "A stump’s answers",
        in_code.predict_key,
        [
            "`X[:, feature]` is that feature’s value in every row.",
            "`np.where(condition, a, b)` gives a where the condition holds and b elsewhere.",
        ],
        trials=trials(lambda m: (m.stump, m.X), _stump_and_column),
    ),
    FunctionQuestion(
        "weighted_error",
        "The weighted error",
        in_code.error_key,
        ["`h != y` is True for the mistakes.", "`D[mask]` keeps the weights where mask is True."],
        trials=trials(lambda m: (m.h, m.y, m.D), _h_y_and_weights),
    ),
    FunctionQuestion(
        "best_stump",
        "The search",
        in_code.search_key,
        [
            "Three loops: over the features, that feature’s thresholds, and the two directions.",
            "`np.unique(X[:, feature])` gives thresholds that make every possible split.",
            "Keep the least error so far, with the whole stump that gave it.",
        ],
        ["stump_predict", "weighted_error"],
        trials=[*trials(lambda m: (m.X, m.y, m.D)), planted(0, True), planted(-1, False)],
    ),
    FunctionQuestion(
        "alpha_for",
        "The say α",
        in_code.alpha_key,
        ["`np.log` is the natural logarithm.", "Mind the brackets: (1 − ε) / ε."],
        trials=trials(lambda m: (m.error,), lambda m: f"ε = {number(m.error)}"),
    ),
    FunctionQuestion(
        "update",
        "The update",
        in_code.update_key,
        [
            "`y * h` is +1 where the stump is right and −1 where it is wrong.",
            "Multiply first, then divide by the sum of the new weights.",
        ],
        trials=trials(
            lambda m: (m.D, m.alpha, m.h, m.y),
            lambda m: f"α = {number(m.alpha)}, {_h_y_and_weights(m)}",
        ),
    ),
    FunctionQuestion(
        "classify",
        "The classifier",
        in_code.classify_key,
        [
            "Start with a score of 0 for every row, and add α times each stump’s answers.",
            "Answer +1 where the score is above 0, and −1 elsewhere.",
        ],
        ["stump_predict"],
        trials=trials(lambda m: (m.rounds, m.X)),
    ),
    FunctionQuestion(
        "boost",
        "The loop",
        in_code.loop_key,
        [
            "Start with `np.full(len(y), 1 / len(y))` as the weights.",
            "Each round: search, work out α, record the round, then update the weights.",
            "`classify(rounds, X)` is the vote so far. Stop when it equals y in every row.",
        ],
        ["stump_predict", "weighted_error", "best_stump", "alpha_for", "update", "classify"],
        trials=loop_trials(MADE_UP),
    ),
    FunctionQuestion(
        "boost_zero_one",
        "Labels of 0 and 1",
        in_code.loop_key,
        ["With y = 0, what is exp(−α y h(x))?", "Turn every 0 into −1, then call your loop."],
        ["boost"],
        trials=loop_trials(MADE_UP, negative=0),
    ),
]
