"""A boosting run seen through the theory: the bound, the loss and the margins."""

from functools import cached_property, partial

import numpy as np

from adaviz.learn import theory
from adaviz.plot.frame import Ruler
from adaviz.plot.panels import history
from adaviz.plot.panels import theory as panels
from adaviz.plot.pen import Pen
from adaviz.plot.picture import Picture, Row
from adaviz.plot.story import BoostingStory
from adaviz.text import fixed
from adaviz.text import number as figure


class Reasons:
    def __init__(self, story: BoostingStory) -> None:
        self.story, self.run = story, story.run

    @cached_property
    def _bounds(self) -> list[history.Curve]:
        return panels.bound_curves(self.run)

    @cached_property
    def _smallest_margins(self) -> np.ndarray:
        return theory.smallest_margins(self.run)

    def bound(self, number: int) -> Picture:
        def curves(pen: Pen) -> None:
            up = Ruler("", -0.03, 1.03, "percent")
            history.curves_panel(
                pen, "The error stays under its bounds", self._bounds, number, up, left=54
            )
            if self._bounds[1].values[number - 1] > up.high:
                pen.note(0.98, 0.95, "the product is above 100%, off the chart", align="right")

        values = [f"{c.label} ({figure(100 * c.values[number - 1], 3)}%)" for c in self._bounds]
        step = self.run.rounds[number - 1]
        sentence = (
            f"{self.story.heading(number)}: the edge over chance is γ = ½ − ε = "
            f"{fixed(0.5 - step.error)}, and Z = {fixed(step.Z, 4)}. The "
            f"{' is at most the '.join(values[:2])}"
            f"{''.join(f', which is at most {value}' for value in values[2:])}."
        )
        z = partial(panels.z_panel, run=self.run, number=number)
        return Picture(sentence, Row(curves, z, sizes=(64, 36)))

    def loss(self, number: int) -> Picture:
        step, losses = self.run.rounds[number - 1], np.append(1, self._bounds[1].values)
        errors = self._bounds[0]
        lowest = self.run.settings.learning_rate == 1 and step.error > 0
        sentence = (
            f"{self.story.heading(number)}: α = {fixed(step.alpha)}"
            f"{', the lowest point of the curve,' * lowest} takes the mean exponential loss from "
            f"{figure(losses[number - 1])} to {figure(losses[number])}. The mean 0-1 loss, which "
            f"is the {errors.label}, is {figure(errors.values[number - 1], 3)}."
        )
        losses_panel = partial(panels.loss_panel, step=step)
        return Picture(sentence, Row(losses_panel, partial(panels.alpha_choice_panel, step=step)))

    def margins(self, number: int) -> Picture:
        margins = theory.margins(self.run, number)
        sentence = (
            f"{self.story.heading(number)}: the smallest margin is {fixed(margins.min())} and the "
            f"median {fixed(np.median(margins))}. {self.story.outcome(self.run.rounds[number - 1])}"
        )
        smallest = partial(
            panels.smallest_margin_panel,
            run=self.run,
            smallest=self._smallest_margins,
            number=number,
        )
        return Picture(sentence, Row(partial(panels.margins_panel, margins=margins), smallest))
