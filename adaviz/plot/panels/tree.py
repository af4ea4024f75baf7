"""The top of a tree as a diagram: at each split, what was on offer and what won."""

from adaviz.datasets import Dataset
from adaviz.learn import describe
from adaviz.learn.stump import Stump
from adaviz.learn.tree import GrownTree
from adaviz.plot import style
from adaviz.plot.fonts import fitted, text_width, wrapped
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.pen import Pen
from adaviz.text import count, shorten

HALF_HEIGHT = 0.36


def tree_panel(pen: Pen, tree: GrownTree, data: Dataset, title: str) -> None:
    missing = " Training rows that lack the value go left." * data.has_missing
    key = (Key(f"Yes goes left, and no goes right.{missing} Row counts leave out repeats.", ""),)
    # Three levels of questions if their narrow boxes can name what was offered; otherwise two.
    offered = len(tree.offered(tree.root))
    longest = sorted(data.feature_names, key=len)[-offered:] * (offered < data.X.shape[1])
    levels = (
        3 if len(wrapped(f"offered: {', '.join(longest[:9])}", 220, style.SMALL_SIZE)) <= 2 else 2
    )
    pen.frame(title, Ruler(), Ruler("", levels + 0.3, -0.4), key, bare=True)
    _subtree(pen, tree, data, tree.root, 0, 0.5, levels)


def _subtree(
    pen: Pen, tree: GrownTree, data: Dataset, node: int, depth: int, x: float, levels: int
) -> None:
    nodes, children = tree.nodes, tree.children(node)
    half = min(0.24, 0.485 / 2**depth)
    room, rows = 2 * half * pen.area.width - 8, count(int(nodes.rows[node]), "row")
    if not children or depth == levels:
        colour, words = "#eeeeee", "more splits"
        if not children:
            answer = nodes.answer[node]
            colour = style.tint(
                style.class_colour(int(answer > 0 if len(data.classes) == 2 else answer)), 0.3
            )
            words = describe.answer(answer, data)
        half = min(half, 0.08)
        pen.boxes(x - half, x + half, depth - HALF_HEIGHT, depth + 0.1, colour)
        label = fitted(words, min(room, 140), 14, bool(not children))
        pen.text(x, depth - 0.23, label, bold=not children, name="leaf")
        pen.text(x, depth - 0.02, rows, style.GREY)
        return
    for child, side in zip(children, (-1, 1), strict=True):
        below = x + side / 2 ** (depth + 2)
        pen.line([x, below], [depth + HALF_HEIGHT, depth + 1 - HALF_HEIGHT], style.GREY, 2)
        _subtree(pen, tree, data, child, depth + 1, below, levels)
    pen.boxes(
        x - half, x + half, depth - HALF_HEIGHT, depth + HALF_HEIGHT, style.tint(style.PURPLE, 0.12)
    )
    stump = Stump(int(nodes.feature[node]), float(nodes.threshold[node]), 0, 0)
    name, test, _ = describe.condition(stump, data)
    name = fitted(name, max(room - text_width(f" {test}?", 15, True), room / 3), 15, True)
    question = fitted(f"{name} {test}?", room, 15, True)
    pen.text(x, depth - 0.22, question, size=15, bold=True, name="question")
    for line, words in enumerate(_offer(tree.offered(node), data, room)):
        pen.text(x, depth - 0.01 + 0.2 * line, words, name="offered")


def _offer(features: list[int], data: Dataset, room: float) -> list[str]:
    """The features on offer, in two lines at most."""
    if len(features) == data.X.shape[1]:
        return ["offered: every feature"]
    for shown, width in [
        (len(features), 30),
        *((n, 13) for n in range(min(len(features), 8), 0, -1)),
    ]:
        names = [shorten(data.feature_names[feature], width) for feature in features[:shown]]
        more = f" and {len(features) - shown} more" if shown < len(features) else ""
        lines = wrapped(f"offered: {', '.join(names)}{more}", room, style.SMALL_SIZE)
        if len(lines) <= 2:
            break
    return lines
