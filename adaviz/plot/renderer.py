"""matplotlib's Agg renderer with a memory for letters.

Agg shapes and rasterises every letter each time that it draws one, which would be most of the
cost of a slider step. This draws each letter once and stamps copies.
"""

import re
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties
from matplotlib.image import AxesImage
from PIL import Image

PHASES = 3  # positions within a pixel, so that letters stay evenly spaced
# Scripts whose letters keep their shape beside any neighbour: Latin, Greek, Cyrillic, symbols, CJK.
UNJOINED = re.compile(r"[ -\u02ff\u0370-\u0482\u2010-\u20cf\u2100-\ud7af\uff00-\uffef]+")


class Stamp(NamedTuple):
    ink: list[np.ndarray]  # for each phase
    advance: float
    ascent: float
    descent: float


class Alphabet(dict[str, Stamp]):
    """The letters of one font at one size, each drawn when it is first needed."""

    def __init__(self, font: FontProperties, dpi: float) -> None:
        self.font = font.copy()
        em = font.get_size_in_points() * dpi / 72
        self.margin, self.baseline, self.height = round(em / 4), round(1.2 * em), round(1.6 * em)
        self._scratch = RendererAgg(round(2.2 * em), self.height, dpi)

    def __missing__(self, letter: str) -> Stamp:
        scratch = self._scratch
        (framed, _, _), (frame, _, _), (_, height, descent) = (
            scratch.get_text_width_height_descent(text, self.font, False)
            for text in (f"|{letter}|", "||", letter)
        )
        ink = []
        for phase in range(PHASES):
            scratch.clear()
            x = self.margin + phase / PHASES
            scratch.draw_text(scratch.new_gc(), x, self.baseline, letter, self.font, 0)
            columns = round(framed - frame) + 2 * self.margin
            ink.append(np.asarray(scratch.buffer_rgba())[:, :columns, 3].copy())
        self[letter] = Stamp(ink, framed - frame, height - descent, descent)
        return self[letter]


@lru_cache(maxsize=64)
def _alphabet(font: FontProperties, dpi: float) -> Alphabet:
    return Alphabet(font, dpi)


class StampingRenderer(RendererAgg):
    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        if ismath or not UNJOINED.fullmatch(s):
            return super().get_text_width_height_descent(s, prop, ismath)
        alphabet = _alphabet(prop, self.dpi)
        _, advances, ascents, descents = zip(*(alphabet[letter] for letter in s), strict=True)
        return sum(advances), max(ascents) + max(descents), max(descents)

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath or angle not in (0, 90) or not UNJOINED.fullmatch(s):
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        alphabet = _alphabet(prop, self.dpi)
        stamps = [alphabet[letter] for letter in s]
        length = round(sum(stamp.advance for stamp in stamps)) + 2 * alphabet.margin + 2
        line, position = np.zeros((alphabet.height, length), np.uint8), 0.0
        for stamp in stamps:
            start, phase = divmod(round(position * PHASES), PHASES)
            place = line[:, start : start + stamp.ink[phase].shape[1]]
            np.maximum(place, stamp.ink[phase], out=place)
            position += stamp.advance
        image = np.empty((*line.shape, 4), np.uint8)
        image[..., :3], image[..., 3] = np.multiply(gc.get_rgb()[:3], 255), line
        along, below = alphabet.margin, alphabet.height - alphabet.baseline
        if angle:
            image, left, bottom = np.rot90(image), x - alphabet.baseline, self.height - y - along
        else:
            left, bottom = x - along, self.height - y - below
        self.draw_image(gc, round(left), round(bottom), image[::-1])


class BlockImage(AxesImage):
    """RGBA bytes enlarged to fill the axes, without Agg's general and slow resampling."""

    def draw(self, renderer: Any, *arguments: Any, **keywords: Any) -> None:
        if not isinstance(renderer, StampingRenderer):
            super().draw(renderer, *arguments, **keywords)
            return
        left, bottom, width, height = map(round, self.get_window_extent().bounds)
        blocks = Image.fromarray(np.asarray(self.get_array()))
        enlarged = np.array(blocks.resize((width, height), Image.Resampling.NEAREST))
        renderer.draw_image(renderer.new_gc(), left, bottom, enlarged)
