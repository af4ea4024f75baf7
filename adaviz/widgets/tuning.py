"""Tuning: two settings side by side, and a map of error over numSteps and iterations."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from adaviz.errors import InputError, one_of
from adaviz.learn import describe, tuning
from adaviz.learn.boosting import retrain
from adaviz.learn.run import Run
from adaviz.plot.comparison import side_by_side
from adaviz.plot.panels.tuning import tuning_picture
from adaviz.plot.picture import Picture, hint
from adaviz.plot.story import BoostingStory
from adaviz.widgets import controls
from adaviz.widgets.viewer import Viewer

SHOWN = ("vote", "weak learner")


class Comparison(Viewer):
    """Two `runs` on one round slider."""

    def __init__(self, runs: Sequence[Run], names: Sequence[str] | None, show: str) -> None:
        super().__init__("round")
        self._stories, self._names = [BoostingStory(run) for run in runs], names
        self._shown = controls.menu("show", SHOWN, show)
        self._dials = [
            controls.Dial(f"{side} numSteps", controls.NUM_STEPS, run.settings.num_steps)
            for side, run in zip(("left", "right"), runs, strict=True)
        ]
        self.on(self._shown)
        for side, dial in enumerate(self._dials):
            dial.connect(self.on, partial(self._retrain, side))
        dials = controls.row(*(dial.box for dial in self._dials))
        # Retraining would make the names that the caller chose untrue.
        controls.show(dials, names is None and all(run.settings.learner is None for run in runs))
        self.build([self._shown], dials)

    round = property(lambda self: self.step, Viewer.move_to)

    @property
    def runs(self) -> list[Run]:
        return [story.run for story in self._stories]

    def steps(self) -> int:
        return max(map(len, self.runs))

    def picture(self, step: int) -> Picture:
        if not self.steps():
            return hint("Neither run has any rounds: no learner tried was better than chance.")
        names = self._names or _differences(self.runs)
        return side_by_side(self._stories, names, step, self._shown.value != "vote")

    def status(self) -> str:
        left, right = (describe.classes(run.train) for run in self.runs)
        if left == right:
            return left
        as_given = "the labels’ signs."
        return f"Left: {left or as_given} Right: {right or as_given}"

    def update_controls(self) -> None:
        for dial, run in zip(self._dials, self.runs, strict=True):
            dial.set(run.settings.num_steps)

    def _retrain(self, side: int, num_steps: int | None) -> None:
        self._stories[side] = BoostingStory(retrain(self.runs[side], num_steps=num_steps))


def _differences(runs: Sequence[Run]) -> list[str]:
    """Name each run by the settings that set it apart."""
    shown = [
        {"numSteps": s.num_steps or "exact", "iterations": s.iterations, "rate": s.learning_rate}
        | {"algorithm": s.algorithm, "resample": s.resample, "learner": s.learner or "stump"}
        for s in (run.settings for run in runs)
    ]
    differing = [name for name in shown[0] if str(shown[0][name]) != str(shown[1][name])]
    names = [", ".join(f"{name} = {settings[name]}" for name in differing) for settings in shown]
    return names if differing else ["Left", "Right"]


def compare(
    left: Run, right: Run, names: Sequence[str] | None = None, show: str = "vote", round: int = 1
) -> Comparison:
    """Two runs side by side. `show` is "vote" or "weak learner"."""
    if not (isinstance(left, Run) and isinstance(right, Run)):
        raise InputError("Give two results of av.adaboost, such as one for each numSteps.")
    if names is not None and (isinstance(names, str) or len(names) != 2):
        raise InputError("names must be two names, one for each run.")
    viewer = Comparison(
        [left, right], names and [str(n) for n in names], one_of("show", show, SHOWN)
    )
    viewer.round = round
    return viewer


class TuningMap(Viewer):
    """`errors` holds the numbers behind the map."""

    def __init__(self, errors: tuning.ErrorMap, held_out: str) -> None:
        super().__init__("iterations")
        self.errors, self._held_out = errors, held_out
        controls.show(self.stepper.number, False)
        self.build([])

    def steps(self) -> int:
        return len(self.errors.iterations)

    def picture(self, step: int) -> Picture:
        return tuning_picture(self.errors, step - 1, self._held_out)

    def status(self) -> str:
        if self._held_out == "test":
            return "Settings picked for their test error will look better than they are."
        return "Pick settings here, then judge them once on the test set."


def tuning_map(
    train: Any,
    test: Any = None,
    *,
    validation: Any = None,
    num_steps: Sequence[int | None] = tuning.NUM_STEPS,
    iterations: Sequence[int] = tuning.ITERATIONS,
) -> TuningMap:
    """Training error beside test (or validation) error, for every pair of these settings."""
    if (test is None) == (validation is None):
        raise InputError("Give either test= or validation=. data.split() makes such a set.")
    name, held_out = ("test", test) if validation is None else ("validation", validation)
    return TuningMap(tuning.error_map(train, held_out, num_steps, iterations), name)
