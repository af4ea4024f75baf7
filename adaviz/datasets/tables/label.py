"""The label column: its cells as labels, and the check that they are classes."""

import numpy as np
import pandas as pd

from adaviz import limits
from adaviz.datasets.reading import listing
from adaviz.datasets.tables.column import Column
from adaviz.datasets.tables.sheet import Sheet
from adaviz.errors import InputError
from adaviz.text import shorten


def labelled_rows(sheet: Sheet, label: Column) -> np.ndarray:
    rows = np.flatnonzero(~label.missing)
    if not len(rows):
        raise InputError(
            f"The label column of {sheet.name}, {label.name!r}, is empty. {_advice(sheet, label)}"
        )
    return rows


def labels_of(column: Column, categorical: bool = False) -> np.ndarray:
    """Numbers, truth values or text, as the column has them. None of them may be missing."""
    if column.holds_truth:
        return column.numbers().astype(bool)
    # With a unit, as in "1 star", it is a class's name and not an amount.
    if categorical or column.unit or not column.is_numeric:
        return np.array(column.categories.names, object)[column.categories.indices]
    numbers = column.numbers()
    whole = (numbers == numbers.round()).all() and np.abs(numbers).max() < 2**53
    return numbers.astype(int) if whole else numbers


def check_classes(sheet: Sheet, label: Column) -> None:
    """Refuse a label that is a measurement or a name."""
    distinct = _distinct(label)
    # A short table cannot pass the limit, but it shows when values do not repeat.
    fractions = label.values is None and (label.cells != label.cells.round()).any()
    scattered = distinct > 5 and distinct >= (len(sheet) / 2 if fractions else len(sheet))
    if distinct > limits.CLASSES or (scattered and not sheet.keep_all):
        raise InputError(
            f"The label column of {sheet.name}, {label.name!r}, has {distinct:,} different values "
            f"in {len(sheet):,} rows: too many for classes, which must repeat and number at most "
            f"{limits.CLASSES}. {_advice(sheet, label)}"
        )


def check_default_label(sheet: Sheet, label: Column) -> None:
    """A last column that is mostly empty holds remarks, and using it would lose most rows."""
    absent = np.count_nonzero(label.missing)
    if 2 * absent > len(sheet):
        raise InputError(
            f"The last column of {sheet.name}, {label.name!r}, is empty in {absent:,} of "
            f"{len(sheet):,} rows, so it may not be the label. {_advice(sheet, label)}"
        )


def lone_classes(label: Column) -> list[str]:
    """Notes on classes of one row. A typing slip or a row of averages makes such a class."""
    classes = label.categories
    counts = np.bincount(classes.indices)
    if len(counts) <= 2 or np.median(counts) == 1:
        return []
    return [
        f"{label.where(int(np.argmax(classes.indices == lone)))}: no other row has the label "
        f"{shorten(classes.names[lone], 40)!r}. Check that it is a class."
        for lone in np.flatnonzero(counts == 1)
    ]


def _distinct(column: Column) -> int:
    spellings = len(pd.unique(column.cells[~column.missing]))
    # Grouping spellings is slow for a column of names, and could not bring it under the limit.
    return spellings if spellings > 50 * limits.CLASSES else len(column.categories.index_of)


def _advice(sheet: Sheet, label: Column) -> str:
    sizes = {c.name: _distinct(c) for c in sheet.columns if c.name != label.name}
    likely = [name for name in sizes if 2 <= sizes[name] <= min(limits.CLASSES, len(sheet) - 1)]
    choices = [f"{name!r} ({sizes[name]} values)" for name in sorted(likely, key=sizes.__getitem__)]
    return "Name the label with label=." + (f" Likelier: {listing(choices, 8)}." if likely else "")
