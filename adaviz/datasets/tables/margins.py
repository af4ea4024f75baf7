"""Where the data lies among a file's rows: below titles and the header, above notes and totals."""

from collections.abc import Sequence
from typing import NamedTuple

from adaviz.datasets.labels import spelling_key
from adaviz.datasets.reading import Options
from adaviz.datasets.tables.spelling import MISSING, is_number, is_word, plain
from adaviz.errors import InputError
from adaviz.text import shorten

SAMPLE_ROWS = 100  # enough to tell the layout by
SAMPLE_COLUMNS = 50  # likewise, at each end of a wide row
TITLE_ROWS = 30
KEEP_ALL = "Every column below is data."  # the title with which Dataset.save keeps its columns
SKIPPED = "Skipped line"
TOTALS = {"total", "totals", "grand total", "sum", "summe", "gesamt", "合计", "总计", "合計"}


class Row(NamedTuple):
    """A row that is not blank."""

    line: int
    cells: list[str]
    fits: bool = True  # has as many cells as the table has columns

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def ends(self) -> list[str]:
        wide = len(self.cells) > 2 * SAMPLE_COLUMNS
        return self.cells[:SAMPLE_COLUMNS] + self.cells[-SAMPLE_COLUMNS:] if wide else self.cells

    @property
    def is_remark(self) -> bool:
        """Is this prose, such as a title or a source, rather than a faulty row of data?"""
        alone = len(self.filled) == 1 < len(self.cells) and self.cells[0] != ""
        wordy = all(map(is_word, self.filled[:1])) and sum(map(is_number, self.ends)) <= 1
        return wordy and (alone or not self.fits)


class Margins(NamedTuple):
    header: Row | None
    first_line: int  # of data
    last_line: int
    skipped: list[Row]

    @property
    def keep_all(self) -> bool:
        return any(row.filled == [KEEP_ALL] for row in self.skipped)

    @property
    def notes(self) -> list[str]:
        notes = [
            f"{SKIPPED} {row.line}: {shorten(' '.join(row.filled), 50)}"
            for row in self.skipped
            if row.filled != [KEEP_ALL]
        ]
        return notes + ([] if self.header else ["No header: the columns are called x0, x1, …"])


def find_margins(name: str, top: list[Row], bottom: list[Row], options: Options) -> Margins:
    """The margins, given a table's first and last rows."""

    def is_familiar(row: Row) -> bool:
        """Are most of its words categories that the training data had?"""
        known = [spelling_key(cell) in options.categories for cell in row.ends if is_word(cell)]
        return row.fits and 2 * sum(known) > len(known)

    def is_remark(row: Row) -> bool:
        return row.is_remark and not is_familiar(row)

    start = next((i for i, row in enumerate(top) if not is_remark(row)), 0)
    header = False if options.header is None and is_familiar(top[start]) else options.header
    below = [row.ends for row in top[start + 1 :] if row.fits]
    columns = list(zip(*below, strict=True))
    numeric = [j for j, cells in enumerate(columns) if _mostly_numbers(cells)]
    if header is not False:
        start = _lowest_heading(top, start, numeric)
    if header is None:
        said = start > 0 and top[0].filled == [KEEP_ALL]
        header = said or (top[start].fits and _is_header(name, top[start:], numeric))
    first_line = top[start].line + header

    footer: list[Row] = []
    for row in reversed(bottom):
        if row.line <= first_line or not (is_remark(row) or _is_total(row, top + bottom)):
            break
        footer.insert(0, row)
    last_line = footer[0].line - 1 if footer else bottom[-1].line
    return Margins(top[start] if header else None, first_line, last_line, top[:start] + footer)


def _mostly_numbers(cells: Sequence[str]) -> bool:
    some = [cell for cell in cells if cell not in MISSING][-20:]
    return 2 * sum(map(is_number, some)) >= len(some) > 0


def _lowest_heading(top: list[Row], start: int, numeric: list[int]) -> int:
    """Export details and group names may stand above the header, emptier than it or set apart."""
    above: list[Row] = []
    for index, row in enumerate(top[start:TITLE_ROWS], start):
        if not (row.fits and numeric):
            continue
        cells = list(map(row.ends.__getitem__, numeric))
        if not any(map(is_word, cells)) and len(row.filled) >= min(3, len(row.cells)):
            break  # the data has begun
        if index > start and all(map(is_word, cells)):
            set_apart = row.line > top[index - 1].line + 1
            fuller = all(len(row.filled) > len(other.filled) for other in above)
            names_a_class = any(row.cells[-1] == other.cells[-1] for other in top[index + 1 :])
            if (set_apart or fuller) and not names_a_class:
                start = index
        above.append(row)
    return start


def _is_header(name: str, rows: list[Row], numeric: list[int]) -> bool:
    """A header has words where the columns have numbers, and its words do not come again."""
    first, below = rows[0].ends, [row.ends for row in rows[1:] if row.fits]
    if not below:
        return not any(map(is_number, first))
    columns = [[cell.casefold() for cell in cells] for cells in zip(*below, strict=True)]
    recurs = [cell.casefold() in column for cell, column in zip(first, columns, strict=True)]
    words = [first[j] for j in numeric if is_word(first[j])]
    numbers = [first[j] for j in numeric if is_number(first[j])]
    if not numbers:
        return bool(words) or not (recurs[-1] or 2 * sum(recurs) >= len(recurs))
    if words and is_word(first[-1]) and not recurs[-1]:
        return True  # age, 2019, 2020, outcome
    if len(first) > 3 and rows[0].filled == list(map(str, range(len(rows[0].filled)))):
        return True  # as pandas writes columns that have no names
    # Or are they years or wavelengths, beside a name that is unlike the classes below it?
    choices = [j for j, cells in enumerate(columns) if 3 * len(set(cells)) <= len(cells)]
    names = [j for j in choices if is_word(first[j])]
    rising = len(numbers) > 1 and numbers == sorted(set(numbers), key=lambda n: (len(n), n))
    if words or (rising and names and not any(recurs[j] for j in names)):
        word = words[0] if words else first[names[0]]
        raise InputError(
            f"{name}, line {rows[0].line}, column {rows[0].cells.index(word) + 1}: {word!r} looks "
            "like a column's name, but that line also holds numbers. If it names the columns, "
            "pass header=True. If it is data, correct that cell or pass header=False."
        )
    return False


def _is_total(row: Row, others: list[Row]) -> bool:
    word = "".join(row.filled[:1])
    return plain(word).casefold().rstrip(": ") in TOTALS and not any(
        word in other.cells for other in others[1:] if other.line != row.line
    )
