"""The error bound, the exponential loss and the margins."""

import numpy as np

from adaviz.learn import theory
from adaviz.learn.run import Round, Run
from adaviz.plot import style
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.panels import history
from adaviz.plot.panels.history import Curve
from adaviz.plot.pen import Pen
from adaviz.text import fixed

EARLIER = style.tint(style.PURPLE, 0.45)


def bound_curves(run: Run) -> list[Curve]:
    weighted = " by starting weight" if np.ptp(run.starting_weights) else ""
    curves = [
        Curve(f"training error{weighted}", theory.weighted_train_errors(run), style.TRAIN),
        Curve("product of the Z’s", theory.product_of_z(run), style.PURPLE, "-", 3),
    ]
    if theory.has_textbook_alphas(run):
        curves.append(Curve("exp(−2 Σ γ²)", theory.edge_bound(run), style.AMBER, "--", 3))
    return curves


def z_panel(pen: Pen, run: Run, number: int) -> None:
    up = Ruler("", 0, max(1.05, 1.05 * float(run.Z.max())))
    pen.frame("Z: what each round leaves", history.rounds_ruler(len(run)), up)
    history.bars(pen, run.Z, number, style.tint(style.PURPLE, 0.7), "Z")
    pen.horizontal(1, style.GREY, 1.5, "--")


def loss_panel(pen: Pen, step: Round) -> None:
    """Both losses against y f(x), with the training points on the exponential one."""
    run = step.run
    leads = run.voting.lead(step.scores, run.answers_for(run.train))
    key = (
        Key("exponential loss", "-", style.PURPLE),
        Key("0-1 loss"),
        Key("points", "circle", style.GREEN),
    )
    across, up = Ruler("y f(x): wrong below 0, right above", -2.1, 5.1), Ruler("loss", -0.2, 8)
    pen.frame("What each point costs", across, up, key)
    x = np.linspace(across.low, across.high, 80)
    pen.line([across.low, 0, 0, across.high], [1, 1, 0, 0], name="0-1 loss")
    pen.line(x, np.exp(-x), style.PURPLE, 3, name="exponential loss")
    inside, sharing = np.unique(leads[(leads >= -2) & (leads <= 5)].round(2), return_counts=True)
    areas = 20 + 1500 * sharing / len(leads)
    pen.dots(inside, np.exp(-inside), areas, style.GREEN, name="points")
    if sharing.sum() < len(leads):
        beyond = f"points off the chart: {np.sum(leads < -2):,} left, {np.sum(leads > 5):,} right"
        pen.note(1, 0.95, beyond, style.GREY, align="right")


def alpha_choice_panel(pen: Pen, step: Round) -> None:
    """The loss for each alpha that this learner could have had.

    The axes suit the whole run, so that the lowest point is seen to move.
    """
    run = step.run
    reach = history.ceiling(run.alphas.max() * max(2 / run.settings.learning_rate, 1))
    drop = history.ceiling(1 - 2 * np.sqrt(run.errors * (1 - run.errors)).min())
    up = Ruler("Z: the share of the loss that is left", max(1 - 1.05 * drop, -0.05), 1 + drop / 2)
    key = Key("this round", "circle"), Key("earlier rounds", "circle", EARLIER)
    pen.frame("The loss for each choice of α", Ruler("α", 0, reach), up, key, left=76)
    pen.horizontal(1, style.FAINT, 1.5)
    earlier = history.few(step.number - 1, 40)
    earlier = earlier[run.Z[earlier] <= up.high]
    pen.dots(run.alphas[earlier], run.Z[earlier], 60, EARLIER, name="earlier")
    alphas = np.linspace(0, reach, 120)
    pen.line(alphas, theory.loss_along(step.error, alphas), style.PURPLE, 3, name="loss")
    pen.line([step.alpha] * 2, [up.low, step.Z], style.GREY, 1.5, "--")
    pen.dots(step.alpha, step.Z, 200, name="chosen")
    corner, align, up_to = 1.0, "right", 0.12
    if step.alpha > 0.7 * reach or step.error == 0:  # the dot or the curve is in that corner
        corner, align, up_to = 0.03, "left", 0.95
    for line, words in enumerate([f"α = {fixed(step.alpha)}", f"Z = {fixed(step.Z)}"]):
        pen.note(corner, up_to - 0.07 * line, words, size=17, align=align, bold=True)


def margins_panel(pen: Pen, margins: np.ndarray) -> None:
    key = Key("smallest", "--", style.PURPLE), Key("median", ":", style.GREEN)
    across = Ruler("margin: wrong below 0, right above", -1.05, 1.05)
    pen.frame(
        "How sure the vote is",
        across,
        Ruler("points at or below", 0, 1.03, "percent"),
        key,
        left=74,
    )
    pen.boxes(-1.05, 0, 0, 1.03, "#eeeeee")
    ranks = history.few(len(margins))
    x = np.concatenate([[-1.05], np.repeat(np.sort(margins)[ranks], 2), [1.05]])
    pen.line(x, np.repeat(np.append(0, ranks + 1) / len(margins), 2), width=3, name="margins")
    for entry, value in zip(key, [margins.min(), np.median(margins)], strict=True):
        pen.vertical(value, entry.colour, 2.5, entry.symbol, name=entry.label)


def smallest_margin_panel(pen: Pen, run: Run, smallest: np.ndarray, number: int) -> None:
    """Close up on the later rounds, unless that would hide this one or much of the line."""
    reach = history.ceiling(max(smallest.max(), min(abs(smallest[-1]), 0.5), 0.05))
    in_sight = smallest[:number] >= -1.5 * reach
    up = Ruler("", -1.5 * reach if in_sight[-1] and in_sight.mean() >= 0.8 else -1.05, reach)
    curves = [Curve("smallest margin", smallest, style.PURPLE)]
    perfect = np.flatnonzero(run.train_mistakes == 0)[:1] + 1
    key = [Key(f"no mistakes at round {at:,}", ":", style.GREY) for at in perfect]
    history.curves_panel(pen, "The smallest margin", curves, number, up, left=60, more_key=key)
    pen.horizontal(0, style.GREY, 1)
    for at in perfect:
        pen.vertical(at, style.GREY, 1.5, ":")
