"""`av.explore`: the right viewer for whatever it is given."""

from typing import Any

from adaviz.datasets import five_points
from adaviz.errors import InputError
from adaviz.learn.bagging import Forest, regrow
from adaviz.learn.boosting import adaboost, retrain
from adaviz.learn.ensemble import Ensemble
from adaviz.learn.imported import from_sklearn, is_sklearn_model
from adaviz.learn.run import Run
from adaviz.widgets.forest import ForestViewer
from adaviz.widgets.rounds import RoundViewer


def explore(
    data: Any = None,
    *labels: Any,
    view: str = "overview",
    round: int | None = None,
    validation: Any = None,
    **settings: Any,
) -> Any:
    """Step through an ensemble.

    Give it data as `av.adaboost` takes it, with any of its keywords; a finished run or forest; or
    a fitted scikit-learn AdaBoostClassifier with its X and y. With nothing, it offers the built-in
    sets. `view` and `round` say where it opens. `validation=` is `test=` under its own name.
    """
    viewer: RoundViewer | ForestViewer
    held_out = "test" if validation is None else "validation"
    if validation is not None:
        if data is None or settings.get("test") is not None:
            raise InputError("Give the training data, and either test= or validation=.")
        settings["test"] = validation
    if isinstance(data, Ensemble) and labels:
        raise InputError("A trained ensemble brings its own data. To score other data, pass test=.")
    if isinstance(data, Ensemble) and settings.get("test") is not None:
        data = data.tested_on(settings.pop("test"))
    if isinstance(data, Forest):
        viewer = ForestViewer(regrow(data, **settings) if settings else data, view, held_out)
    elif isinstance(data, Run):
        viewer = RoundViewer(retrain(data, **settings) if settings else data, view, held_out)
    elif is_sklearn_model(data):
        viewer = RoundViewer(from_sklearn(data, *labels or [None], **settings), view, held_out)
    else:
        run = adaboost(five_points() if data is None else data, *labels, **settings)
        viewer = RoundViewer(run, view, held_out, offer_data=data is None)
    if round is not None:
        viewer.round = round
    return viewer
