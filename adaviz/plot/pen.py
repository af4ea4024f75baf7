"""What a panel draws with.

A panel draws its whole chart every time, as if on a clean sheet. The pen quietly reuses the
matplotlib artists of the time before, which is what makes a slider step quick.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, IdentityTransform, Transform

from adaviz.plot import fonts, style
from adaviz.plot.frame import Cell, Frame, Ruler
from adaviz.plot.renderer import BlockImage

_BOX = np.array([Path.MOVETO, *[Path.LINETO] * 3, Path.CLOSEPOLY], Path.code_type)


class Pen:
    """Draws in one cell. Call `frame` first; later marks lie on top of earlier ones.

    Coordinates are the data's. A mark's `name` becomes its artist's gid, for tests to find.
    """

    def __init__(self, figure: Figure, cell: Cell) -> None:
        self.cell, self.ax = cell, figure.add_axes((0, 0, 1, 1), facecolor=style.WHITE)
        self.ax.spines[["top", "right"]].set_visible(False)
        self.ax.spines[:].set_color(style.GREY)
        self.ax.tick_params(labelsize=style.SMALL_SIZE, color=style.GREY, labelcolor=style.INK)
        self.ax.grid(False)
        for label in (self.ax.xaxis.label, self.ax.yaxis.label):
            label.set(size=style.LABEL_SIZE, color=style.INK)
        self.marks: list[Artist] = []
        self.clickable: tuple[np.ndarray, np.ndarray, np.ndarray] | None = None  # rows, x and y
        self.framed, self.area = Frame(x=Ruler(high=0)), cell
        self._figure = figure
        self._decorated: Frame | None = None
        self._heading: list[Artist] = []
        self._made: dict[Hashable, list[Artist]] = defaultdict(list)
        self._used: dict[Hashable, int] = defaultdict(int)

    def frame(self, *arguments: Any, **keywords: Any) -> None:
        """Start afresh inside a `Frame` made from these arguments."""
        for mark in self.marks:
            mark.set_visible(False)
        self.marks, self.clickable = [], None
        self._used.clear()
        before, self.framed = self.framed, Frame(*arguments, **keywords)
        if self.framed != before:
            x, y = self.framed.x, self.framed.y
            if (x.log, y.log) != (before.x.log, before.y.log):
                self.ax.axis((1, 10, 1, 10))  # limits that suit either kind of scale
                self.ax.set_xscale("log" if x.log else "linear")
                self.ax.set_yscale("log" if y.log else "linear")
            self.ax.axis((x.low, x.high, y.low, y.high))
            self.area = self.framed.plot_area(self.cell)
            self.ax.set_position(self.area / np.tile(self._figure.get_size_inches() * 72, 2))

    def backdrop(self) -> list[Artist]:
        """The frame's artists, brought up to date."""
        if self._decorated != self.framed:
            for artist in self._heading:
                artist.remove()
            self._heading, self._decorated = self.framed.decorate(self.ax, self.cell), self.framed
        axes = [self.ax.xaxis, self.ax.yaxis, self.ax.spines["left"], self.ax.spines["bottom"]]
        return self._heading if self.framed.bare else [*axes, *self._heading]

    def line(
        self,
        x: Any,
        y: Any,
        colour: str = style.INK,
        width: float = 2.5,
        dash: str = "-",
        name: str = "",
    ) -> None:
        """A line through the points. NaN makes a gap."""
        look: dict[str, Any] = {"color": colour, "linewidth": width, "linestyle": dash}
        line = self._reuse(Line2D, look, name, lambda: Line2D([], [], solid_capstyle="butt"))
        line.set_data(x, y)

    def vertical(self, x: float, *look: Any, **keywords: Any) -> None:
        self.line([x, x], [self.framed.y.low, self.framed.y.high], *look, **keywords)

    def horizontal(self, y: float, *look: Any, **keywords: Any) -> None:
        self.line([self.framed.x.low, self.framed.x.high], [y, y], *look, **keywords)

    def dots(
        self,
        x: Any,
        y: Any,
        area: Any = 90,
        colour: str = style.INK,
        shape: str = "circle",
        ring: float = 0,
        name: str = "",
    ) -> None:
        """Markers with these areas in square pixels; outlines `ring` wide instead, if given."""
        x, y = np.atleast_1d(x, y)
        look = {
            "facecolor": "none" if ring else colour,
            "edgecolor": colour if ring else style.WHITE,
            # A white edge keeps touching points apart, but in a crowd it would hide them.
            "linewidth": ring or (0.8 if len(x) <= 40 else 0),
            "alpha": 1 if ring or len(x) <= 40 else 0.8,
        }
        self._scatter([style.outline(shape)], x, y, np.atleast_1d(area), look, name)

    def numerals(
        self,
        x: Any,
        y: Any,
        labels: Iterable[str],
        colour: str,
        area: Any = 1,
        name: str = "",
        edge: float = 0,
    ) -> None:
        """Short labels centred on points: one artist for all, where `text` takes one each.

        `area` is a share of the usual, and `edge` thickens the strokes.
        """
        look = {"facecolor": colour, "edgecolor": colour, "linewidth": edge}
        self._scatter([_centred(label) for label in labels], x, y, np.atleast_1d(area), look, name)

    def boxes(self, x0: Any, x1: Any, y0: Any, y1: Any, colour: str, name: str = "") -> None:
        """Filled rectangles."""
        x0, x1, y0, y1 = np.broadcast_arrays(*np.atleast_1d(x0, x1, y0, y1))
        corners = np.stack([x0, y0, x1, y0, x1, y1, x0, y1, x0, y0], axis=1).reshape(-1, 2)
        look = {"facecolor": colour, "linewidth": 0, "snap": True}
        patch = self._reuse(PathPatch, look, name, lambda: PathPatch(Path(corners)))
        patch.set_path(Path(corners, np.tile(_BOX, len(x0))))

    def image(self, colours: np.ndarray, name: str = "") -> None:
        """A grid of RGBA bytes that fills the frame, its first row at the bottom."""
        image = self._reuse(
            AxesImage,
            {},
            name,
            lambda: BlockImage(self.ax, origin="lower", interpolation="nearest"),
        )
        image.set_data(colours)
        image.set_extent((*self.framed.x[1:3], *self.framed.y[1:3]))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: str = style.INK,
        size: float = style.SMALL_SIZE,
        align: str = "center",
        bold: bool = False,
        name: str = "",
        transform: Transform | None = None,
    ) -> None:
        """Text whose middle is at height y."""
        shown, families = fonts.drawable(text)
        look = {"color": colour, "fontsize": size, "ha": align, "fontfamily": families}
        look["fontweight"] = "bold" if bold else "normal"
        label = self._reuse(
            Text, look, name, lambda: Text(va="center_baseline", parse_math=False, usetex=False)
        )
        label.set_text(shown)
        label.set_position((x, y))
        label.set_transform(transform or self.ax.transData)

    def note(self, across: float, up: float, text: str, *look: Any, **keywords: Any) -> None:
        """Text placed by shares of the frame's width and height."""
        keywords["transform"] = self.ax.transAxes
        self.text(across, up, text, *look, **keywords)

    def _scatter(
        self, paths: list[Path], x: Any, y: Any, sizes: np.ndarray, look: dict[str, Any], name: str
    ) -> None:
        def make() -> PathCollection:
            return PathCollection(
                [],
                offset_transform=self.ax.transData,
                transform=IdentityTransform(),
                # Given only one of everything, matplotlib first measures the outline, slowly.
                antialiaseds=[True, True],
            )

        dots = self._reuse(PathCollection, look, name, make)
        dots.set_paths(paths)
        dots.set_offsets(np.column_stack([x, y]))
        dots.set_sizes(sizes)

    def _reuse(self, kind: type, look: dict[str, Any], name: str, make: Callable[[], Any]) -> Any:
        """The next unused artist of this kind and look, made if there is none."""
        key = (kind, *look.values())
        if self._used[key] == len(self._made[key]):
            artist = make()
            artist.set(**look)
            self._made[key].append(self.ax.add_artist(artist))
            artist.set_clip_on(kind not in (PathCollection, Text))
        artist = self._made[key][self._used[key]]
        self._used[key] += 1
        self.marks.append(artist)
        artist.set_visible(True)
        artist.set_gid(name or None)
        artist.set_zorder(3 + len(self.marks))
        return artist


@cache
def _centred(label: str) -> Path:
    path = TextPath((0, 0), label, 13, FontProperties(family=[fonts.DEFAULT], weight="bold"))
    box = path.get_extents()
    return path.transformed(Affine2D().translate(-box.intervalx.mean(), -box.intervaly.mean()))
