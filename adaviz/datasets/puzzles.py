"""Small sets of points that make training stall, each with the reason why."""

from typing import NamedTuple

Point = tuple[float, float, int]  # x0, x1 and the label


class Puzzle(NamedTuple):
    points: tuple[Point, ...]
    lesson: str
    num_steps: int = 10


def _points(minus: list[tuple[float, float]], plus: list[tuple[float, float]]) -> tuple[Point, ...]:
    return (*((x, y, -1) for x, y in minus), *((x, y, 1) for x, y in plus))


_LOW = [(1.0, 2.0), (1.0, 6.0), (3.0, 1.0), (3.5, 4.5), (6.5, 2.0)]
_HIGH = [(3.0, 8.5), (5.5, 6.5), (8.0, 4.0), (8.5, 8.0), (9.0, 6.0)]
_COLUMNS = (1.5, 3.5), (6.5, 8.5)
_LEFT, _RIGHT = ([(x, y) for x in columns for y in (2.0, 5.0, 8.0)] for columns in _COLUMNS)
_HUDDLE = [(x, y) for x in (0.5, 1.7, 3.0) for y in (2.0, 8.0)]

PUZZLES = {
    "diagonal": Puzzle(
        _points(_LOW, _HIGH), "No single stump separates these, but a few together do."
    ),
    "XOR": Puzzle(
        _points([(2.5, 2.5), (7.5, 7.5)], [(2.5, 7.5), (7.5, 2.5)]),
        "Any line leaves one point of each class on each side, so every stump has ε = ½ and "
        "training cannot start.",
    ),
    "one mislabelled point": Puzzle(
        _points(_LEFT, [*_RIGHT, (1.5, 5.0)]),
        "Point 13 is a copy of point 2 with the wrong label. No vote can get both right, so the "
        "two soak up the weight and α fades.",
    ),
    "an outlier": Puzzle(
        _points(_HUDDLE[:4], [*_HUDDLE[4:], (10.0, 8.0)]),
        "Point 7 stretches the grid: of its 3 steps, none falls between the classes. Remove it, "
        "or raise numSteps.",
        num_steps=3,
    ),
    "empty": Puzzle((), "Click in the picture to add points."),
}
