"""Writing a Dataset as a CSV file that reads back the same."""

import csv
import math
from os import PathLike
from pathlib import Path

import pandas as pd

from adaviz.datasets.dataset import Dataset
from adaviz.datasets.reading import Options
from adaviz.datasets.tables.features import choose_columns
from adaviz.datasets.tables.margins import KEEP_ALL
from adaviz.datasets.tables.sources import open_sheet
from adaviz.datasets.tables.spelling import is_word
from adaviz.errors import InputError
from adaviz.files import replacing
from adaviz.text import spreadsheet_text


def save_csv(data: Dataset, path: str | PathLike[str], overwrite: bool) -> None:
    target = Path(path).expanduser()
    if target.suffix.lower() in (".xlsx", ".xls"):
        raise InputError(f"A Dataset is saved as CSV. Use the name {target.stem}.csv.")
    if target.is_file() and not overwrite:
        raise InputError(f"{path} already exists. Choose another name, or pass overwrite=True.")
    label = (data.reading and data.reading.label) or "label"
    # The byte-order mark is what tells Excel that the file is UTF-8.
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        if _needs_title(data):
            writer.writerow([KEEP_ALL])
        writer.writerow(map(spreadsheet_text, [*data.feature_names, label]))
        for row, y in zip(data.X, data.y.tolist(), strict=True):
            cells = ["" if math.isnan(x) else repr(x).removesuffix(".0") for x in row.tolist()]
            writer.writerow([*cells, spreadsheet_text(y)])


def _needs_title(data: Dataset) -> bool:
    """Would reading leave a column out or doubt the header or label?"""
    sheet = open_sheet(pd.DataFrame(data.X, columns=data.feature_names), Options())
    return (
        bool(choose_columns(sheet.columns, len(sheet)))
        or not all(map(is_word, data.feature_names))
        or len({is_word(str(label)) for label in data.classes}) > 1
        or 2 * len(data.classes) >= len(data) > 5
    )
