"""A picture as a plain description: a sentence, and which panel goes where."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from adaviz.plot.frame import Cell
from adaviz.plot.pen import Pen

Panel = Callable[[Pen], object]


class Row:
    """Panels side by side, sharing the width in proportion to `sizes`."""

    def __init__(self, *parts: "Panel | Row", sizes: tuple[float, ...] | None = None) -> None:
        self.parts, self.sizes = parts, sizes or (1,) * len(parts)

    def share(self, cell: Cell, start: float, end: float) -> Cell:
        left, right = (round(cell.left + part * cell.width) for part in (start, end))
        return cell._replace(left=left, width=right - left)

    def cells(self, whole: Cell) -> Iterator[tuple[Cell, "Panel | Row"]]:
        done, total = 0.0, sum(self.sizes)
        for part, size in zip(self.parts, self.sizes, strict=True):
            yield self.share(whole, done / total, (done + size) / total), part
            done += size

    def panels(self, whole: Cell) -> Iterator[tuple[Cell, Panel]]:
        for cell, part in self.cells(whole):
            yield from part.panels(cell) if isinstance(part, Row) else [(cell, part)]


class Column(Row):
    """Panels one above the other."""

    def share(self, cell: Cell, start: float, end: float) -> Cell:
        top, bottom = (round(cell.bottom + (1 - part) * cell.height) for part in (start, end))
        return cell._replace(bottom=bottom, height=top - bottom)


class Picture(NamedTuple):
    sentence: str
    layout: Row


def blank(pen: Pen) -> None:
    pen.frame(bare=True)


def hint(sentence: str) -> Picture:
    """For when there is nothing to draw."""
    return Picture(sentence, Row(blank))
