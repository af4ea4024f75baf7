"""One threshold on an ensemble's scores, and everything that follows from it."""

from functools import partial

import numpy as np

from adaviz.datasets import Dataset
from adaviz.learn.costs import Costs
from adaviz.learn.metrics import roc_curve, stated
from adaviz.plot import style
from adaviz.plot.cloud import Cloud, ruler_for
from adaviz.plot.frame import Key
from adaviz.plot.panels import metrics
from adaviz.plot.panels.learner import MISTAKE, tint_bands
from adaviz.plot.pen import Pen
from adaviz.plot.picture import Column, Picture, Row
from adaviz.text import count, fixed, number, shorten


class Scored:
    """A data set with a score for each row. `name` says which set it is."""

    def __init__(self, data: Dataset, scores: np.ndarray, name: str) -> None:
        self.data, self.scores, self.name = data, scores, name
        self.curve, self.cloud = roc_curve(data, scores), Cloud(data)

    def picture(
        self, threshold: float, costs: Costs, chosen: float, reach: np.ndarray, so_far: bool
    ) -> Picture:
        """Predict positive where score > threshold. The score axis covers `reach`."""
        curve, across = self.curve, ruler_for("score f(x)", reach, 0.04)._replace(ticks="number")
        entry, matrix = curve.entry_for(threshold), curve.confusion_at(threshold)

        def scores_by_class(pen: Pen) -> None:
            title, key = f"Scores of the {self.name} data", [MISTAKE, Key("threshold")]
            y = self.cloud.lanes(pen, title, across, key)
            tint_bands(pen, np.array([across.low, threshold, across.high]), np.arange(2))
            pen.line([threshold] * 2, [0, 1], width=3, name="threshold")
            top = 1 - 12 / pen.area.height
            for side, (words, align) in enumerate([("← says −1", "left"), ("says +1 →", "right")]):
                pen.note(0.02 + 0.96 * side, top, words, style.class_colour(side), 15, align, True)
            wrong = (self.scores > threshold) != self.data.class_index
            areas = np.minimum(self.cloud.areas(), 330 if self.cloud.numbered else 70)
            self.cloud.draw(pen, self.scores[self.cloud.rows], y, areas, ringed=wrong)

        layout = Row(
            scores_by_class,
            Column(
                lambda pen: metrics.roc_panel(pen, curve, entry, so_far),
                lambda pen: metrics.precision_panel(pen, curve, entry, so_far),
            ),
            Column(
                partial(metrics.confusion_panel, matrix=matrix, names=self.data.class_names),
                lambda pen: metrics.cost_panel(pen, curve, costs, across, threshold, chosen),
            ),
            sizes=(37, 29, 30),
        )
        positive = shorten(self.data.class_names[1], 24)
        # As many decimals as it takes for the number shown to give these counts.
        enough = (n for n in range(3, 17) if curve.entry_for(round(threshold, n)) == entry)
        shown = fixed(threshold, next(enough, 17))
        sentence = (
            f"On the {self.name} data, predicting {positive} above {shown} gives "
            f"TP {matrix.tp:,}, FN {matrix.fn:,}, FP {matrix.fp:,}, TN {matrix.tn:,}. Precision "
            f"{stated(matrix.precision)}, recall {stated(matrix.recall)}, F1 {stated(matrix.f1)}, "
            f"total cost {number(costs.total(matrix), 6)}."
        )
        return Picture(self._step(entry) if so_far else sentence, layout)

    def _step(self, entry: int) -> str:
        """How the ROC curve got from the entry before to this one."""
        curve = self.curve
        if not entry:
            return (
                f"On the {self.name} data, with the threshold above every score, nothing is "
                "predicted +1: the curve starts at (0, 0)."
            )
        up, right = (int(counts[entry] - counts[entry - 1]) for counts in (curve.tp, curve.fp))
        passed = " and ".join(
            count(n, kind) for n, kind in [(up, "positive"), (right, "negative")] if n
        )
        move = (
            "they tie, so it takes one diagonal step"
            if up and right
            else "it goes up"
            if up
            else "it goes right"
        )
        return (
            f"On the {self.name} data, the threshold passes {passed} at score "
            f"{fixed(curve.thresholds[entry])}. For the ROC curve, {move}, to "
            f"({curve.fp[entry]:,}/{curve.negatives:,}, {curve.tp[entry]:,}/{curve.positives:,})."
        )
