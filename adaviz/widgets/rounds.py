"""The round viewer: step through a boosting run, retrain it, and open its rounds up."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from adaviz.datasets import BUILT_IN
from adaviz.errors import InputError, one_of, whole_number
from adaviz.learn import describe, theory
from adaviz.learn.boosting import adaboost, retrain
from adaviz.learn.run import Run, StopReason
from adaviz.plot.canvas import Click
from adaviz.plot.inside import REWEIGHTING, STAGES, Inside
from adaviz.plot.panels.arithmetic import NOTATIONS
from adaviz.plot.panels.weights import Trail
from adaviz.plot.picture import Picture, hint
from adaviz.plot.reasons import Reasons
from adaviz.plot.story import BoostingStory
from adaviz.text import count, number, shorten
from adaviz.widgets import controls
from adaviz.widgets.viewer import Viewer

STEP_BY_STEP, FOLLOWING = "step by step", ("follow a point", "hard points")
PAST_ZERO = "go on past zero error"


def views_of(inside: Inside) -> list[str]:
    """The views that tell the truth about this kind of run."""
    run = inside.run
    discrete = run.settings.algorithm == "discrete"
    offered = {
        "overview": True,
        STEP_BY_STEP: discrete,
        "search": inside.has_search,
        "arithmetic": True,
        **dict.fromkeys(FOLLOWING, True),
        "bound": theory.has_bound(run),
        "loss": theory.has_bound(run) and discrete,
        "margins": True,
    }
    return [view for view, is_offered in offered.items() if is_offered]


def _setting(name: str) -> property:
    """A training setting that retrains the viewer when it is assigned to."""
    return property(
        lambda viewer: getattr(viewer.run.settings, name),
        lambda viewer, value: viewer.retrain(**{name: value}),
    )


class RoundViewer(Viewer):
    """Set `round`, `view`, `iterations` or `num_steps`; read `run`, `sentence` or `figure`."""

    iterations, num_steps = _setting("iterations"), _setting("num_steps")
    stop_at_zero_error = _setting("stop_at_zero_error")

    def __init__(self, run: Run, view: str, held_out: str, offer_data: bool = False) -> None:
        self._view, self._held_out = "overview", held_out
        self._point: Any = 0  # a training row, or a new point's features
        self._trail: Any = None  # that point's history, worked out when first needed
        self._load(run)
        self._view = one_of("view", view, views_of(self._inside))
        super().__init__("round")
        self._views = controls.menu("view", views_of(self._inside), view)
        self._steps_dial = controls.Dial("numSteps", controls.NUM_STEPS, run.settings.num_steps)
        self._rounds_dial = controls.Dial(
            "iterations", controls.ITERATIONS, run.settings.iterations
        )
        self._past_zero = controls.checkbox(PAST_ZERO)
        self._notations = controls.menu("notation", NOTATIONS)
        self._features = controls.menu("feature", [])
        self._points = controls.entry("point", placeholder="3 or (1.5, 2)")
        self._data = controls.menu("data", [(_title(name), name) for name in BUILT_IN])
        self._data_name = self._data.value
        controls.show(self._data, offer_data)

        self.on(self._views, lambda view: setattr(self, "view", view))
        self._steps_dial.connect(self.on, lambda steps: self.retrain(num_steps=steps))
        self._rounds_dial.connect(self.on, lambda rounds: self.retrain(iterations=rounds))
        self.on(self._past_zero, lambda go_on: self.retrain(stop_at_zero_error=not go_on))
        self.on(self._notations)
        self.on(self._features)
        self.on(self._points, self._follow_typed)
        self.on(self._data, self._open_built_in)
        self.on_click(self._follow_clicked)
        self._settings = controls.row(
            self._data, self._steps_dial.box, self._rounds_dial.box, self._past_zero
        )
        controls.show(self._settings, not run.is_replayed)
        self.build([self._notations, self._features, self._points, self._views], self._settings)

    @property
    def round(self) -> int:
        return min(len(self.run), (self.step - 1) // self._stages + 1)

    @round.setter
    def round(self, number: int) -> None:
        self.move_to((self._story.checked(number) - 1) * self._stages + 1)

    @property
    def view(self) -> str:
        return self._view

    @view.setter
    def view(self, view: str) -> None:
        with self.changing():
            number, self._view = self.round, one_of("view", view, views_of(self._inside))
            self.step = (number - 1) * self._stages + 1

    @property
    def notation(self) -> str:
        """Whose symbols the arithmetic view uses."""
        return str(self._notations.value)

    @notation.setter
    def notation(self, notation: str) -> None:
        with self.changing():
            self._notations.value = one_of("notation", notation, NOTATIONS)

    def follow(self, point: int | Sequence[float]) -> None:
        """Follow a training point, by its number from 1, or a new one, by its features."""
        with self.changing():
            if np.ndim(point):
                self._point = self.run.prepared([point])
            else:
                self._point = whole_number("The point", point, 1, len(self.run.train)) - 1
            self._trail = None
            if self._view not in FOLLOWING:
                self.view = FOLLOWING[0]

    def retrain(self, **changes: Any) -> None:
        """Train again with these keywords of `av.adaboost` changed. The last round stays last."""
        with self.changing():
            was_last = self.step == self.steps() and self.step > 1
            number, stage = divmod(self.step - 1, self._stages)
            self._load(retrain(self.run, **changes))
            self.step = (
                self.steps() if was_last else number * self._stages + stage % self._stages + 1
            )

    def steps(self) -> int:
        return len(self.run) * self._stages

    def picture(self, step: int) -> Picture:
        if not len(self.run):
            return hint("There are no rounds to show: no learner tried was better than chance.")
        inside, reasons = self._inside, self._reasons
        if self._view == STEP_BY_STEP:
            index, stage = divmod(step - 1, len(STAGES))
            return inside.stage(index + 1, stage)
        if self._view in FOLLOWING:
            self._trail = self._trail or Trail(self.run, self._point)
        feature = (self._features.index or 0) - 1
        return {
            "overview": lambda: self._story.overview(step),
            "search": lambda: inside.search(step, None if feature < 0 else feature),
            "arithmetic": lambda: inside.arithmetic(step, self.notation),
            "follow a point": lambda: inside.follow(step, self._trail),
            "hard points": lambda: inside.hard_points(step, self._trail),
            "bound": lambda: reasons.bound(step),
            "loss": lambda: reasons.loss(step),
            "margins": lambda: reasons.margins(step),
        }[self._view]()

    def transition(self, step: int) -> Sequence[Picture]:
        index, stage = divmod(step - 1, len(STAGES))
        if self._view != STEP_BY_STEP or stage != REWEIGHTING:
            return ()
        return [self._inside.stage(index + 1, stage, grown) for grown in np.linspace(0, 1, 12)]

    def status(self) -> str:
        reason = str(self.run.stop_reason).replace(
            "stopped", f"stopped after {count(len(self.run), 'round')}"
        )
        if self.run.stop_reason is StopReason.ZERO_TRAINING_ERROR:
            reason += f" For more, tick “{PAST_ZERO}”."
        return f"{describe.classes(self.run.train)} {reason} {self.run.caveat}".strip()

    def update_controls(self) -> None:
        settings, data = self.run.settings, self.run.train
        self._steps_dial.set(settings.num_steps)
        self._rounds_dial.set(settings.iterations)
        self._past_zero.value = not settings.stop_at_zero_error
        self._views.options = tuple(views_of(self._inside))
        self._views.value, self._data.value = self._view, self._data_name
        if self._view == "search":
            names = [(shorten(name, 24), j) for j, name in enumerate(data.feature_names)]
            self._features.options = (("the winner’s", -1), *names)
            self._features.index = self._features.index or 0
        is_row = isinstance(self._point, int)
        self._points.value = str(self._point + 1) if is_row else _typed(self._point[0])
        in_stages = self._view == STEP_BY_STEP
        self.stepper.slider.description = "stage" if in_stages else "round"
        controls.show(self.stepper.number, not in_stages)
        controls.show(self._steps_dial.box, settings.learner is None)
        controls.show(self._notations, self._view == "arithmetic")
        controls.show(self._features, self._view == "search" and data.X.shape[1] > 3)
        controls.show(self._points, self._view in FOLLOWING)
        self.show_clickable(self._view in FOLLOWING)

    @property
    def _stages(self) -> int:
        return len(STAGES) if self._view == STEP_BY_STEP else 1

    def _load(self, run: Run) -> None:
        self.run, self._story = run, BoostingStory(run, held_out=self._held_out)
        self._inside, self._reasons = Inside(self._story), Reasons(self._story)
        self._trail = None
        if self._view not in views_of(self._inside):
            self._view = "overview"

    def _open_built_in(self, name: str) -> None:
        train, test = BUILT_IN[name]()
        run = adaboost(train, test=test, **self.run.settings._asdict())
        self._point, self.step, self._data_name = 0, 1, name
        self._load(run)

    def _follow_clicked(self, click: Click) -> None:
        if self._view not in FOLLOWING:
            return
        in_first_panel = click.pen.cell.left == 0
        if click.row is not None:
            self.follow(click.row + 1)
        elif in_first_panel and self._story.cloud.is_plane:
            self.follow([float(f"{value:.3g}") for value in (click.x, click.y)])
        elif not in_first_panel and self._view == "hard points":
            self.follow(int(self._inside.heat_map.rows[int(click.y - 1e-9)]) + 1)

    def _follow_typed(self, text: str) -> None:
        words = text.replace("−", "-").strip("()[] ").replace(",", " ").split()
        try:
            is_number = text.strip().isdecimal()
            point = int(text) if is_number else [float(word) for word in words]
        except ValueError:
            raise InputError(
                "Type a point’s number, or a new point’s features in brackets: (1.5, 2)."
            ) from None
        self.follow(point)


def _title(name: str) -> str:
    return name.replace("_8_1", " 8.1").replace("_", " ")


def _typed(features: np.ndarray) -> str:
    return f"({', '.join(number(value, 6) for value in features)})"
