"""A sheet to draw points on, with AdaBoost retraining at every click."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets as ui
import numpy as np

from adaviz import limits
from adaviz.datasets import Dataset
from adaviz.datasets.puzzles import PUZZLES, Point
from adaviz.errors import InputError, one_of, real_number, whole_number
from adaviz.learn.boosting import adaboost, replay
from adaviz.learn.run import Run
from adaviz.learn.settings import checked_num_steps
from adaviz.learn.stump import Stump
from adaviz.plot.canvas import Click
from adaviz.plot.drawing import SHEET, points_only, your_turn
from adaviz.plot.picture import Picture
from adaviz.plot.story import BoostingStory
from adaviz.widgets import controls
from adaviz.widgets.viewer import Viewer

PERFECT = "Your last stump was perfect, so there is nothing left to boost."
BE_THE_LEARNER = "be the weak learner"
TOOLS = ("add −1", "add +1", "remove", "relabel", BE_THE_LEARNER)
# The feature that a stump asks about, and its answer at or below the threshold.
STUMP_KINDS = {
    "left says −1": (0, -1),
    "left says +1": (0, 1),
    "below says −1": (1, -1),
    "below says +1": (1, 1),
}
MOST_POINTS = 1000


class Drawing(NamedTuple):
    """Everything that Undo restores."""

    points: tuple[Point, ...]
    stumps: tuple[Stump, ...] = ()  # those that the student has picked
    lesson: str = ""
    num_steps: int | None = 10
    iterations: int = 40


class Sandbox(Viewer):
    """`data` is the points as a Dataset, and `run` the run on show (None if there is none)."""

    def __init__(self, preset: str, tool: str) -> None:
        self._history = [_preset(preset)]
        super().__init__("round")
        self._saved = ""
        self._tools = controls.named(ui.ToggleButtons(options=TOOLS, value=tool), "tools")
        self._kinds = controls.menu("stump", STUMP_KINDS.items())
        self._presets = controls.menu("preset", ["choose…", *PUZZLES])
        self._steps_dial = controls.Dial("numSteps", controls.NUM_STEPS, 10)
        self._rounds_dial = controls.Dial("iterations", controls.ITERATIONS, 40)
        undo, save = controls.button("Undo", icon="undo"), controls.button("Save CSV")
        self._dials = controls.row(self._steps_dial.box, self._rounds_dial.box)

        self.on(self._tools, lambda _: self._train())
        self.on(self._presets, lambda name: self._record(_preset(name)))
        self._steps_dial.connect(self.on, lambda steps: self._train(num_steps=steps, lesson=""))
        self._rounds_dial.connect(self.on, lambda rounds: self._train(iterations=rounds))
        self.on(undo, lambda _: self.undo())
        self.on(save, lambda _: self.save())
        self.on_click(self._clicked)
        self.show_clickable(True)
        self._train()
        self.build([self._presets], controls.row(self._tools, self._kinds, undo, save), self._dials)

    round = property(lambda self: self.step, Viewer.move_to)

    @property
    def data(self) -> Dataset:
        table = np.array(self._history[-1].points).reshape(-1, 3)
        return Dataset(table[:, :2], table[:, 2].astype(int), classes=(-1, 1), name="my points")

    def add(self, x0: float, x1: float, label: int) -> None:
        """Add a point, as a click would. Both features run from 0 to 10."""
        points = self._history[-1].points
        if label not in (-1, 1):
            raise InputError(f"The label must be -1 or 1, not {label!r}.")
        if len(points) >= MOST_POINTS:
            raise InputError(f"The sandbox holds {MOST_POINTS:,} points. Remove some first.")
        spot = real_number("x0", x0, 0, 10), real_number("x1", x1, 0, 10)
        self._redraw([*points, (*spot, label)])

    def pick(self, stump: Stump) -> None:
        """Be the weak learner: make `stump` the next round's."""
        drawing = self._history[-1]
        if len({label for _, _, label in drawing.points}) < 2:
            raise InputError("Add points of both classes before you pick a stump.")
        stumps = (*drawing.stumps, stump)
        if len(run := replay(self.data, stumps)) < len(stumps):
            if len(run) and run.errors[-1] == 0:
                raise InputError(PERFECT)
            raise InputError(
                "That stump’s mistakes hold half of the weight or more, so it is no better than "
                "chance. Turn it round, or move it."
            )
        with self.changing():
            self._tools.value = BE_THE_LEARNER
            self._record(drawing._replace(stumps=stumps))

    def undo(self) -> None:
        if len(self._history) == 1:
            raise InputError("There is nothing to undo.")
        with self.changing():
            self._history.pop()
            self._train()

    def save(self, path: str | Path | None = None, overwrite: bool = False) -> Path:
        """Write the points as CSV, by default to the first free name like my_points_1.csv."""
        names = (Path(f"my_points_{number}.csv") for number in count(1))
        target = Path(path or next(name for name in names if not name.exists()))
        self.data.save(target, overwrite)
        self._saved = f"Saved as {target}. av.read_table reads it back."
        return target

    def steps(self) -> int:
        return len(self.run or ())

    def picture(self, step: int) -> Picture:
        if self.run is None:
            missing = {-1, 1} - {label for _, _, label in self._history[-1].points}
            wanted = " and ".join(f"“{TOOLS[label > 0]}”" for label in sorted(missing))
            return points_only(
                self.data, f"AdaBoost needs both classes. Click the sheet with {wanted}."
            )
        if self._tools.value == BE_THE_LEARNER:
            return your_turn(self._story, min(step, len(self.run)))
        if not len(self.run):
            return points_only(self.data, f"There are no rounds. {self.run.stop_reason}")
        return self._story.overview(step)

    def status(self) -> str:
        if self._tools.value == BE_THE_LEARNER:
            if self.run is not None and not self.run.errors.all():
                return self._saved or PERFECT
            return self._saved or "Choose a kind of stump, then click where its line should go."
        reason = "" if self.run is None else str(self.run.stop_reason)
        return self._saved or self._history[-1].lesson or reason

    def update_controls(self) -> None:
        self._steps_dial.set(self._history[-1].num_steps)
        self._rounds_dial.set(self._history[-1].iterations)
        self._presets.index = 0  # so that the same one can be chosen again
        controls.show(self._kinds, self._tools.value == BE_THE_LEARNER)
        self._dials.layout.visibility = "hidden" if self._tools.value == BE_THE_LEARNER else None

    def inherit(self, replaced: Viewer) -> None:
        if isinstance(replaced, Sandbox) and len(replaced._history) > 1:
            self._history[:0] = replaced._history
            self._saved = "Undo brings back what you drew before this cell ran again."

    def _record(self, drawing: Drawing) -> None:
        with self.changing():
            self._history.append(drawing)
            self._train()

    def _redraw(self, points: Sequence[Point]) -> None:
        self._record(self._history[-1]._replace(points=tuple(points), stumps=(), lesson=""))

    def _train(self, **settings: Any) -> None:
        data, drawing, self._saved = self.data, self._history[-1]._replace(**settings), ""
        checked_num_steps(drawing.num_steps, 2)  # now, even if there is nothing to train on yet
        whole_number("iterations", drawing.iterations, 1, limits.ITERATIONS)
        self.run: Run | None = None if not data.class_counts.all() else self._boost(data, drawing)
        self._history[-1] = drawing
        if self.run is not None:
            self._story, self.step = BoostingStory(self.run, SHEET), len(self.run)

    def _boost(self, data: Dataset, drawing: Drawing) -> Run:
        if self._tools.value == BE_THE_LEARNER:
            return replay(data, drawing.stumps)
        return adaboost(data, num_steps=drawing.num_steps, iterations=drawing.iterations)

    def _clicked(self, click: Click) -> None:
        if click.pen.framed.x != SHEET[0]:
            return
        spot = [round(min(max(value, 0), 10), 1) for value in (click.x, click.y)]
        tool, points = self._tools.value, list(self._history[-1].points)
        if tool == BE_THE_LEARNER:
            feature, left = self._kinds.value
            self.pick(Stump(feature, round((click.x, click.y)[feature], 1), left, -left))
        elif tool in TOOLS[:2]:
            self.add(spot[0], spot[1], (-1, 1)[TOOLS.index(tool)])
        elif click.row is None:
            raise InputError(f"Click on a point to {tool} it.")
        else:
            x0, x1, label = points[click.row]
            points[click.row : click.row + 1] = [] if tool == "remove" else [(x0, x1, -label)]
            self._redraw(points)


def _preset(name: str) -> Drawing:
    puzzle = PUZZLES[one_of("preset", name, PUZZLES)]
    return Drawing(puzzle.points, lesson=puzzle.lesson, num_steps=puzzle.num_steps)


def sandbox(preset: str = "diagonal", *, be_the_learner: bool = False) -> Sandbox:
    """Draw points and watch AdaBoost retrain, or pick each stump yourself.

    The presets are "diagonal", "XOR", "one mislabelled point", "an outlier" and "empty".
    """
    return Sandbox(preset, BE_THE_LEARNER if be_the_learner else TOOLS[0])
