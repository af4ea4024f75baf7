"""How people spell a number, a date or a missing value in one cell."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from itertools import islice

from adaviz.text import NARROW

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
# Not NFKC, which would turn 10² into 102.
_PLAIN = NARROW | str.maketrans("−￥￡\u00a0\u2009\u202f\u3000", "-¥£    ")
_WITH_UNIT = re.compile(r"([+-]?)([$€£¥]?) ?([+-]?[.,]?\d(?:[\d.,]| (?=\d))*) ?([^\d.,+¼½¾-]{0,8})")

_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY, _GAP = r"\d\d?(?:st|nd|rd|th)?", r"[-/., ]*"
_DATES = (
    r"\d{4}[-/.] ?\d\d?[-/.] ?\d\d?\.?",  # 2024-01-31
    r"\d\d?[-/.] ?\d\d?[-/.] ?\d\d(?:\d\d)?",  # 31.01.2024
    r"(?:19|20)\d\d[-/]\d\d|\d\d?[-/](?:19|20)\d\d",  # 2024-01, 01/2024
    r"\d{4}年\d\d?月(?:\d\d?日)?|\d\d?月\d\d?日",
    rf"{_DAY}{_GAP}{_MONTH}(?:{_GAP}\d{{2,4}})?",  # 31-Jan, 31 January 2024
    rf"{_MONTH}{_GAP}(?:{_DAY}{_GAP})?\d{{1,4}}",  # Jan-24, January 31, 2024
    r"\d\d?[-. ]+[^\W\d]{3,9}[-., ]+(?:19|20)\d\d",  # 31. März 2024
)
_TIME = r"(?:\d+ days?,? )?\d{1,2}:\d\d(?::\d\d)?[\d.:+ apmzutc-]*"
DATE = re.compile(
    rf"(?:[a-z]+day,? )?(?:{'|'.join(_DATES)})(?:[t, ]+{_TIME})?|{_TIME}", re.IGNORECASE
)


def tidy(cell: str) -> str:
    """A cell without stray spaces, or the apostrophe that keeps it text in a spreadsheet."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).replace("\u200b", "").replace("\ufeff", "")
    cell = " ".join(cell.split())
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@", "''")) else cell


def as_text(cell: object) -> str:
    """A typed cell as a CSV file would have it: a date has no time of day."""
    return str(cell).removesuffix(" 00:00:00") if isinstance(cell, date) else str(cell)


def plain(cell: str) -> str:
    """Full-width letters, special spaces and the true minus sign in their ordinary forms."""
    return cell if cell.isascii() else cell.translate(_PLAIN)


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


def amount_and_unit(cell: str) -> tuple[str, str]:
    """5 and kg from "5 kg", or -5 and $ from "-$5". A word has neither."""
    match = _WITH_UNIT.fullmatch(plain(cell))
    return (match[1] + match[3], match[2] + match[4]) if match else ("", "")
