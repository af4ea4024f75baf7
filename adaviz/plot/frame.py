"""A panel's frame: its title, key, axes and ticks. Slow to draw, and seldom changed."""

from collections.abc import Callable, Iterable, Iterator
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
from adaviz.text import compact, number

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

    def share(self, value: float) -> float:
        """How far along an even scale `value` lies, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)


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
        across = self.x.ticks
        names = _numbered(self.x, area.width) if isinstance(across, str) else dict(across)
        _rule(ax.xaxis, self.x, area.width, _fitted(names, area.width))
        room, upright = area.left - cell.left - 10, self.upright_names
        if isinstance(self.y.ticks, str):
            names, upright = _up_the_side(self.y, area.height, room + (-10 if self.y.label else 10))
        else:
            room = area.height // len(self.y.ticks) - 4 if upright else room
            names = _fitted(dict(self.y.ticks), room)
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


def _fitted(names: dict[float, str], room: int) -> dict[float, str]:
    return {at: fonts.fitted(name, room, SMALL_SIZE) for at, name in names.items()}


def _widest(names: Iterable[str]) -> float:
    return max((fonts.text_width(name, SMALL_SIZE) for name in names), default=0)


def _rule(axis: Axis, ruler: Ruler, length: int, names: dict[float, str]) -> None:
    axis.label.set(**fonts.as_text(fonts.fitted(ruler.label, length + 20, LABEL_SIZE)))
    axis.set_minor_locator(NullLocator())
    axis.set_major_locator(FixedLocator(list(names)))
    axis.set_major_formatter(FuncFormatter(lambda at, _: fonts.drawable(names.get(at, ""))[0]))
    for tick, name in zip(axis.get_major_ticks(), names.values(), strict=True):
        tick.label1.set(**fonts.as_text(name))


def _up_the_side(ruler: Ruler, height: int, room: int) -> tuple[dict[float, str], bool]:
    """Labels for a y axis, and whether to turn them. Cut short, a number would read as another."""
    for write in number, compact:
        names = _numbered(ruler, height, write, lengthwise=False)
        if (widest := _widest(names.values())) <= room:
            return names, False
    overhang = (ruler.high - ruler.low) * min(widest / 2 / height, 0.25)
    inner = ruler._replace(low=ruler.low + overhang, high=ruler.high - overhang)
    return _numbered(inner, max(height - int(widest), height // 2), compact), True


def _numbered(
    ruler: Ruler, length: int, write: Callable[[float, int], str] = number, lengthwise: bool = True
) -> dict[float, str]:
    """Round values along a ruler, each with its label. `lengthwise` if those run along it."""
    low, high = sorted([ruler.low, ruler.high])
    if ruler.missing_at is not None:
        low += 3 * (ruler.missing_at - low)
    most = max(2, length // (46 if lengthwise else 32))
    for bins in most, most + 2:  # one tick alone would give no scale
        spaced = MaxNLocator(
            bins, steps=[1, 2, 5, 10], integer=ruler.ticks == "count", min_n_ticks=1
        )
        locator = LogLocator(numticks=bins + 2) if ruler.log else spaced
        values = [float(at) for at in locator.tick_values(low, high) if low <= at <= high]
        if len(values) > 1:
            break
    for digits in range(4, 17):
        names = [
            f"{write(100 * at, digits)}%" if ruler.ticks == "percent" else write(at, digits)
            for at in (0.0 if abs(at) < 1e-9 * (high - low) and low <= 0 else at for at in values)
        ]
        if len(set(names)) == len(names):
            break
    every = 1
    if lengthwise and len(values) > 1:  # long labels need room
        share = 1 / len(values) if ruler.log else (values[1] - values[0]) / (ruler.high - ruler.low)
        every = ceil((_widest(names) + 8) / abs(share * length))
    return dict(list(zip(values, names, strict=True))[::every])
