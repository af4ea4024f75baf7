"""Numbers, names and tables as people read them, in a terminal or a notebook."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

# For str.translate: from the wide letters of a Chinese or Japanese keyboard to ASCII.
NARROW = {ord("！") + at: ord("!") + at for at in range(94)}


def number(value: float, digits: int = 4) -> str:
    """`digits` significant digits, a true minus sign, and no exponent at everyday sizes."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    everyday = 10**digits <= abs(value) + 0.5 < 1e15
    return (f"{value:.0f}" if everyday else f"{value + 0.0:.{digits}g}").replace("-", "−")


def compact(value: float, digits: int = 4) -> str:
    """As short as it can be written: "30k", "1.2M" or "2e10"."""
    for size, suffix in (1e3, "k"), (1e6, "M"):
        if size <= abs(value) < 1000 * size:
            return number(value / size, digits) + suffix
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    scientific = f"{number(float(mantissa), digits)}e{number(int(exponent))}"
    return min(number(value, digits), scientific, key=len)


def fixed(value: float, places: int = 3, sign: str = "") -> str:
    """`places` decimals; `sign="+"` marks positive values too."""
    return f"{value:{sign}z.{places}f}".replace("-", "−")


def small(value: float) -> str:
    """Three decimals, unless that would make a tiny value look like 0."""
    return number(value, 2) if 0 < value < 0.0005 else fixed(value)


def fraction(value: float, largest_denominator: int = 9999) -> str:
    """ "3/14" where that is exact and short, otherwise a decimal."""
    from fractions import Fraction  # slow to load, and training has no use for it

    nearest = Fraction(value).limit_denominator(largest_denominator)
    if math.isclose(nearest, value, rel_tol=1e-13) and abs(nearest.numerator) < 100_000:
        return str(nearest).replace("-", "−")
    return number(value)


def count(how_many: int, noun: str, plural: str | None = None) -> str:
    return f"{how_many:,} {noun if how_many == 1 else plural or noun + 's'}"


def unbroken(sentence: str) -> str:
    """So that a line never ends in the middle of "α = 0.5"."""
    return sentence.replace(" = ", "\u00a0=\u00a0").replace(" ≤ ", "\u00a0≤\u00a0")


def width(text: str) -> int:
    """The columns that `text` takes: Chinese and Japanese characters take two."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def shorten(text: str, columns: int) -> str:
    """One line of at most `columns`. The middle goes, since names often differ at the end."""
    text = " ".join(text.split())
    short, keep = text, min(len(text), columns)
    while width(short) > columns and keep > 1:
        keep -= 1
        short = text[: keep - keep // 3] + "…" + text[len(text) - keep // 3 :]
    return short


@dataclass(frozen=True, repr=False)
class Table:
    """A table that prints in a terminal and shows as HTML in a notebook. Its text stays text."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    above: Sequence[str] = ()
    below: Sequence[str] = ()

    def __repr__(self) -> str:
        rows = [[str(cell) for cell in row] for row in (self.header, *self.rows)]
        widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join(cell + " " * (w - width(cell)) for cell, w in zip(row, widths, strict=True))
            for row in (rows if self.rows else [])
        ]
        return "\n".join([*self.above, *map(str.rstrip, lines), *self.below])

    def _repr_html_(self) -> str:
        def tagged(tag: str, cells: Iterable[object]) -> str:
            start = f'<{tag} style="text-align:left">'
            return "".join(f"{start}{html_text(cell)}</{tag}>" for cell in cells)

        body = "".join(f"<tr>{tagged('td', row)}</tr>" for row in self.rows)
        head = f"<thead><tr>{tagged('th', self.header)}</tr></thead>"
        table = f'<table style="margin-left:0">{head}<tbody>{body}</tbody></table>' if body else ""
        return f"<div>{tagged('p', self.above)}{table}{tagged('p', self.below)}</div>"


def html_text(text: object) -> str:
    """Escaped for HTML, and so that Jupyter does not typeset "$5 to $9" as mathematics."""
    return escape(str(text)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def spreadsheet_text(cell: object) -> str:
    """A CSV cell that a spreadsheet will not run as a formula. Numbers are left as they are."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@", "'"))
    return f"'{cell}" if risky else str(cell)


class ShownAsTable:
    """For results that print as their `table()`."""

    def table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()
