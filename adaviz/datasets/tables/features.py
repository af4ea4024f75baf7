"""Which columns are worth learning from, and the features that they become."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from adaviz import limits
from adaviz.datasets.reading import INDICATES
from adaviz.datasets.tables.column import FEW, Column
from adaviz.errors import InputError
from adaviz.text import width

Feature = tuple[Column, str | None]  # a column's numbers, or its indicator of one category

ROW_NUMBERS, CONSTANT, EMPTY = "it counts the rows", "it never changes", "it is empty"
DATES, FREE_TEXT = "it holds dates or times", "it is free text"

# These match a name in lower case, with its words apart.
_COUNTED = "sample|row|record|case|serial|patient|student|customer|subject|order|code|phone|roll|sr"
IDENTIFIER = re.compile(
    rf"(.* )?(id|uuid)|id .*|index|idx|no|nr|n°|#|№|row|rowid|rownames|unnamed 0"
    rf"|(.* )?({_COUNTED}) ?(number|num|no|nr|#|id)|.*(序号|编号|学号|編號|序號|番号|[^\0-~]id)"
)
DATE_NAME = re.compile(r"(.* )?(date|datum|timestamp)( .*)?|.*(日期|日付)")
REMARKS = re.compile(r"(comment|note|remark|description)s?|bemerkung(en)?|备注|備考|備註")


def why_left_out(column: Column, rows_in_file: int) -> str | None:
    """Why this column would mislead a learner or be of no use to it. None for a feature."""
    filled = column.cells[~column.missing]
    if not len(filled):
        return EMPTY
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.:-]", " ", column.name)
    name = " ".join(name.casefold().split())
    numbers = column.values is None
    whole = numbers and bool(((filled == filled.round()) & (np.abs(filled) < 2**63)).all())
    if (whole or not numbers) and IDENTIFIER.fullmatch(name):
        return "its name marks an identifier"
    if column.holds_dates or (whole and DATE_NAME.fullmatch(name) and filled.min() > 10_000):
        return DATES
    if len(filled) == len(column.cells) > 2 and filled.min() == filled.max():
        return CONSTANT
    if whole and _counts_rows(filled, rows_in_file):
        return ROW_NUMBERS
    if column.is_numeric:
        return None
    distinct = len(column.values or [])
    if REMARKS.fullmatch(name) or (distinct > 5 and np.mean(list(map(width, column.sample))) >= 30):
        return FREE_TEXT
    if distinct == len(filled) > 3 or distinct > max(FEW, len(filled) / 2):
        return "its values hardly repeat, like names or codes"
    return None


def _counts_rows(numbers: np.ndarray, rows_in_file: int) -> bool:
    """1, 2, 3, … or, in a table too long for chance to do it, those shuffled or with gaps."""
    span = np.ptp(numbers) + 1
    if len(numbers) >= 20 and len(numbers) <= span <= 2 * len(numbers):
        return len(np.unique(numbers)) == len(numbers)
    return bool(len(numbers) >= 4 and span <= rows_in_file and (np.diff(numbers) > 0).all())


def choose_columns(columns: Sequence[Column], rows_in_file: int) -> dict[str, str]:
    """The columns to leave out, each with its reason. The only feature is never among them."""
    left_out = {c.name: why for c in columns if (why := why_left_out(c, rows_in_file))}
    if len(left_out) < len(columns):
        return left_out
    for doubtful in ROW_NUMBERS, CONSTANT:
        if doubtful in left_out.values():
            return {name: why for name, why in left_out.items() if why != doubtful}
    filled = [name for name, why in left_out.items() if why != EMPTY]
    if len(filled) == 1:
        del left_out[filled[0]]
    return left_out


def features_of(columns: Sequence[Column], categorical: Collection[str]) -> list[Feature]:
    features: list[Feature] = []
    for column in columns:
        if column.name not in categorical and (column.is_numeric or column.holds_dates):
            features.append((column, None))
        else:
            features += [(column, category) for category in column.categories.names]
    return features


def feature_name(feature: Feature) -> str:
    column, category = feature
    return column.name if category is None else f"{column.name}{INDICATES}{category}"


def matrix_of(features: Sequence[Feature]) -> np.ndarray:
    rows = len(features[0][0].cells)
    if rows * len(features) > limits.CELLS:
        names = [column.name for column, category in features if category is not None]
        widest, sizes = np.unique(names, return_counts=True)
        advice = (
            f"{str(widest[sizes.argmax()])!r} alone becomes {sizes.max():,} features, one for "
            "each category. Leave it out with features=, or use fewer rows."
            if names
            else "Use fewer rows."
        )
        raise InputError(
            f"{rows:,} rows of {len(features):,} features are {rows * len(features):,} cells, "
            f"and the limit is {limits.CELLS:,}. {advice}"
        )
    X = np.empty((rows, len(features)), order="F")
    for index, (column, category) in enumerate(features):
        X[:, index] = column.numbers() if category is None else column.indicator(category)
    return X
