"""Viewers for the course's experiments, which bring their own data."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import ipywidgets as ui
import numpy as np

from adaviz.datasets import blobs, dominant_feature
from adaviz.errors import one_of, real_number, whole_number
from adaviz.learn import experiments
from adaviz.learn.boosting import adaboost
from adaviz.learn.sampling import ADDS, DROPS, rebalance
from adaviz.learn.voters import majority_error
from adaviz.plot.experiments import correlation_picture, noise_picture, voters_picture
from adaviz.plot.frame import Ruler
from adaviz.plot.picture import Picture, hint
from adaviz.plot.sampling import sampling_picture
from adaviz.widgets import controls
from adaviz.widgets.viewer import Viewer

MOST_VOTERS = 101
RARE_SHARES = (0.5, 0.4, 0.3, 0.2, 0.15, 0.1, 0.05, 0.03, 0.02)
SAMPLING_SHEET = Ruler("x0", -6.2, 6.2, "count"), Ruler("x1", -6.2, 6.2, "count")


class Experiment(Viewer):
    """Shows `draw(step, *the values of the other controls)`."""

    def __init__(
        self,
        label: str,
        draw: Callable[..., Picture],
        steps: int,
        first: int,
        *others: ui.ValueWidget,
        note: str = "",
        readout: bool = True,
    ) -> None:
        super().__init__(label)
        self._draw, self._steps, self._others, self._note = draw, steps, others, note
        self.step = first
        controls.show(self.stepper.number, readout)
        for control in others:
            self.on(control)
        self.build([], controls.row(*others))

    def steps(self) -> int:
        return self._steps

    def picture(self, step: int) -> Picture:
        return self._draw(step, *(control.value for control in self._others))

    def status(self) -> str:
        return self._note


@lru_cache(maxsize=8)
def _by_size(error: float, correlation: float) -> np.ndarray:
    return np.array([majority_error(n, error, correlation) for n in range(1, MOST_VOTERS + 1)])


def explore_voters(voters: int = 25, error: float = 0.35, correlation: float = 0.0) -> Experiment:
    """How often a majority is wrong, for any number of voters, error and correlation."""

    def draw(voters: int, error: float, correlation: float) -> Picture:
        return voters_picture(voters, error, correlation, _by_size(error, correlation))

    def chance(label: str, value: Any) -> ui.SelectionSlider:
        value = real_number(label, value, 0, 1)
        return controls.slider(label, sorted({*(n / 100 for n in range(101)), value}), value)

    voters = whole_number("voters", voters, 1, MOST_VOTERS)
    sliders = chance("error", error), chance("correlation", correlation)
    return Experiment("voters", draw, MOST_VOTERS, voters, *sliders)


def explore_correlation() -> Experiment:
    """Why a forest hides features: its trees grow less alike, so their vote varies less."""
    features = dominant_feature().X.shape[1]
    note = (
        f"Measured over {experiments.TRAINING_SETS} fresh training sets, with "
        f"{experiments.TREES} trees on each."
    )
    draw = partial(correlation_picture, features=features)
    return Experiment("max_features", draw, features, features, note=note)


def explore_noise() -> Experiment:
    """One tree, bagging, a random forest and AdaBoost, as more training labels are flipped."""
    note = (
        f"{experiments.NOISE_TREES} trees, or {experiments.NOISE_ROUNDS} stumps. The maps show one "
        f"training set; the errors are the mean of {experiments.NOISE_REPEATS}."
    )
    steps = len(experiments.NOISE_LEVELS)
    return Experiment(
        "label noise", lambda step: noise_picture(step - 1), steps, 3, note=note, readout=False
    )


def explore_sampling(
    drop: str | None = "random", add: str | None = None, seed: int = 0
) -> Experiment:
    """Rebalance ever more lopsided data. `drop` and `add` are those of `av.rebalance`."""

    def draw(step: int, drop: str, add: str) -> Picture:
        if drop == add == "nothing":
            return hint("Choose a way to drop negatives, to add positives, or both.")
        train = blobs(400, 1.3, seed=seed, balance=RARE_SHARES[step - 1])
        test = blobs(5000, 1.3, seed=seed + 1, balance=RARE_SHARES[step - 1])
        ways: dict[str, Any] = {k: v for k, v in [("drop", drop), ("add", add)] if v != "nothing"}
        change = rebalance(train, seed=seed, **ways)
        before, after = (adaboost(data, iterations=20) for data in (train, change.data))
        return sampling_picture(change, before, after, test, SAMPLING_SHEET)

    whole_number("seed", seed, 0, 2**32)
    menus = [
        controls.menu(
            label, ["nothing", *ways], one_of(label, way or "nothing", ["nothing", *ways])
        )
        for label, ways, way in [("drop", DROPS, drop), ("add", ADDS, add)]
    ]
    first, note = (
        RARE_SHARES.index(0.05) + 1,
        "The test set is as lopsided as the original training set.",
    )
    return Experiment("imbalance", draw, len(RARE_SHARES), first, *menus, note=note, readout=False)
