"""Colours, shapes and sizes. Sizes are in pixels of the picture at its usual scale."""

from functools import cache

import numpy as np
from matplotlib.colors import to_hex, to_rgb
from matplotlib.path import Path

WIDTH, HEIGHT, CAPTION_HEIGHT = 960, 440, 66  # fits JupyterLab on a 1366 x 768 projector
TITLE_SIZE, LABEL_SIZE, SMALL_SIZE = 17, 15, 14

INK, GREY, FAINT, WHITE = "#1a1a1a", "#6b6b6b", "#d4d4d4", "#ffffff"
# Okabe and Ito's palette, which stays distinct under colour blindness.
BLUE, RED, GREEN, PINK = "#0072b2", "#d55e00", "#009e73", "#cc79a7"
AMBER, SKY, PURPLE = "#e69f00", "#56b4e9", "#6a3d9a"
TRAIN, TEST = INK, GREEN

_CLASS_COLOURS = (RED, BLUE, GREEN, PINK, AMBER, SKY, PURPLE)
_CLASS_SHAPES = ("square", "circle", "triangle", "diamond", "wedge", "pentagon")
# The corners, and the angle of the first one in degrees.
_POLYGONS = {
    "circle": (24, 0),
    "square": (4, 45),
    "triangle": (3, 90),
    "diamond": (4, 0),
    "wedge": (3, 270),
    "pentagon": (5, 90),
}


def class_colour(index: int) -> str:
    return _CLASS_COLOURS[index % len(_CLASS_COLOURS)]


def class_line(index: int) -> tuple[str, str]:
    """A colour and a dash, which changes each time that the colours start again."""
    return class_colour(index), ("-", "--", ":")[index // len(_CLASS_COLOURS)]


def class_shape(index: int) -> str:
    return _CLASS_SHAPES[index % len(_CLASS_SHAPES)]


@cache
def tint(colour: str, strength: float = 0.17) -> str:
    """A pale version of `colour`, for backgrounds."""
    red, green, blue = (1 - strength * (1 - channel) for channel in to_rgb(colour))
    return to_hex((red, green, blue))


@cache
def outline(shape: str) -> Path:
    """A marker whose area is 1, so that equal weights look equal whatever their shape."""
    corners, first = _POLYGONS[shape]
    radius = np.sqrt(2 / (corners * np.sin(2 * np.pi / corners)))
    angles = np.radians(first) + np.linspace(0, 2 * np.pi, corners + 1)
    return Path(radius * np.column_stack([np.cos(angles), np.sin(angles)]), closed=True)
