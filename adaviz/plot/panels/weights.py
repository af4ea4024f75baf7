"""The weights: who holds them in a round, and how each point's changes over a run."""

from itertools import islice

import numpy as np
from matplotlib import colormaps

from adaviz.learn import describe
from adaviz.learn.boosting import say
from adaviz.learn.run import Round, Run
from adaviz.plot import style
from adaviz.plot.cloud import Cloud
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.panels import history
from adaviz.plot.pen import Pen
from adaviz.text import fixed, fraction, small

MOST_PIECES = 30
HEAT_ROWS, HEAT_COLUMNS = 300, 200
HEAT_KEY = (
    Key("⅛ of average or less", "square", "#e08214"),
    Key("8× average or more", "square", "#542788"),
)


def share_panel(pen: Pen, step: Round, bars: dict[str, np.ndarray]) -> None:
    """For each named D, a bar of all the weight: the mistakes' on the left."""
    key = Key("mistakes", "square", style.INK), Key("right answers", "square", style.FAINT)
    wrong, chance = step.wrong, step.run.voting.chance
    ticks = (0, "0"), (chance, fraction(chance).replace("1/2", "½")), (1, "1")
    across = Ruler("share of all the weight", 0, 1, ticks)
    pen.frame("Who holds the weight", across, Ruler("", 2.1, 0, ()), key, left=20)
    for index, (name, D) in enumerate(bars.items()):
        share, top, bottom = float(D @ wrong), index + 0.42, index + 0.92
        pen.boxes(0, share, top, bottom, style.INK, name=name)
        pen.boxes(share, 1, top, bottom, style.FAINT)
        if len(D) <= MOST_PIECES:
            cuts = np.concatenate([D[wrong], D[~wrong]]).cumsum()[:-1]
            pen.line(np.repeat(cuts, 3), np.tile([top, bottom, np.nan], len(cuts)), style.WHITE, 2)
        pen.text(0.01, index + 0.28, f"{name}: mistakes hold {fixed(share)}", size=17, align="left")
        pen.line([chance, chance], [top - 0.04, bottom + 0.04], style.PURPLE, 2.5)


def say_panel(pen: Pen, step: Round) -> None:
    """Alpha against error, with this round's place on the curve."""
    classes, rate = step.run.voting.class_count, step.run.settings.learning_rate
    errors = np.geomspace(0.002, step.run.voting.chance, 80)
    top = history.ceiling(max(2.5 * rate, step.alpha))
    across = Ruler("weighted error ε", 0, 1.04 * float(errors[-1]))
    pen.frame("The less error, the more say", across, Ruler("α", 0, top))
    pen.line(errors, [rate * say(error, classes) for error in errors], style.PURPLE, 3)
    pen.line([step.error, step.error, 0], [0, step.alpha, step.alpha], style.GREY, 1.5, "--")
    pen.dots(step.error, step.alpha, 200, name="this round")
    gives = f"ε = {small(step.error)} gives α =" if step.error else "ε = 0, and α is set to"
    words = f"{gives} {fixed(step.alpha)}"
    pen.note(0.97, 0.88, words, size=19, align="right", bold=True)


class Trail:
    """One point through a run: a training row, or a new point, which has no weight."""

    def __init__(self, run: Run, point: int | np.ndarray) -> None:
        self.run = run
        self.row = None if isinstance(point, np.ndarray) else point
        self.X = point if isinstance(point, np.ndarray) else run.train.X[[point]]
        self.answers = np.array([learner.predict(self.X)[0] for learner in run.learners])
        self.votes = run.voting.votes(run.alphas, self.answers)
        self.scores = self.votes.cumsum(axis=0)
        if self.row is not None:
            self.weights = np.concatenate(list(run.weight_history(np.array([self.row]))))

    def weight_panel(self, pen: Pen, number: int) -> None:
        average = np.full(len(self.run), 1 / len(self.run.train))
        curves = [
            history.Curve("this point", self.weights, style.PURPLE),
            history.Curve("average", average, style.GREY, ":", 1.5),
        ]
        up = Ruler("", 0, history.ceiling(max(self.weights.max(), average[0])))
        history.curves_panel(pen, "Its weight D going into each round", curves, number, up, left=60)

    def votes_panel(self, pen: Pen, number: int) -> None:
        data, title = self.run.train, "Each round’s vote on it"
        reach = history.ceiling(max(np.abs(self.scores).max(), np.abs(self.votes).max()))
        if self.scores.ndim > 1:
            curves = [
                history.Curve(describe.answer(k, data), scores, *style.class_line(k))
                for k, scores in enumerate(self.scores.T)
            ]
            history.curves_panel(
                pen, "Votes for it so far", curves, number, Ruler("", 0, reach), left=60
            )
            return
        sides = [
            Key(f"for {sign}", "square", style.class_colour(k))
            for k, sign in enumerate(["−1", "+1"])
        ]
        up = Ruler("", -reach, reach)
        pen.frame(title, history.rounds_ruler(len(self.run)), up, (*sides, Key("score")), left=60)
        for side, votes in zip(
            sides, [np.fmin(self.votes, 0), np.fmax(self.votes, 0)], strict=True
        ):
            history.bars(pen, votes, number, side.colour, side.label, mark=False)
        pen.horizontal(0, style.GREY, 1)
        pen.line(*history.thinned(self.scores[:number]), name="score")
        pen.dots(number, self.scores[number - 1], 70)


class HeatMap:
    """Points by rounds, coloured by weight, with the points that stay hard at the top."""

    def __init__(self, run: Run, cloud: Cloud) -> None:
        self.run, self.numbered = run, cloud.numbered
        every = -(-len(run) // HEAT_COLUMNS)
        weights = np.array(list(islice(run.weight_history(cloud.rows), 0, None, every))).T
        order = np.argsort(weights.mean(axis=1), kind="stable")
        order = order[history.few(len(order), HEAT_ROWS)]
        self.rows = cloud.rows[order]
        doublings = np.log2(np.clip(weights[order] * len(run.train), 1 / 8, 8))
        self._colours = colormaps["PuOr"](
            0.5 + doublings / np.where(doublings < 0, 10, 7.5), bytes=True
        )

    def draw(self, pen: Pen, number: int, row: int | None) -> None:
        shown, everyone = len(self.rows), len(self.run.train)
        names = tuple(
            (at + 0.5, str(row + 1)) for at, row in enumerate(self.rows[: shown * self.numbered])
        )
        label = "points" if shown == everyone else f"{shown} of {everyone:,} points"
        up = Ruler(f"{label}, hardest at the top", 0, shown, names)
        across = Ruler("round", 0.5, len(self.run) + 0.5, "count")
        pen.frame("Every point’s weight", across, up, HEAT_KEY, left=56 if self.numbered else 30)
        pen.image(self._colours, name="weights")
        half = max(0.5, len(self.run) / 200)
        pen.line(
            number + half * np.array([-1, -1, 1, 1, -1]), shown * np.array([0, 1, 1, 0, 0]), width=2
        )
        if row in self.rows:
            at = np.flatnonzero(self.rows == row)[0] + 0.5
            pen.dots(across.high, at, 130, shape="diamond", name="followed")
