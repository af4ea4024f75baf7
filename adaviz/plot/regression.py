"""Boosted regression: the fit so far, and the loss that decides which points gain weight."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from adaviz.plot import style
from adaviz.plot.cloud import ruler_for
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.panels import history
from adaviz.plot.pen import Pen
from adaviz.plot.picture import Column, Picture, Row
from adaviz.text import fixed

# Of a point's error, as a share of the round's largest.
LOSSES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "linear": lambda share: share,
    "square": lambda share: share**2,
    "exponential": lambda share: 1 - np.exp(-share),
}


class Fits(NamedTuple):
    """Training points, and the true and fitted curves along `grid`: a fit for each round."""

    x: np.ndarray
    y: np.ndarray
    grid: np.ndarray
    truth: np.ndarray
    staged: np.ndarray


def regression_picture(fits: Fits, number: int, loss: str) -> Picture:
    misses = np.abs(fits.staged - fits.truth).mean(axis=1)

    def fit(pen: Pen) -> None:
        key = (
            Key("point", "circle", style.BLUE),
            Key("truth", "--", style.GREY),
            Key("prediction", "-", style.RED),
        )
        pen.frame(
            "The prediction so far", ruler_for("x", fits.x, 0.03), ruler_for("y", fits.y), key
        )
        pen.line(fits.grid, fits.truth, style.GREY, 2, "--")
        pen.dots(fits.x, fits.y, 40, style.BLUE)
        pen.line(fits.grid, fits.staged[number - 1], style.RED, 3, name="prediction")

    def losses(pen: Pen) -> None:
        pen.frame(f"The {loss} loss", Ruler("error / largest error", 0, 1.02), Ruler("", 0, 1.05))
        shares = np.linspace(0, 1, 30)
        for curve in LOSSES.values():
            pen.line(shares, curve(shares), style.FAINT, 1.5)
        pen.line(shares, LOSSES[loss](shares), style.PURPLE, 4)

    def progress(pen: Pen) -> None:
        curve, up = (
            history.Curve("", misses, style.RED),
            Ruler("", 0, history.ceiling(misses.max())),
        )
        history.curves_panel(pen, "Distance from the truth", [curve], number, up)

    sentence = (
        f'Round {number} of {len(misses)}, with loss="{loss}": on average the prediction is '
        f"{fixed(misses[number - 1])} away from the true curve."
    )
    return Picture(sentence, Row(fit, Column(losses, progress), sizes=(64, 32)))
