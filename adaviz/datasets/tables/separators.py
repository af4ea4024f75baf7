"""Which character separates a text file's cells."""

import re

from adaviz.datasets.tables.margins import SAMPLE_ROWS
from adaviz.datasets.tables.spelling import is_number

SAMPLE_CHARACTERS = 2_000_000
LINE_START = 300  # characters of a line that are enough to judge by


def find_separator(text: str, has_decimal_commas: bool) -> str:
    """The separator found on most lines. A space stands for any run of spaces and tabs."""
    sample = "\n".join(text[:SAMPLE_CHARACTERS].lstrip().split("\n", SAMPLE_ROWS)[:SAMPLE_ROWS])
    unquoted = re.sub(r'"[^"]*"', "text", sample)
    lines = [line.strip(" ")[:LINE_START] for line in unquoted.split("\n") if line.strip(" \t,;|")]
    data = lines[len(lines) // 2 :]  # clear of any titles

    def lines_split_by(separator: str, among: list[str]) -> int:
        return sum(separator in line.rstrip() for line in among)

    def is_common(separator: str) -> bool:
        return 2 * lines_split_by(separator, data) >= len(data) > 0

    common = list(filter(is_common, "\t;|,"))
    one_column = has_decimal_commas and all(is_number(line) for line in lines if "," in line)
    if "," in common and (
        one_column or any(_commas_are_in_numbers(data, s) for s in filter(is_common, "\t;| "))
    ):
        common.remove(",")
    if "\t" in common and any(_spaces_separate(cell) for line in data for cell in line.split("\t")):
        return " "
    if common:
        return max(common, key=lambda separator: lines_split_by(separator, lines))
    return " " if is_common(" ") else "\t"


def _commas_are_in_numbers(lines: list[str], separator: str) -> bool:
    """As in `1,5 2,25 yes`. One faulty cell must not change the answer."""
    with_commas = [cell.strip() for line in lines for cell in line.split(separator) if "," in cell]
    return 3 * sum(map(is_number, with_commas)) > 2 * len(with_commas)


def _spaces_separate(cell: str) -> bool:
    parts = cell.split()
    return len(parts) > 1 and all(map(is_number, parts)) and not is_number(cell.strip())


def collapsed(text: str, separator: str) -> str:
    """Each run of separators as one, and none at the start of a line."""
    while separator * 2 in text:  # a regular expression would need many times the memory
        text = text.replace(separator * 2, separator)
    return text.replace("\n" + separator, "\n").removeprefix(separator)
