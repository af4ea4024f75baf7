"""Real scikit-learn behind a control for each parameter. It is imported only when asked for."""

from functools import lru_cache, partial
from importlib.util import find_spec
from typing import Any

import numpy as np

from adaviz.datasets.dataset import Dataset, training_set
from adaviz.errors import InputError
from adaviz.learn import describe
from adaviz.learn.imported import from_sklearn
from adaviz.learn.run import StopReason
from adaviz.plot.picture import Picture
from adaviz.plot.regression import LOSSES, Fits, regression_picture
from adaviz.plot.story import BoostingStory
from adaviz.widgets import controls
from adaviz.widgets.experiments import Experiment
from adaviz.widgets.viewer import Viewer

ESTIMATORS = ("DecisionTreeClassifier", "LogisticRegression", "GaussianNB")
# Each parameter's choices, with the one that AdaBoostClassifier uses by default first.
BOOSTING: dict[str, tuple[Any, ...]] = {
    "n_estimators": (50, 1, 5, 10, 25, 100, 200),
    "learning_rate": (1.0, 0.05, 0.1, 0.25, 0.5, 1.5, 2.0),
}
TREE: dict[str, tuple[Any, ...]] = {
    "max_depth": (1, 2, 3, 4, 6, None),
    "max_features": (None, 1, "sqrt", "log2"),
    "min_samples_split": (2, 10, 50, 100, 200),
    "min_samples_leaf": (1, 5, 20, 50, 100),
    "min_weight_fraction_leaf": (0.0, 0.05, 0.1, 0.2, 0.4),
    "max_leaf_nodes": (None, 2, 3, 4, 8),
}
CHOICES: dict[str, tuple[Any, ...]] = {"estimator": ESTIMATORS, **BOOSTING, **TREE}


def _need_sklearn() -> None:
    if find_spec("sklearn") is None:
        raise InputError("This needs scikit-learn. Run %pip install scikit-learn in a cell.")


class LibraryViewer(Viewer):
    """`model` is the fitted AdaBoostClassifier on show, and `run` its rounds."""

    def __init__(self, train: Dataset, test: Any) -> None:
        super().__init__("round")
        self._train, self._test = train, test
        self._chosen = {name: values[0] for name, values in CHOICES.items()}
        self._menus = {
            name: controls.menu(name, _in_order(values)) for name, values in CHOICES.items()
        }
        self._fit(self._chosen)
        for name, menu in self._menus.items():
            self.on(menu, partial(self._choose, name))
        self.build([], controls.named(controls.row(*self._menus.values()), "parameters"))

    round = property(lambda self: self.step, Viewer.move_to)

    def set(self, **parameters: Any) -> None:
        """Choose from the menus, and fit again."""
        for name, value in parameters.items():
            if value not in CHOICES.get(name, ()):
                raise InputError(
                    f"The menus have no {name}={value!r}. Fit your own model for that."
                )
        with self.changing():
            self._fit(self._chosen | parameters)

    def _choose(self, name: str, shown: str) -> None:
        self.set(**{name: next(value for value in CHOICES[name] if str(value) == shown)})

    def _fit(self, chosen: dict[str, Any]) -> None:
        from sklearn.ensemble import AdaBoostClassifier
        from sklearn.linear_model import LogisticRegression
        from sklearn.naive_bayes import GaussianNB
        from sklearn.tree import DecisionTreeClassifier

        tree = DecisionTreeClassifier(**{name: chosen[name] for name in TREE})
        # Boosting's weights sum to 1, so the usual C=1 would regularise far too hard.
        # From scikit-learn 1.10 on, the setting is alpha = 1 / C.
        rows, has_alpha = len(self._train), "alpha" in LogisticRegression().get_params()
        gentle = {"alpha": 1 / rows} if has_alpha else {"C": rows}
        others = LogisticRegression(**gentle), GaussianNB()
        estimator = (tree, *others)[ESTIMATORS.index(chosen["estimator"])]
        model = AdaBoostClassifier(
            estimator, random_state=0, **{name: chosen[name] for name in BOOSTING}
        )
        try:
            model.fit(self._train.X, self._train.y)
        except ValueError as refusal:
            raise InputError(f"scikit-learn says: {str(refusal).splitlines()[0]}") from None
        self.run = from_sklearn(model, self._train, test=self._test)
        self.model, self._chosen = model, chosen
        self._story, self.step = BoostingStory(self.run), len(self.run)

    def steps(self) -> int:
        return len(self.run)

    def picture(self, step: int) -> Picture:
        return self._story.overview(step)

    def status(self) -> str:
        about_alpha = "α is half of estimator_weights_."
        if self.run.errors[-1] == 0:
            about_alpha = (
                "For ε = 0, α would be infinite: scikit-learn stores 1 (our 0.5) and stops."
            )
        stop = self.run.stop_reason
        gave_up = str(stop) * (stop is StopReason.NO_BETTER_THAN_CHANCE)
        parts = describe.classes(self.run.train), about_alpha, gave_up, self.run.caveat
        return " ".join(filter(None, parts))

    def update_controls(self) -> None:
        for name, menu in self._menus.items():
            menu.value = str(self._chosen[name])
            menu.disabled = name in TREE and self._chosen["estimator"] != ESTIMATORS[0]


def _in_order(values: tuple[Any, ...]) -> list[str]:
    """As text, because a menu whose value is None shows nothing."""
    numbers = sorted(value for value in values if isinstance(value, int | float))
    return [str(value) for value in dict.fromkeys([*numbers, *values])]


def explore_sklearn(data: Any, y: Any = None, *, test: Any = None) -> LibraryViewer:
    """Fit scikit-learn's AdaBoostClassifier, with menus for its parameters and its tree's."""
    _need_sklearn()
    return LibraryViewer(training_set(data, y), test)


def _wave(x: np.ndarray) -> np.ndarray:
    return np.sin(x) + 0.6 * np.sin(3 * x)


@lru_cache(maxsize=len(LOSSES))
def _regression_fits(loss: str) -> Fits:
    """A noisy wave, with more bends than one of the default trees can follow."""
    from sklearn.ensemble import AdaBoostRegressor

    random = np.random.default_rng(0)
    x, grid = random.uniform(0, 6, 150), np.linspace(0, 6, 300)
    y = _wave(x) + random.normal(0, 0.1, len(x))
    model = AdaBoostRegressor(n_estimators=30, loss=loss, random_state=0)
    staged = np.array(list(model.fit(x[:, None], y).staged_predict(grid[:, None])))
    return Fits(x, y, grid, _wave(grid), staged)


def explore_regressor() -> Experiment:
    """scikit-learn's AdaBoostRegressor round by round, with a menu for its loss."""
    _need_sklearn()

    rounds = min(len(_regression_fits(loss).staged) for loss in LOSSES)  # any may stop early

    def draw(step: int, loss: str) -> Picture:
        fits = _regression_fits(loss)
        return regression_picture(fits._replace(staged=fits.staged[:rounds]), step, loss)

    return Experiment("round", draw, rounds, min(10, rounds), controls.menu("loss", LOSSES))
