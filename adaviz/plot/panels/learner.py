"""One weak learner on the weighted points."""

from collections.abc import Sequence

import numpy as np

from adaviz.datasets import Dataset
from adaviz.learn import describe
from adaviz.learn.stump import Learner, Stump
from adaviz.learn.tree import GrownTree
from adaviz.learn.voting import voting_for
from adaviz.plot import fonts, style
from adaviz.plot.cloud import Cloud, strip_edge
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.mesh import Mesh, cells_along
from adaviz.plot.pen import Pen

MISTAKE = Key("mistake", "ring")
MOST_NAMED = 4  # classes whose names fit side by side under a panel


def learner_panel(
    pen: Pen, cloud: Cloud, learner: Learner, title: str, key: Sequence[Key]
) -> tuple[np.ndarray, np.ndarray]:
    """Tint each region with the learner's answer, and return where the points go."""
    data = cloud.data
    class_of = voting_for(len(data.classes)).class_of
    if cloud.is_plane:
        spots = cloud.plane(pen, title, key)
    elif isinstance(learner, Stump) or data.X.shape[1] == 1:
        feature = learner.feature if isinstance(learner, Stump) else 0
        spots = cloud.along(feature), cloud.lanes(pen, title, cloud.ruler(feature), key)
    else:
        return _by_answer(pen, cloud, class_of(learner.predict(data.X[cloud.rows])), title, key)
    if isinstance(learner, Stump):
        _split(pen, learner, data, upright=not cloud.is_plane or learner.feature == 0)
        return spots
    splits = learner.splits if isinstance(learner, GrownTree) else None
    if cloud.is_plane:
        mesh = Mesh(cloud, splits)
        mesh.draw(pen, class_of(learner.predict(mesh.X)))
    else:
        edges, inside = cells_along(cloud, 0, splits)
        tint_bands(pen, edges, class_of(learner.predict(inside[:, None])))
    return spots


def tint_bands(pen: Pen, edges: np.ndarray, classes: np.ndarray) -> None:
    """Tint the band between each pair of edges with its class."""
    up = pen.framed.y
    for index in np.unique(classes):
        band, tint = classes == index, style.tint(style.class_colour(int(index)))
        pen.boxes(edges[:-1][band], edges[1:][band], up.low, up.high, tint, f"region {index:d}")


def _by_answer(
    pen: Pen, cloud: Cloud, answers: np.ndarray, title: str, key: Sequence[Key]
) -> tuple[np.ndarray, np.ndarray]:
    """A learner that asks about many features has no one axis, so sort the points by answer."""
    titles = cloud.data.class_titles
    count = len(titles)
    names = tuple((k + 0.5, fonts.fitted(t, 250 / count, 14)) for k, t in enumerate(titles))
    across = Ruler("its answer", 0, count, names)
    if count > MOST_NAMED:
        across = Ruler("its answer, in the same order", 0, count, ())
    y = cloud.lanes(pen, title, across, key)
    tint_bands(pen, np.arange(count + 1), np.arange(count))
    spread = (cloud.rows * 0.618) % 1  # the golden ratio scatters evenly
    return answers + 0.15 + 0.7 * spread, y


def _split(pen: Pen, stump: Stump, data: Dataset, upright: bool) -> None:
    across, up = pen.framed.x, pen.framed.y
    ruler = across if upright else up
    cut = float(np.clip(stump.threshold, strip_edge(ruler), ruler.high))
    share = ruler.share(cut)
    constant = describe.constant_answer(stump, data)
    classes = voting_for(len(data.classes)).class_of(np.array([stump.left, stump.right]))
    for side, (start, end) in enumerate([(ruler.low, cut), (cut, ruler.high)]):
        tint = style.tint(style.class_colour(int(classes[side])))
        box = (start, end, up.low, up.high) if upright else (across.low, across.high, start, end)
        pen.boxes(*box, tint, name=("left side", "right side")[side])
    top = 1 - 12 / pen.area.height
    if ruler.low < cut < ruler.high and stump.left != stump.right:
        if constant and upright:  # stop short of the words
            end = up.high - 2 * (1 - top) * (up.high - up.low)
            pen.line([cut, cut], [up.low, end], width=3, name="split")
        else:
            (pen.vertical if upright else pen.horizontal)(cut, width=3, name="split")
    if constant:
        words = fonts.fitted(f"{constant} for every training point", pen.area.width, 14, True)
        pen.note(0.98, top, words, align="right", bold=True, name="answer")
        return
    bottom = 1 - top + up.share(strip_edge(up))  # above any missing values
    for side, answer in enumerate([stump.left, stump.right]):
        if side == 0 and not upright and share < bottom + 8 / pen.area.height:
            continue  # the line would run through the words
        room = pen.area.width * ((share, 1 - share)[side] if upright else 1)
        name, colour = describe.answer(answer, data), style.class_colour(int(classes[side]))
        words = f"says {name}" if fonts.text_width(f"says {name}", 15, True) < room else name
        if fonts.text_width(words[:3], 15, True) <= room + 6:
            spot = ((share + side) / 2, top) if upright else (0.5, (bottom, top)[side])
            pen.note(
                *spot, fonts.fitted(words, room + 6, 15, True), colour, 15, bold=True, name="answer"
            )
