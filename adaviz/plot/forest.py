"""Bagging or a random forest told in pictures, tree by tree."""

from functools import cached_property, partial

import numpy as np

from adaviz.learn.bagging import Forest
from adaviz.learn.voting import TIE
from adaviz.plot import style
from adaviz.plot.fonts import fitted
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.panels import history
from adaviz.plot.panels.learner import learner_panel
from adaviz.plot.panels.tree import tree_panel
from adaviz.plot.pen import Pen
from adaviz.plot.picture import Column, Picture, Row
from adaviz.plot.story import OVERVIEW_SIZES, Story, misses
from adaviz.text import count, fixed, shorten


class ForestStory(Story):
    unit, steady = "tree", 10  # its scores grow with every tree, so their axis must too

    def __init__(self, forest: Forest, held_out: str = "test") -> None:
        super().__init__(forest, (), held_out)
        self.forest, self.title = forest, f"{forest.name} on {forest.train.name}"

    @cached_property
    def _errors(self) -> list[history.Curve]:
        out_of_bag = history.Curve("out-of-bag", self.forest.oob_errors, style.PINK)
        curves = history.vote_curves(self.forest, self.held_out)
        return [
            *curves,
            *[out_of_bag] * (self.forest.oob_coverage > 0 and not self.forest.is_lone_tree),
        ]

    def overview(self, number: int) -> Picture:
        forest, draws = self.forest, self.forest.draws[number - 1]
        covered, mistakes = (int(counts[number - 1]) for counts in forest.out_of_bag)

        def sample(pen: Pen) -> None:
            key = [Key("area = times drawn", ""), Key("hollow = out-of-bag", "")]
            if forest.is_lone_tree:
                key = [Key("area = weight", ""), *[Key("hollow = no weight", "")] * (covered > 0)]
            x, y = learner_panel(pen, self.cloud, forest.trees[number - 1], "This tree", key)
            areas = self.cloud.areas(np.where(draws, draws, 1) / (1.3 * len(draws)))
            self.cloud.draw(pen, x, y, areas, hollow=draws == 0)

        def coverage(pen: Pen) -> None:
            curve = history.Curve("", forest.out_of_bag.covered / len(draws), style.PINK)
            up = Ruler("", -0.05, 1.08, "percent")
            history.curves_panel(pen, "Left out at least once", [curve], number, up, "tree", 52)

        errors = partial(history.errors_panel, curves=self._errors, number=number, unit="tree")
        charts = Column(errors) if forest.is_lone_tree else Column(coverage, errors, sizes=(38, 62))
        layout = Row(sample, partial(self.vote.draw, number=number), charts, sizes=OVERVIEW_SIZES)
        unseen = (
            f" Out-of-bag, it misses {misses(mistakes, covered, 'covered')}." if covered else ""
        )
        training = misses(forest.train_mistakes[number - 1], len(draws), "training")
        if forest.is_lone_tree:
            return Picture(f"The tree misses {training}{self.test_clause(number)}.", layout)
        sentence = (
            f"{self.heading(number)} leaves out {count(int(np.sum(draws == 0)), 'point')}. "
            f"The vote now misses {training}{self.test_clause(number)}.{unseen}"
        )
        return Picture(sentence, layout)

    def working(self, number: int) -> Row:
        tree = self.forest.trees[number - 1]
        return Row(
            partial(tree_panel, tree=tree, data=self.forest.train, title="The top of this tree")
        )

    def diagram(self, number: int) -> Picture:
        forest, tree = self.forest, self.forest.trees[number - 1]
        sentence = (
            f"{self.heading(number)} has depth {tree.depth} and "
            f"{count(tree.leaf_count, 'leaf', 'leaves')}."
        )
        offered, features = forest.features_per_split, forest.train.X.shape[1]
        if tree.depth:
            more = " (more, if none of those will do)" * (offered < features)
            sentence += (
                f" Each split is offered {offered:,} of the {count(features, 'feature')}{more}, "
                "and takes the best."
            )
        return Picture(sentence, self.working(number))

    @cached_property
    def importance(self) -> Picture:
        ranked = self.forest.importance().ranked(12)
        rises = np.array([rise for _, rise in ranked])

        def bars(pen: Pen) -> None:
            names = tuple((at + 0.5, fitted(name, 230, 14)) for at, (name, _) in enumerate(ranked))
            reach = history.ceiling(np.abs(rises).max())
            across = Ruler(
                "rise in a tree’s out-of-bag error", min(0, 1.2 * rises.min()), reach, "percent"
            )
            pen.frame(
                "What shuffling each feature costs",
                across,
                Ruler("", len(ranked), 0, names),
                left=250,
            )
            places = np.arange(len(ranked))
            pen.boxes(
                0, rises, places + 0.12, places + 0.88, style.tint(style.PURPLE, 0.7), "rises"
            )

        verdict = "no feature does any harm when it is shuffled."
        if rises[0] > TIE:
            most = "ties for" if np.sum(rises > rises[0] - TIE) > 1 else "does"
            verdict = (
                f"shuffling {shorten(ranked[0][0], 32)} {most} the most harm: a tree’s out-of-bag "
                f"error rises by {fixed(100 * rises[0], 1)} percentage points on average."
            )
        return Picture(f"Over {count(len(self.forest), 'tree')}, {verdict}", Row(bars))
