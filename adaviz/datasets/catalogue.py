"""The built-in sets by name, for the viewer's menu and the command line."""

from collections.abc import Callable

from adaviz.datasets import generators, real, textbook
from adaviz.datasets.dataset import Dataset

TrainAndTest = tuple[Dataset, Dataset | None]


def _sampled_twice(generate: Callable[..., Dataset], points: int = 300) -> TrainAndTest:
    return generate(points, seed=0), generate(1000, seed=1)


BUILT_IN: dict[str, Callable[[], TrainAndTest]] = {
    "five_points": lambda: (textbook.five_points(), None),
    "example_8_1": lambda: (textbook.example_8_1(), None),
    "problem_8_1": lambda: (textbook.problem_8_1(), None),
    "ten_points": lambda: (textbook.ten_points(), None),
    "moons": lambda: _sampled_twice(generators.moons),
    "circles": lambda: _sampled_twice(generators.circles),
    "xor": lambda: _sampled_twice(generators.xor),
    "blobs": lambda: _sampled_twice(generators.blobs),
    "spheres": lambda: _sampled_twice(generators.spheres, 2000),
    "horse_colic": real.horse_colic,
    "penguins": lambda: real.penguins().split(),
}
