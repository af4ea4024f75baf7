"""Excel's xlsx files."""

import io
import warnings
from dataclasses import replace
from typing import Any
from zipfile import ZipFile

import numpy as np
import pandas as pd

from adaviz import limits
from adaviz.datasets.reading import Options, listing
from adaviz.datasets.tables.margins import SAMPLE_ROWS, TITLE_ROWS, Row, find_margins
from adaviz.datasets.tables.sheet import Sheet, check_size, make_sheet, no_rows
from adaviz.datasets.tables.spelling import as_text, evident_decimal
from adaviz.errors import InputError

Rows = dict[int, tuple[Any, ...]]  # by row number, without the blank ones


def read_workbook(name: str, data: bytes, options: Options) -> Sheet:
    try:
        sheets = _sheets(name, data, options.sheet)
    except (InputError, MemoryError):
        raise
    except Exception as problem:  # a damaged workbook can fail in zipfile, XML or openpyxl
        raise InputError(
            f"{name} cannot be opened as an xlsx workbook ({problem}). Save it as xlsx or CSV."
        ) from None
    if not sheets:
        raise no_rows(name)
    title = max(sheets, key=lambda title: sum(map(len, sheets[title].values())))
    table = _table(name, sheets.pop(title), options)
    if sheets:
        note = f"Read the largest sheet, {title!r}. sheet= chooses another: {listing(sheets)}."
        return replace(table, notes=(note, *table.notes))
    return table


def _sheets(name: str, data: bytes, wanted: str | None) -> dict[str, Rows]:
    import openpyxl  # slow to load, and most files are text

    unpacked = sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist())
    if unpacked > limits.FILE_BYTES:
        raise InputError(
            f"{name} unpacks to {unpacked:,} bytes, and the limit is {limits.FILE_BYTES:,}. "
            "Save it as CSV, which is smaller, or use fewer rows."
        )
    with warnings.catch_warnings(action="ignore"):  # about styles and other things not read here
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        titles = [sheet.title for sheet in book.worksheets]
        if wanted is not None and wanted not in titles:
            raise InputError(f"{name} has no sheet {wanted!r}. Choose from {listing(titles)}.")
        visible = [title for title in titles if book[title].sheet_state == "visible"]
        sheets = {title: _rows(name, book[title]) for title in ([wanted] if wanted else visible)}
    return {title: rows for title, rows in sheets.items() if rows}


def _rows(name: str, sheet: Any) -> Rows:
    """Counted as they come: a small file can have one cell a million rows down and far across."""
    sheet.reset_dimensions()  # the size that a file declares is often wrong
    rows: Rows = {}
    seen = width = 0
    for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        seen += len(cells) or 1
        end = len(cells)
        while end and not _text(cells[end - 1]):
            end -= 1
        if end:
            rows[line], width = tuple(cells[:end]), max(width, end)
        check_size(name, max(seen, len(rows) * width), width)
    return rows


def _text(cell: Any) -> str:
    return "" if cell is None else as_text(cell).strip()


def _table(name: str, rows: Rows, options: Options) -> Sheet:
    lines = np.array(list(rows))
    width = max(map(len, rows.values()))
    grid = pd.DataFrame([row + (None,) * (width - len(row)) for row in rows.values()], dtype=object)
    grid = grid.iloc[:, int(grid.notna().any().argmax()) :]  # the table may not start in column A

    def sample(part: slice) -> list[Row]:
        pairs = zip(lines[part].tolist(), grid.iloc[part].to_numpy(), strict=True)
        return [Row(line, list(map(_text, cells))) for line, cells in pairs]

    top = sample(slice(SAMPLE_ROWS))
    margins = find_margins(name, top, sample(slice(-TITLE_ROWS, None)), options)
    is_data = (margins.first_line <= lines) & (lines <= margins.last_line)
    body = grid[is_data]
    # A title may reach further left or right than the table does.
    names = np.array(margins.header.cells if margins.header else [""] * grid.shape[1])
    used = np.flatnonzero(body.notna().any().to_numpy() | (names != ""))
    if not len(used):
        raise no_rows(name)
    span = slice(used[0], used[-1] + 1)
    typed = (c for c in body.iloc[:SAMPLE_ROWS].to_numpy().flat if isinstance(c, str))
    sheet = make_sheet(
        name,
        body.iloc[:, span].infer_objects(),
        names[span] if margins.header else None,
        lines[is_data],
        "row",
        options.decimal or evident_decimal(typed),
        margins.notes,
    )
    return replace(sheet, keep_all=margins.keep_all)
