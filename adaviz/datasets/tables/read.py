"""Reading a user's table into a Dataset."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

import numpy as np

from adaviz.datasets.dataset import Dataset
from adaviz.datasets.labels import as_labels
from adaviz.datasets.reading import Options, Reading, listing
from adaviz.datasets.tables.column import Column
from adaviz.datasets.tables.features import choose_columns, feature_name, features_of, matrix_of
from adaviz.datasets.tables.label import (
    check_classes,
    check_default_label,
    labelled_rows,
    labels_of,
    lone_classes,
)
from adaviz.datasets.tables.sheet import Sheet
from adaviz.datasets.tables.sources import open_sheet
from adaviz.errors import InputError
from adaviz.text import count

Columns = Iterable[str | int] | str | int | None


def read_table(
    source: Any,
    label: str | int | None = None,
    features: Columns = None,
    *,
    encoding: str | None = None,
    positive: Any = None,
    header: bool | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    categories: Columns = None,
) -> Dataset:
    """A CSV, TSV, space-separated or xlsx file, or a DataFrame, as a Dataset.

    Columns are given by name, or by position from 0. Print the result to see what was understood.

    label: the column to predict; by default the last.
    features: the columns to learn from; by default all but identifiers, dates and free text.
    positive: which of two classes is +1.

    The rest settle what a file leaves open, and a message asks for them when it does.

    encoding: of a text file, such as "gbk".
    header: whether the first row names the columns.
    decimal: "." or ",".
    sheet: the name of a workbook's sheet; by default the largest.
    categories: columns to treat as categories though they hold numbers.
    """
    options = Options(encoding, header, decimal, sheet)
    whole = open_sheet(source, options)
    if len(whole.columns) < 2:
        raise InputError(
            f"{whole.name} has only one column. Give at least a feature and a label, "
            "separated by commas, semicolons, tabs or spaces."
        )
    target = whole.find(-1 if label is None else label)
    if label is None:
        check_default_label(whole, target)
    rows = labelled_rows(whole, target)
    table = whole.take(rows)
    target = table.find(target.position)
    check_classes(table, target)
    categorical = {column.name for column in _find_all(table, categories)}
    saved_as_text = table.keep_all and target.values is not None
    y = labels_of(target, target.name in categorical or saved_as_text)

    others = [column for column in table.columns if column is not target]
    if features is not None:
        chosen = _find_all(table, features)
        names = {column.name for column in chosen}
        if target.name in names:
            raise InputError(f"{target.name!r} is the label. Take it out of features=.")
        left_out = {c.name: "it is not in features=" for c in others if c.name not in names}
    else:
        doubtful = [] if table.keep_all else [c for c in others if c.name not in categorical]
        left_out = choose_columns(doubtful, len(whole))
        chosen = [column for column in others if column.name not in left_out]

    notes = [*whole.notes, *lone_classes(target)]
    notes += [] if target.is_numeric else _merged_spellings(target)
    if len(rows) < len(whole):
        notes.append(f"Left out {count(len(whole) - len(rows), 'row')} with no label.")
    reading = Reading(whole, rows, target.name, options, left_out, tuple(notes))
    return _dataset(chosen, categorical, y, reading).with_positive(positive)


def read_features(frame: Any, y: Any) -> Dataset:
    """A DataFrame of features, with its labels given apart."""
    sheet = open_sheet(frame, Options())
    left_out = choose_columns(sheet.columns, len(sheet))
    chosen = [column for column in sheet.columns if column.name not in left_out]
    name = getattr(y, "name", None)
    label = None if name is None else str(name)
    reading = Reading(sheet, np.arange(len(sheet)), label, Options(), left_out)
    return _dataset(chosen, set(), as_labels(y), reading)


def column_names(
    source: Any,
    *,
    encoding: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> list[str]:
    """The names that `label=` and `features=` can take."""
    return open_sheet(source, Options(encoding, header, decimal, sheet)).names


def read_numbers(path: str | PathLike[str]) -> tuple[np.ndarray, np.ndarray]:
    """A file of numbers as X and y, with every column kept. The last is the label."""
    sheet = open_sheet(path, Options())
    *columns, label = sheet.columns
    if not columns:
        raise InputError(f"{sheet.name} has only one column. Give a feature and then a label.")
    if label.missing.any():
        where = label.where(int(label.missing.argmax()))
        raise InputError(f"{where}: the label is missing. Fill it in or delete that line.")
    for column in sheet.columns:
        if not column.is_numeric:
            row = int(np.argmax(~column.missing))
            raise InputError(
                f"{column.where(row)}: this column holds text, and only numbers can be loaded "
                "here. For a table with text, use av.read_table."
            )
    return matrix_of([(column, None) for column in columns]), label.numbers()


def _find_all(sheet: Sheet, wanted: Columns) -> list[Column]:
    if wanted is None:
        return []
    several = [wanted] if isinstance(wanted, str) or not isinstance(wanted, Iterable) else wanted
    return list({column.name: column for column in map(sheet.find, several)}.values())


def _dataset(columns: list[Column], categorical: set[str], y: Any, reading: Reading) -> Dataset:
    features = features_of(columns, categorical)
    if not features:
        reasons = listing([f"{name!r}: {why}" for name, why in reading.left_out.items()], 8)
        raise InputError(
            f"{reading.sheet.name} has no column to learn from ({reasons}). "
            "Name the ones to use with features=."
        )
    X = matrix_of(features)
    notes = list(reading.notes)
    for column in {c.name: c for c, category in features if category is not None}.values():
        notes += _merged_spellings(column)
        if column.name not in categorical and column.holds_amounts:
            notes.append(f"{column.name} mixes numbers and words, so each value is a category.")
    return Dataset(
        X,
        y,
        list(map(feature_name, features)),
        name=reading.sheet.name,
        reading=reading._replace(notes=tuple(notes)),
    )


def _merged_spellings(column: Column) -> list[str]:
    """Said aloud, because now and then "Aa" and "AA" do differ."""
    same = [" / ".join(ways) for ways in column.categories.spellings if len(ways) > 1]
    return [f"In {column.name}, these were read as the same: {listing(same, 5)}."] if same else []
