"""Fonts for users' own names, and how wide a piece of text will be."""

from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font
from matplotlib.textpath import text_to_path

from adaviz.text import shorten, unbroken, width

DEFAULT = "DejaVu Sans"  # ships with matplotlib
PREFERRED = ("Noto Sans CJK", "Source Han Sans", "PingFang", "Hiragino Sans", "Microsoft YaHei")
NO_FONT = (
    "No font on this computer has some letters in your names, so pictures show □ for them. For "
    "Chinese and Japanese, install Noto Sans CJK (Debian or Ubuntu: apt install fonts-noto-cjk) "
    "and restart the kernel."
)


@cache
def _installed() -> list[font_manager.FontEntry]:
    """Upright fonts, the preferred first, including any installed since matplotlib last looked."""
    manager = font_manager.fontManager
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError):  # a font that FreeType cannot scale
            manager.addfont(path)
    usable = [f for f in manager.ttflist if f.style == "normal" and "Last Resort" not in f.name]
    return sorted(usable, key=lambda font: (not font.name.startswith(PREFERRED), font.name))


@cache
def _family_with(letter: str) -> str | None:
    if font_manager.get_font(font_manager.findfont(DEFAULT)).get_char_index(ord(letter)):
        return DEFAULT
    for font in _installed():
        with suppress(OSError, RuntimeError):  # removed since matplotlib listed it
            if FT2Font(font.fname).get_char_index(ord(letter)):
                return font.name
    return None


def lacks_a_font(text: str) -> bool:
    return not text.isascii() and any(_family_with(c) is None for c in set(text) if c.isprintable())


@lru_cache(maxsize=4096)
def drawable(text: str) -> tuple[str, tuple[str, ...]]:
    """`text` as it can be drawn, and the font families that it needs."""
    families = {letter: _family_with(letter) for letter in text if not " " <= letter <= "~"}
    shown = "".join(c if c == "\n" or families.get(c, DEFAULT) else "□" for c in text)
    return shown, tuple(dict.fromkeys([DEFAULT, *filter(None, families.values())]))


def as_text(text: str) -> dict[str, Any]:
    """Properties that make a matplotlib Text show exactly `text`, even if it holds $ signs."""
    shown, families = drawable(text)
    return {"text": shown, "fontfamily": list(families), "parse_math": False, "usetex": False}


@cache
def _advance(letter: str, bold: bool) -> float:
    """The letter's width, as a share of the font size."""
    shown, families = drawable(letter)
    font = FontProperties(family=list(families), size=100, weight="bold" if bold else "normal")
    with_letter, without = (
        text_to_path.get_text_width_height_descent(f"|{middle}|", font, False)[0]
        for middle in (shown, "")
    )
    return (with_letter - without) / 100


def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(_advance(letter, bold) for letter in text.replace("\n", " "))


def fitted(text: str, room: float, size: float, bold: bool = False) -> str:
    """`text` on one line, shortened to fit `room` pixels."""
    columns = min(width(text), 200)
    while columns > 2 and text_width(shorten(text, columns), size, bold) > room:
        columns -= 1
    return shorten(text, columns)


def wrapped(text: str, room: float, size: float) -> list[str]:
    lines, used, space = [""], 0.0, text_width(" ", size)
    for word in unbroken(text).split(" "):
        needed = text_width(word, size)
        if used and used + needed > room:
            lines.append("")
            used = 0
        lines[-1] += f" {word}" if used else word
        used += needed + space
    return lines
