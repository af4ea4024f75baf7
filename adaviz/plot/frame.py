"""A panel's frame: its title, key, axes and ticks. Slow to draw, and seldom changed."""

from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, FuncFormatter, LogLocator, MaxNLocator, NullLocator
from matplotlib.transforms import Bbox, BboxTransformFrom

from adaviz.plot import fonts, style
from adaviz.plot.style import LABEL_SIZE, SMALL_SIZE, TITLE_SIZE
from adaviz.text import number

KEY_ROW, KEY_SYMBOL, KEY_GAP = 19, 22, 12


class Cell(NamedTuple):
    """A rectangle of the picture, in pixels from its lower left corner."""

    left: int
    bottom: int
    width: int
    height: int


class Ruler(NamedTuple):
    """One axis. `ticks` is "number", "count", "percent", or (position, name) pairs."""

    label: str = ""
    low: float = 0.0
    high: float = 1.0
    ticks: str | tuple[tuple[float, str], ...] = "number"
    log: bool = False
    missing_at: float | None = None  # where missing values are drawn, if there are any


class Key(NamedTuple):
    """One entry of the key. `symbol` is a marker's shape, a line's style, "ring" or ""."""

    label: str
    symbol: str = "-"
    colour: str = style.INK


class Frame(NamedTuple):
    title: str = ""
    x: Ruler = Ruler()
    y: Ruler = Ruler()
    key: tuple[Key, ...] = ()
    left: int | None = None  # room for the y axis, if the usual will not do
    upright_names: bool = False  # turn the y axis's names on their side
    key_rows: int = 0  # the least to leave room for, so that neighbours line up
    bare: bool = False  # no axes at all

    def key_places(self, cell: Cell) -> list[tuple[Key, float, int]]:
        """Each entry with its distance from the left, and its row."""
        places, x, row = [], 0.0, 0
        for entry in self.key:
            label = fonts.fitted(entry.label, cell.width - 44, SMALL_SIZE)
            needed = fonts.text_width(label, SMALL_SIZE) + KEY_SYMBOL * bool(entry.symbol)
            if x and x + needed > cell.width - 14:
                x, row = 0, row + 1
            places.append((entry._replace(label=label), x, row))
            x += needed + KEY_GAP
        return places

    def plot_area(self, cell: Cell) -> Cell:
        rows = max([self.key_rows, *(row + 1 for _, _, row in self.key_places(cell))])
        top = 6 + 24 * bool(self.title) + KEY_ROW * rows
        left = self.left or (10 if self.bare else 46 + 18 * bool(self.y.label))
        bottom = 4 if self.bare else 25 + 19 * bool(self.x.label)
        width, height = cell.width - left - 14, cell.height - bottom - top
        return Cell(cell.left + left, cell.bottom + bottom, width, max(height, 20))

    def decorate(self, ax: Axes, cell: Cell) -> list[Artist]:
        """Set up the ticks of `ax`, and return new artists for the title and key."""
        area = self.plot_area(cell)
        ax.set_axis_off() if self.bare else ax.set_axis_on()
        _rule(ax.xaxis, self.x, area.width, _names(self.x, area.width, area.width, True))
        room, upright = area.left - cell.left - 10, self.upright_names
        if upright:
            room = area.height // len(self.y.ticks) - 4
        names = _names(self.y, area.height, room, False)
        widest = max((fonts.text_width(name, SMALL_SIZE) for name in names.values()), default=0)
        if isinstance(self.y.ticks, str) and widest > room + (-10 if self.y.label else 10):
            # Long numbers are turned on their side, since cut short they would read as others.
            under_the_key = self.y.high - (self.y.high - self.y.low) * widest / 2 / area.height
            names = _names(self.y._replace(high=under_the_key), area.height, room, True)
            upright = True
        _rule(ax.yaxis, self.y, area.height, names)
        for name in ax.get_yticklabels():
            name.set(rotation=90 * upright, va="center")
        ax.xaxis.set_label_coords(0.5, -24 / area.height)
        ax.yaxis.set_label_coords((cell.left + 20 - area.left) / area.width, 0.5)
        return list(self._heading(ax, cell))

    def _heading(self, ax: Axes, cell: Cell) -> Iterator[Artist]:
        # Tied to the axes, so that the heading moves with them when a saved figure is cropped.
        area = self.plot_area(cell)
        points = BboxTransformFrom(Bbox.from_bounds(*area)) + ax.transAxes

        def write(x: float, y: float, text: str, size: int, weight: str = "normal") -> Artist:
            label = ax.text(x, y, "", transform=points, size=size, weight=weight)
            label.set(color=style.INK, **fonts.as_text(text))
            return label

        left, top = cell.left + 10, cell.bottom + cell.height
        if self.title:
            title = fonts.fitted(self.title, cell.width - 14, TITLE_SIZE, bold=True)
            yield write(left, top - 19, title, TITLE_SIZE, "bold")
        for entry, x, row in self.key_places(cell):
            x, y = left + x, top - 24 * bool(self.title) - 14 - KEY_ROW * row
            yield write(x + KEY_SYMBOL * bool(entry.symbol), y, entry.label, SMALL_SIZE)
            if entry.symbol:
                symbol = _symbol(entry, x, y + 5)
                symbol.set(transform=points, clip_on=False)
                yield ax.add_artist(symbol)


def _symbol(entry: Key, x: float, y: float) -> Line2D:
    if entry.symbol in ("-", "--", ":"):
        ends = [x, x + 17]
        dash: Any = entry.symbol
        return Line2D(ends, [y] * 2, color=entry.colour, linestyle=dash, linewidth=2.5)
    ring = entry.symbol == "ring"
    return Line2D(
        [x + 10],
        [y],
        marker=style.outline("circle" if ring else entry.symbol),
        markersize=12 if entry.symbol == "square" else 13,  # an odd square snaps askew
        color=entry.colour,
        markerfacecolor="none" if ring else entry.colour,
        markeredgewidth=1.6 * ring,
    )


def _names(ruler: Ruler, length: int, name_room: int, lengthwise: bool) -> dict[float, str]:
    """Each tick's label. `lengthwise` if they run along the axis."""
    if isinstance(ruler.ticks, str):
        return _numbered(ruler, length, lengthwise)
    return {at: fonts.fitted(name, name_room, SMALL_SIZE) for at, name in ruler.ticks}


def _rule(axis: Axis, ruler: Ruler, length: int, names: dict[float, str]) -> None:
    axis.label.set(**fonts.as_text(fonts.fitted(ruler.label, length + 20, LABEL_SIZE)))
    axis.set_minor_locator(NullLocator())
    axis.set_major_locator(FixedLocator(list(names)))
    axis.set_major_formatter(FuncFormatter(lambda at, _: fonts.drawable(names.get(at, ""))[0]))
    for tick, name in zip(axis.get_major_ticks(), names.values(), strict=True):
        tick.label1.set(**fonts.as_text(name))


def _numbered(ruler: Ruler, length: int, lengthwise: bool) -> dict[float, str]:
    """Round values along a ruler, each with its label."""
    (low, high), most = (
        sorted([ruler.low, ruler.high]),
        max(2, length // (46 if lengthwise else 32)),
    )
    if ruler.missing_at is not None:
        low += 3 * (ruler.missing_at - low)
    spaced = MaxNLocator(most, steps=[1, 2, 5, 10], integer=ruler.ticks == "count", min_n_ticks=1)
    locator = LogLocator(numticks=most + 2) if ruler.log else spaced
    values = [float(at) for at in locator.tick_values(low, high) if low <= at <= high]
    for digits in range(4, 17):
        names = [
            f"{number(100 * at, digits)}%" if ruler.ticks == "percent" else number(at, digits)
            for at in (0.0 if abs(at) < 1e-9 * (high - low) and low <= 0 else at for at in values)
        ]
        if len(set(names)) == len(names):
            break
    every = 1
    if lengthwise and len(values) > 1:  # long labels need room
        share = 1 / len(values) if ruler.log else (values[1] - values[0]) / (ruler.high - ruler.low)
        widest = max(fonts.text_width(name, SMALL_SIZE) for name in names)
        every = ceil((widest + 8) / abs(share * length))
    return dict(list(zip(values, names, strict=True))[::every])
