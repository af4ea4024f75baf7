"""A run told in pictures: for each round, a sentence and the panels that go with it."""

from functools import cached_property

import numpy as np

from adaviz.errors import InputError, whole_number
from adaviz.learn import describe
from adaviz.learn.ensemble import Ensemble
from adaviz.learn.run import Round, Run
from adaviz.plot import style
from adaviz.plot.cloud import Cloud
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.panels import arithmetic, history
from adaviz.plot.panels.learner import MISTAKE, learner_panel
from adaviz.plot.panels.vote import VotePanel
from adaviz.plot.pen import Pen
from adaviz.plot.picture import Column, Picture, Row
from adaviz.text import count, fixed, small

OVERVIEW_SIZES = (35, 35, 26)


class Story:
    """What the pictures of any ensemble share."""

    unit, steady = "round", 50
    title: str

    def __init__(self, ensemble: Ensemble, rulers: tuple[Ruler, ...], held_out: str) -> None:
        """`held_out` is what to call the ensemble's test data."""
        self.ensemble, self.cloud = ensemble, Cloud(ensemble.train, rulers)
        self.held_out = held_out

    @cached_property
    def vote(self) -> VotePanel:
        return VotePanel(self.ensemble, self.cloud, self.steady)

    def overview(self, number: int) -> Picture:
        raise NotImplementedError

    def working(self, number: int) -> Row:
        """What a handout shows under the overview."""
        raise NotImplementedError

    def checked(self, number: int) -> int:
        if not len(self.ensemble):
            raise InputError("This run has no rounds: no weak learner did better than chance.")
        return whole_number(f"The {self.unit}", number, 1, len(self.ensemble))

    def heading(self, number: int) -> str:
        return f"{self.unit.capitalize()} {number:,} of {len(self.ensemble):,}"

    def test_clause(self, number: int) -> str:
        test, mistakes = self.ensemble.test, self.ensemble.test_mistakes
        if test is None or mistakes is None:
            return ""
        return f" and {misses(mistakes[number - 1], len(test), self.held_out)}"


def misses(mistakes: int, rows: int, kind: str) -> str:
    return f"{mistakes:,} of {count(rows, f'{kind} point')} ({mistakes / rows:.1%})"


def so_alpha(step: Round) -> str:
    """What follows from ε. For ε = 0 the formula has no answer."""
    return f"{'so α =' if step.error else 'and α is set to'} {fixed(step.alpha)}"


class BoostingStory(Story):
    def __init__(self, run: Run, rulers: tuple[Ruler, ...] = (), held_out: str = "test") -> None:
        super().__init__(run, rulers, held_out)
        self.run, self.title = run, f"AdaBoost on {run.train.name}"
        # A stump may stand in for another learner, as when a sample holds only one class.
        self.kind = next((k for k in map(describe.kind, run.learners) if k != "stump"), "stump")

    def overview(self, number: int) -> Picture:
        """The four linked panels."""
        step = self.run.rounds[number - 1]
        layout = Row(
            lambda pen: self.learner(pen, step),
            lambda pen: self.vote.draw(pen, number),
            Column(
                lambda pen: history.alpha_panel(pen, self.run, number, self.kind),
                lambda pen: history.errors_panel(pen, self.error_curves, number),
                sizes=(42, 58),
            ),
            sizes=OVERVIEW_SIZES,
        )
        return Picture(f"{self.heading(number)}: {self.account(step)} {self.outcome(step)}", layout)

    def working(self, number: int, notation: str = "Harrington") -> Row:
        working = arithmetic.Working(self.run.rounds[number - 1], arithmetic.NOTATIONS[notation])
        return Row(
            lambda pen: arithmetic.formulas_panel(pen, working),
            lambda pen: arithmetic.points_table(pen, working),
            sizes=(39, 61),
        )

    def learner(self, pen: Pen, step: Round, title: str = "") -> tuple[np.ndarray, np.ndarray]:
        """The round's learner, on the weights that chose it."""
        key = [MISTAKE, Key("area = weight D before this round", "")]
        x, y = learner_panel(
            pen, self.cloud, step.learner, title or f"This round’s {self.kind}", key
        )
        self.cloud.draw(pen, x, y, self.cloud.areas(step.weights), ringed=step.wrong)
        return x, y

    @cached_property
    def error_curves(self) -> list[history.Curve]:
        weighted = history.Curve(f"{self.kind}’s weighted ε", self.run.errors, style.PINK, "-", 1.5)
        return [*history.vote_curves(self.run, self.held_out), weighted]

    def says(self, step: Round) -> str:
        rule = describe.rule(step.learner, self.run.train)
        reset = "after a reset of D, " if step.from_start and step.number > 1 else ""
        if rule == self.kind:
            return f"{reset}a new {rule} is fitted"
        return f"{reset}the {self.kind} says {rule}"

    def account(self, step: Round) -> str:
        """What the round's learner is, and how well it did."""
        wrong = int(np.count_nonzero(step.wrong))
        weigh = f"Its {count(wrong, 'mistake')} weigh{'s' * (wrong == 1)} ε = {small(step.error)}"
        say = "" if self.run.settings.algorithm == "real" else f", {so_alpha(step)}"
        return f"{self.says(step)}. {weigh if wrong else 'It makes no mistake'}{say}."

    def outcome(self, step: Round) -> str:
        training = misses(step.train_mistakes, len(self.run.train), "training")
        return f"The vote now misses {training}{self.test_clause(step.number)}."
