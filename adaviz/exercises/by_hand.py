"""Questions on a round of AdaBoost that is worked by hand."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from adaviz.datasets import Dataset
from adaviz.exercises.answers import as_stump, odd_answers
from adaviz.exercises.keys import SLACK, Key, numbers_key
from adaviz.exercises.mistakes import BY_HAND, COUNTING, UNCHANGED
from adaviz.exercises.questions import Accepted, Question
from adaviz.exercises.recipe import BOOK, Recipe
from adaviz.learn import describe
from adaviz.learn.boosting import replay
from adaviz.learn.run import Round
from adaviz.text import number

PARTS = ("stump", "error", "alpha", "weights")


class Worked(NamedTuple):
    error: float
    alpha: float
    weights: np.ndarray


@dataclass(frozen=True)
class HandRound:
    """Round `number` on `data`, whose rows are each called an `entry`."""

    data: Dataset
    number: int
    entry: str

    def questions(self) -> list[Question]:
        titles = ["the best stump", "its weighted error ε", "its say α", "the new weights"]
        keys: list[Callable[..., Key]] = [self.stump, self.error, self.alpha, self.weights]
        names = [f"{part}_{number}" for number in range(1, self.number + 1) for part in PARTS]
        first = len(names) - len(PARTS)
        return [
            Question(names[at], f"Round {self.number}, {title}", key, HINTS[part], names[:at])
            for at, (part, title, key) in enumerate(zip(PARTS, titles, keys, strict=True), first)
        ]

    def step(self, accepted: Accepted) -> Round:
        """The right round, by way of whichever tied stumps the student chose."""
        given = (accepted.get(f"stump_{number}") for number in range(1, self.number + 1))
        chosen = [None if s is None else as_stump(s, self.data.feature_names) for s in given]
        rounds = BOOK.rounds(self.data.X, self.data.class_index, chosen)
        return replay(self.data, [step.stump for step in rounds]).rounds[-1]

    def stump(self, accepted: Accepted) -> Key:
        step, data = self.step(accepted), self.data

        def differs(answer: Any, recipe: Recipe) -> str:
            stump, y = as_stump(answer, data.feature_names), recipe.labels(data.class_index)
            if recipe.search(data.X, y, step.weights, stump).stump == stump:
                return ""
            error = number(recipe.error(stump.predict(data.X), y, step.weights))
            return odd_answers(stump) or (
                f"Your stump says {describe.rule(stump, data)}. "
                f"Its mistakes weigh {error}, and another stump’s weigh less."
            )

        return Key(differs, [BOOK], BY_HAND, f"It says {describe.rule(step.learner, data)}.")

    def error(self, accepted: Accepted) -> Key:
        step = self.step(accepted)
        key = self._numbers(step, "error", _drift(step))
        return key._replace(wrong=[*key.wrong, (COUNTING, step.wrong.sum())])

    def alpha(self, accepted: Accepted) -> Key:
        step = self.step(accepted)
        steepness = 1 / (2 * step.error * (1 - step.error))  # of α against ε
        return self._numbers(step, "alpha", _drift(step) * steepness)

    def weights(self, accepted: Accepted) -> Key:
        step = self.step(accepted)
        key = self._numbers(step, "weights", _drift(step) / 2)
        # Where a rarer mistake also changes nothing, the plain one is the likelier.
        others = [(name, D) for name, D in key.wrong if not np.allclose(D, step.weights)]
        return key._replace(wrong=[*others, (UNCHANGED, step.weights)])

    def _numbers(self, step: Round, part: str, drift: float) -> Key:
        wrong = [(mistake, getattr(_worked(recipe, step), part)) for mistake, recipe in BY_HAND]
        right = getattr(_worked(BOOK, step), part)
        return numbers_key(right, wrong, slack=SLACK + drift, entry=self.entry)


def _worked(recipe: Recipe, step: Round) -> Worked:
    """What comes of doing this one round by `recipe`, with the right weights and stump."""
    train = step.run.train
    y, h = recipe.labels(train.class_index), recipe.predict(step.learner, train.X)
    error = recipe.error(h, y, step.weights)
    alpha = recipe.alpha(error)
    weights = recipe.rescale(step.weights * recipe.factors(alpha, y, h, step.scores))
    return Worked(error, alpha, weights)


def _drift(step: Round) -> float:
    """How far ε moves if it, and the weights that it sums, are rounded to three decimals."""
    exact = np.append(step.weights[step.wrong], step.error)
    return float(np.abs(exact - exact.round(3)).sum())


HINTS = {
    "stump": [
        "For each feature and threshold, add up the weights of the rows that the stump gets wrong.",
        "Turning a stump round changes its error from ε to 1 − ε, so one sum covers both ways.",
        "Try a threshold below all the values too: that stump gives every row the same answer.",
    ],
    "error": [
        "List the rows where the stump’s answer differs from the label.",
        "Add up the weights that those rows have at the start of this round.",
    ],
    "alpha": [
        "Work out (1 − ε) / ε first: the weight of the right rows over that of the wrong ones.",
        "Take the natural logarithm, ln, and halve it.",
    ],
    "weights": [
        "Multiply the weights of this stump’s mistakes by exp(α), and the others by exp(−α).",
        "Then divide them all by their sum.",
        "A check: afterwards this stump’s mistakes weigh exactly 1/2 in all.",
    ],
}
