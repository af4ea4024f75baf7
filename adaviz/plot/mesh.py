"""Showing what a classifier answers everywhere, not only at the points."""

from typing import Any

import numpy as np

from adaviz.learn.ensemble import Ensemble
from adaviz.learn.stump import Stump
from adaviz.learn.tree import GrownTree
from adaviz.plot import style
from adaviz.plot.cloud import Cloud, strip_edge
from adaviz.plot.pen import Pen

MESH = 120  # cells along each axis


def splits_in(ensemble: Ensemble) -> np.ndarray | None:
    """A row of feature and threshold for each question. None if they are unknown or too many."""
    if ensemble.stumps is not None:
        return ensemble.stumps[:, :2]
    rows: list[Any] = []
    for learner in ensemble.learners:
        if not isinstance(learner, Stump | GrownTree):
            return None
        rows.extend([learner[:2]] if isinstance(learner, Stump) else learner.splits)
        if len(rows) > MESH and len(ensemble) > 1:
            return None
    return np.array(rows).reshape(-1, 2)


def cells_along(
    cloud: Cloud, feature: int, splits: np.ndarray | None, cells: int = MESH
) -> tuple[np.ndarray, np.ndarray]:
    """Cut an axis into cells: their edges, and a value inside each.

    Cutting at the thresholds themselves, where they are few, makes boundaries exact.
    """
    ruler = cloud.ruler(feature)
    low = strip_edge(ruler)
    edges = np.linspace(low, ruler.high, cells + 1)
    if splits is not None:
        thresholds = splits[splits[:, 0] == feature, 1]
        cuts = np.unique(thresholds[(low < thresholds) & (thresholds < ruler.high)])
        edges = np.concatenate([[low], cuts, [ruler.high]]) if len(cuts) <= MESH else edges
    inside = (edges[:-1] + edges[1:]) / 2
    if ruler.missing_at is None:
        return edges, inside
    return np.append(ruler.low, edges), np.append(np.nan, inside)


class Mesh:
    """A plane cut into cells, for showing what a classifier answers everywhere."""

    def __init__(self, cloud: Cloud, splits: np.ndarray | None, cells: int = MESH) -> None:
        (self._across, x), (self._up, y) = (cells_along(cloud, j, splits, cells) for j in (0, 1))
        self.X = np.column_stack([np.tile(x, len(y)), np.repeat(y, len(x))])

    def draw(self, pen: Pen, classes: np.ndarray, name: str = "boundary") -> None:
        """Tint each cell with its class, and draw the boundary between classes."""
        grid, across, up = self._grid(classes), self._across, self._up
        for index in np.flatnonzero(np.bincount(grid.ravel())).tolist():
            row, start, end = _runs(grid == index)
            tint = style.tint(style.class_colour(index))
            pen.boxes(across[start], across[end], up[row], up[row + 1], tint, f"region {index}")
        self.outline(pen, classes, name=name)

    def outline(self, pen: Pen, classes: np.ndarray, **look: Any) -> None:
        grid, across, up = self._grid(classes), self._across, self._up
        row, start, end = _runs(grid[1:] != grid[:-1])
        column, bottom, top = _runs((grid[:, 1:] != grid[:, :-1]).T)
        x = np.hstack([[across[start], across[end]], [across[column + 1]] * 2])
        y = np.hstack([[up[row + 1]] * 2, [up[bottom], up[top]]])
        gaps = np.full(x.shape[1], np.nan)
        x, y = (np.vstack([ends, gaps]).T.ravel() for ends in (x, y))
        pen.line(x, y, width=2, **look)

    def _grid(self, classes: np.ndarray) -> np.ndarray:
        return classes.astype(int).reshape(len(self._up) - 1, -1)


def _runs(marked: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The row, start and end of each unbroken run of marked cells."""
    padded = np.zeros((marked.shape[0], marked.shape[1] + 2), bool)
    padded[:, 1:-1] = marked
    row, column = np.nonzero(padded[:, 1:] != padded[:, :-1])
    return row[::2], column[::2], column[1::2]
