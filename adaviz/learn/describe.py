"""Learners and votes in words, the same in tables, pictures and exports."""

from collections.abc import Callable
from math import floor, isclose, isfinite, log10

import numpy as np

from adaviz.datasets import Dataset
from adaviz.learn.ensemble import Ensemble
from adaviz.learn.stump import Learner, Stump
from adaviz.text import Table, fixed, number, shorten

NAME_WIDTH = 32


def answer(value: float, data: Dataset) -> str:
    """A learner's answer: "+1", a confident "−0.42", or a class's name."""
    if len(data.classes) > 2:
        return shorten(data.class_names[int(value)], NAME_WIDTH)
    return fixed(value, 0 if abs(value) == 1 else 2, sign="+")


def threshold(stump: Stump, data: Dataset) -> str:
    """The threshold, with as many digits as it takes to split the training points the same way."""
    if not isfinite(stump.threshold):
        return number(stump.threshold)
    column = data.X[:, stump.feature]
    on_right = np.count_nonzero(column > stump.threshold)
    for digits in range(4, 17):
        roundings = [stump.threshold]
        if stump.threshold and isclose(_as_shown(stump.threshold, digits), stump.threshold):
            # Should a point lie a hair above it, 16.79 reads better than 16.799999999999997.
            last_place = 10.0 ** (floor(log10(abs(stump.threshold))) + 1 - digits)
            roundings.append(stump.threshold - last_place)
        for value in roundings:
            if np.count_nonzero(column > _as_shown(value, digits)) == on_right:
                return number(value, digits)
    return number(stump.threshold, 17)


def _as_shown(value: float, digits: int) -> float:
    return float(number(value, digits).replace("−", "-"))


def condition(stump: Stump, data: Dataset) -> tuple[str, str, str]:
    """What is asked about, what sends it left and what sends it right: "pain", "≤ 3" and "> 3"."""
    name = data.feature_names[stump.feature]
    variable, category = data.indicated(stump.feature) or (name, "")
    if stump.threshold == -np.inf:
        return variable, "is missing", "is known"
    if category and 0 <= stump.threshold < 1:
        category = shorten(category, NAME_WIDTH)
        return variable, f"is not {category}", f"is {category}"
    shown = threshold(stump, data)
    return f"[{name}]" if category else name, f"≤ {shown}", f"> {shown}"


def constant_answer(learner: Learner, data: Dataset) -> str | None:
    """What the learner answers, if that is the same for every training point."""
    answers = learner.predict(data.X)
    return answer(answers[0], data) if (answers == answers[0]).all() else None


def rule(learner: Learner, data: Dataset) -> str:
    """For example "−1 if pain ≤ 3, else +1"."""
    constant = constant_answer(learner, data)
    if not isinstance(learner, Stump):
        return f"{constant} for every training point" if constant else kind(learner)
    name, if_left, if_right = condition(learner, data)
    name, column = shorten(name, NAME_WIDTH), data.X[:, learner.feature]
    on_right, question = column > learner.threshold, f"{name} {if_left}"
    if np.isnan(column).any() and learner.threshold > -np.inf:
        question += " or is missing"
    if not constant:
        return f"{answer(learner.left, data)} if {question}, else {answer(learner.right, data)}"
    if not np.isfinite(learner.threshold):
        return f"{constant} for every training point"
    if on_right.all():
        question = f"{name} {if_right}"
    elif on_right.any():  # it splits them, and both sides answer alike
        question = f"whether or not {question}"
    return f"{constant} for every training point ({question})"


def kind(learner: Learner) -> str:
    """What to call it: a stump, a tree or a learner."""
    name = type(learner).__name__
    return "stump" if isinstance(learner, Stump) else "tree" if "Tree" in name else "learner"


def classes(data: Dataset) -> str:
    """Which class is +1, unless the labels say so themselves."""
    if data.class_titles == data.class_names:
        return ""
    negative, positive = (shorten(name, NAME_WIDTH) for name in data.class_names)
    return f"+1 means {positive}, −1 means {negative}."


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%} ({part:,} of {whole:,})"


def abridged(length: int, row: Callable[[int], list[object]], most: int) -> list[list[object]]:
    """All the rows of a table or, past `most`, the first and last few."""
    if length <= most:
        return [row(index) for index in range(length)]
    first, last = [row(index) for index in range(max(1, most // 2))], length - max(1, most // 8)
    return [*first, ["…"] * len(first[0]), *map(row, range(last, length))]


def formula(ensemble: Ensemble, upto: int) -> Table:
    """The weighted vote of the first `upto` learners, and what each of them answers."""
    data = ensemble.train
    two_classes = len(data.classes) == 2

    def term(index: int) -> list[object]:
        vote = f"h{index + 1}(x)" if two_classes else f"[h{index + 1}(x) = k]"
        return [f"{fixed(ensemble.alphas[index], 4)} {vote}"]

    def definition(index: int) -> list[object]:
        return [f"h{index + 1}(x)", rule(ensemble.learners[index], data)]

    total = " + ".join(str(cells[0]) for cells in abridged(upto, term, 40)) or "0"
    if two_classes:
        negative, positive = data.class_titles
        lines = [f"f(x) = {total}", f"Predict {positive} where f(x) > 0, otherwise {negative}."]
    else:
        lines = [f"f(x, k) = {total}", "Predict the class k with the greatest f(x, k)."]
    return Table(["learner", "answers"], abridged(upto, definition, 40), above=lines)
