"""A map of error over numSteps and iterations."""

import numpy as np

from adaviz.learn.tuning import ErrorMap
from adaviz.plot import style
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.pen import Pen
from adaviz.plot.picture import Picture, Row
from adaviz.text import compact, count

SHADES = 8


def tuning_picture(found: ErrorMap, column: int, held_out: str) -> Picture:
    """Both maps, with one number of iterations framed. `held_out` names the second set."""
    errors = found.test_errors
    row = int(errors[:, column].argmin())
    best_column, best_row = np.unravel_index(errors.T.argmin(), errors.T.shape)
    has = "ties for" if np.sum(errors[:, column] == errors[row, column]) > 1 else "has"
    first = "first " * bool(np.sum(errors == errors.min()) > 1)
    sentence = (
        f"With {count(found.iterations[column], 'iteration')}, numSteps = "
        f"{found.num_steps[row] or 'exact'} {has} the least {held_out} error, "
        f"{errors[row, column]:.1%} "
        f"(training {found.train_errors[row, column]:.1%}). The least of all is "
        f"{errors.min():.1%}, "
        f"{first}at numSteps = {found.num_steps[best_row] or 'exact'} and "
        f"{count(found.iterations[best_column], 'iteration')}."
    )
    return Picture(
        sentence,
        Row(
            lambda pen: _map(pen, found, found.train_errors, "Training", column),
            lambda pen: _map(pen, found, errors, held_out.capitalize(), column),
        ),
    )


def _map(pen: Pen, found: ErrorMap, errors: np.ndarray, name: str, column: int) -> None:
    rows, columns = errors.shape
    across = tuple((at + 0.5, compact(value, 6)) for at, value in enumerate(found.iterations))
    up = tuple((at + 0.5, str(value or "exact")) for at, value in enumerate(found.num_steps))
    key = Key("stronger colour is worse", ""), Key("least", "ring")
    x_axis, y_axis = Ruler("iterations", 0, columns, across), Ruler("numSteps", 0, rows, up)
    pen.frame(f"{name} error, %", x_axis, y_axis, key, left=74)
    x, y = np.meshgrid(np.arange(columns), np.arange(rows))
    # One scale for both maps, so that their shades can be compared.
    worst = max(found.train_errors.max(), found.test_errors.max(), 0.01)
    shades = np.round(errors / worst * SHADES)
    for shade in np.unique(shades):
        left, bottom = x[shades == shade], y[shades == shade]
        colour = style.tint(style.AMBER, 0.05 + 0.9 * shade / SHADES)
        pen.boxes(left + 0.02, left + 0.98, bottom + 0.02, bottom + 0.98, colour)
    labels = ["<1" if 0 < error < 0.01 else f"{100 * error:.0f}" for error in errors.ravel()]
    pen.numerals(x.ravel() + 0.5, y.ravel() + 0.5, labels, style.INK, name="errors")
    least = errors == errors.min()
    pen.dots(x[least] + 0.5, y[least] + 0.5, 650, ring=2, name="least")
    pen.line(column + np.array([0, 0, 1, 1, 0]), rows * np.array([0, 1, 1, 0, 0]), style.PURPLE, 4)
