"""`av.explore`: the right viewer for whatever it is given."""

from typing import Any

from adaviz.datasets import five_points
from adaviz.errors import InputError
from adaviz.learn.boosting import adaboost, retrain
from adaviz.learn.run import Run
from adaviz.widgets.rounds import RoundViewer


def explore(
    data: Any = None,
    *labels: Any,
    view: str = "overview",
    round: int | None = None,
    **settings: Any,
) -> Any:
    """Step through an ensemble.

    Give it data as `av.adaboost` takes it, with any of its keywords, or a finished run. With
    nothing, it offers the built-in sets. `view` and `round` say where it opens.
    """
    if isinstance(data, Run):
        if labels:
            raise InputError("A run brings its own data. To score other data, pass test=.")
        run = retrain(data, **settings) if settings else data
    else:
        run = adaboost(five_points() if data is None else data, *labels, **settings)
    viewer = RoundViewer(run, view, offer_data=data is None)
    if round is not None:
        viewer.round = round
    return viewer
