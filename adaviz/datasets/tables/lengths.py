"""Where each row of a text starts and how many cells it has, found without parsing any."""

import csv
import io
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from adaviz.datasets.tables.sheet import check_size
from adaviz.errors import InputError

NEWLINE = ord("\n")


class Lengths(NamedTuple):
    lines: np.ndarray  # where each row starts, from 1: a quoted cell may hold line breaks
    offsets: np.ndarray  # the same in bytes, and then the end of the last row
    cells: np.ndarray
    filled: np.ndarray  # cells, without the empty ones at the row's end

    def differ(self, rows: np.ndarray) -> bool:
        """Are these rows ragged, by more than separators at their ends?"""
        return bool(rows.any() and np.ptp(self.cells[rows]) and np.ptp(self.filled[rows]))


def measure(name: str, data: bytes, separator: str) -> Lengths:
    data = data if data.endswith(b"\n") else data + b"\n"
    # With all else deleted, each character that is left ends one cell.
    marks = data.translate(None, bytes(set(range(256)) - {ord(separator), NEWLINE}))
    check_size(name, len(marks))
    cells = np.diff(_newlines(marks), prepend=-1)
    check_size(name, 0, int(cells.max()))
    offsets = np.append(0, _newlines(data) + 1)
    if b'"' in data:
        lines, cells, filled = np.fromiter(_quoted(name, data, separator), (np.int32, 3)).T
        offsets = np.append(offsets[lines - 1], len(data))
    else:
        lines, filled = np.arange(1, len(cells) + 1), _filled(data, separator, offsets, cells)
    # Spaces cannot mark an empty cell, so one at the end of a line is not a cell.
    return Lengths(lines, offsets, filled if separator == " " else cells, filled)


def _newlines(data: bytes) -> np.ndarray:
    return np.flatnonzero(np.frombuffer(data, np.uint8) == NEWLINE)


def _filled(data: bytes, separator: str, offsets: np.ndarray, cells: np.ndarray) -> np.ndarray:
    blank = f"{separator} \t\n\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}"
    filled = np.where(np.diff(offsets) > 1, cells, 0)
    last = np.frombuffer(data, np.uint8)[offsets[1:] - 2]
    may_end_blank = np.isin(last, [letter.encode()[-1] for letter in blank]) & (filled > 0)
    for row in np.flatnonzero(may_end_blank):
        line = data[offsets[row] : offsets[row + 1]].decode().rstrip(blank)
        filled[row] = line.count(separator) + 1 if line else 0
    return filled


def _quoted(name: str, data: bytes, separator: str) -> Iterator[tuple[int, int, int]]:
    """The slow way, since quotes may hide separators and line breaks."""
    for line, cells in split_cells(name, data, separator):
        filled = len(cells)
        while filled and not cells[filled - 1].strip():
            filled -= 1
        yield line, len(cells), filled


def split_cells(name: str, data: bytes, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line and its cells. The csv module treats quotes as pandas does."""
    lines = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="\n")
    rows, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in rows:
            yield line, cells
            line = rows.line_num + 1
    except csv.Error:
        raise open_quote(name, line) from None


def open_quote(name: str, line: int) -> InputError:
    return InputError(
        f"{name}, line {line}: a cell does not end. Look for a quotation mark "
        "that is opened and not closed."
    )
