"""Turning a Picture into pixels, quickly enough for a slider.

Each panel's frame is drawn once and kept as a bitmap; a step restores those and draws only the
marks on top. Frames are described by value, so every canvas shares the one store.
"""

import io
import warnings
from collections import OrderedDict
from functools import lru_cache
from threading import RLock
from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from adaviz.plot import fonts, style
from adaviz.plot.frame import Cell, Frame
from adaviz.plot.pen import Pen
from adaviz.plot.picture import Picture
from adaviz.plot.renderer import StampingRenderer
from adaviz.plot.style import CAPTION_HEIGHT, HEIGHT, WIDTH

# matplotlib is not thread-safe, and JupyterLab 4.4 to 4.6 call widgets on a second thread.
DRAWING = RLock()
BACKDROP_PIXELS = 400_000  # of 8 bytes each: about 100 frames
PAPER = 0xFFFFFFFF

_backdrops: OrderedDict[tuple[Cell, Frame, int, float], tuple[np.ndarray, np.ndarray]] = (
    OrderedDict()
)


class Click(NamedTuple):
    """Where a click fell: in which panel, at what data coordinates, and on which row if any."""

    pen: Pen
    x: float
    y: float
    row: int | None


class NotebookFigure(Figure):
    """A Figure that shows itself in a notebook without pyplot."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        with DRAWING:
            self.savefig(
                buffer := io.BytesIO(), format="png", dpi=144, pil_kwargs={"compress_level": 0}
            )
        return png(Image.open(buffer).convert("RGB")), {"width": WIDTH}


class Canvas:
    """One matplotlib figure, reused for picture after picture."""

    def __init__(self, height: int = HEIGHT) -> None:
        self.whole = Cell(0, 0, WIDTH, height)
        # At 72 dots per inch a point is a pixel, so every size can be given in pixels.
        inches = WIDTH / 72, (height + CAPTION_HEIGHT) / 72
        self._figure = NotebookFigure(inches, dpi=72, facecolor=style.WHITE)
        self._figure.set_layout_engine("none")
        FigureCanvasAgg(self._figure)
        self._pens: dict[Cell, Pen] = {}
        self.pens: list[Pen] = []  # those of the picture last drawn
        self.lacks_a_font = False

    def draw(self, picture: Picture, caption: bool = True) -> None:
        """Bring the artists up to date. The sentence goes above the panels if `caption`."""
        panels = list(picture.layout.panels(self.whole))
        if caption:
            above = Cell(0, self.whole.height, WIDTH, CAPTION_HEIGHT)
            panels.append((above, lambda pen: _caption(pen, picture.sentence)))
        self.pens = []
        for cell, panel in panels:
            if cell not in self._pens:
                self._pens[cell] = Pen(self._figure, cell)
            panel(self._pens[cell])
            self.pens.append(self._pens[cell])
        words = "".join(str(pen.framed) for pen in self.pens)
        self.lacks_a_font = self.lacks_a_font or fonts.lacks_a_font(words + picture.sentence)

    def figure(self, picture: Picture) -> Figure:
        """The picture as an ordinary matplotlib figure."""
        with DRAWING:
            self.draw(picture)
            for pen in self._pens.values():
                pen.ax.set_visible(pen in self.pens)
                pen.backdrop()
        return self._figure

    def pixels(self, picture: Picture, scale: float = 1, caption: bool = True) -> Image.Image:
        """The picture as an image, `scale` times its usual size."""
        with DRAWING:
            self.draw(picture, caption)
            self._figure.dpi = 72 * scale
            try:
                renderer = _renderer(self.whole.height + CAPTION_HEIGHT, scale)
                for pen in self.pens:
                    _restore_backdrop(pen, renderer, scale)
                for pen in self.pens:
                    for mark in pen.marks:
                        mark.draw(renderer)
            finally:
                self._figure.dpi = 72
            rows = np.asarray(renderer.buffer_rgba())[
                0 if caption else round(CAPTION_HEIGHT * scale) :
            ]
            return Image.frombytes("RGB", rows.shape[1::-1], rows, "raw", "RGBX")

    def locate(self, picture: Picture, across: float, down: float) -> Click | None:
        """What lies at these shares of the width and height of the uncaptioned picture."""
        spot = np.array([across * WIDTH, (1 - down) * self.whole.height])
        with DRAWING:
            self.draw(picture, caption=False)
            for pen in self.pens:
                if pen.ax.bbox.contains(*spot):
                    x, y = pen.ax.transData.inverted().transform(spot)
                    return Click(pen, float(x), float(y), _row_near(pen, spot))
        return None

    def warn_of_missing_font(self) -> None:
        if self.lacks_a_font:
            warnings.warn(fonts.NO_FONT, stacklevel=1)  # from one place, so it is shown once


def _row_near(pen: Pen, spot: np.ndarray, reach: float = 16) -> int | None:
    if pen.clickable is None or not len(pen.clickable[0]):
        return None
    rows, x, y = pen.clickable
    distance = np.hypot(*(pen.ax.transData.transform(np.column_stack([x, y])) - spot).T)
    return int(rows[distance.argmin()]) if distance.min() <= reach else None


def _caption(pen: Pen, sentence: str) -> None:
    pen.frame(bare=True)
    room = 0.96 * pen.area.width  # at some resolutions, hinting widens the letters
    for size in range(17, 9, -1):
        lines = fonts.wrapped(sentence, room, size)
        if len(lines) * (size + 4) <= pen.area.height + 2:
            break
    for index, line in enumerate(lines):
        pen.note(0, 1 - (index + 0.5) * (size + 4) / pen.area.height, line, size=size, align="left")


@lru_cache(maxsize=3)
def _renderer(height: int, scale: float) -> StampingRenderer:
    return StampingRenderer(round(WIDTH * scale), round(height * scale), 72 * scale)


def _restore_backdrop(pen: Pen, renderer: StampingRenderer, scale: float) -> None:
    """A frame is nearly all paper, so only its inked pixels are kept."""
    left, bottom, width, height = pen.cell
    x0, x1, y0, y1 = (round(scale * at) for at in (left, left + width, bottom, bottom + height))
    sheet = np.asarray(renderer.buffer_rgba()).view(np.uint32)[..., 0]
    top = len(sheet) - y1
    cell = sheet[top : len(sheet) - y0, x0:x1]
    cell[:] = PAPER
    key = pen.cell, pen.framed, len(sheet), scale
    if key in _backdrops:
        _backdrops.move_to_end(key)
        sheet.put(*_backdrops[key])
        return
    for artist in pen.backdrop():
        artist.draw(renderer)
    rows, columns = np.divmod(np.flatnonzero(cell != PAPER), x1 - x0)
    places = (rows + top) * sheet.shape[1] + columns + x0
    _backdrops[key] = places.astype(np.int32), sheet.take(places)
    while sum(len(places) for places, _ in _backdrops.values()) > BACKDROP_PIXELS:
        _backdrops.popitem(last=False)


def jpeg(image: Image.Image) -> bytes:
    """Quick to make. At the usual size, small text needs full colour resolution to stay crisp."""
    quality, subsampling = (90, "4:4:4") if image.width <= WIDTH else (80, "4:2:0")
    image.save(buffer := io.BytesIO(), "JPEG", quality=quality, subsampling=subsampling)
    return buffer.getvalue()


def paletted(image: Image.Image) -> Image.Image:
    """At most 128 colours, which is plenty for a chart, with the paper still pure white."""
    # Choosing colours takes 8 bytes a pixel, which a kernel does not give back, so use a sample.
    sample = image.resize((image.width // 2, image.height // 2), Image.Resampling.NEAREST)
    colours = sample.quantize(128, method=Image.Quantize.FASTOCTREE)
    image = image.quantize(palette=colours, dither=Image.Dither.NONE)
    palette = np.reshape(image.getpalette() or [], (-1, 3))
    palette[palette.min(axis=1) >= 250] = 255
    image.putpalette(palette.ravel().tolist())
    return image


def png(image: Image.Image) -> bytes:
    """Small enough to keep in a notebook or a web page."""
    paletted(image).save(buffer := io.BytesIO(), "PNG", compress_level=3)
    return buffer.getvalue()
