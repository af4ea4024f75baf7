"""Where a data set's points go in a panel, and how they are drawn.

Two features make a plane. With any other number, each class gets a lane and each point keeps its
own height in it, so points never coincide and one can be followed from round to round.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from adaviz.datasets import Dataset
from adaviz.plot import style
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.pen import Pen
from adaviz.text import shorten

MOST_SHOWN = 1000  # more than this would only be a blot
FEWEST_PER_CLASS = 25
MOST_NUMBERED = 15
# In square pixels: the lightest point stays visible, and is larger where few share the panel.
SMALLEST_AREA, SMALLEST_OF_FEW = 8, 70
AREA_PER_DIGIT = 200  # that a point needs to hold its number at full size


def ruler_for(label: str, values: np.ndarray, padding: float = 0.08) -> Ruler:
    """An axis that holds `values`, with a strip at its low end if some are missing."""
    known = values[~np.isnan(values)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
    span = max(high - low, 1e-12 * abs(high)) if high - low > 1e-280 else max(abs(high), 1.0)
    low, high = low - padding * span, high + padding * span
    whole = len(known) > 0 and bool((known[:MOST_SHOWN] % 1 == 0).all())
    ruler = Ruler(label, low, high, "count" if whole else "number")
    if len(known) < len(values):
        return ruler._replace(low=low - 0.12 * span, missing_at=low - 0.06 * span)
    return ruler


def strip_edge(ruler: Ruler) -> float:
    """Where the real values begin."""
    return ruler.low if ruler.missing_at is None else 2 * ruler.missing_at - ruler.low


def placed(ruler: Ruler, values: np.ndarray) -> np.ndarray:
    if ruler.missing_at is None:
        return values
    return np.where(np.isnan(values), ruler.missing_at, values)


def _sample(data: Dataset) -> np.ndarray:
    """The rows to show, in a fixed random order. Even a very rare class gets some."""
    rows = np.random.default_rng(0).permutation(len(data))
    if len(rows) <= MOST_SHOWN:
        return rows
    classes = data.class_index[rows]
    promised = np.concatenate(
        [np.flatnonzero(classes == k)[:FEWEST_PER_CLASS] for k in range(len(data.classes))]
    )
    others = np.delete(np.arange(len(rows)), promised)[: MOST_SHOWN - len(promised)]
    return rows[np.sort(np.append(promised, others))]


class Cloud:
    """The points of `data` that pictures show: all of them, or a fixed sample of many."""

    def __init__(self, data: Dataset, rulers: Sequence[Ruler] = ()) -> None:
        self.data, self.is_plane = data, data.X.shape[1] == 2
        self.numbered = len(data) <= MOST_NUMBERED
        self._rulers = dict(enumerate(rulers))
        self._shuffled = _sample(data)
        self.rows = np.sort(self._shuffled)
        self.classes = data.class_index[self.rows]
        # The total area of all points. It is the same in every round, so sizes can be compared.
        self._ink = min(15_000, 2_300 * len(self.rows) ** 0.28)

    def ruler(self, feature: int) -> Ruler:
        if feature not in self._rulers:
            name, column = self.data.feature_names[feature], self.data.X[:, feature]
            roomy = self.numbered and self.data.X.shape[1] > 1
            self._rulers[feature] = ruler_for(name, column, 0.27 if roomy else 0.1)
        return self._rulers[feature]

    def along(self, feature: int) -> np.ndarray:
        return placed(self.ruler(feature), self.data.X[self.rows, feature])

    @cached_property
    def lane_edges(self) -> np.ndarray:
        """From 0 to 1. Numbered points each need a line of their own; crowds share equally."""
        counts = self.data.class_counts
        room = counts + 2.0 if self.numbered else np.ones(len(counts))
        return np.append(0, room.cumsum() / room.sum())

    @cached_property
    def heights(self) -> np.ndarray:
        """Each point's height, somewhere in its class's lane."""
        within = np.full(len(self.rows), 0.5)
        order = self.rows[::-1] if self.numbered else self.rows.searchsorted(self._shuffled)
        if not (
            self.numbered and self.data.X.shape[1] == 1 and len(set(self.along(0))) == len(order)
        ):
            for index in np.unique(self.classes):
                members = order[self.classes[order] == index]
                within[members] = 0.06 + 0.88 * (np.arange(len(members)) + 0.5) / len(members)
        return self.lane_edges[self.classes] + within * np.diff(self.lane_edges)[self.classes]

    def class_key(self) -> list[Key]:
        room = 22 if len(self.data.classes) <= 3 else 8
        return [
            Key(shorten(name, room), style.class_shape(index), style.class_colour(index))
            for index, name in enumerate(self.data.class_titles)
        ]

    def plane(self, pen: Pen, title: str, key: Sequence[Key] = ()) -> tuple[np.ndarray, np.ndarray]:
        """Frame the two features, and return where the points go."""
        entries = self._key(*self.class_key(), *key)
        pen.frame(title, self.ruler(0), self.ruler(1), entries, key_rows=2)
        return self.along(0), self.along(1)

    def lanes(self, pen: Pen, title: str, x: Ruler, key: Sequence[Key] = ()) -> np.ndarray:
        """Frame a lane per class, with room above for notes, and return the points' heights."""
        middles = (self.lane_edges[:-1] + self.lane_edges[1:]) / 2
        names = tuple(zip(middles.tolist(), self.data.class_titles, strict=True))
        few = len(names) <= 3
        y = Ruler("", 0, 1.09, names)
        pen.frame(title, x, y, self._key(*key), 32 if few else 76, few, key_rows=2)
        return self.heights

    def _key(self, *entries: Key) -> tuple[Key, ...]:
        sample = Key(f"{len(self.rows):,} of {len(self.data):,} shown", "")
        return entries if len(self.rows) == len(self.data) else (*entries, sample)

    def areas(self, weights: np.ndarray | None = None) -> np.ndarray:
        """The shown points' areas, in proportion to `weights`."""
        if weights is None:
            return np.full(
                len(self.rows), 330 if self.numbered else 0.8 * self._ink / len(self.rows)
            )
        share = weights[self.rows] * len(self.data) / len(self.rows)
        smallest = np.clip(0.25 * self._ink / len(self.rows), SMALLEST_AREA, SMALLEST_OF_FEW)
        return np.clip(self._ink * share, smallest, 0.55 * self._ink)

    def draw(
        self,
        pen: Pen,
        x: np.ndarray,
        y: np.ndarray,
        areas: np.ndarray,
        ringed: np.ndarray | None = None,
        hollow: np.ndarray | None = None,
    ) -> None:
        """Draw the points. `ringed` and `hollow` mark rows of the whole data set."""
        self._guides(pen)
        empty = np.zeros(len(x), bool) if hollow is None else hollow[self.rows]
        largest_first = np.argsort(-areas, kind="stable")
        # Large points of every class go underneath, so that they hide no small one.
        large = areas[largest_first] > 4 * np.median(areas) if len(x) else largest_first > 0

        def points(layer: np.ndarray) -> None:
            for index in range(len(self.data.classes)):
                look = style.class_colour(index), style.class_shape(index)
                members = layer[self.classes[layer] == index]
                for part, ring in ((members[~empty[members]], 0), (members[empty[members]], 1.3)):
                    if len(part):
                        pen.dots(x[part], y[part], areas[part], *look, ring, name="points")

        points(largest_first[large])
        # Rings go under the small points, or a crowd of mistakes would be a colourless blot.
        if ringed is not None and (wrong := ringed[self.rows]).any():
            gap, width = (7, 2.2) if self.numbered else (2.5, 1.1)
            rings = (1.25 * np.sqrt(areas[wrong]) + gap) ** 2
            pen.dots(x[wrong], y[wrong], rings, ring=width, name="mistakes")
        points(largest_first[~large])
        if self.numbered and len(x):
            self._number(pen, x, y, areas, empty)
        pen.clickable = self.rows, x, y

    def _guides(self, pen: Pen) -> None:
        """The lines between lanes, and the strips for missing values."""
        across, up = pen.framed.x, pen.framed.y
        if isinstance(up.ticks, tuple):
            edges = np.repeat(self.lane_edges[1:], 3)
            ends = np.tile([across.low, across.high, np.nan], len(up.ticks))
            pen.line(ends, edges, style.WHITE, 2)
        if across.missing_at is not None:
            pen.vertical(strip_edge(across), style.GREY, 1, ":", name="missing strip")
            end = across.share(strip_edge(across))
            pen.note(end, -12 / pen.area.height, "missing", style.GREY, 13, "right")
        if up.missing_at is not None:
            pen.horizontal(strip_edge(up), style.GREY, 1, ":", name="missing strip")
            middle = up.share(up.missing_at)
            pen.note(-6 / pen.area.width, middle, "missing", style.GREY, 13, "right")

    def _number(
        self, pen: Pen, x: np.ndarray, y: np.ndarray, areas: np.ndarray, empty: np.ndarray
    ) -> None:
        """Number the points from 1: inside where there is room, otherwise just outside."""
        sharing: dict[tuple[float, float], list[int]] = {}
        for index, spot in enumerate(zip(x, y, strict=True)):
            sharing.setdefault(spot, []).append(index)
        first = np.array([indices[0] for indices in sharing.values()])
        labels = np.array([",".join(str(i + 1) for i in indices) for indices in sharing.values()])
        alone = np.array([len(indices) == 1 for indices in sharing.values()])
        room = np.minimum(areas[first] / (AREA_PER_DIGIT * np.char.str_len(labels)), 1)
        inside = alone & (room >= 0.6) & ~empty[first]
        x, y = x[first], y[first]
        if inside.any():
            pen.numerals(x[inside], y[inside], labels[inside], style.WHITE, room[inside], "numbers")
        if (outside := ~inside).any():
            gap, across, up = 0.65 * np.sqrt(areas[first]) + 12, pen.framed.x, pen.framed.y
            if isinstance(up.ticks, tuple) and self.data.X.shape[1] > 1:  # lines close together
                x = x + (gap + 4) * (across.high - across.low) / pen.area.width
            else:
                y = y + gap * (up.high - up.low) / pen.area.height
            numbers = x[outside], y[outside], labels[outside]
            pen.numerals(*numbers, style.WHITE, edge=4)  # clears any line beneath
            pen.numerals(*numbers, style.INK, name="numbers")
