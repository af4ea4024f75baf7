"""The viewers built beside the round viewer, worked without a browser."""

import numpy as np
import pytest
from pytest import approx

import adaviz as av
from adaviz.datasets.puzzles import PUZZLES
from tests.artists import dots, texts
from tests.controls import NO_WARNINGS, control

pytestmark = NO_WARNINGS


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
