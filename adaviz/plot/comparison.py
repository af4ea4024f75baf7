"""Two boosting runs side by side, at the same round."""

from collections.abc import Sequence
from functools import partial

from adaviz.plot import style
from adaviz.plot.panels import history
from adaviz.plot.pen import Pen
from adaviz.plot.picture import Column, Picture, Row
from adaviz.plot.story import OVERVIEW_SIZES, BoostingStory
from adaviz.text import count, fixed

LOOKS = ((style.PURPLE, "-"), (style.AMBER, "--"))


def side_by_side(
    stories: Sequence[BoostingStory], names: Sequence[str], number: int, show_learners: bool
) -> Picture:
    """A run that stopped earlier stays at its last round."""

    def main(pen: Pen, story: BoostingStory, name: str) -> None:
        reached = min(number, len(story.run))
        if not reached:
            pen.frame(name, bare=True)
            pen.note(0.5, 0.5, "No rounds", size=17)
        elif show_learners:
            story.learner(pen, story.run.rounds[reached - 1], name)
        else:
            story.vote.draw(pen, reached, name)

    def chart(pen: Pen, title: str, quantity: str) -> None:
        curves = [
            history.Curve(name, getattr(story.run, quantity), *look)
            for story, name, look in zip(stories, names, LOOKS, strict=True)
            if len(story.run)
        ]
        top = history.ceiling(max(curve.values.max() for curve in curves))
        up = history.Ruler("", -0.03 * top, top, "number" if quantity == "alphas" else "percent")
        history.curves_panel(pen, title, curves, number, up)

    charts = [("Training error", "train_errors")]
    tested = all(story.run.test is not None for story in stories) and not show_learners
    charts.append(("Test error", "test_errors") if tested else ("α", "alphas"))
    pairs = list(zip(stories, names, strict=True))
    layout = Row(
        *(partial(main, story=story, name=name) for story, name in pairs),
        Column(*(partial(chart, title=title, quantity=quantity) for title, quantity in charts)),
        sizes=OVERVIEW_SIZES,
    )
    return Picture(
        f"Round {number:,}. " + " ".join(_result(*pair, number) for pair in pairs), layout
    )


def _result(story: BoostingStory, name: str, number: int) -> str:
    run = story.run
    if not len(run):
        return f"{name}: no rounds."
    step = run.rounds[min(number, len(run)) - 1]
    ended = f"stopped after {count(len(run), 'round')}"
    state = ended if number > len(run) else f"ε = {fixed(step.error)}, α = {fixed(step.alpha)}"
    test = "" if step.test_error is None else f", test error {step.test_error:.1%}"
    return f"{name}: {state}, training error {step.train_error:.1%}{test}."
