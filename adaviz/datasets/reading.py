"""What a Dataset remembers about the table that it was read from."""

from collections.abc import Collection, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from adaviz.text import shorten

if TYPE_CHECKING:
    from adaviz.datasets.tables.sheet import Sheet

INDICATES = " = "  # between a column and a category, in the name of an indicator feature


class Options(NamedTuple):
    """What the user said about a file and, for new rows, what the training data suggests."""

    encoding: str | None = None
    header: bool | None = None
    decimal: str | None = None
    sheet: str | None = None
    categories: frozenset[str] = frozenset()  # the training data's, by spelling key
    had_decimal_commas: bool = False


class Reading(NamedTuple):
    sheet: "Sheet"  # every cell, so that these rows can be encoded again to suit other data
    rows: np.ndarray | None  # of the sheet, one for each example; None once X has been changed
    label: str | None
    options: Options
    left_out: Mapping[str, str]  # column: reason
    notes: tuple[str, ...] = ()

    def take(self, rows: Any) -> "Reading":
        return self if self.rows is None else self._replace(rows=self.rows[rows])

    def summary(self) -> list[str]:
        by_reason: dict[str, list[str]] = {}
        for name, reason in self.left_out.items():
            by_reason.setdefault(reason, []).append(name)
        left_out = [f"Left out ({why}): {listing(names)}" for why, names in by_reason.items()]
        return [*left_out, *self.notes]


def listing(names: Collection[str], most: int = 30) -> str:
    """Names for a message or a summary, cut short if there are very many."""
    shown = ", ".join(shorten(name, 70) for name in list(names)[:most])
    return shown + (f", … ({len(names) - most:,} more)" if len(names) > most else "")


def is_frame(rows: Any) -> bool:
    """Is this a pandas DataFrame? Asked without loading pandas."""
    return hasattr(rows, "iloc") and rows.ndim == 2


def is_table(rows: Any) -> bool:
    """Is this a file, a DataFrame or named values, rather than bare numbers?"""
    if isinstance(rows, list | tuple):
        return bool(rows) and isinstance(rows[0], Mapping)
    if hasattr(rows, "iloc"):  # a Series with named values is one row of a DataFrame
        return rows.ndim == 2 or rows.index.inferred_type == "string"
    return isinstance(rows, str | PathLike | Mapping) or hasattr(rows, "read")
