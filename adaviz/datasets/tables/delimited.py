"""CSV, TSV and space-separated text. This finds the rows of data, and pandas parses them."""

import io
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from adaviz.datasets.reading import Options
from adaviz.datasets.tables import spelling
from adaviz.datasets.tables.lengths import Lengths, measure, open_quote, split_cells
from adaviz.datasets.tables.margins import SAMPLE_ROWS, TITLE_ROWS, Row, find_margins
from adaviz.datasets.tables.separators import collapsed, find_separator
from adaviz.datasets.tables.sheet import Sheet, make_sheet, no_rows
from adaviz.errors import InputError
from adaviz.text import count

# From pandas 3.1 every number is read exactly; earlier versions have to be asked.
_VERSION = tuple(map(int, pd.__version__.split(".")[:2]))
_EXACT = {"float_precision": "round_trip"} if _VERSION < (3, 1) else {}


def read_text(name: str, text: str, options: Options) -> Sheet:
    text = text.removeprefix("\ufeff").replace("\0", "")
    separator = find_separator(text, options.decimal == "," or options.had_decimal_commas)
    if separator == " ":
        text = collapsed(text.replace("\t", " "), " ")
    data = text.encode(errors="replace")
    lengths = measure(name, data, separator)
    if lengths.differ(lengths.filled > 1):
        single = collapsed(text, separator).encode(errors="replace")
        tight = None
        with suppress(InputError):  # a fault is reported from the file as it is, below
            tight = Layout(name, single, separator, measure(name, single, separator), options)
        if tight and tight.is_full and lengths.differ(np.isin(lengths.lines, tight.table_lines)):
            sheet = tight.sheet()
            return replace(sheet, notes=(*sheet.notes, "Doubled separators were read as one."))
    return Layout(name, data, separator, lengths, options).sheet()


class Layout:
    """Which of a text's rows are data, and whether they line up.

    pandas pads a short row without a word, which could shift its values, so this comes first.
    """

    def __init__(
        self, name: str, data: bytes, separator: str, lengths: Lengths, options: Options
    ) -> None:
        self.name, self.data, self.separator, self.options = name, data, separator, options
        self.lines, self.offsets, self.cells, self.filled = lengths
        used = np.flatnonzero(self.filled)
        if not len(used):
            raise no_rows(name)
        self.width = _commonest_width(self.cells[used], self.filled[used])
        self.fits = (self.filled <= self.width) & (self.width <= self.cells)
        self.top = self._rows(used[:SAMPLE_ROWS])
        self.margins = find_margins(name, self.top, self._rows(used[-TITLE_ROWS:]), options)
        first, last = self.margins.first_line, self.margins.last_line
        self.is_data = (self.filled > 0) & (first <= self.lines) & (self.lines <= last)
        if not self.is_data.any():
            raise no_rows(name)
        self.misfits = self.is_data & ~self.fits
        if self.margins.header:
            self.misfits |= (self.lines == self.margins.header.line) & ~self.fits
        elif options.header is None and separator != " ":
            # Several words right above the data are its header, even if there are too few.
            self.misfits |= (self.lines == first - 1) & (self.filled > 1)

    @property
    def table_lines(self) -> np.ndarray:
        """Of the data and its header."""
        header = self.margins.header
        return np.append(self.lines[self.is_data], [header.line] if header else [])

    @property
    def is_full(self) -> bool:
        return not self.misfits.any() and bool((self.filled[self.is_data] == self.width).all())

    def sheet(self) -> Sheet:
        if self.misfits.any():
            raise self._misfit(int(self.misfits.argmax()))
        decimal, lines = self.options.decimal or self._decimal(), self.lines[self.is_data]
        trailing = self.cells[self.is_data].max() > self.width
        try:
            body = pd.read_csv(  # type: ignore[call-overload]
                io.BytesIO(self._text_of(self.is_data)),
                sep=self.separator,
                header=None,
                usecols=range(self.width) if trailing else None,
                skipinitialspace=True,
                decimal=decimal or ".",
                na_values=spelling.MISSING,
                keep_default_na=False,
                low_memory=False,  # in pieces, one column could be given several types
                **_EXACT,
            )
        except pd.errors.ParserError:
            raise open_quote(self.name, lines[-1]) from None
        if body.shape[1] > self.width:  # spaces at the ends of the lines
            body = body.iloc[:, : self.width]
        names = self.margins.header.cells if self.margins.header else None
        sheet = make_sheet(self.name, body, names, lines, "line", decimal, self.margins.notes)
        return replace(sheet, keep_all=self.margins.keep_all)

    def _text_of(self, wanted: np.ndarray) -> bytes:
        edges = np.flatnonzero(np.diff(wanted, prepend=False, append=False))
        runs = self.offsets[edges].reshape(-1, 2).tolist()
        return b"".join(self.data[start:end] for start, end in runs)

    def _rows(self, indices: np.ndarray) -> list[Row]:
        wanted = np.zeros(len(self.lines), bool)
        wanted[indices] = True
        rows = split_cells(self.name, self._text_of(wanted), self.separator)
        return [
            Row(
                int(self.lines[index]),
                list(map(str.strip, cells[: max(self.width, self.filled[index])])),
                bool(self.fits[index]),
            )
            for index, (_, cells) in zip(indices, rows, strict=True)
        ]

    def _misfit(self, row: int) -> InputError:
        if self.data.count(b"\n", self.offsets[row], self.offsets[row + 1]) > 1:
            return open_quote(self.name, self.lines[row])
        cells = self.filled[row] if self.filled[row] > self.width else self.cells[row]
        return InputError(
            f"{self.name}, line {self.lines[row]} has {count(int(cells), 'cell')}, but other "
            f"lines have {self.width}. Give every line a cell for each column, with ? for a "
            f"missing value, and put quotes around any cell that holds {self.separator!r}."
        )

    def _decimal(self) -> str | None:
        rows = [row for row in self.top if row.line >= self.margins.first_line]
        evident = spelling.evident_decimal(cell for row in rows for cell in row.ends)
        # Semicolons come from countries where 1.234 is more than a thousand.
        in_doubt = self.separator == ";" or (
            self.options.had_decimal_commas and self.separator != ","
        )
        return evident or (spelling.EITHER if in_doubt else None)


def _commonest_width(cells: np.ndarray, filled: np.ndarray) -> int:
    """The number of columns that the most rows fit, given that they may end in separators."""
    widths = np.unique(filled)

    def fitting(rows: slice) -> np.ndarray:
        short_enough = np.sort(filled[rows]).searchsorted(widths, "right")
        return short_enough - np.sort(cells[rows]).searchsorted(widths)

    # The lower half counts double, since titles may be as many as the rows of data.
    return int(widths[np.argmax(fitting(slice(None)) + fitting(slice(len(cells) // 2, None)))])
