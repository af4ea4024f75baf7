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
from adaviz.datasets.puzzles import PUZZLES
from adaviz.widgets import rounds
from adaviz.widgets import viewer as shell
from tests.artists import dots, marks, texts

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


def control(viewer, name):
    waiting = [viewer.widget]
    while f"adaviz-{name}" not in waiting[0]._dom_classes:
        waiting += getattr(waiting.pop(0), "children", ())
    return waiting[0]


def status(viewer):
    return control(viewer, "status").value


def finish(viewer):
    """Do what an idle kernel would, without the waiting. Returns the steps shown meanwhile."""
    return list(dict.fromkeys(viewer.step for _ in viewer.idle.job))


def show_everything(viewer):
    for view in control(viewer, "view").options:
        control(viewer, "view").value = view
        for step in {1, min(4, viewer.steps()), viewer.steps()} - {0}:
            viewer.move_to(step)
        assert (view, viewer.problem) == (view, "")
        assert "nan" not in viewer.sentence.split()
    viewer.close()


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


def test_comparing_and_mapping():
    train, test = av.datasets.horse_colic()
    both = av.compare(av.adaboost(train, num_steps=2, iterations=5), av.adaboost(train))
    both.round = 10
    assert "stopped after 5 rounds" in both.sentence
    assert "training error 23.1%" in both.sentence
    control(both, "left-numsteps").value = 10
    assert both.runs[0].learners == both.runs[1].learners[:5]
    assert (
        "least test error, 26.9%"
        in av.tuning_map(train, test, num_steps=[10], iterations=[1, 10]).sentence
    )


def test_the_sandbox_keeps_what_was_drawn(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    box = av.sandbox("empty")
    assert "“add −1” and “add +1”" in box.sentence
    box.add(1, 1, -1)
    assert box.run is None
    box.add(9, 2.5, 1)
    assert box.run.stop_reason is av.StopReason.PERFECT_LEARNER
    box.add(5, 5, 1)
    assert [box.save().name, box.save().name] == ["my_points_1.csv", "my_points_2.csv"]
    assert av.read_table("my_points_1.csv").X.tolist() == [[1, 1], [9, 2.5], [5, 5]]
    control(box, "preset").value = "XOR"
    box.undo()
    box.close()
    assert box.data.y.tolist() == [-1, 1, 1]


def test_each_preset_stalls_as_it_says():
    runs = {name: av.sandbox(name).run for name in PUZZLES}
    assert len(runs["diagonal"]) > 1
    assert runs["diagonal"].train_mistakes[-1] == 0
    assert len(runs["XOR"]) == 0
    last = runs["one mislabelled point"].rounds[-1]
    assert last.next_weights[[1, 12]].sum() > 0.7
    assert last.alpha < 0.1
    assert runs["an outlier"].train_mistakes.min() > 0
    assert av.adaboost(runs["an outlier"].train, num_steps=4).train_mistakes[-1] == 0
    assert av.adaboost(runs["an outlier"].train.take(range(6)), num_steps=3).train_mistakes[-1] == 0


def test_being_the_weak_learner():
    box = av.sandbox(be_the_learner=True)
    box.pick(av.Stump(0, 2.0, -1, 1))
    assert "your stump has ε = 0.300" in box.sentence
    assert "with ε = 0.200" in box.sentence
    with pytest.raises(av.InputError, match="no better than chance"):
        box.pick(av.Stump(0, 2.0, -1, 1))
    assert len(box.run) == 1


def test_the_threshold_moves_everything():
    train, test = av.datasets.horse_colic()
    viewer = av.explore_threshold(train, test=test, iterations=10)
    scores = viewer.run.decision_function(test)
    assert viewer.threshold == 0
    for step in (1, 20, viewer.steps()):
        viewer.move_to(step)
        expected, figure = (
            av.confusion(test, np.where(scores > viewer.threshold, 1, -1)),
            viewer.figure,
        )
        assert [texts(figure, cell) for cell in ("tp", "fp")] == [
            [str(expected.tp)],
            [str(expected.fp)],
        ]
        assert dots(figure, "threshold", 1)[0, :2] == approx([expected.fp / 20, expected.tp / 47])
        assert dots(figure, "threshold", 4)[0, 1] == 5 * expected.fn + expected.fp
        assert viewer.sentence.startswith("On the test data")
    control(viewer, "jump").value = "best on training"
    on_training = av.roc_curve(train, viewer.run.decision_function(train))
    assert viewer.threshold == av.HORSE_COSTS.best_threshold(on_training)
    control(viewer, "number").value = 9  # a true positive dearer than a false negative
    assert "must cost more" in viewer.problem
    control(viewer, "rounds").value = 1
    assert viewer.curve.auc == approx(0.650531914893617)
    control(viewer, "train-on-the-costs").value = True
    assert viewer.run.starting_weights.max() == approx(5 * viewer.run.starting_weights.min())
    assert viewer.threshold == 0  # the one chosen for the costs would count them twice
    control(viewer, "build-the-curve").value = True
    assert "starts at (0, 0)" in viewer.sentence
    viewer.move_to(2)
    assert "diagonal step" in viewer.sentence


def test_the_threshold_viewer_takes_forests_and_many_classes():
    train, test = av.datasets.penguins().split()
    assert av.explore_threshold(train, test=test, positive="Gentoo").curve.auc > 0.99
    assert av.explore_threshold(av.bagging(av.datasets.moons())).curve.auc > 0.99
    with pytest.raises(av.InputError, match="positive="):
        av.explore_threshold(train)


@pytest.mark.parametrize(
    "make",
    [
        av.explore_voters,
        av.explore_sampling,
        av.explore_correlation,
        av.explore_noise,
        av.explore_regressor,
    ],
)
def test_each_experiment_changes_along_its_slider(make):
    viewer, frames = make(), set()
    for step in (1, 2, viewer.steps()):
        viewer.move_to(step)
        frames.add(viewer.image.value)
    assert len(frames) == 3


def test_the_voters_controls():
    viewer = av.explore_voters()
    assert "chance 0.0604" in viewer.sentence
    control(viewer, "correlation").value = 1.0
    assert viewer.sentence.endswith("chance 0.35.")


def test_the_forests_controls():
    viewer = av.explore(av.random_forest(av.datasets.dominant_feature(), trees=5), round=5)
    control(viewer, "max_features").value = 8
    control(viewer, "trees").value = 10
    assert (viewer.run.name, viewer.round) == ("Bagging", 10)


def test_every_scikit_learn_parameter_reaches_the_model():
    viewer = av.explore_sklearn(av.datasets.moons(100))
    viewer.set(n_estimators=5)
    for name in (*av.widgets.library.TREE, "learning_rate"):
        menu = control(viewer, name)
        menu.index = (menu.index + 1) % len(menu.options)
        assert (
            str((viewer.model.get_params() | viewer.model.estimator.get_params())[name])
            == menu.value
        )
    for estimator in av.widgets.library.ESTIMATORS:
        control(viewer, "estimator").value = estimator
        assert (type(viewer.model.estimator).__name__, viewer.problem) == (estimator, "")


def test_choosing_the_label_and_features_of_a_table(tmp_path):
    av.datasets.penguins().save(tmp_path / "birds.csv")
    picker = av.upload(tmp_path / "birds.csv")
    assert (picker.viewer, control(picker, "summary").layout.display) == (None, None)
    control(picker, "features").value = ("body mass (g)",)
    control(picker, "tools").value = "AdaBoost"
    assert control(picker, "summary").layout.display == "none"
    assert picker.viewer.run.train.feature_names == ("body mass (g)",)
    control(picker, "tools").value = "ROC and costs"
    assert "Choose a +1 class" in picker.problem
    control(picker, "+1-class").value = "Gentoo"
    assert picker.viewer.curve.auc > 0.9
    control(picker, "label").value = "bill depth (mm)"
    assert (picker.data, picker.viewer) == (None, None)
    assert "different values" in picker.problem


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
