"""A majority vote among voters who are each wrong some of the time."""

import math

import numpy as np

from adaviz.errors import real_number, whole_number

MOST_VOTERS = 1001


def wrong_votes(voters: int, error: float, correlation: float = 0.0) -> np.ndarray:
    """The chance that exactly 0, 1, … `voters` of them are wrong.

    Independent voters give the binomial distribution. Correlated ones give the beta-binomial: some
    questions are hard for everyone, and `correlation` is that between any two voters' mistakes.
    """
    voters = whole_number("voters", voters, 1, MOST_VOTERS)
    error = real_number("error", error, 0, 1)
    correlation = real_number("correlation", correlation, 0, 1)
    if correlation == 1 or error in (0, 1):  # they are all wrong or all right together
        return np.array([1 - error, *[0.0] * (voters - 1), error])
    # Polya's urn: each wrong vote makes the next one a little likelier, and so does each right one.
    pull = correlation / (1 - correlation) * np.arange(voters)
    wrong, right = (np.append(0, np.log(start + pull).cumsum()) for start in (error, 1 - error))
    factorials = np.array([math.lgamma(k + 1) for k in range(voters + 1)])
    orders = factorials[-1] - factorials - factorials[::-1]
    return np.exp(orders + wrong + right[::-1] - np.log1p(pull).sum())


def majority_error(voters: int, error: float, correlation: float = 0.0) -> float:
    """The chance that most of them are wrong. A coin settles a tie."""
    chances = wrong_votes(voters, error, correlation)
    return float(chances @ (1 + np.sign(2 * np.arange(voters + 1) - voters)) / 2)
