"""Charts with a value for each round: the past in full colour, the future faint."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from adaviz.learn.ensemble import Ensemble
from adaviz.learn.run import Run
from adaviz.plot import style
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.pen import Pen

MOST_ON_EVEN_SCALE = 300  # past this, the early rounds would be squeezed out of sight
BUCKETS = 200


class Curve(NamedTuple):
    label: str
    values: np.ndarray
    colour: str
    dash: str = "-"
    width: float = 2.5


def rounds_ruler(rounds: int, label: str = "round") -> Ruler:
    if rounds > MOST_ON_EVEN_SCALE:
        return Ruler(f"{label} (log scale)", 0.7, 1.5 * rounds, "count", log=True)
    return Ruler(label, 0.4 - 0.01 * rounds, 1.02 * rounds + 0.6, "count")


def ceiling(value: float) -> float:
    """A round number a little above `value`, so that similar runs get the same axis."""
    if not value > 0:
        return 1.0
    unit = 10 ** math.floor(math.log10(value))
    return unit * next(
        step
        for step in (1.2, 1.6, 2.1, 3.2, 4.2, 5.3, 6.4, 8.4, 10.6)
        if step * unit > 1.04 * value
    )


def few(length: int, most: int = 400) -> np.ndarray:
    """Evenly spaced indices: all of them, unless there are more than a panel has pixels."""
    return np.linspace(0, length - 1, min(length, most)).round().astype(int)


def _buckets(rounds: int) -> np.ndarray:
    """Where each bucket of rounds starts, and the last ends. A short run has one per round."""
    if rounds <= MOST_ON_EVEN_SCALE:
        return np.arange(rounds + 1)
    return np.unique(np.geomspace(1, rounds + 1, BUCKETS).round().astype(int)) - 1


def thinned(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rounds and values to plot. A long run keeps each bucket's extremes, so no spike is lost."""
    if len(values) <= MOST_ON_EVEN_SCALE:
        return np.arange(1, len(values) + 1), values
    edges = _buckets(len(values))
    extremes = [np.fmax.reduceat(values, edges[:-1]), np.fmin.reduceat(values, edges[:-1])]
    return np.repeat(edges[1:], 2), np.column_stack(extremes).ravel()


def curves_panel(
    pen: Pen,
    title: str,
    curves: Sequence[Curve],
    number: int,
    y: Ruler,
    unit: str = "round",
    left: int | None = None,
    more_key: Sequence[Key] = (),
) -> None:
    """Curves over the rounds, marked at round `number`."""
    key = (*(Key(c.label, c.dash, c.colour) for c in curves if c.label), *more_key)
    pen.frame(title, rounds_ruler(max(len(curve.values) for curve in curves), unit), y, key, left)
    for curve in curves:
        if number < len(curve.values):
            pen.line(*thinned(curve.values), style.tint(curve.colour, 0.25), 1.5)
    for label, values, colour, dash, width in reversed(curves):
        past = values[:number]
        pen.line(*thinned(past), colour, width, dash, name=label)
        if y.low <= past[-1] <= y.high:
            pen.dots(len(past), past[-1], 70, colour, name=f"{label} now")


def bars(
    pen: Pen, values: np.ndarray, number: int, colour: str, name: str, mark: bool = True
) -> None:
    """A bar per round from zero, up to round `number`, whose own is black if `mark`."""
    half = 0.4 if len(values) <= 60 else 0.5
    for shown, shade in ((values, style.tint(colour, 0.22)), (values[:number], colour)):
        edges = _buckets(len(shown))
        low, high = (f(f.reduceat(shown, edges[:-1]), 0) for f in (np.minimum, np.maximum))
        pen.boxes(
            edges[:-1] + 1 - half, edges[1:] + half, low, high, shade, name * (shade == colour)
        )
    if mark and len(values) <= 60:
        pen.boxes(number - half, number + half, 0, values[number - 1], style.INK, f"{name} now")
    elif mark:
        pen.line([number, number], [0, values[number - 1]], name=f"{name} now")
        pen.dots(number, values[number - 1], 50)


def alpha_panel(pen: Pen, run: Run, number: int, kind: str) -> None:
    """Each learner's say. Real AdaBoost's stumps have a vote for each side instead."""
    rounds = rounds_ruler(len(run))
    if run.settings.algorithm == "real" and run.stumps is not None:
        votes = run.alphas[:, None] * run.stumps[:, 2:]
        reach = ceiling(np.abs(votes).max())
        key = Key("left side", "square", style.PURPLE), Key("right side", "square", style.AMBER)
        pen.frame("Each stump’s two votes", rounds, Ruler("", -reach, reach), key)
        for side, entry in enumerate(key):
            bars(pen, votes[:, side], number, entry.colour, entry.label, mark=False)
        pen.horizontal(0, style.GREY, 1)
    else:
        pen.frame(f"α: each {kind}’s say", rounds, Ruler("", 0, ceiling(run.alphas.max())))
        bars(pen, run.alphas, number, style.tint(style.PURPLE, 0.7), "alpha")


def vote_curves(ensemble: Ensemble, held_out: str) -> list[Curve]:
    curves = [Curve("training", ensemble.train_errors, style.TRAIN)]
    if ensemble.test_errors is not None:
        curves.append(Curve(held_out, ensemble.test_errors, style.TEST))
    return curves


def errors_panel(pen: Pen, curves: Sequence[Curve], number: int, unit: str = "round") -> None:
    top = ceiling(max(np.nanmax(curve.values, initial=0) for curve in curves))
    curves_panel(pen, "Error", curves, number, Ruler("", -0.03 * top, top, "percent"), unit)
