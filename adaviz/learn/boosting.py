"""AdaBoost itself. Every variant runs through the one loop, `boost`."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from adaviz.datasets.dataset import Dataset, training_set
from adaviz.errors import InputError
from adaviz.learn.run import Record, Run, StopReason
from adaviz.learn.settings import Settings, starting_weights
from adaviz.learn.stump import Stump
from adaviz.learn.voting import Voting, voting_for
from adaviz.learn.weak import Fit, weak_learner
from adaviz.progress import progress

REDRAWS = 20  # samples that resampling may draw in one round before it gives up


def boost(
    X: np.ndarray, y: np.ndarray, start: np.ndarray, fit: Fit, voting: Voting, settings: Settings
) -> tuple[list[Record], StopReason]:
    """Fit learner after learner, each on weights that stress the mistakes of the last."""
    D, truth, add_to_vote = start, voting.class_of(y), voting.open_vote(y)
    chance = voting.chance - 1e-6  # guessing has the error ½, or 1 - 1/K with K classes
    records: list[Record] = []
    for _ in progress(range(settings.iterations), "Boosting"):
        for _ in range(REDRAWS if settings.resample else 1):
            learner = fit(D)  # 1. the best weak learner under the weights D
            h = learner.predict(X)
            error = float(D.dot(voting.class_of(h) != truth))  # 2. the weight of its mistakes
            if error < chance:
                break
            D = start  # resampling starts afresh and draws again
        else:
            return records, StopReason.NO_BETTER_THAN_CHANCE
        from_start = D is start

        alpha = settings.learning_rate * say(error, voting.class_count, settings.algorithm)  # 3.
        factor = np.exp(-alpha * voting.agreement(h, y))  # 4. mistakes grow, the rest shrink
        Z = float(D.dot(factor))
        D = D * factor / Z

        mistakes = add_to_vote(alpha, h)  # 5. f(x) gains α h(x), and the sign of f is checked
        records.append(Record(learner, error, alpha, Z, mistakes, from_start))
        if error == 0:
            return records, StopReason.PERFECT_LEARNER
        if mistakes == 0 and settings.stop_at_zero_error:
            return records, StopReason.ZERO_TRAINING_ERROR
    return records, StopReason.ITERATIONS_USED


def say(error: float, class_count: int = 2, algorithm: str = "discrete") -> float:
    """Alpha: how much say a learner with this weighted error has in the vote."""
    if algorithm == "real":
        return 1.0  # its answers already carry their confidence
    return 0.5 * math.log((1 - error) / max(error, 1e-16)) + 0.5 * math.log(class_count - 1)


def adaboost(
    data: Any,
    y: Any = None,
    *,
    iterations: int = 40,
    num_steps: int | None = 10,
    test: Any = None,
    stop_at_zero_error: bool = True,
    sample_weight: Any = None,
    positive: Any = None,
    learning_rate: float = 1.0,
    learner: Any = None,
    algorithm: str = "discrete",
    resample: bool = False,
    samples: Any = None,
    seed: int | None = 0,
) -> Run:
    """Train AdaBoost on a Dataset, or on X and y, and record every round.

    iterations: the most rounds to run (the book's numIt).
    num_steps: steps in each feature's grid of thresholds (numSteps); None tries every midpoint.
    test: a Dataset or (X, y) to score after each round. It has no part in training.
    stop_at_zero_error: stop once the vote gets every training point right.
    sample_weight: the starting weights, if they are not all equal.
    positive: which of two labels is +1.
    learning_rate: multiplies every alpha.
    learner: in place of stumps, `av.Tree(...)` or any classifier whose fit takes sample_weight.
    algorithm: "discrete", or "real" for stumps that vote by their confidence.
    resample: fit each learner to rows drawn by weight. `samples` gives the draws, as row indices.
    seed: for resampling, and for learners that use chance.
    """
    train = training_set(data, y, positive)
    settings = Settings(
        iterations=iterations,
        num_steps=num_steps,
        stop_at_zero_error=stop_at_zero_error,
        learning_rate=learning_rate,
        learner=learner,
        algorithm=algorithm,
        resample=resample or samples is not None,
        samples=samples,
        seed=seed,
    ).checked(train)
    test = None if test is None else train.align(test)
    start = starting_weights(sample_weight, len(train))
    voting = voting_for(len(train.classes))
    answers = voting.answers[train.class_index]
    fit = weak_learner(train.X, answers, voting, settings)
    return Run(train, test, settings, start, *boost(train.X, answers, start, fit, voting, settings))


def retrain(run: Run, **changes: Any) -> Run:
    """The same data and settings, but for `changes`."""
    if run.is_replayed:
        raise InputError("Someone else chose this run's learners, so it cannot be retrained here.")
    same: dict[str, Any] = {"test": run.test, "sample_weight": run.starting_weights}
    return adaboost(run.train, **run.settings._asdict() | same | changes)


def replay(train: Dataset, stumps: Sequence[Stump]) -> Run:
    """Boost with these stumps in this order, as when a student plays the weak learner."""
    settings = Settings(len(stumps), num_steps=None, stop_at_zero_error=False)
    start, voting = starting_weights(None, len(train)), voting_for(len(train.classes))
    chosen, y = iter(stumps), voting.answers[train.class_index]
    records = boost(train.X, y, start, lambda D: next(chosen), voting, settings)
    run = Run(train, None, settings, start, *records)
    run.is_replayed = True
    return run
