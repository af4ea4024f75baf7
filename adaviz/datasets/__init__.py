"""Labelled data: the Dataset type and the built-in sets."""

from adaviz.datasets.catalogue import BUILT_IN
from adaviz.datasets.dataset import Dataset
from adaviz.datasets.generators import blobs, circles, dominant_feature, moons, spheres, xor
from adaviz.datasets.real import horse_colic, penguins
from adaviz.datasets.textbook import example_8_1, five_points, problem_8_1, ten_points

__all__ = [
    "BUILT_IN",
    "Dataset",
    "blobs",
    "circles",
    "dominant_feature",
    "example_8_1",
    "five_points",
    "horse_colic",
    "moons",
    "penguins",
    "problem_8_1",
    "spheres",
    "ten_points",
    "xor",
]
