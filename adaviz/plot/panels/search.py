"""Why this stump won: the weighted error of every candidate."""

from typing import NamedTuple

import numpy as np

from adaviz.learn.run import Round, Run
from adaviz.learn.search import EveryStump
from adaviz.learn.voting import TIE
from adaviz.plot import style
from adaviz.plot.cloud import Cloud, strip_edge
from adaviz.plot.fonts import fitted
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.panels.history import few
from adaviz.plot.pen import Pen
from adaviz.text import fixed

MOST_RANKED = 10
DIRECTIONS = (Key("left says −1", "-", style.RED), Key("left says +1", "--", style.BLUE))
ONE_DIRECTION = (Key("each side says its heaviest class", "-", style.PURPLE),)


class Candidates(NamedTuple):
    features: np.ndarray
    thresholds: np.ndarray
    errors: np.ndarray  # a row per direction

    def of(self, feature: int) -> "Candidates":
        part = slice(*self.features.searchsorted([feature, feature + 1]))
        return Candidates(self.features[part], self.thresholds[part], self.errors[:, part])

    def best_per_feature(self) -> np.ndarray:
        starts = self.features.searchsorted(np.arange(self.features[-1] + 1))
        return np.minimum.reduceat(self.errors.min(axis=0), starts)


class Contest(NamedTuple):
    """One round's candidates: those that were tried, and all that there are."""

    step: Round
    tried: Candidates
    exact: Candidates

    @property
    def ties(self) -> int:
        return int(np.count_nonzero(self.tried.errors <= self.tried.errors.min() + TIE)) - 1


class SearchPanels:
    def __init__(self, run: Run, cloud: Cloud) -> None:
        self.run, self.cloud = run, cloud
        self.on_grid = run.settings.num_steps is not None
        X, y = run.train.X, run.answers_for(run.train)
        settings = dict.fromkeys([run.settings.num_steps, None])
        self._searches = [EveryStump(X, y, run.voting, num_steps) for num_steps in settings]

    def contest(self, step: Round) -> Contest:
        D = step.weights
        found = [Candidates(s.features, s.thresholds, s.errors(D)) for s in self._searches]
        return Contest(step, found[0], found[-1])

    def staircase(self, pen: Pen, contest: Contest, feature: int, with_key: bool = True) -> None:
        """Error against threshold. It changes only as the threshold passes a point."""
        tried, exact = contest.tried.of(feature), contest.exact.of(feature)
        directions = DIRECTIONS if len(exact.errors) == 2 else ONE_DIRECTION
        across = self.cloud.ruler(feature)
        low = strip_edge(across)
        if self.on_grid:
            low = min(low, tried.thresholds[0] - 0.03 * (across.high - low))
        across = across._replace(low=float(low), ticks="number", missing_at=None)
        grid = [Key("numSteps grid", "circle", style.GREY)] * self.on_grid
        key = (*directions, *grid, Key("winner", "ring"), Key("tie", "ring", style.GREEN))
        title = "Weighted error of each stump"
        floor = float(np.floor(10 * contest.exact.errors.min() - 0.5) / 10)
        up = Ruler("ε", floor, 1 - floor if len(directions) == 2 else 1)
        pen.frame(title * with_key, across, up, key * with_key)
        pen.horizontal(self.run.voting.chance, style.FAINT, 1.5)

        column = self.run.train.X[:, feature]
        edges = np.concatenate([[low], np.unique(column[~np.isnan(column)]), [across.high]])
        kept = few(len(edges) - 1)
        x = np.repeat(np.append(edges[kept], across.high), 2)[1:-1]
        at = np.clip(tried.thresholds, low, across.high)
        for row, (label, dash, colour) in enumerate(directions):
            pen.line(x, np.repeat(exact.errors[row, kept], 2), colour, 2, dash, name=label)
            if self.on_grid:
                some = few(len(at))
                area = 48 if len(at) <= 40 else 14
                pen.dots(at[some], tried.errors[row, some], area, colour, name=f"grid, {label}")
        step = contest.step
        tied = at[tried.errors.min(axis=0) <= contest.tried.errors.min() + TIE]
        if step.learner.feature == feature:
            pen.dots(tied[0], step.error, 420, ring=3, name="winner")
            tied = tied[1:]
        tied = tied[few(len(tied))]
        pen.dots(tied, np.full(len(tied), step.error), 150, style.GREEN, ring=1.8, name="ties")

    def ranking(self, pen: Pen, contest: Contest, shown: int) -> None:
        """The best that each feature can do, best first."""
        best, exact = contest.tried.best_per_feature(), contest.exact.best_per_feature()
        order = np.argsort(best.round(11), kind="stable")[:MOST_RANKED]
        if shown not in order:
            order[-1] = shown
        top = 1.02 - 1 / self.run.voting.class_count
        key = (Key("exact search", "diamond"),) * self.on_grid
        title = f"Best {len(order)} of {len(best):,} features"
        pen.frame(title, Ruler("least ε", 0, top), Ruler("", len(order), 0, ()), key, left=14)
        places = np.arange(len(order)) + 0.5
        for chosen, colour in (
            (order != shown, "#e4e4e4"),
            (order == shown, style.tint(style.AMBER, 0.6)),
        ):
            pen.boxes(0, best[order][chosen], places[chosen] - 0.44, places[chosen] + 0.44, colour)
        if self.on_grid:
            pen.dots(exact[order], places + 0.33, 30, shape="diamond")
        for place, feature in zip(places, order, strict=True):
            name = fitted(self.run.train.feature_names[feature], pen.area.width - 55, 14)
            pen.text(
                0.01, place - 0.05, f"{fixed(best[feature])}  {name}", align="left", name="rank"
            )
