"""New rows, matched to the training data's columns by name and encoded in the same way.

A feature's name is its recipe: "height" is that column, and "colour = green" is 1 where the
column "colour" says green. So whatever keeps the names keeps the encoding.
"""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from adaviz.datasets.dataset import Dataset
from adaviz.datasets.labels import spelling_key
from adaviz.datasets.reading import INDICATES, Options, listing
from adaviz.datasets.tables.column import Column
from adaviz.datasets.tables.features import Feature, matrix_of
from adaviz.datasets.tables.label import labelled_rows, labels_of
from adaviz.datasets.tables.margins import SKIPPED
from adaviz.datasets.tables.sheet import Sheet
from adaviz.datasets.tables.sources import open_sheet
from adaviz.errors import InputError
from adaviz.text import count


def encode_rows(train: Dataset, rows: Any) -> np.ndarray:
    """Named rows as a matrix of the training features. Other columns are ignored."""
    if not isinstance(rows, Dataset):
        sheet = _open(train, rows)
    elif rows.reading and rows.reading.rows is not None:
        # From the cells as they were, since its own reading may have dropped or retyped some.
        sheet = rows.reading.sheet.take(rows.reading.rows)
    else:
        frame = pd.DataFrame(rows.X, columns=rows.feature_names if rows.has_names else None)
        sheet = open_sheet(frame, Options())
    return _matrix(train, _named(train, sheet))


def read_test(train: Dataset, test: Any) -> tuple[np.ndarray, np.ndarray, str]:
    """The features, labels and name of a test table, or of a Dataset that was read from one."""
    name = train.reading and train.reading.label
    if not isinstance(test, Dataset):
        sheet = _named(train, _open(train, test))
    else:
        own = test.reading
        if not (name and own and own.rows is not None):
            return train.encode(test), test.y, test.name
        sheet = _named(train, own.sheet)
        ours, theirs = sheet.get(name), own.sheet.get(own.label or "")
        if ours is None or theirs is None or ours.position == theirs.position:
            return train.encode(test), test.y, test.name
        # Its columns are in another order, so its own reading took the wrong one as the label.
        if not np.array_equal(own.rows, np.flatnonzero(~theirs.missing)):
            sheet = sheet.take(own.rows)
    label = sheet.get(name) if name else None
    if label is None:
        used = {feature[0].name for feature in _features(train, sheet)}
        known = used | set(train.reading.sheet.names if train.reading else [])
        spare = [column for column in sheet.columns if column.name not in known]
        if name or len(spare) != 1:
            raise InputError(
                f"{sheet.name} needs the label column{f' {name!r}' if name else ''} to serve as "
                "test data. If it has another name, pass test=av.read_table(…, label=…)."
            )
        label = spare[0]
    sheet = sheet.take(labelled_rows(sheet, label))
    as_text = any(isinstance(known_class, str) for known_class in train.classes)
    return _matrix(train, sheet), labels_of(sheet.columns[label.position], as_text), sheet.name


def _open(train: Dataset, source: Any) -> Sheet:
    """What was said or seen of the training file holds for its companions too."""
    categories = {name.partition(INDICATES)[2] for name in train.feature_names} - {""}
    options, columns, decimal = Options(), list(train.feature_names), None
    if reading := train.reading:
        options, columns = reading.options._replace(sheet=None), reading.sheet.names
        decimal = reading.sheet.columns[0].decimal
    # A word that also names a column says nothing about which row is the header.
    telling = frozenset(map(spelling_key, [*categories, *train.classes]))
    telling -= set(map(spelling_key, columns))
    sheet = open_sheet(
        source, options._replace(categories=telling, had_decimal_commas=decimal == ",")
    )
    # New rows get no summary, and one that went unnoticed would shift the predictions.
    unused = [note for note in sheet.notes if note.startswith(SKIPPED)]
    line_above = sheet.has_header and sheet.columns[0].lines[0] > 1
    if line_above and categories and not _goes_by_name(train, sheet):
        unused.append(f"Read as a header: {listing(sheet.names, 5)}")
    if unused:
        warnings.warn(f"{sheet.name}: {listing(unused, 5)}", stacklevel=1)
    return sheet


def _goes_by_name(train: Dataset, sheet: Sheet) -> bool:
    found = (_feature(name, sheet) for name in train.feature_names)
    return sheet.has_header and (train.has_names or all(found))


def _named(train: Dataset, sheet: Sheet) -> Sheet:
    """Where either side has no names to match by, the columns go by their order."""
    if _goes_by_name(train, sheet):
        return sheet
    features = list(train.feature_names)
    layouts = [features, [*features, "label"]]
    if train.reading:
        columns, label = train.reading.sheet.names, train.reading.label
        others = [name for name in columns if name != label]
        layouts = [columns, others, [*others, label or "label"], features]
    for names in layouts:
        if len(names) == len(sheet.columns):
            return sheet.renamed(names)
    raise InputError(
        f"{sheet.name} has {count(len(sheet.columns), 'column')} but the training data has "
        f"{len(layouts[0])}, and without names on both sides they cannot be matched. "
        "Give the same columns, in the same order."
    )


def _feature(name: str, sheet: Sheet) -> Feature | None:
    if column := sheet.get(name):
        return column, None
    parts = name.split(INDICATES)
    for cut in range(1, len(parts)):
        if column := sheet.get(INDICATES.join(parts[:cut])):
            return column, INDICATES.join(parts[cut:])
    return None


def _features(train: Dataset, sheet: Sheet) -> list[Feature]:
    features = [_feature(name, sheet) for name in train.feature_names]
    if None in features:
        pairs = zip(train.feature_names, features, strict=True)
        absent = dict.fromkeys(name.split(INDICATES)[0] for name, found in pairs if not found)
        raise InputError(
            f"{sheet.name} lacks {count(len(absent), 'column')} of the training data: "
            f"{listing(absent)}. It has {listing(sheet.names)}. Add or rename columns to match."
        )
    return [feature for feature in features if feature]


def _matrix(train: Dataset, sheet: Sheet) -> np.ndarray:
    features = _features(train, sheet)
    X = matrix_of(features)
    for surprise in _surprises(train, features):
        warnings.warn(surprise, stacklevel=1)
    return X


def _surprises(train: Dataset, features: list[Feature]) -> Iterator[str]:
    """Where the new rows can be encoded, but may not mean what the training rows did."""
    indicated = {(column.name, spelling_key(category)) for column, category in features if category}
    as_categories = {name for name, _ in indicated}
    for name, column in {column.name: column for column, _ in features}.items():
        trained = train.reading.sheet.get(name) if train.reading else None
        if name in as_categories:
            found, seen = column.categories, trained.categories.index_of if trained else {}
            new = [
                index
                for key, index in found.index_of.items()
                if key not in seen and (name, key) not in indicated
            ]
            if len(rows := np.flatnonzero(np.isin(found.indices, new))):
                yield (
                    f"{column.where(rows[0])}: the training data never had "
                    f"{listing([repr(found.spellings[index][0]) for index in new], 5)}, so every "
                    f"indicator of {name} is 0 in {count(len(rows), 'row')}. Check the spelling."
                )
        elif trained and trained.unit == "%" and _holds_shares(column):
            yield (
                f"{column.where(int(column.missing.argmin()))}: the training data has percentages, "
                "but these look like shares of 1, which is how a spreadsheet stores them. "
                "The numbers were not converted."
            )
        elif trained and column.unit not in ("", trained.unit):
            yield (
                f"{column.where(int(column.missing.argmin()))}: the unit is {column.unit}, but the "
                f"training data has {trained.unit or 'none'}. The numbers were not converted."
            )


def _holds_shares(column: Column) -> bool:
    return not column.unit and 0 < np.nanmax(np.abs(column.numbers()), initial=0) <= 1
