"""The sandbox's pictures, on a sheet whose axes stay put while points come and go."""

import numpy as np

from adaviz.datasets import Dataset
from adaviz.learn import describe
from adaviz.learn.search import StumpSearch
from adaviz.learn.voting import TIE
from adaviz.plot.cloud import Cloud
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.panels.learner import MISTAKE, learner_panel
from adaviz.plot.pen import Pen
from adaviz.plot.picture import Picture, Row, blank
from adaviz.plot.story import OVERVIEW_SIZES, BoostingStory, so_alpha
from adaviz.text import fixed

SHEET = Ruler("x0", -1, 11, "count"), Ruler("x1", -1, 11, "count")


def _sheet(pen: Pen, cloud: Cloud, title: str, weights: np.ndarray | None = None) -> None:
    x, y = cloud.plane(pen, title, [Key("area = weight D now", "")] * (weights is not None))
    pen.boxes(-1, 11, -1, 11, "#f3f3f3")
    if len(x):
        cloud.draw(pen, x, y, cloud.areas(weights))


def points_only(data: Dataset, sentence: str) -> Picture:
    cloud = Cloud(data, SHEET)
    sheet = Row(lambda pen: _sheet(pen, cloud, "Your points"), blank, blank, sizes=OVERVIEW_SIZES)
    return Picture(sentence, sheet)


def your_turn(story: BoostingStory, number: int) -> Picture:
    """The weights to beat next, beside the student's stump of round `number` and the best one."""
    run, cloud = story.run, story.cloud

    def next_round(pen: Pen) -> None:
        title = f"Click here for stump {len(run) + 1}" if run.errors.all() else "No more is needed"
        _sheet(pen, cloud, title, run.weights_after(len(run)))

    if not number:
        sentence = (
            "You are the weak learner. Place a stump whose mistakes weigh as little as possible."
        )
        return Picture(sentence, Row(next_round, blank, blank))
    step, y = run.rounds[number - 1], run.answers_for(run.train)
    best = StumpSearch(run.train.X, y, run.voting, None).least_error(step.weights)
    wrong = best.predict(run.train.X) != y
    least = float(step.weights @ wrong)

    def best_stump(pen: Pen) -> None:
        spots = learner_panel(pen, cloud, best, f"The best: ε = {fixed(least)}", [MISTAKE])
        cloud.draw(pen, *spots, cloud.areas(step.weights), ringed=wrong)

    verdict = "No stump does better."
    if least < step.error - TIE:
        verdict = f"The best says {describe.rule(best, run.train)}, with ε = {fixed(least)}."
    sentence = (
        f"Round {number}: your stump has ε = {fixed(step.error)}, {so_alpha(step)}. "
        f"{verdict} {story.outcome(step)}"
    )
    yours = f"Your stump {number}: ε = {fixed(step.error)}"
    return Picture(
        sentence, Row(next_round, lambda pen: story.learner(pen, step, yours), best_stump)
    )
