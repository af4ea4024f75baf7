"""Pictures as ordinary matplotlib figures."""

from typing import Any

from matplotlib.figure import Figure

from adaviz.errors import InputError
from adaviz.learn.bagging import Forest
from adaviz.learn.metrics import Roc
from adaviz.learn.run import Run
from adaviz.plot.canvas import Canvas
from adaviz.plot.forest import ForestStory
from adaviz.plot.panels.metrics import precision_panel, roc_panel
from adaviz.plot.picture import Picture, Row
from adaviz.plot.story import BoostingStory, Story


def story_of(run: Any) -> Story:
    if isinstance(run, Run):
        return BoostingStory(run)
    if isinstance(run, Forest):
        return ForestStory(run)
    raise InputError(
        f"Give the result of av.adaboost, av.bagging or av.random_forest, not {type(run).__name__}."
    )


def figure_of(picture: Picture) -> Figure:
    canvas = Canvas()
    figure = canvas.figure(picture)
    canvas.warn_of_missing_font()
    return figure


def plot_round(run: Any, number: int | None = None) -> Figure:
    """The viewer's picture of one round (by default the last). `savefig` writes PNG or SVG."""
    story = story_of(run)
    return figure_of(story.overview(story.checked(len(run) if number is None else number)))


def plot_roc(curve: Roc) -> Figure:
    """The ROC and precision-recall curves from `roc_curve`."""
    if not isinstance(curve, Roc):
        raise InputError("Give the result of av.roc_curve(y, scores).")
    layout = Row(lambda pen: roc_panel(pen, curve), lambda pen: precision_panel(pen, curve))
    return figure_of(Picture(repr(curve), layout))
