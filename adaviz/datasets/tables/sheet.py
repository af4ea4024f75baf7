"""A table's named columns, before anything is decided about what they mean."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from adaviz import limits
from adaviz.datasets.labels import spelling_key
from adaviz.datasets.reading import listing
from adaviz.datasets.tables.column import Column, cells_and_values
from adaviz.datasets.tables.spelling import as_text, tidy
from adaviz.errors import InputError, whole_number


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: list[Column]
    has_header: bool
    notes: tuple[str, ...] = ()  # what was decided on the way, for the summary
    keep_all: bool = False  # the file says that every column is data

    def __len__(self) -> int:
        return len(self.columns[0].cells)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def take(self, rows: np.ndarray) -> "Sheet":
        """The rows with these indices."""
        if np.array_equal(rows, np.arange(len(self))):
            return self
        return replace(self, columns=[column.take(rows) for column in self.columns])

    def renamed(self, names: Sequence[str]) -> "Sheet":
        pairs = zip(self.columns, names, strict=True)
        return replace(self, columns=[replace(column, name=name) for column, name in pairs])

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        loosely = {spelling_key(column.name): column for column in reversed(self.columns)}
        return loosely | {column.name: column for column in self.columns}

    def get(self, name: str) -> Column | None:
        """The column with this name or, failing that, this name in another letter case."""
        return self._by_name.get(name) or self._by_name.get(spelling_key(name))

    def find(self, wanted: str | int) -> Column:
        """A column by its name, or by its position from 0 (from -1 at the right)."""
        if isinstance(wanted, str):
            if column := self.get(wanted):
                return column
            if not wanted.removeprefix("-").isdecimal():
                raise InputError(
                    f"{self.name} has no column {wanted!r}. Choose from {listing(self.names)}."
                )
            wanted = int(wanted)
        width = len(self.columns)
        return self.columns[whole_number("A column's position", wanted, -width, width - 1)]


def make_sheet(
    name: str,
    body: pd.DataFrame,
    header: Iterable[Any] | None,
    lines: np.ndarray,
    line_word: str,
    decimal: str | None,
    notes: Iterable[str] = (),
) -> Sheet:
    """A Sheet from cells that pandas holds. `lines` says where each row came from."""
    if body.empty:
        raise no_rows(name)
    names = [f"x{j}" for j in range(body.shape[1])] if header is None else _distinct(header)
    place = f"{name}, {line_word}"
    columns = [
        Column(names[j], j, *cells_and_values(series), lines, place, decimal)
        for j, (_, series) in enumerate(body.items())
    ]
    return Sheet(name, columns, header is not None, tuple(notes))


def _distinct(header: Iterable[Any]) -> list[str]:
    """A name for every column, and no two the same."""
    names: dict[str, int] = {}  # how often each has been asked for
    for position, cell in enumerate(header):
        name = given = tidy(as_text(cell)) or f"unnamed {position}"
        while name in names:
            names[given] += 1
            name = f"{given} ({names[given]})"
        names[name] = 1
    return list(names)


def no_rows(name: str) -> InputError:
    return InputError(f"{name} has no rows of data. Give a table with a row for each example.")


def check_size(name: str, cells: int, columns: int = 0) -> None:
    if cells > limits.CELLS:
        raise InputError(
            f"{name} has more than {limits.CELLS:,} cells, which is the limit. Use fewer rows."
        )
    if columns > limits.COLUMNS:
        raise InputError(
            f"{name} has {columns:,} columns, and the limit is {limits.COLUMNS:,}. Use fewer."
        )
