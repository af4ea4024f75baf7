"""When one mistake is dearer than the other."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from adaviz.datasets import Dataset
from adaviz.errors import InputError, real_number
from adaviz.learn.metrics import Confusion, Roc
from adaviz.learn.run import Run
from adaviz.learn.voting import first_best
from adaviz.text import ShownAsTable, Table, number

OUTCOMES = ("tp", "fn", "fp", "tn")
PLAIN_NAMES = ("true positive", "false negative", "false positive", "true negative")


@dataclass(frozen=True, kw_only=True, repr=False)
class Costs(ShownAsTable):
    """What each outcome costs. `names` describes them, in the order tp, fn, fp, tn."""

    tp: float = 0
    fn: float = 1
    fp: float = 1
    tn: float = 0
    names: tuple[str, ...] = field(default=PLAIN_NAMES, compare=False)
    positive: str | None = None  # the class that the names take to be +1, if that matters

    def __post_init__(self) -> None:
        for outcome in OUTCOMES:
            real_number(f"The cost {outcome}", getattr(self, outcome), -1e12, 1e12)
        if len(self.names) != len(OUTCOMES):
            raise InputError("Give four names, in the order tp, fn, fp, tn.")
        if not (self.fn > self.tp and self.fp > self.tn):
            raise InputError(
                "Each mistake must cost more than the right answer (fn > tp and fp > tn), "
                "or one answer is always best and there is nothing to decide."
            )

    def total(self, confusion: Confusion) -> float:
        return sum(getattr(self, outcome) * getattr(confusion, outcome) for outcome in OUTCOMES)

    def along(self, curve: Roc) -> np.ndarray:
        """The total cost at each entry of a ROC curve."""
        fn, tn = curve.positives - curve.tp, curve.negatives - curve.fp
        return self.tp * curve.tp + self.fn * fn + self.fp * curve.fp + self.tn * tn

    @property
    def probability_threshold(self) -> float:
        """Above this probability of being positive, "positive" has the lower expected cost."""
        return (self.fp - self.tn) / (self.fp - self.tn + self.fn - self.tp)

    @property
    def score_threshold(self) -> float:
        """The same as an AdaBoost score f, whose probability is 1 / (1 + exp(-2 f))."""
        return 0.5 * math.log((self.fp - self.tn) / (self.fn - self.tp))

    def best_threshold(self, curve: Roc) -> float:
        """The t for which predicting positive where score > t costs least on the curve's data."""
        if not isinstance(curve, Roc):
            raise InputError("Give the result of av.roc_curve(y, scores).")
        return float(curve.cuts[first_best(-self.along(curve), 1e-9)])

    def threshold_for(self, run: Run) -> float:
        """`score_threshold`, less whatever the run's starting weights have already done."""
        self.check(run.train)
        minus, plus = (run.starting_weights[run.train.class_index == k].mean() for k in (0, 1))
        return self.score_threshold + (0.5 * math.log(plus / minus) if plus and minus else 0)

    def predict(self, run: Any, X: Any, upto: int | None = None) -> np.ndarray:
        """The labels of least expected cost, from a run or a forest."""
        if isinstance(run, Run):
            return run.labels_of(run.decision_function(X, upto) > self.threshold_for(run))
        self.check(getattr(run, "train", None))
        return run.labels_of(run.predict_proba(X, upto)[:, 1] > self.probability_threshold)

    def sample_weight(self, data: Dataset) -> np.ndarray:
        """Starting weights in proportion to what getting each row wrong would add to the cost."""
        self.check(data)
        return np.where(data.class_index == 1, self.fn - self.tp, self.fp - self.tn)

    def check(self, data: Any) -> None:
        if not isinstance(data, Dataset) or len(data.classes) != 2:
            raise InputError("Costs apply to a Dataset with two classes, or a run trained on one.")
        if data.class_names[0] == self.positive:
            raise InputError(f"These costs take {self.positive} as +1, but here it is −1.")

    def table(self) -> Table:
        rows = [
            [outcome, name, number(getattr(self, outcome))]
            for outcome, name in zip(OUTCOMES, self.names, strict=True)
        ]
        return Table(["", "outcome", "cost"], rows)


# An illustration, not veterinary advice: +1 is "lived", so the dear mistake is the false negative.
HORSE_COSTS = Costs(
    fn=5,
    fp=1,
    positive="lived",
    names=(
        "treat a horse that lives",
        "put down a horse that would have lived",
        "treat a horse that dies anyway",
        "put down a horse that would have died",
    ),
)


def costs_for(data: Dataset) -> Costs:
    """The horses' costs for the horses. Otherwise, each mistake costs 1."""
    is_horses = (data.name, data.class_names) == ("horse colic", ("died", "lived"))
    return HORSE_COSTS if is_horses else Costs()
