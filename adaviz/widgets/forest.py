"""The forest viewer: step through bagging or a random forest, tree by tree."""

from typing import Any

from adaviz.errors import one_of
from adaviz.learn import describe
from adaviz.learn.bagging import Forest, regrow
from adaviz.plot.forest import ForestStory
from adaviz.plot.picture import Picture
from adaviz.widgets import controls
from adaviz.widgets.viewer import Viewer

TREES = (1, 2, 3, 5, 10, 15, 25, 50, 100, 200, 500)


class ForestViewer(Viewer):
    """Set `round` (the tree), `view`, `trees` or `max_features`; read `run` or `figure`."""

    def __init__(self, forest: Forest, view: str, held_out: str) -> None:
        views = ["overview", "tree diagram", *["importance"] * bool((forest.draws == 0).any())]
        one_of("view", view, views)
        super().__init__("tree")
        self.run, self._story = forest, ForestStory(forest, held_out)
        self._views = controls.menu("view", views, view)
        features = forest.train.X.shape[1]
        self._trees = controls.Dial("trees", TREES, len(forest))
        self._offer = controls.Dial(
            "max_features", [*range(1, min(features, 30)), features], features
        )
        self.on(self._views)
        self._trees.connect(self.on, lambda trees: self.regrow(trees=trees))
        self._offer.connect(self.on, lambda offered: self.regrow(max_features=offered))
        dials = controls.row(self._trees.box, self._offer.box)
        controls.show(dials, forest.is_bootstrap)  # samples that were given cannot be drawn again
        controls.show(self._offer.box, features > 1)
        self.build([self._views], dials)

    round = property(lambda self: self.step, Viewer.move_to)
    trees = property(lambda self: len(self.run), lambda self, trees: self.regrow(trees=trees))
    max_features = property(
        lambda self: self.run.features_per_split, lambda self, some: self.regrow(max_features=some)
    )

    @property
    def view(self) -> str:
        return str(self._views.value)

    @view.setter
    def view(self, view: str) -> None:
        with self.changing():
            self._views.value = one_of("view", view, self._views.options)

    def regrow(self, **changes: Any) -> None:
        """Grow again with these keywords of `av.bagging` changed. The last tree stays last."""
        with self.changing():
            was_last = self.step == len(self.run) > 1
            self.run = regrow(self.run, **changes)
            self._story = ForestStory(self.run, self._story.held_out)
            self.step = len(self.run) if was_last else self.step

    def steps(self) -> int:
        return len(self.run)

    def picture(self, step: int) -> Picture:
        if self.view == "importance":
            return self._story.importance
        return self._story.overview(step) if self.view == "overview" else self._story.diagram(step)

    def status(self) -> str:
        return f"{self._story.title}. {describe.classes(self.run.train)}"

    def update_controls(self) -> None:
        self._trees.set(len(self.run))
        self._offer.set(self.run.features_per_split)
        self.stepper.disable(self.view == "importance")
