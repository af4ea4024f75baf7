"""The threshold viewer: one slider moves the ROC point, the confusion matrix and the cost."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from adaviz.datasets.dataset import training_set
from adaviz.errors import InputError, real_number, whole_number
from adaviz.learn import describe
from adaviz.learn.boosting import adaboost, retrain
from adaviz.learn.costs import OUTCOMES, Costs, costs_for
from adaviz.learn.ensemble import Ensemble
from adaviz.learn.run import Run
from adaviz.plot.panels.history import few
from adaviz.plot.picture import Picture
from adaviz.plot.threshold import Scored
from adaviz.text import fixed, number
from adaviz.widgets import controls
from adaviz.widgets.viewer import Viewer

USUAL, FROM_COSTS, BEST = "at 0", "from the costs", "best on training"


class ThresholdViewer(Viewer):
    """Set `threshold`, `rounds` or `costs`; read `confusion`, `curve` or `run`."""

    def __init__(self, run: Ensemble, costs: Costs, build: bool) -> None:
        super().__init__("threshold")
        self._given, self._costs, self._rounds = run, costs, len(run)
        self._sets = controls.menu("data", ["test"] * (run.test is not None) + ["training"])
        self._rounds_slider = controls.whole_slider("rounds", len(run), len(run))
        self._building = controls.checkbox("build the curve", build)
        self._weighted = controls.checkbox("train on the costs")
        controls.show(self._weighted, isinstance(run, Run) and not run.is_replayed)
        self._boxes = [controls.number_box(name) for name in costs.names]
        controls.show(self.stepper.number, False)
        self._rescore(np.inf if build else 0.0)
        self._jump = controls.menu("", ["set it…", *self._landmarks])

        self.on(self._sets, lambda _: self._rescore(self.threshold))
        self.on(self._building, lambda building: self._rescore(np.inf if building else 0.0))
        # A threshold that was moved for the costs would count them a second time.
        self.on(self._weighted, lambda _: self._rescore(np.inf if self._building.value else 0.0))
        self.on(self._rounds_slider, lambda rounds: setattr(self, "rounds", rounds))
        self.on(self._jump, self._jump_to)
        for outcome, box in zip(OUTCOMES, self._boxes, strict=True):
            self.on(box, partial(self._edit_cost, outcome))
        self.build(
            [controls.named(self._jump, "jump")],
            controls.row(self._sets, self._rounds_slider, self._building, self._weighted),
            controls.named(controls.row(*self._boxes), "costs"),
        )

    @property
    def threshold(self) -> float:
        """Rows that score above it are predicted positive."""
        return float(self._thresholds[self.step - 1])

    @threshold.setter
    def threshold(self, value: float) -> None:
        with self.changing():
            self._rescore(real_number("threshold", value))

    @property
    def rounds(self) -> int:
        return min(self._rounds, len(self.run))

    @rounds.setter
    def rounds(self, rounds: int) -> None:
        with self.changing():
            self._rounds = whole_number("rounds", rounds, 1, len(self.run))
            self._rescore(self.threshold)

    @property
    def costs(self) -> Costs:
        return self._costs

    @costs.setter
    def costs(self, costs: Costs) -> None:
        with self.changing():
            self._costs = _checked(costs, self.run)
            self._rescore(self.threshold)

    curve = property(lambda self: self._shown.curve)
    confusion = property(lambda self: self.curve.confusion_at(self.threshold))

    def steps(self) -> int:
        return len(self._thresholds)

    def picture(self, step: int) -> Picture:
        threshold, chosen = float(self._thresholds[step - 1]), self._landmarks[BEST]
        return self._shown.picture(
            threshold, self._costs, chosen, self._reach, self._building.value
        )

    def status(self) -> str:
        totals = ", ".join(
            f"{number(self._costs.total(self.curve.confusion_at(at)), 6)} at "
            + ("threshold 0" if name == USUAL else f"{fixed(at, 2)} ({name})")
            for name, at in self._landmarks.items()
        )
        costs = f"Cost: {totals}."
        return f"{describe.classes(self.run.train)} {costs}".strip()

    def update_controls(self) -> None:
        self._rounds_slider.max, self._rounds_slider.value = len(self.run), self.rounds
        self._jump.index = 0
        self.stepper.slider.description = "example" if self._building.value else "threshold"
        for outcome, name, box in zip(OUTCOMES, self._costs.names, self._boxes, strict=True):
            box.value, box.description = getattr(self._costs, outcome), f"{outcome.upper()}: {name}"

    def _edit_cost(self, outcome: str, cost: float) -> None:
        changes: dict[str, Any] = {outcome: cost}
        self.costs = replace(self._costs, **changes)

    def _jump_to(self, name: str) -> None:
        self._building.value = False
        self._rescore(self._landmarks.get(name, self.threshold))

    def _rescore(self, threshold: float) -> None:
        """Work out the scores and the slider's stops afresh, and stop at `threshold`."""
        run = self._given
        if self._weighted.value and isinstance(run, Run):
            run = retrain(run, sample_weight=self._costs.sample_weight(run.train))
        self.run = _checked_run(run)
        training = Scored(run.train, run.scores(run.train.X, self.rounds), "training")
        self._shown = training
        if self._sets.value == "test" and run.test is not None:
            self._shown = Scored(run.test, run.decision_function(run.test, self.rounds), "test")

        scores = np.concatenate([training.scores, self._shown.scores, [0]])
        gap = 0.04 * (np.ptp(scores) or 1)
        ends = scores.min() - gap, scores.max() + gap
        self._landmarks = {USUAL: 0.0}
        if isinstance(run, Run):
            self._landmarks[FROM_COSTS] = self._costs.threshold_for(run)
        self._landmarks[BEST] = float(np.clip(self._costs.best_threshold(training.curve), *ends))
        self._reach = np.array([*ends, *self._landmarks.values()])

        cuts = np.clip(self.curve.cuts, *ends)
        if self._building.value:
            self._thresholds, self.step = cuts, self.curve.entry_for(threshold) + 1
        else:
            threshold = float(np.clip(threshold, self._reach.min(), self._reach.max()))
            # One stop between each two scores, so that every step changes a prediction.
            stops = {
                self.curve.entry_for(cut): cut for cut in [*cuts[few(len(cuts))], 0.0, threshold]
            }
            self._thresholds = np.sort(list(stops.values()))
            self.step = int(self._thresholds.searchsorted(threshold)) + 1


def _checked(costs: Any, run: Ensemble) -> Costs:
    if not isinstance(costs, Costs):
        raise InputError("costs must be an av.Costs, such as av.Costs(fn=5, fp=1).")
    costs.check(run.train)
    return costs


def _checked_run(run: Ensemble) -> Ensemble:
    if len(run.train.classes) != 2:
        names = ", ".join(run.train.class_names)
        raise InputError(
            f"A threshold needs two classes. Give the data, with positive= one of {names}."
        )
    if not len(run):
        raise InputError("There are no scores: no weak learner did better than chance.")
    return run


def explore_threshold(
    data: Any, y: Any = None, *, costs: Costs | None = None, build: bool = False, **settings: Any
) -> ThresholdViewer:
    """Move a threshold through the scores of a run or forest, or of AdaBoost trained on `data`.

    `build=True` opens with the ROC curve being built, one example at a time. With more than two
    classes, `positive=` sets that one against the rest.
    """
    if isinstance(data, Ensemble):
        if settings or y is not None:
            raise InputError(
                "A trained run takes only costs= and build=. To retrain, give the data."
            )
        run = data
    else:
        train = training_set(data, y)
        if len(train.classes) > 2 and settings.get("positive") is not None:
            positive, test = settings.pop("positive"), settings.get("test")
            settings["test"] = (
                None if test is None else train.align(test).one_against_rest(positive)
            )
            train = train.one_against_rest(positive)
        run = adaboost(train, **settings)
    return ThresholdViewer(_checked_run(run), _checked(costs or costs_for(run.train), run), build)
