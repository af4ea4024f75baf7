"""Learners and votes in words, the same in tables, pictures and exports."""

from collections.abc import Callable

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
    column = data.X[:, stump.feature]
    on_right = np.count_nonzero(column > stump.threshold)
    for digits in range(4, 17):
        if np.count_nonzero(column > float(f"{stump.threshold:.{digits}g}")) == on_right:
            return number(stump.threshold, digits)
    return number(stump.threshold, 17)


def constant_answer(learner: Learner, data: Dataset) -> str | None:
    """What the learner answers, if that is the same for every training point."""
    answers = learner.predict(data.X)
    return answer(answers[0], data) if (answers == answers[0]).all() else None


def rule(learner: Learner, data: Dataset) -> str:
    """For example "−1 if pain ≤ 3, else +1"."""
    constant = constant_answer(learner, data)
    if not isinstance(learner, Stump):
        return f"{constant} for every training point" if constant else kind(learner)
    name = shorten(data.feature_names[learner.feature], NAME_WIDTH)
    column = data.X[:, learner.feature]
    if constant:
        if not np.isfinite(learner.threshold):
            return f"{constant} for every training point"
        on_right = column > learner.threshold
        where = f"{name} {'>' if on_right.all() else '≤'} {threshold(learner, data)}"
        if on_right.any() and not on_right.all():  # it splits them, and both sides answer alike
            where = f"whether {where} or not"
        return f"{constant} for every training point ({where})"
    question = f"{name} ≤ {threshold(learner, data)}"
    if np.isnan(column).any():
        only_missing = not (column <= learner.threshold).any()
        question = f"{name} is missing" if only_missing else f"{question} or is missing"
    return f"{answer(learner.left, data)} if {question}, else {answer(learner.right, data)}"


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
