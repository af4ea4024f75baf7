"""The viewers, driven through their widgets as the front end would drive them."""

import gc
import io
import weakref

import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances
from PIL import Image
from pytest import approx

import adaviz as av
from adaviz.widgets import rounds
from adaviz.widgets import viewer as shell
from tests.artists import marks
from tests.controls import NO_WARNINGS, control, finish, show_everything, status

pytestmark = NO_WARNINGS


@pytest.mark.parametrize("name", av.datasets.BUILT_IN)
def test_every_view_of_every_built_in_set(name):
    viewer = av.explore()
    control(viewer, "data").value = name
    assert viewer.run.train.name == av.datasets.BUILT_IN[name]()[0].name
    show_everything(viewer)


AWKWARD = {
    "no rounds": ([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]),
    "perfect": ([[0, 5], [1, 5]], ["a", "b"]),
    "missing": ([[np.nan, 1], [1, np.nan], [2, 3], [3, 3], [3, 3]], [1, 0, 1, 0, 1]),
    "extreme": ([[1e300, 1e-300], [-1e300, 0], [5, 2e-300]], [1, 1, 0]),
    "twenty classes": (np.arange(40), np.arange(40) // 2),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_every_view_of_awkward_data(name):
    show_everything(av.explore(*AWKWARD[name], iterations=5))
    show_everything(av.explore(av.random_forest(*AWKWARD[name], trees=4)))


@pytest.mark.parametrize("features", [[0], [0, 2], [0, 1, 2, 3]], ids=str)
@pytest.mark.parametrize(
    "keywords",
    [{"algorithm": "real"}, {"resample": True}, {"learner": av.Tree(2)}, {"learning_rate": 0.2}],
    ids=str,
)
def test_every_view_of_every_variant(keywords, features):
    data = av.datasets.penguins(keep_missing=True).select(*features)
    data = data if "learner" in keywords else data.one_against_rest("Chinstrap")
    show_everything(av.explore(data, iterations=6, **keywords))


def test_stepping_and_retraining():
    train, test = av.datasets.horse_colic()
    viewer, other = av.explore(train, test=test), av.explore(train)
    first = viewer.image.value
    control(viewer, "next").click()
    control(viewer, "step").value = 7
    control(viewer, "previous").click()
    assert (viewer.round, other.round) == (6, 1)
    assert viewer.sentence.startswith(
        "Round 6 of 40: the stump says +1 if temperature_of_extremities ≤ 2"
    )
    assert viewer.image.tooltip == viewer.sentence
    control(viewer, "numsteps").value = "exact"
    assert viewer.run.learners == av.adaboost(train, num_steps=None).learners
    viewer.num_steps, viewer.round = 10, 1
    assert viewer.image.value == first
    viewer.round = 40
    viewer.iterations = 77
    assert (viewer.round, control(viewer, "iterations").value) == (77, 77)
    with pytest.raises(av.InputError, match="1 to 77"):
        viewer.round = 78


def test_going_on_past_zero_error():
    viewer = av.explore(av.datasets.five_points())
    assert "3 rounds because the training error reached zero" in status(viewer)
    control(viewer, "go-on-past-zero-error").value = True
    assert len(viewer.run) == 40


def test_play_shows_every_round_and_idle_work_ends():
    viewer = av.explore(av.datasets.moons(50), iterations=100, stop_at_zero_error=False)
    control(viewer, "play").value = True
    assert finish(viewer) == list(range(2, 101))
    assert not control(viewer, "play").value
    assert Image.open(io.BytesIO(viewer.image.value)).width == 1920
    assert len(viewer._frames) <= shell.FRAMES_KEPT


@pytest.mark.parametrize(
    ("failure", "words"),
    [(KeyboardInterrupt(), "Interrupted"), (MemoryError("<full>"), "&lt;full&gt;")],
)
def test_a_failure_is_shown_and_the_viewer_goes_on(monkeypatch, failure, words):
    def fail(*_, **__):
        raise failure

    viewer = av.explore(av.datasets.moons())
    monkeypatch.setattr(rounds, "retrain", fail)
    control(viewer, "iterations").value = 500
    assert words in status(viewer)
    assert (len(viewer.run), control(viewer, "iterations").value) == (40, 40)
    control(viewer, "next").click()
    assert (viewer.round, viewer.problem) == (2, "")


def test_long_training_reports_progress(monkeypatch):
    monkeypatch.setattr("adaviz.progress.QUIET_SECONDS", 0)
    viewer, seen = av.explore(av.datasets.moons()), []
    control(viewer, "status").observe(lambda change: seen.append(change.new), "value")
    viewer.iterations = 50
    assert "Boosting [" in seen[0]
    assert "Boosting" not in seen[-1]


@pytest.mark.parametrize("make", [av.explore, av.sandbox, av.explore_voters, av.upload])
def test_closing_releases_everything(make):
    before = set(_instances)
    viewer = make()
    viewer.close()
    assert set(_instances) == before
    gone = weakref.ref(viewer)
    del viewer
    gc.collect()
    assert gone() is None


def test_following_a_point():
    viewer = av.explore(av.datasets.five_points(), round=3)
    viewer.follow(5)
    assert marks(viewer.figure, "this point")[0].get_ydata() == approx([0.2, 0.125, 0.5])
    control(viewer, "point").value = "(0, 0)"
    assert marks(viewer.figure, "score")[0].get_ydata() == approx([-0.693147, -1.666102, -2.561982])
    control(viewer, "point").value = "9"
    assert "from 1 to 5" in viewer.problem


def test_new_test_data_scores_the_same_model():
    train, test = av.datasets.horse_colic()
    for model in (av.decision_tree(train), av.adaboost(train, test=train)):
        shown = av.explore(model, test=test).run
        assert shown.learners is model.learners
        assert shown.test_mistakes[-1] == np.sum(model.predict(test) != test.y)
        assert model.test is not shown.test
    with pytest.raises(av.InputError, match="cannot be regrown"):
        av.explore(av.decision_tree(train)).max_features = 2


@pytest.mark.parametrize("train", [av.adaboost, av.bagging])
def test_a_validation_set_is_called_that(train):
    data, validation = av.datasets.moons(100).split()
    viewer = av.explore(train(data), validation=validation)
    setattr(viewer, "iterations" if train is av.adaboost else "trees", 3)
    assert "of 30 validation points" in viewer.sentence
    assert marks(viewer.figure, "validation") and not marks(viewer.figure, "test")
    with pytest.raises(av.InputError, match="either test= or validation="):
        av.explore(data, test=data, validation=validation)


def test_a_students_stump_is_never_called_the_best():
    box = av.sandbox(be_the_learner=True)
    box.pick(av.Stump(0, 2.0, -1, 1))
    assert "search" not in control(av.explore(box.run), "view").options
    assert "best" not in av.explore(box.run, view="step by step").sentence


def test_a_refused_choice_springs_back():
    viewer = av.explore(algorithm="real")
    control(viewer, "data").value = "penguins"
    assert "two classes" in viewer.problem
    assert control(viewer, "data").value == "five_points"
