"""How people spell a number, a date or a missing value in one cell."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

# Not "None" or "-": those are often a category or a class.
MISSING = frozenset(
    {"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "NULL", "null"}
)
# In place of a decimal mark, where even a point is in doubt. No number holds it, so pandas
# leaves all but whole numbers as text, to be judged column by column.
EITHER = "\x01"


def _number(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d+|\.)?|[{decimal}]\d+)"
    return re.compile(rf"[+-]?(?:{digits}(?:e[+-]?\d+)?|inf|infinity)", re.IGNORECASE)


NUMBER = {".": _number(".", ","), ",": _number(",", ".")}  # by decimal mark
_PLAIN_DIGITS = {
    ".": str.maketrans("", "", ", '’"),
    ",": str.maketrans(",", ".", ". '’"),
}
_WITH_UNIT = re.compile(r"([$€£¥]?) ?([+-]?\d(?:[\d.,]| (?=\d))*) ?([^\d.,+-]{0,8})")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = r"\d{1,2}:\d\d(?::\d\d)?[\d.:+ apmzutc-]*"
DATE = re.compile(
    rf"""(?: \d{{4}}[-/.]\d\d?[-/.]\d\d? | \d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)? | \d{{4}}[-/]\d\d
           | \d{{4}}年\d\d?月(?:\d\d?日)? | \d\d?[-.\ ]+{_MONTH}[-,\ ]+\d{{2,4}}
           | {_MONTH}\ \d\d?,?\ \d{{4}} ) (?:[t,\ ]+{_TIME})? | {_TIME}""",
    re.IGNORECASE | re.VERBOSE,
)


def tidy(cell: str) -> str:
    """A cell without stray spaces, or the apostrophe that keeps it text in a spreadsheet."""
    cell = " ".join(unicodedata.normalize("NFC", cell).split())
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@", "''")) else cell


def plain(cell: str) -> str:
    """Full-width digits and the typographic minus sign as their ASCII forms."""
    return cell if cell.isascii() else unicodedata.normalize("NFKC", cell).replace("−", "-")


def decimal_marks(cell: str) -> str:
    """The decimal marks under which this is a number: both for 12 and 1,234, none for a word."""
    cell = plain(cell)
    return "." * bool(NUMBER["."].fullmatch(cell)) + "," * bool(NUMBER[","].fullmatch(cell))


def is_number(cell: str) -> bool:
    return bool(decimal_marks(cell))


def is_word(cell: str) -> bool:
    return cell not in MISSING and not is_number(cell)


def is_ambiguous(cell: str, mark: str) -> bool:
    """Could `mark` be either a decimal mark or a thousands separator here?"""
    return mark in plain(cell).rstrip(".") and len(decimal_marks(cell)) == 2


def evident_decimal(cells: Iterable[str]) -> str | None:
    """The decimal mark that the first telling cells use most: 1,5 tells, 1,234 does not."""
    telling = (marks for marks in map(decimal_marks, cells) if len(marks) == 1)
    marks = list(islice(telling, 101))
    points, commas = marks.count("."), marks.count(",")
    return None if not points + commas else "." if points >= commas else ","


def to_number(cell: str, decimal: str) -> float | None:
    cell = plain(cell)
    if not NUMBER[decimal].fullmatch(cell):
        return None
    return float(cell.translate(_PLAIN_DIGITS[decimal]))


def without_unit(cells: list[str]) -> list[str]:
    """ "5 kg", "7 kg" as "5", "7". Unchanged unless every cell has the same unit."""
    amounts, units = [], set()
    for cell in cells:
        if not (match := _WITH_UNIT.fullmatch(plain(cell))):
            return cells
        amounts.append(match[2])
        units.add((match[1], match[3]))
    return amounts if len(units) == 1 else cells
