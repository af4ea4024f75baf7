"""The mistakes that people make in AdaBoost, each as the recipe with one piece changed."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy import ndarray

from adaviz.exercises.answers import Step
from adaviz.exercises.recipe import Found, OneSided, Recipe
from adaviz.exercises.verdict import Mistake
from adaviz.learn.stump import Stump

BY_THE_VOTE = Mistake(
    "reweighting by the ensemble’s vote",
    "The update looks only at the new stump’s answers h(x), not at the vote so far.",
)
ALPHA_TWICE = Mistake(
    "α applied twice",
    "The exponent is −α y h(x), with h(x) just −1 or +1. Has h been multiplied by α already?",
)
COUNTING = Mistake(
    "counting mistakes instead of weighing them",
    "Add up the weights D of the wrong points. A plain count picks the same stump for ever.",
)
NOT_RESCALED = Mistake(
    "not renormalising D", "After the update, divide the weights by their sum so they add up to 1."
)
UNCHANGED = Mistake(
    "leaving the weights as they were",
    "The mistakes must grow and the others shrink, so they cannot all get the same factor.",
)
HALF_ONE_SIDED = Mistake(
    "half α with the one-sided update",
    "With α = ½ ln(…), wrong points grow by exp(α) and right points shrink by exp(−α) as well. "
    "Changing one side only is right only with the α that has no ½.",
)
FULL_ALPHA = Mistake(
    "twice the book’s α",
    "The update exp(−α y h(x)) needs α = ½ ln((1 − ε) / ε). scikit-learn leaves the ½ out, "
    "but then it changes only the weights of the wrong points.",
)
FLIPPED = Mistake(
    "the exponent’s sign flipped",
    "That makes the right points grow. The factor is exp(−α y h(x)), and y h(x) is −1 when wrong.",
)
ZERO_ONE = Mistake(
    "0 and 1 in formulas made for −1 and +1",
    "y h(x) must be +1 when right and −1 when wrong, so labels and answers must be −1 or +1.",
)
NOT_COMPLEMENTS = Mistake(
    "the two directions are not exact opposites",
    "A point exactly on the threshold gets the left answer, whichever way round the stump is.",
)
STRICT = Mistake("< in place of ≤", "A point exactly on the threshold gets the left answer.")
LAST_DIRECTION = Mistake(
    "the best threshold kept with the last direction tried",
    "Store the direction at the same moment as the threshold and the error.",
)
NO_CONSTANTS = Mistake(
    "constant stumps left out",
    "A threshold beyond all the values gives every point the same answer. That is a stump too.",
)
LOG_10 = Mistake(
    "a logarithm to base 10", "Use the natural logarithm: ln on a calculator, `np.log` in Python."
)
RECORDED_LATE = Mistake(
    "D recorded after the update", "Record the weights that chose the stump, then update them."
)
IN_PLACE = Mistake(
    "D changed after it was recorded",
    "`D *= …` changes the array itself, even inside your list of rounds. "
    "Write `D = D * …`, or record `D.copy()`.",
)
FROM_ZERO = Mistake("counting from 0", "Python counts from 0, but this question counts from 1.")
EQUAL_VOTES = Mistake("an unweighted vote", "Multiply each stump’s answer by its α before adding.")


class ByTheVote(Recipe):
    def factors(self, alpha: float, y: ndarray, h: ndarray, f: ndarray) -> ndarray:
        return np.exp(-alpha * y * np.sign(f))


class ByTheScore(Recipe):
    def factors(self, alpha: float, y: ndarray, h: ndarray, f: ndarray) -> ndarray:
        return np.exp(-y * f)


class AlphaTwice(Recipe):
    def factors(self, alpha: float, y: ndarray, h: ndarray, f: ndarray) -> ndarray:
        return np.exp(-alpha * y * alpha * h)


@dataclass
class ExponentTimes(Recipe):
    times: float

    def factors(self, alpha: float, y: ndarray, h: ndarray, f: ndarray) -> ndarray:
        return np.exp(-self.times * alpha * y * h)


@dataclass
class AlphaTimes(Recipe):
    times: float

    def alpha(self, error: float) -> float:
        return self.times * super().alpha(error)


class HalfOneSided(OneSided):
    alpha = Recipe.alpha


class Counting(Recipe):
    def error(self, h: ndarray, y: ndarray, D: ndarray) -> float:
        return float(np.mean(h != y))


class ChoosingByCount(Recipe):
    """The search counts, though the chosen stump's error is then weighed."""

    def search(self, X: ndarray, y: ndarray, D: ndarray, theirs: Stump | None) -> Found:
        stump, h, _ = Counting().search(X, y, D, theirs)
        return Found(stump, h, self.error(h, y, D))


class NotRescaled(Recipe):
    def rescale(self, D: ndarray) -> ndarray:
        return D


class ZeroOneLabels(Recipe):
    def labels(self, y: ndarray) -> ndarray:
        return 1.0 * (y > 0)


class ZeroOneThroughout(ZeroOneLabels):
    def predict(self, stump: Stump, X: ndarray) -> ndarray:
        return self.labels(stump.predict(X))

    def candidates(self, X: ndarray, theirs: Stump | None) -> list[Stump]:
        if theirs and {theirs.left, theirs.right} <= {0, 1}:
            return [theirs, *super().candidates(X, None)]
        return super().candidates(X, theirs)

    def classify(self, rounds: Iterable[Step], X: ndarray) -> ndarray:
        return self.labels(super().classify(rounds, X))


@dataclass
class OnThreshold(Recipe):
    """A point exactly on the threshold gets `answer`, or for None the right side's."""

    answer: float | None

    def predict(self, stump: Stump, X: ndarray) -> ndarray:
        answer = stump.right if self.answer is None else self.answer
        return np.where(X[:, stump.feature] == stump.threshold, answer, stump.predict(X))

    def candidates(self, X: ndarray, theirs: Stump | None) -> list[Stump]:
        if theirs is None or theirs.threshold not in X[:, theirs.feature]:
            return super().candidates(X, theirs)
        places = [(j, value) for j, column in enumerate(X.T) for value in np.unique(column)]
        return [theirs, *(Stump(*place, left, -left) for place in places for left in (-1, 1))]


class UncountedOnThreshold(OnThreshold):
    """A point on the threshold is in neither side, so it is never a mistake."""

    def error(self, h: ndarray, y: ndarray, D: ndarray) -> float:
        return float(D.dot(h * y < 0))


@dataclass
class LastDirection(Recipe):
    """The stored stump always answers `left` on the left. `reused`: the update uses it too."""

    left: int
    reused: bool

    def candidates(self, X: ndarray, theirs: Stump | None) -> list[Stump]:
        turned = [theirs._replace(left=theirs.right, right=theirs.left)] if theirs else []
        return [*filter(None, [theirs]), *turned, *super().candidates(X, None)]

    def search(self, X: ndarray, y: ndarray, D: ndarray, theirs: Stump | None) -> Found:
        stump, h, error = super().search(X, y, D, theirs)
        stored = stump._replace(left=self.left, right=-self.left)
        return Found(stored, stored.predict(X) if self.reused else h, error)


class NoConstants(Recipe):
    def candidates(self, X: ndarray, theirs: Stump | None) -> list[Stump]:
        return [stump for stump in super().candidates(X, theirs) if np.ptp(stump.predict(X))]


class RecordedLate(Recipe):
    def recorded(self, before: ndarray, grown: ndarray) -> ndarray:
        return self.rescale(grown)


class InPlace(Recipe):
    """A loop may stop before its last update, so the last of several rounds proves nothing."""

    def recorded(self, before: ndarray, grown: ndarray) -> ndarray:
        return grown

    def rounds(self, X: ndarray, y: ndarray, chosen: Iterable[Stump | None]) -> Iterator[Step]:
        stumps = list(chosen)
        return super().rounds(X, y, stumps[:-1] or stumps)


class EqualVotes(Recipe):
    def classify(self, rounds: Iterable[Step], X: ndarray) -> ndarray:
        return super().classify([step._replace(alpha=1) for step in rounds], X)


BY_HAND: list[tuple[Mistake, Recipe]] = [
    (BY_THE_VOTE, ByTheVote()),
    (BY_THE_VOTE, ByTheScore()),
    (ALPHA_TWICE, AlphaTwice()),
    (COUNTING, Counting()),
    (NOT_RESCALED, NotRescaled()),
    (HALF_ONE_SIDED, HalfOneSided()),
    (FULL_ALPHA, AlphaTimes(2)),
    (FULL_ALPHA, ExponentTimes(2)),
    (FLIPPED, ExponentTimes(-1)),
    (LOG_10, AlphaTimes(math.log10(math.e))),
    (ZERO_ONE, ZeroOneThroughout()),
    (NO_CONSTANTS, NoConstants()),
]
IN_CODE: list[tuple[Mistake, Recipe]] = [
    *BY_HAND,
    (COUNTING, ChoosingByCount()),
    (ZERO_ONE, ZeroOneLabels()),
    *((NOT_COMPLEMENTS, OnThreshold(answer)) for answer in (-1, 0, 1)),
    (NOT_COMPLEMENTS, UncountedOnThreshold(0)),
    (STRICT, OnThreshold(None)),
    *((LAST_DIRECTION, LastDirection(left, re)) for left in (-1, 1) for re in (False, True)),
    (RECORDED_LATE, RecordedLate()),
    (IN_PLACE, InPlace()),
    (EQUAL_VOTES, EqualVotes()),
]
