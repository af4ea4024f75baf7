"""One column of a table, and its cells as numbers or as categories."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from adaviz import limits
from adaviz.datasets.labels import spelling_key
from adaviz.datasets.tables import spelling
from adaviz.errors import InputError
from adaviz.text import shorten

FEW = 10  # distinct values: a scale or a set of choices, rather than a measurement
TRUTH = {"false": 0.0, "true": 1.0}


@dataclass(frozen=True)
class Column:
    """Either `cells` are the numbers themselves, or they index `values`, with -1 for missing.

    Each distinct value is interpreted once, however many rows hold it.
    """

    name: str
    position: int
    cells: np.ndarray
    values: list[str | float] | None
    lines: np.ndarray  # of each cell, counted from 1
    place: str  # what comes before a line's number in a message: "mine.csv, line"
    decimal: str | None = None  # what the rest of the table suggests

    def take(self, rows: np.ndarray) -> "Column":
        cells, values = self.cells[rows], self.values
        if values is not None:  # values that only the other rows held must not type the column
            used, cells = np.unique(np.append(cells, -1), return_inverse=True)
            cells, values = cells[:-1] - 1, [values[index] for index in used[1:]]
        return replace(self, cells=cells, values=values, lines=self.lines[rows])

    def where(self, row: int) -> str:
        return f"{self.place} {self.lines[row]}, column {self.position + 1} ({self.name!r})"

    @property
    def missing(self) -> np.ndarray:
        return np.isnan(self.cells) if self.values is None else self.cells < 0

    @cached_property
    def texts(self) -> list[str]:
        return [value for value in self.values or [] if isinstance(value, str)]

    @cached_property
    def holds_truth(self) -> bool:
        return bool(self.values) and all(str(v).casefold() in TRUTH for v in self.values or [])

    @cached_property
    def holds_dates(self) -> bool:
        some = self.texts[:100]
        dates = sum(bool(spelling.DATE.fullmatch(spelling.plain(text))) for text in some)
        return 2 * dates > min(100, len(self.values or []))

    @cached_property
    def amounts(self) -> list[str]:
        """`texts`, less the unit if all have the same."""
        return spelling.without_unit(self.texts)

    @cached_property
    def word_counts(self) -> np.ndarray:
        """How many rows hold each value that is not a number."""
        words = {
            text
            for text, amount in zip(self.texts, self.amounts, strict=True)
            if not spelling.is_number(amount)
        }
        is_word = np.array([value in words for value in self.values or []], bool)
        return np.bincount(self.cells + 1, minlength=len(is_word) + 1)[1:][is_word]

    @cached_property
    def is_numeric(self) -> bool:
        """Is this meant to hold numbers? If so, a word in it is a mistake to report."""
        if self.values is None or self.holds_truth:
            return True
        some = self.amounts[:: 1 + len(self.amounts) // 100]
        if len(self.amounts) > 1000 and not any(map(spelling.is_number, some)):
            return False  # names: no need to look at them all
        if not len(self.word_counts):
            return True
        words, filled = self.word_counts, np.count_nonzero(~self.missing)
        if len(self.values) <= FEW and words.min() >= max(5, filled / 20):
            return False  # a scale such as 0, 1, 2, 3+
        if len(words) > FEW and words.sum() > filled / 10:
            return False  # codes such as 113803, PC 17599
        return bool(2 * words.sum() <= filled or 2 * len(words) < len(self.values))

    def numbers(self) -> np.ndarray:
        """The cells as floats, with NaN for missing. Anything else is reported."""
        numbers = self.cells
        if self.values is not None:
            known = dict(zip(self.texts, self._texts_as_numbers(), strict=True))
            parsed = [known[v] if isinstance(v, str) else v for v in self.values]
            if None in parsed:
                self._refuse(
                    self.values[parsed.index(None)],
                    "is not a number like the rest of that column. Correct it, or leave the cell "
                    "empty if it is missing. If the column holds categories, pass "
                    f"categories=[{self.name!r}] when reading the training data.",
                )
            numbers = np.array([*parsed, np.nan], float)[self.cells]
        if (too_large := np.abs(numbers) > limits.MAGNITUDE).any():
            row = int(too_large.argmax())
            raise InputError(
                f"{self.where(row)}: {numbers[row]} is not within ±{limits.MAGNITUDE:g}. "
                "Correct it, or leave the cell empty if it is missing."
            )
        return numbers

    def _texts_as_numbers(self) -> list[float | None]:
        if self.holds_truth:
            return [TRUTH[text.casefold()] for text in self.texts]
        if self.holds_dates:
            return list(self._days())
        decimal = spelling.evident_decimal(self.amounts) or self.decimal
        if decimal is None or decimal == spelling.EITHER:
            doubtful, decimal = ",." if decimal else ",", "."
            for text, amount in zip(self.texts, self.amounts, strict=True):
                if any(spelling.is_ambiguous(amount, mark) for mark in doubtful):
                    self._refuse(
                        text,
                        "could hold a decimal mark or a thousands separator. Say which mark is "
                        """the decimal one: av.read_table(…, decimal=".") or decimal=",".""",
                    )
        return [spelling.to_number(amount, decimal) for amount in self.amounts]

    def _days(self) -> np.ndarray:
        """Days since 1970. Only year-month-day is taken, since 01/02/2024 has two readings."""
        dates = pd.to_datetime(self.texts, format="ISO8601", errors="coerce", utc=True)
        if dates.hasnans:
            self._refuse(
                self.texts[int(dates.isna().argmax())],
                "cannot be a feature as it is. Write dates as year-month-day: 2024-01-31.",
            )
        return np.asarray((dates - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1))

    def _first(self, value: str | float) -> str:
        return self.where(int(np.argmax(self.cells == (self.values or []).index(value))))

    def _refuse(self, value: str | float, problem: str) -> None:
        raise InputError(f"{self._first(value)}: {shorten(str(value), 40)!r} {problem}")

    @cached_property
    def categories(self) -> "Categories":
        """The cells grouped by meaning, so that letter case does not split a category."""
        cells, values = self.cells, self.values
        if values is None:
            cells, distinct = pd.factorize(cells)
            values = distinct.tolist()
        spellings: dict[str, Counter[str]] = {}
        keys = [spelling_key(value) for value in values]
        counts = np.bincount(cells + 1, minlength=len(keys) + 1)[1:].tolist()
        for key, value, rows in zip(keys, values, counts, strict=True):
            written = value if isinstance(value, str) else key
            spellings.setdefault(key, Counter())[written] += rows
        index_of = {key: index for index, key in enumerate(sorted(spellings))}
        return Categories(
            np.array([*map(index_of.get, keys), -1])[cells],
            index_of,
            [[written for written, _ in spellings[key].most_common()] for key in index_of],
        )

    def indicator(self, category: str) -> np.ndarray:
        """1 where the cell is `category`, NaN where it is missing, and otherwise 0."""
        found = self.categories
        matches = found.indices == found.index_of.get(spelling_key(category), -2)
        return np.where(found.indices < 0, np.nan, matches)


@dataclass(frozen=True)
class Categories:
    indices: np.ndarray  # of each row's category, or -1
    index_of: dict[str, int]  # by spelling key
    spellings: list[list[str]]  # of each category, the commonest first

    @property
    def names(self) -> list[str]:
        return [spellings[0] for spellings in self.spellings]


def cells_and_values(series: pd.Series) -> tuple[np.ndarray, list[str | float] | None]:
    """A pandas column of any dtype in the form that `Column` holds."""
    if series.dtype.kind in "fiu":
        return series.to_numpy(float, copy=True), None
    try:
        cells, distinct = pd.factorize(series)
    except TypeError:  # cells that hold lists
        cells, distinct = pd.factorize(series.map(str, na_action="ignore"))
    index_of: dict[str | float, int] = {}
    indices = [
        -1 if value in spelling.MISSING else index_of.setdefault(value, len(index_of))
        for value in map(_value, distinct.tolist())
    ]
    return np.array([*indices, -1])[cells], list(index_of)


def _value(cell: Any) -> str | float:
    if isinstance(cell, str):
        return spelling.tidy(cell)
    return float(cell) if isinstance(cell, Real) and not isinstance(cell, bool) else str(cell)
