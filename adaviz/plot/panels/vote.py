"""The ensemble's vote so far, drawn honestly for any number of features."""

import numpy as np

from adaviz.learn.ensemble import Ensemble, Tally
from adaviz.plot import style
from adaviz.plot.cloud import Cloud
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.mesh import Mesh, cells_along, splits_in
from adaviz.plot.panels.learner import MISTAKE, tint_bands
from adaviz.plot.pen import Pen

REACHES = 12  # rounds sampled to find how far the scores reach


class VotePanel:
    """Keeps the running scores that drawing the vote after any round needs."""

    def __init__(self, ensemble: Ensemble, cloud: Cloud, steady: int) -> None:
        self.ensemble, self.cloud, data = ensemble, cloud, cloud.data
        self._points, self._steady = Tally(ensemble, data.X[cloud.rows]), steady
        self._reaches: dict[int, float] = {}
        self._is_curve = data.X.shape[1] == 1 and len(data.classes) == 2
        if cloud.is_plane:
            self.mesh = Mesh(cloud, splits_in(ensemble))
            self.everywhere = Tally(ensemble, self.mesh.X)
        elif self._is_curve:
            self._edges, inside = cells_along(cloud, 0, splits_in(ensemble))
            self.everywhere = Tally(ensemble, inside[:, None])

    def draw(self, pen: Pen, number: int, title: str = "The vote so far") -> None:
        cloud, voting = self.cloud, self.ensemble.voting
        scores = self._points.after(number)
        if cloud.is_plane:
            x, y = cloud.plane(pen, title, [MISTAKE, Key("boundary")])
            self.mesh.draw(pen, voting.winner(self.everywhere.after(number)))
        elif self._is_curve:
            x, y = self._step_function(pen, number, title), scores
        else:
            x, y = self._scores_by_class(pen, number, title, scores)
        wrong = np.zeros(len(cloud.data), bool)
        wrong[cloud.rows] = voting.winner(scores) != cloud.classes
        cloud.draw(pen, x, y, cloud.areas(), ringed=wrong)

    def _step_function(self, pen: Pen, number: int, title: str) -> np.ndarray:
        levels, reach = self.everywhere.after(number), self._reach(number)
        key = (*self.cloud.class_key(), MISTAKE, Key("score"))
        pen.frame(title, self.cloud.ruler(0), Ruler("score f(x)", -reach, reach), key, key_rows=2)
        tint_bands(pen, self._edges, self.ensemble.voting.winner(levels))
        pen.horizontal(0, style.GREY, 1.5, "--")
        pen.line(np.repeat(self._edges, 2)[1:-1], np.repeat(levels, 2), name="score")
        return self.cloud.along(0)

    def _scores_by_class(
        self, pen: Pen, number: int, title: str, scores: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        two_classes = scores.ndim == 1
        reach = self._reach(number) if two_classes else 1.15
        label = "score f(x), from all features" if two_classes else "true class’s lead in the vote"
        y = self.cloud.lanes(pen, title, Ruler(label, -reach, reach), [MISTAKE, Key("boundary")])
        if two_classes:
            tint_bands(pen, np.array([-reach, 0, reach]), np.arange(2))
        pen.vertical(0, name="boundary")
        for side, words in enumerate(["says −1", "says +1"] if two_classes else ["wrong", "right"]):
            colour = style.class_colour(side) if two_classes else style.GREY
            pen.note(0.25 + side / 2, 1 - 12 / pen.area.height, words, colour, 15, bold=True)
        if two_classes:
            return scores, y
        return self.ensemble.voting.lead(scores, self.cloud.classes) / scores.sum(axis=1), y

    def _reach(self, number: int) -> float:
        """Half the score axis. It holds still for `steady` rounds, then for each doubling."""
        last = min(
            len(self.ensemble), self._steady * 2 ** ((number - 1) // self._steady).bit_length()
        )
        if last not in self._reaches:
            numbers = np.unique(np.linspace(1, last, REACHES).astype(int)).tolist()
            self._reaches[last] = max(np.abs(self._points.after(n)).max() for n in numbers)
        now = np.abs(self._points.after(number)).max()
        return float(max(1.25 * self._reaches[last], 1.05 * now)) or 1.0
