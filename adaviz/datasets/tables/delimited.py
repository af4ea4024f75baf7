"""CSV, TSV and space-separated text. This finds the rows of data, and pandas parses them."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import compress

import numpy as np
import pandas as pd

from adaviz.datasets.tables import spelling
from adaviz.datasets.tables.margins import SAMPLE_ROWS, TITLE_ROWS, Margins, Row, find_margins
from adaviz.datasets.tables.separators import collapsed, find_separator
from adaviz.datasets.tables.sheet import Sheet, check_size, make_sheet, no_rows
from adaviz.errors import InputError
from adaviz.text import count

# From pandas 3.1 every number is read exactly; earlier versions have to be asked.
_EXACT = {"float_precision": "round_trip"} if pd.__version__.split(".")[:2] < ["3", "1"] else {}


class RaggedRows(InputError):
    """The rows differ in their number of cells."""


def read_text(name: str, text: str, header: bool | None, decimal: str | None) -> Sheet:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    separator = find_separator(text)
    if separator == " ":
        text = collapsed(text.replace("\t", " "), " ")
    check_size(name, text.count(separator) + text.count("\n"))
    try:
        return Records(name, text, separator).sheet(header, decimal)
    except RaggedRows:
        with suppress(RaggedRows):  # if this does not help, the first message is the true one
            sheet = Records(name, collapsed(text, separator), separator).sheet(header, decimal)
            return replace(sheet, notes=(*sheet.notes, "Doubled separators were read as one."))
        raise


class Records:
    """A text's rows, measured. pandas would pad a short row without a word, so this comes first."""

    def __init__(self, name: str, text: str, separator: str) -> None:
        self.name, self.data, self.separator = name, text.encode(errors="replace"), separator
        ends, self.lengths, self.filled = np.fromiter(self._measure(), (np.int32, 3)).T
        if not self.filled.any():
            raise no_rows(name)
        self.spans = np.diff(ends, prepend=0)  # a quoted cell may hold line breaks
        self.lines = ends - self.spans + 1
        self.width = self._commonest_width()
        self.fits = (self.filled <= self.width) & (self.width <= self.lengths)

    def _cells(self, data: bytes) -> "csv._reader":  # type: ignore[name-defined]
        lines = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="\n")
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True)

    def _measure(self) -> Iterator[tuple[int, int, int]]:
        """Each row's last line, its cells, and its cells without the empty ones at the end."""
        reader, line = self._cells(self.data), 0
        try:
            for cells in reader:
                length = filled = len(cells)
                while filled and not cells[filled - 1].strip():
                    filled -= 1
                line = reader.line_num
                # Spaces cannot mark an empty cell, so one at the end of a line is not a cell.
                yield line, filled if self.separator == " " else length, filled
        except csv.Error:
            raise self._open_quote(line + 1) from None

    def _open_quote(self, line: int) -> InputError:
        return InputError(
            f"{self.name}, line {line}: a cell does not end. Look for a quotation mark "
            "that is opened and not closed."
        )

    def _commonest_width(self) -> int:
        """The number of columns that the most rows fit, given that they may end in separators."""
        used = self.filled > 0
        check_size(self.name, 0, int(self.filled.max()))
        widths = np.unique(self.filled[used])
        wide_enough = np.sort(self.filled[used]).searchsorted(widths, "right")
        too_wide = np.sort(self.lengths[used]).searchsorted(widths, "left")
        # Titles may outnumber a few rows of data, but they do not hold as many cells.
        fitting = (wide_enough - too_wide) * np.minimum(widths, 2)
        return int(widths[fitting.argmax()])

    def _text_of(self, wanted: np.ndarray) -> bytes:
        text = io.BytesIO()
        text.writelines(compress(io.BytesIO(self.data), wanted.repeat(self.spans).tobytes()))
        return text.getvalue()

    def _rows(self, indices: np.ndarray) -> list[Row]:
        wanted = np.zeros(len(self.lines), bool)
        wanted[indices] = True
        return [
            Row(
                int(self.lines[index]),
                list(map(str.strip, cells[: max(self.width, self.filled[index])])),
                bool(self.fits[index]),
            )
            for index, cells in zip(indices, self._cells(self._text_of(wanted)), strict=True)
        ]

    def sheet(self, header: bool | None, decimal: str | None) -> Sheet:
        used = np.flatnonzero(self.filled)
        top, bottom = self._rows(used[:SAMPLE_ROWS]), self._rows(used[-TITLE_ROWS:])
        margins = find_margins(self.name, top, bottom, header)
        is_data = (self.filled > 0) & (self.lines >= margins.first_line)
        is_data &= self.lines <= margins.last_line
        if not is_data.any():
            raise no_rows(self.name)
        self._check_widths(is_data, margins, header)
        decimal = decimal or self._decimal([row for row in top if row.line >= margins.first_line])
        try:
            body = pd.read_csv(  # type: ignore[call-overload]
                io.BytesIO(self._text_of(is_data)),
                sep=self.separator,
                header=None,
                usecols=range(self.width) if self.lengths[is_data].max() > self.width else None,
                skipinitialspace=True,
                decimal=decimal or ".",
                na_values=spelling.MISSING,
                keep_default_na=False,
                low_memory=False,  # in pieces, one column could be given several types
                **_EXACT,
            )
        except pd.errors.ParserError:
            raise self._open_quote(self.lines[is_data][-1]) from None
        names = margins.header.cells if margins.header else None
        body = body.iloc[:, : self.width]
        sheet = make_sheet(self.name, body, names, self.lines[is_data], "line", decimal)
        return replace(sheet, notes=tuple(margins.notes), keep_all=margins.keep_all)

    def _check_widths(self, is_data: np.ndarray, margins: Margins, header: bool | None) -> None:
        misfits = is_data & ~self.fits
        if margins.header:
            misfits |= (self.lines == margins.header.line) & ~self.fits
        elif header is None and self.separator != " ":
            # Several words right above the data are its header, even if there are too few.
            misfits |= (self.lines == margins.first_line - 1) & (self.filled > 1)
        if not misfits.any():
            return
        index = int(misfits.argmax())
        if self.spans[index] > 1 and index == len(self.spans) - 1:
            raise self._open_quote(self.lines[index])
        cells = self.filled[index] if self.filled[index] > self.width else self.lengths[index]
        raise RaggedRows(
            f"{self.name}, line {self.lines[index]} has {count(int(cells), 'cell')}, but other "
            f"lines have {self.width}. Give every line a cell for each column, with ? for a "
            f"missing value, and put quotes around any cell that holds {self.separator!r}."
        )

    def _decimal(self, rows: list[Row]) -> str | None:
        decimal = spelling.evident_decimal(cell for row in rows for cell in row.ends)
        # Semicolons come from countries where 1.234 is more than a thousand.
        if decimal is None and self.separator == ";":
            for row in rows:
                for cell in row.ends:
                    if spelling.is_ambiguous(cell, "."):
                        place = f"{self.name}, line {row.line}, column {row.cells.index(cell) + 1}"
                        raise InputError(f"{place}: {spelling.ambiguity(cell)}")
        return decimal
