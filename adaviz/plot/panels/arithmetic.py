"""A round's arithmetic, laid out so that a student can check every number."""

import math
from typing import NamedTuple

import numpy as np

from adaviz.learn import describe
from adaviz.learn.run import Round
from adaviz.plot import style
from adaviz.plot.fonts import fitted, text_width
from adaviz.plot.pen import Pen
from adaviz.text import count, fixed, fraction, number

MOST_ROWS = 15


class Notation(NamedTuple):
    weight: str
    error: str
    learner: str
    total: str
    one_sided: bool = False  # alpha is doubled, and only the mistakes are multiplied


NOTATIONS = {
    "Harrington": Notation("D", "ε", "h", "sum"),
    "Li Hang": Notation("w", "e", "G", "Z"),
    "scikit-learn": Notation("w", "err", "h", "sum", one_sided=True),
}


class Working:
    """The numbers of one round, as one of the notations would have them."""

    def __init__(self, step: Round, notation: Notation) -> None:
        self.step, self.notation, run = step, notation, step.run
        self.is_real = run.settings.algorithm == "real"
        self.one_sided = notation.one_sided and not self.is_real
        self.scale = 2 if self.one_sided else 1
        self.alpha, self.weights, self.wrong = self.scale * step.alpha, step.weights, step.wrong
        agreement = run.voting.agreement(step.answers, run.answers_for(run.train))
        self.factors = np.exp(self.alpha * (self.wrong if self.one_sided else -agreement))
        self.total = float(self.weights @ self.factors)

    def steps(self) -> list[tuple[str, list[str]]]:
        """Each step's name, and its formulas with the numbers put in."""
        D, e, h, Z, _ = self.notation
        step, mistakes = self.step, self.weights[self.wrong]
        error = fraction(step.error)
        terms = " + ".join(map(fraction, mistakes)) if 1 < len(mistakes) <= 3 else ""
        added = f"{terms} = " if 0 < len(terms) < 25 else ""
        decimal = f" = {number(step.error)}" if "/" in error else ""
        vote = f"score = score so far + {fixed(self.alpha, 4)} {h}(x)"
        if step.run.voting.class_count > 2:
            vote = f"class {h}(x)’s score gains {fixed(self.alpha, 4)}"
        return [
            (
                f"2  Add up the weight of {count(len(mistakes), 'mistake')}",
                [f"{e} = {added}{error}{decimal}"],
            ),
            ("3  Work out its say", self._alpha()),
            ("4a  Multiply each weight by a factor", self._factors()),
            (
                "4b  Rescale, so that they sum to 1",
                [
                    f"{Z} = Σ {D} × factor = {fraction(self.total)}",
                    f"next {D} = {D} × factor / {Z}",
                ],
            ),
            ("5  Add it to the vote", [vote]),
        ]

    def _alpha(self) -> list[str]:
        run, e, error = self.step.run, self.notation.error, self.step.error
        if self.is_real:
            return ["each side votes ½ ln(W₊ / W₋), smoothed", f"α = {number(self.alpha)}"]
        if error < 1e-16 and run.is_replayed:
            return [
                "with no error, the formula breaks down;",
                f"this run took α = {number(self.alpha)}",
            ]
        rate, rivals = run.settings.learning_rate, run.voting.class_count - 1
        front = (f"{number(rate)} × " if rate != 1 else "") + ("" if self.one_sided else "½ ")
        odds = rivals * (1 - error) / max(error, 1e-16)
        formula = (
            f"{front}ln({rivals if rivals > 1 else ''}(1 − {e}) / "
            f"{e if error >= 1e-16 else '1e-16'})"
        )
        return [f"α = {formula}", f"   = {front}ln({fraction(odds)}) = {fixed(self.alpha, 4)}"]

    def _factors(self) -> list[str]:
        if self.is_real:
            return [f"factor = exp(−α y {self.notation.learner}(x))"]
        right = "1" if self.one_sided else f"exp(−α) = {fraction(math.exp(-self.alpha))}"
        return [f"wrong: exp(α) = {fraction(math.exp(self.alpha))}", f"right: {right}"]

    def rows(self) -> np.ndarray:
        """Every row of a small set; the heaviest of a large one."""
        if len(self.weights) <= MOST_ROWS:
            return np.arange(len(self.weights))
        return np.argsort(-self.weights.round(14), kind="stable")[: MOST_ROWS - 3]

    def _position(self, row: int) -> str:
        """Where there is one feature, a point's number is easily taken for its value."""
        X = self.step.run.train.X
        return f" (at {number(X[row, 0], 3)})" if X.shape[1] == 1 and len(X) <= MOST_ROWS else ""

    def columns(self) -> dict[str, list[str]]:
        step, data, rows = self.step, self.step.run.train, self.rows()
        D, y, scores = self.notation.weight, step.run.answers_for(data), step.scores
        score = scores if scores.ndim == 1 else scores[np.arange(len(y)), y]
        return {
            "point": [f"{row + 1}{self._position(row)}" for row in rows],
            "y": [describe.answer(answer, data) for answer in y[rows]],
            f"{self.notation.learner}(x)": [describe.answer(h, data) for h in step.answers[rows]],
            D: [fraction(weight) for weight in self.weights[rows]],
            "factor": [fraction(factor) for factor in self.factors[rows]],
            f"next {D}": [fraction(weight) for weight in step.next_weights[rows]],
            "score" if scores.ndim == 1 else "y’s score": [
                fixed(self.scale * value, sign="+") for value in score[rows]
            ],
        }


def formulas_panel(pen: Pen, working: Working) -> None:
    pen.frame("The formulas of stages 2 to 5", bare=True)
    height = 0.965
    for name, lines in working.steps():
        pen.note(0, height, name, style.GREY, 15, "left")
        for line in lines:
            height -= 0.068
            pen.note(
                0.05, height, line, size=17 if len(line) < 35 else 14, align="left", name="formula"
            )
        height -= 0.088


def points_table(pen: Pen, working: Working) -> None:
    rows, everyone = working.rows(), len(working.weights)
    title = (
        "Each point"
        if len(rows) == everyone
        else f"The {len(rows)} heaviest of {everyone:,} points"
    )
    mistake = "wrong sign" if working.is_real else f"{working.notation.learner}(x) ≠ y"
    pen.frame(f"{title} (shaded: {mistake})", bare=True)
    pitch = 1 / max(len(rows) + 1, 10)
    heights = 1 - pitch * (np.arange(len(rows)) + 1.5)
    shaded = heights[working.wrong[rows]]
    pen.boxes(0, 1, shaded - 0.47 * pitch, shaded + 0.47 * pitch, style.tint(style.AMBER, 0.3))
    pen.horizontal(1 - pitch, style.GREY, 1)
    widths = np.array([0.09, 0.1, 0.1, 0.19, 0.15, 0.19, 0.18])
    if working.step.run.voting.class_count > 2:
        widths = np.array([0.08, 0.145, 0.145, 0.175, 0.13, 0.175, 0.15])
    elif working.step.run.train.X.shape[1] == 1:
        widths = np.array([0.17, 0.08, 0.09, 0.18, 0.13, 0.18, 0.17])
    size = 15 if len(rows) == everyone else 14
    for right, share, (header, cells) in zip(
        widths.cumsum() - 0.005, widths, working.columns().items(), strict=True
    ):
        pen.text(right, 1 - pitch / 2, header, size=15, align="right", bold=True)
        room, fitting = share * pen.area.width - 4, size
        if header == "point" or all(cell[-1].isdigit() for cell in cells):  # never cut a number
            fitting = min(size, int((room - 4) / max(text_width(cell, 1) for cell in cells)))
        else:
            cells = [fitted(cell, room, size) for cell in cells]
        for height, cell in zip(heights, cells, strict=True):
            pen.text(right, height, cell, size=fitting, align="right", name=header)
