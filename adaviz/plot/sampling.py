"""What rebalancing does to the points, the boundary, and recall and precision."""

import numpy as np

from adaviz.datasets import Dataset
from adaviz.learn.ensemble import Ensemble
from adaviz.learn.metrics import confusion, stated
from adaviz.learn.sampling import Rebalanced
from adaviz.plot import style
from adaviz.plot.cloud import Cloud
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.mesh import Mesh, splits_in
from adaviz.plot.pen import Pen
from adaviz.plot.picture import Picture, Row
from adaviz.plot.story import OVERVIEW_SIZES


def _areas(cloud: Cloud) -> np.ndarray:
    """A class of few points gets larger ones, or it could not be seen."""
    return np.where(cloud.data.class_counts <= 40, 55, 26)[cloud.classes]


def sampling_picture(
    change: Rebalanced, before: Ensemble, after: Ensemble, test: Dataset, rulers: tuple[Ruler, ...]
) -> Picture:
    """`before` was trained on the original points and `after` on the rebalanced ones."""
    old, new = Cloud(change.original, rulers), Cloud(change.data, rulers)
    old_mesh, new_mesh = Mesh(old, splits_in(before)), Mesh(new, splits_in(after))
    old_regions, new_regions = (
        run.voting.winner(run.scores(mesh.X, len(run)))
        for run, mesh in ((before, old_mesh), (after, new_mesh))
    )
    results = [confusion(test, run.predict(test)) for run in (before, after)]

    def original(pen: Pen) -> None:
        x, y = old.plane(pen, "Before", [Key("hollow: dropped", "")])
        old_mesh.draw(pen, old_regions)
        dropped = np.isin(np.arange(len(old.data)), change.dropped)
        old.draw(pen, x, y, _areas(old), hollow=dropped)

    def rebalanced(pen: Pen) -> None:
        x, y = new.plane(pen, "After", [Key("added", "ring"), Key("old boundary", ":")])
        new_mesh.draw(pen, new_regions)
        added = np.arange(len(new.data)) >= len(new.data) - change.added
        new.draw(pen, x, y, _areas(new), ringed=added)
        old_mesh.outline(pen, old_regions, dash=":", name="old boundary")

    def measures(pen: Pen) -> None:
        key = Key("before", "square", style.GREY), Key("after", "square", style.PURPLE)
        across = Ruler("", 0, 2, ((0.5, "recall"), (1.5, "precision")))
        pen.frame(
            "On the test set", across, Ruler("", 0, 1.1, ((0, "0"), (0.5, "0.5"), (1, "1"))), key
        )
        for side, (result, entry) in enumerate(zip(results, key, strict=True)):
            for place, value in enumerate([result.recall, result.precision]):
                middle = place + 0.28 + 0.44 * side
                pen.boxes(middle - 0.2, middle + 0.2, 0, value or 0, entry.colour)
                pen.text(
                    middle,
                    (value or 0) + 0.04,
                    stated(value, 2),
                    size=15 if value is not None else 10,
                )

    (common, rare), size = change.original.class_counts, change.data.class_counts[0]
    sentence = (
        f"{rare} positives and {common} negatives become {size} of each ({len(change.dropped)} "
        f"dropped, {change.added} added). On the untouched test set, recall goes from "
        f"{stated(results[0].recall, 2)} to {stated(results[1].recall, 2)} and precision from "
        f"{stated(results[0].precision, 2)} to {stated(results[1].precision, 2)}."
    )
    return Picture(sentence, Row(original, rebalanced, measures, sizes=OVERVIEW_SIZES))
