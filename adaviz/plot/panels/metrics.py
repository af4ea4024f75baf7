"""The ROC and precision-recall curves, the confusion matrix and the cost."""

from collections.abc import Sequence

import numpy as np

from adaviz.learn.costs import Costs
from adaviz.learn.metrics import Confusion, Roc, stated
from adaviz.plot import style
from adaviz.plot.fonts import fitted, text_width
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.panels.history import ceiling, few
from adaviz.plot.pen import Pen

HALVES = ((0, "0"), (0.5, "0.5"), (1, "1"))


def _unit_square(pen: Pen, title: str, across: str, up: str) -> None:
    pen.frame(title, Ruler(across, -0.04, 1.04, HALVES), Ruler(up, -0.04, 1.04, HALVES), left=56)


def _trace(
    pen: Pen, x: np.ndarray, y: np.ndarray, entry: int | None, so_far: bool, in_steps: bool = False
) -> None:
    shown = few(entry + 1 if so_far and entry is not None else len(x))
    across, up = x[shown], y[shown]
    if in_steps:
        across, up = across.repeat(2)[1:-1], up[1:].repeat(2)
    pen.line(across, up, style.PURPLE, 3, name="curve")
    if entry is not None and np.isfinite(x[entry] + y[entry]):
        pen.dots(x[entry], y[entry], 150, name="threshold")


def roc_panel(pen: Pen, curve: Roc, entry: int | None = None, so_far: bool = False) -> None:
    """The curve, with a dot at `entry`; only as far as that if `so_far`."""
    _unit_square(pen, "ROC curve", "false positive rate", "true positive rate")
    pen.line([0, 1], [0, 1], style.GREY, 1.5, ":")
    _trace(pen, curve.fpr, curve.tpr, entry, so_far)
    pen.note(0.98, 0.1, f"AUC {stated(curve.auc)}", size=16, align="right", bold=True, name="auc")


def precision_panel(pen: Pen, curve: Roc, entry: int | None = None, so_far: bool = False) -> None:
    _unit_square(pen, "Precision and recall", "recall", "precision")
    pen.horizontal(curve.positives / (curve.positives + curve.negatives), style.GREY, 1.5, ":")
    # A straight line between two entries would promise a precision that no threshold has.
    _trace(pen, curve.recall, curve.precision, entry, so_far, in_steps=True)


def confusion_panel(pen: Pen, matrix: Confusion, names: Sequence[str]) -> None:
    """Rows are the actual class and columns the predicted, the positive class first."""
    negative, positive = (fitted(name, 100, style.SMALL_SIZE) for name in names)
    is_long = max(text_width(name, style.SMALL_SIZE) for name in names) > 66
    across = Ruler("predicted", 0, 2, ((0.5, positive), (1.5, negative)))
    up = Ruler("actual", 2, 0, ((0.5, "+1"), (1.5, "−1")) if is_long else across.ticks)
    pen.frame("Confusion matrix", across, up, left=50, upright_names=True)
    for column, row, outcome in ((0, 0, "tp"), (1, 0, "fn"), (0, 1, "fp"), (1, 1, "tn")):
        colour = style.tint(style.GREEN if row == column else style.AMBER, 0.3)
        pen.boxes(column + 0.02, column + 0.98, row + 0.02, row + 0.98, colour)
        pen.text(column + 0.07, row + 0.18, outcome.upper(), style.GREY, align="left")
        pen.text(
            column + 0.5,
            row + 0.58,
            f"{getattr(matrix, outcome):,}",
            size=26,
            bold=True,
            name=outcome,
        )


def cost_panel(
    pen: Pen, curve: Roc, costs: Costs, across: Ruler, threshold: float, chosen: float
) -> None:
    """Total cost against threshold, with the threshold `chosen` on the training data."""
    totals = costs.along(curve)
    low, high = float(totals.min()), float(totals.max())
    up = Ruler("", -ceiling(-low) if low < 0 else 0, ceiling(high))
    key = (Key("best on training", "--", style.GREEN),)
    pen.frame("Total cost", across._replace(label="threshold"), up, key, left=56)
    shown = few(len(totals))
    edges = np.append(np.minimum(curve.thresholds[shown], across.high), across.low)
    pen.line(np.repeat(edges, 2)[1:-1], np.repeat(totals[shown], 2), style.PURPLE, name="cost")
    pen.vertical(chosen, style.GREEN, 2, "--", name="chosen")
    pen.dots(threshold, totals[curve.entry_for(threshold)], 150, name="threshold")
