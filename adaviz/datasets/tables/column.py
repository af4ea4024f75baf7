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
    def sample(self) -> list[str]:
        """Up to a hundred of `values`, evenly spread: enough to tell what kind they are."""
        values = self.values or []
        return list(map(str, values[:: 1 + len(values) // 100]))

    @cached_property
    def holds_truth(self) -> bool:
        return bool(self.values) and all(str(v).casefold() in TRUTH for v in self.values or [])

    @cached_property
    def holds_dates(self) -> bool:
        dates = [text for text in self.sample if spelling.DATE.fullmatch(spelling.plain(text))]
        return 2 * len(dates) > len(self.sample)

    @cached_property
    def holds_amounts(self) -> bool:
        """Are any of `values` numbers, with or without a unit?"""
        amounts = (spelling.amount_and_unit(text)[0] or text for text in self.sample)
        return any(map(spelling.is_number, amounts))

    @cached_property
    def unit(self) -> str:
        """The "kg" or "$" that nine values in ten have, or ""."""
        units = Counter(spelling.amount_and_unit(text)[1] for text in self.sample)
        return next((unit for unit in units if units[unit] >= 0.9 * units.total()), "")

    @cached_property
    def amounts(self) -> list[str | float]:
        """`values`, less the column's unit. One that lacks that unit has no amount."""
        if not self.unit:
            return self.values or []
        pairs = map(spelling.amount_and_unit, map(str, self.values or []))
        return [amount if unit == self.unit else "" for amount, unit in pairs]

    @cached_property
    def word_counts(self) -> np.ndarray:
        """How many rows hold each value that is not a number."""
        is_word = [isinstance(a, str) and not spelling.is_number(a) for a in self.amounts]
        return np.bincount(self.cells + 1, minlength=len(is_word) + 1)[1:][is_word]

    @cached_property
    def is_numeric(self) -> bool:
        """Is this meant to hold numbers? If so, a word in it is a mistake to report."""
        if self.values is None or self.holds_truth:
            return True
        if len(self.values) > 1000 and not self.holds_amounts:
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
            numbers = np.append(self._values_as_numbers(self.values), np.nan)[self.cells]
        if (too_large := np.abs(numbers) > limits.MAGNITUDE).any():
            row = int(too_large.argmax())
            raise InputError(
                f"{self.where(row)}: {numbers[row]} is not within ±{limits.MAGNITUDE:g}. "
                "Correct it, or leave the cell empty if it is missing."
            )
        return numbers

    def _values_as_numbers(self, values: list[str | float]) -> np.ndarray:
        if self.holds_truth:
            return np.array([TRUTH[str(value).casefold()] for value in values])
        if self.holds_dates:
            return self._days(list(map(str, values)))
        decimal = self._decimal_mark()
        numbers = [
            spelling.to_number(a, decimal) if isinstance(a, str) else a for a in self.amounts
        ]
        if None in numbers:
            kind = f"an amount in {self.unit}" if self.unit else "a number"
            self._refuse(
                numbers.index(None),
                f"is not {kind} like the rest of that column. Correct it, or leave the cell "
                "empty if it is missing. If the column holds categories, pass "
                f"categories=[{self.name!r}] when reading the training data.",
            )
        return np.array(numbers, float)

    def _decimal_mark(self) -> str:
        texts = {index: a for index, a in enumerate(self.amounts) if isinstance(a, str)}
        decimal = spelling.evident_decimal(texts.values()) or self.decimal
        if decimal in (".", ","):
            return decimal
        doubtful = ",." if decimal == spelling.EITHER else ","
        for index, text in texts.items():
            if any(spelling.is_ambiguous(text, mark) for mark in doubtful):
                self._refuse(
                    index,
                    "could hold a decimal mark or a thousands separator. Say which mark is "
                    """the decimal one: av.read_table(…, decimal=".") or decimal=",".""",
                )
        return "."

    def _days(self, texts: list[str]) -> np.ndarray:
        """Days since 1970. Only year-month-day is taken, since 01/02/2024 has two readings."""
        dates = pd.to_datetime(texts, format="ISO8601", errors="coerce", utc=True)
        if dates.hasnans:
            self._refuse(
                int(dates.isna().argmax()),
                "cannot be a feature as it is. Write dates as year-month-day (2024-01-31), "
                f"or pass categories=[{self.name!r}].",
            )
        return np.asarray((dates - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1))

    def _refuse(self, index: int, problem: str) -> None:
        """Report the first row that holds `values[index]`."""
        where, value = self.where(int(np.argmax(self.cells == index))), (self.values or [])[index]
        raise InputError(f"{where}: {shorten(str(value), 40)!r} {problem}")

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
    # Tidying can make two values one, or show that one is missing.
    indices, values = pd.factorize(np.array(list(map(_value, distinct.tolist())), object))
    return np.append(indices, -1)[cells], values.tolist()


def _value(cell: Any) -> str | float | None:
    if isinstance(cell, str):
        return None if (text := spelling.tidy(cell)) in spelling.MISSING else text
    is_number = isinstance(cell, Real) and not isinstance(cell, bool)
    return float(cell) if is_number else spelling.as_text(cell)
