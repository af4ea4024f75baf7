"""Why boosting works: the bounds on training error, the exponential loss, and margins."""

import numpy as np

from adaviz.errors import InputError, whole_number
from adaviz.learn.boosting import say
from adaviz.learn.run import Run


def has_bound(run: Run) -> bool:
    """The bounds follow one unbroken chain of weights, on two classes."""
    return run.voting.class_count == 2 and not run.settings.resample


def has_textbook_alphas(run: Run) -> bool:
    by_formula = [say(error, run.voting.class_count) for error in run.errors]
    return run.settings.algorithm == "discrete" and np.allclose(run.alphas, by_formula)


def weighted_train_errors(run: Run) -> np.ndarray:
    """The training error after each round, each mistake counted at its starting weight."""
    if np.ptp(run.starting_weights) == 0:
        return run.train_errors
    winners = map(run.voting.winner, run.staged_scores(run.train.X))
    return np.array([run.starting_weights @ (won != run.train.class_index) for won in winners])


def product_of_z(run: Run) -> np.ndarray:
    """Z₁ Z₂ … after each round: the mean of exp(-y f(x)), which training error cannot pass."""
    if not has_bound(run):
        raise InputError("The bound needs two classes, and boosting without resampling.")
    return run.Z.cumprod()


def edge_bound(run: Run) -> np.ndarray:
    """exp(-2 Σ γ²), where γ = 1/2 - ε is a learner's edge over chance. It lies above the Z's."""
    if not (has_bound(run) and has_textbook_alphas(run)):
        raise InputError("This bound needs two classes and the textbook's alphas and weights.")
    return np.exp(-2 * np.cumsum((0.5 - run.errors) ** 2))


def loss_along(error: float, alphas: np.ndarray) -> np.ndarray:
    """Z: the exponential loss, had a learner with this error been given each of `alphas`.

    It is stated as a share of the loss before the round.
    """
    return (1 - error) * np.exp(-alphas) + error * np.exp(alphas)


def margins(run: Run, upto: int | None = None) -> np.ndarray:
    """By what share of the whole vote each training point is right (up to 1) or wrong (to -1)."""
    if not isinstance(run, Run):
        raise InputError("Give the result of av.adaboost.")
    upto = whole_number("upto", len(run) if upto is None else upto, 1, len(run))
    lead = run.voting.lead(run.tally.after(upto), run.answers_for(run.train))
    return lead / _whole_votes(run)[upto - 1]


def smallest_margins(run: Run) -> np.ndarray:
    """The smallest margin after each round."""
    y = run.answers_for(run.train)
    leads = [run.voting.lead(scores, y).min() for scores in run.staged_scores(run.train.X)]
    return leads / _whole_votes(run)


def _whole_votes(run: Run) -> np.ndarray:
    """After each round, the score of a point that got every learner's strongest vote."""
    if run.settings.algorithm == "real" and run.stumps is not None:
        return np.cumsum(run.alphas * np.abs(run.stumps[:, 2:]).max(axis=1))
    return run.alphas.cumsum()
