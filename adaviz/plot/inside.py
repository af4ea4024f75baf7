"""A boosting run opened up: the search, the stages of a round, its arithmetic, and one point."""

from functools import cached_property, partial

import numpy as np

from adaviz.learn import describe
from adaviz.learn.run import Round
from adaviz.learn.voting import TIE
from adaviz.plot import style
from adaviz.plot.cloud import placed
from adaviz.plot.frame import Key
from adaviz.plot.panels import arithmetic, weights
from adaviz.plot.panels.learner import MISTAKE, learner_panel
from adaviz.plot.panels.search import SearchPanels
from adaviz.plot.pen import Pen
from adaviz.plot.picture import Column, Picture, Row, blank
from adaviz.plot.story import BoostingStory
from adaviz.text import count, fixed, fraction, small
from adaviz.text import number as figure

STAGES = ("search", "mistakes and error", "alpha", "reweighting", "the vote")
REWEIGHTING = STAGES.index("reweighting")
SIZES = (35, 61)  # the first panel stays where the overview has it
MOST_STAIRCASES = 3


class Inside:
    def __init__(self, story: BoostingStory) -> None:
        self.story, self.run, self.cloud = story, story.run, story.cloud

    @property
    def has_search(self) -> bool:
        """Whether the learners came from our own search for the least error on all the rows."""
        settings = self.run.settings
        ours = settings.learner is None and not self.run.is_replayed
        return ours and settings.algorithm == "discrete" and not settings.resample

    @cached_property
    def _search(self) -> SearchPanels:
        return SearchPanels(self.run, self.cloud)

    @cached_property
    def heat_map(self) -> weights.HeatMap:
        return weights.HeatMap(self.run, self.cloud)

    def search(self, number: int, feature: int | None = None) -> Picture:
        """Every candidate's error. With many features, a ranking, and the winner's or `feature`."""
        step, panels = self.run.rounds[number - 1], self._search
        contest = panels.contest(step)
        features = self.run.train.X.shape[1]
        if features <= MOST_STAIRCASES:
            stairs = [
                partial(panels.staircase, contest=contest, feature=j, with_key=j == 0)
                for j in range(features)
            ]
            charts: Row = Column(
                *stairs, sizes=(440 / features + 28, *[440 / features - 14] * (features - 1))
            )
        else:
            shown = step.learner.feature if feature is None else feature
            charts = Row(
                lambda pen: panels.ranking(pen, contest, shown),
                lambda pen: panels.staircase(pen, contest, shown),
                sizes=(26, 35),
            )
        ties = f" It is the first of {contest.ties + 1:,} that tie." if contest.ties else ""
        best = contest.exact.errors.min()
        missed = "Exact search would do no better."
        if best < step.error - TIE:
            missed = f"The grid misses a stump with ε = {fixed(best, 4)}."
        sentence = (
            f"{self.story.heading(number)}: the best of {contest.tried.errors.size:,} candidates "
            f"says {describe.rule(step.learner, self.run.train)}, with ε = "
            f"{fixed(step.error, 4)}.{ties} {missed * panels.on_grid}"
        )
        layout = Row(lambda pen: self.story.learner(pen, step), charts, sizes=SIZES)
        return Picture(sentence.strip(), layout)

    def stage(self, number: int, stage: int, grown: float = 1) -> Picture:
        """One of a round's STAGES. `grown` runs from 0 to 1 while the weights change."""
        step, story = self.run.rounds[number - 1], self.story
        points = partial(story.learner, step=step)
        wrong = count(int(step.wrong.sum()), "mistake")
        if stage == 0:
            how = "Fitted to a sample drawn by" if self.run.settings.resample else "Fitted to"
            words = (
                f"{'The best under' if self.has_search else how} the weights D: {story.says(step)}."
            )
            layout = (
                self.search(number).layout if self.has_search else Row(points, blank, sizes=SIZES)
            )
        elif stage == 1:
            words = (
                f"It makes {wrong}, ringed. The weight of the mistakes adds up to ε = "
                f"{small(step.error)}."
            )
            share = partial(weights.share_panel, step=step, bars={"D": step.weights})
            layout = Row(points, share, sizes=SIZES)
        elif stage == 2:
            earns = f"An error of ε = {small(step.error)} earns it a say of"
            is_given = "The formula has no answer for ε = 0, so it is given a say of"
            words = f"{earns if step.error else is_given} α = {fixed(step.alpha)}."
            layout = Row(points, partial(weights.say_panel, step=step), sizes=SIZES)
        elif stage == REWEIGHTING:
            words, layout = self._reweighting(step, grown)
        else:
            words, layout = story.outcome(step), story.overview(number).layout
        title = f"{story.heading(number)}, stage {stage + 1} of {len(STAGES)}: {STAGES[stage]}."
        return Picture(f"{title} {words}", layout)

    def _reweighting(self, step: Round, grown: float) -> tuple[str, Row]:
        before, after, wrong = step.weights, step.next_weights, step.wrong
        D = before + grown * (after - before)

        def points(pen: Pen) -> None:
            key = [MISTAKE, Key("area = weight D after this round", "")]
            x, y = learner_panel(pen, self.cloud, step.learner, "The new weights", key)
            self.cloud.draw(pen, x, y, self.cloud.areas(D), ringed=wrong)

        held, chance = float(after @ wrong), self.run.voting.chance
        result = f"{fixed(held)} of the weight"
        if abs(held - chance) < 1e-9:
            result = (
                f"exactly {'half' if chance == 0.5 else fraction(chance)} of the weight, "
                f"so this {self.story.kind} would be no use next round"
            )
        words = f"Mistakes grow and the rest shrink. The mistakes now hold {result}."
        share = partial(weights.share_panel, step=step, bars={"before": before, "after": D})
        words = (
            words if step.error else "No mistake has any weight, so the weights stay as they were."
        )
        return words, Row(points, share, sizes=SIZES)

    def arithmetic(self, number: int, notation: str = "Harrington") -> Picture:
        step = self.run.rounds[number - 1]
        sentence = f"{self.story.heading(number)}: {self.story.says(step)}."
        if arithmetic.NOTATIONS[notation].one_sided and self.run.settings.algorithm == "discrete":
            sentence += (
                " scikit-learn doubles α and multiplies only the mistakes, to the same effect."
            )
        return Picture(sentence, self.story.working(number, notation))

    def follow(self, number: int, trail: weights.Trail) -> Picture:
        """One point's weight, and each learner's vote on it."""
        votes = partial(trail.votes_panel, number=number)
        charts = (
            Column(votes)
            if trail.row is None
            else Column(partial(trail.weight_panel, number=number), votes)
        )
        return Picture(
            self._about(number, trail),
            Row(partial(self._pointed_out, number=number, trail=trail), charts, sizes=SIZES),
        )

    def hard_points(self, number: int, trail: weights.Trail) -> Picture:
        heat = partial(self.heat_map.draw, number=number, row=trail.row)
        return Picture(
            self._about(number, trail),
            Row(partial(self._pointed_out, number=number, trail=trail), heat, sizes=SIZES),
        )

    def _about(self, number: int, trail: weights.Trail) -> str:
        data, index = self.run.train, number - 1
        who = "the new point has no weight, since it was not in training"
        if trail.row is not None:
            label = data.class_titles[data.class_index[trail.row]]
            who = (
                f"point {trail.row + 1}, of class {label}, has weight "
                f"{figure(trail.weights[index], 3)}"
            )
        scores = self.run.scores(trail.X, number)
        verdict = data.class_titles[int(self.run.voting.winner(scores)[0])]
        score = (
            f"Its score is now {fixed(scores[0], sign='+')}, so the" if scores.ndim == 1 else "The"
        )
        return (
            f"{self.story.heading(number)}: {who}. The {self.story.kind} says "
            f"{describe.answer(trail.answers[index], data)}, with α = "
            f"{fixed(self.run.alphas[index])}. "
            f"{score} vote says {verdict}."
        )

    def _pointed_out(self, pen: Pen, number: int, trail: weights.Trail) -> None:
        """The round's learner, with a halo round the followed point."""
        step, cloud = self.run.rounds[number - 1], self.cloud
        x, y = self.story.learner(pen, step)
        if trail.row is not None and trail.row in cloud.rows:
            at = cloud.rows.searchsorted(trail.row)
            spot, area = (x[at], y[at]), cloud.areas(step.weights)[at]
        elif cloud.is_plane:
            spot, area = tuple(placed(cloud.ruler(j), trail.X[:, j])[0] for j in (0, 1)), 90
            pen.dots(spot[0], spot[1], area, style.PURPLE, "diamond")
        else:
            if self.run.stumps is not None:  # it has no place in a lane, only along the axis
                feature = step.learner.feature
                where = placed(cloud.ruler(feature), trail.X[:, feature])[0]
                pen.line([where, where], [0, 1], style.PURPLE, 2, "--", name="followed")
            return
        halo = (1.3 * np.sqrt(area) + 18) ** 2
        pen.dots(spot[0], spot[1], halo, style.PURPLE, ring=4, name="followed")
