"""Fresh problems in the style of Problem 8.1, small enough to work by hand."""

from typing import NamedTuple

import numpy as np

from adaviz.errors import whole_number
from adaviz.exercises.applicants import APPLICANTS, EVERY_APPLICANT
from adaviz.exercises.recipe import BOOK, all_stumps
from adaviz.learn.boosting import adaboost
from adaviz.learn.run import Run
from adaviz.learn.stump import Stump

ROWS, ROUNDS, HEAVIEST = (6, 7, 8, 9, 10), (3, 4), 5
# Rounding to three decimals must never change the best stump, or the sign of a score.
CLEAR_LEAD, CLEAR_SCORE = 0.015, 0.05


class Problem(NamedTuple):
    """Row i starts with the weight `shares[i] / shares.sum()`. `newcomer` is not in the table."""

    seed: int
    shares: np.ndarray
    run: Run
    newcomer: np.ndarray


def distinct_stumps() -> list[Stump]:
    """One stump for each different way of answering every possible applicant."""
    stumps = {stump.predict(EVERY_APPLICANT).tobytes(): stump for stump in all_stumps(APPLICANTS.X)}
    return sorted(stumps.values(), key=lambda stump: (np.isfinite(stump.threshold), stump))


STUMPS = distinct_stumps()


def errors_of_stumps(run: Run, D: np.ndarray) -> np.ndarray:
    return np.array([BOOK.error(stump.predict(run.train.X), run.train.y, D) for stump in STUMPS])


def make_problem(seed: int) -> Problem:
    """Draw tables until one is fair. The same seed gives the same problem."""
    random = np.random.default_rng(whole_number("The seed", seed, 0, 10**9))
    rounds = random.choice(ROUNDS)  # settled first, or the commoner kind would always win
    while True:
        rows = random.choice(ROWS)
        *X, newcomer = random.permutation(EVERY_APPLICANT)[: rows + 1]
        # Good marks help, as they would in life; the noise keeps one stump from being enough.
        merit = np.array(X) @ (2, -1, -1) + random.normal(0, 0.7, rows)
        y = np.where(merit > np.quantile(merit, random.uniform(0.3, 0.7)), 1, -1)
        shares = random.integers(1, HEAVIEST + 1, rows)
        data = APPLICANTS.replace(X=X, y=y, name=f"worksheet {seed}", credit="")
        run = adaboost(data, iterations=rounds, num_steps=None, sample_weight=shares)
        if len(run) == rounds and _is_fair(problem := Problem(seed, shares, run, newcomer)):
            return problem


def _is_fair(problem: Problem) -> bool:
    run = problem.run
    if run.train_mistakes[-1]:
        return False
    # With every mark in the table, each threshold has one natural place.
    if any(len({*a}) < len({*b}) for a, b in zip(run.train.X.T, APPLICANTS.X.T, strict=True)):
        return False
    for step in run.rounds:
        best, second = np.sort(errors_of_stumps(run, step.weights))[:2]
        if second - best < CLEAR_LEAD or np.abs(step.scores).min() < CLEAR_SCORE:
            return False
    return abs(run.decision_function([problem.newcomer])[0]) >= CLEAR_SCORE
