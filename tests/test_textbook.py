"""The numbers printed in the books, or worked from them in exact fractions."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import adaviz as av
from adaviz import book

# feature, threshold, left, error, alpha, training mistakes
WORKED = {
    ("five_points", 10): [
        (0, 1.3, -1, "1/5", 0.693147, 1),
        (1, 1.0, -1, "1/8", 0.972955, 1),
        (0, 0.9, -1, "1/7", 0.895880, 0),
    ],
    ("example_8_1", None): [
        (0, 2.5, 1, "3/10", 0.423649, 3),
        (0, 8.5, 1, "3/14", 0.649641, 3),
        (0, 5.5, -1, "2/11", 0.752039, 0),
    ],
    ("problem_8_1", 10): [
        (0, -0.1, 1, "1/5", 0.693147, 2),
        (1, 1.0, 1, "3/16", 0.733169, 3),
        (2, 1.0, 1, "7/26", 0.499264, 1),
        (0, 0.0, -1, "5/21", 0.581575, 1),
        (0, -0.1, 1, "39/152", 0.531913, 1),
        (2, 2.0, 1, "2273/9040", 0.545479, 0),
    ],
}
TAN_BAGGING = (
    "0112334588 0123448999 0123346678 0013344678 0014555999 1345666789 0335678889 0144466789 "
    "0233566799 0000227788"
)
TAN_BOOSTING = "0345566679 0011112222 1133334556"


def samples(digits):
    return [list(map(int, sample)) for sample in digits.split()]


@pytest.mark.parametrize(("name", "num_steps"), WORKED)
def test_worked_examples(name, num_steps):
    run = av.adaboost(getattr(av.datasets, name)(), num_steps=num_steps)
    for step, expected in zip(run.rounds, WORKED[name, num_steps], strict=True):
        feature, threshold, left, error, alpha, mistakes = expected
        assert step.learner == approx((feature, threshold, left, -left))
        assert step.error == approx(float(Fraction(error)), abs=1e-15)
        assert (step.alpha, step.train_mistakes) == approx((alpha, mistakes), abs=1e-6)
    assert run.stop_reason is av.StopReason.ZERO_TRAINING_ERROR


def test_five_points_weights_and_scores():
    run = av.adaboost(av.datasets.five_points())
    assert run.rounds[1].weights == approx([0.5, 0.125, 0.125, 0.125, 0.125])
    assert run.rounds[1].next_weights == approx(np.array([4, 1, 1, 1, 7]) / 14)
    final = [1.17568763, 2.56198199, -0.77022252, -0.77022252, 0.61607184]
    assert run.rounds[-1].scores == approx(final)
    origin = [run.decision_function([0, 0], upto)[0] for upto in (1, 2, 3)]
    assert origin == approx([-0.69314718, -1.66610226, -2.56198199])


def test_table_7_1():
    train, test = av.datasets.horse_colic()
    run = av.adaboost(train, iterations=10_000, test=test)
    at = np.array([1, 10, 50, 100, 500, 1000, 10_000])
    assert run.train_mistakes[at - 1].tolist() == [85, 69, 56, 57, 47, 42, 33]
    assert run.test_mistakes[at - 1].tolist() == [18, 16, 14, 15, 17, 21, 22]
    assert [np.sum(run.predict(test, n) != test.y) for n in at] == [18, 16, 14, 15, 17, 21, 22]
    assert [step.learner.feature for step in run.rounds[:10]] == [9, 17, 3, 18, 10, 5, 12, 7, 5, 4]
    assert run.rounds[2].learner.threshold == 55.199999999999996
    assert run.rounds[9].alpha == approx(0.12521587326132094, abs=1e-13)
    assert np.sum(np.diff(run.train_mistakes[:50]) > 0) == 18


@pytest.mark.parametrize(
    ("rounds", "areas"),
    [
        (1, (0.6778716686786145, 0.650531914893617)),
        (10, (0.8586916148203176, 0.8069148936170212)),
        (50, (0.895440616584641, 0.7904255319148937)),
    ],
)
def test_horse_colic_auc(rounds, areas):
    sets = av.datasets.horse_colic()
    run = av.adaboost(sets[0], iterations=rounds)
    found = [av.roc_curve(data.y, run.decision_function(data.X)).auc for data in sets]
    assert found == approx(areas, abs=1e-12)


def test_25_voters():
    assert av.majority_error(25, 0.35) == approx(0.06044491356702048, abs=1e-14)


def test_tans_bagging():
    data = av.datasets.ten_points()
    bag = av.bagging(data, samples=samples(TAN_BAGGING), max_depth=1, criterion="entropy")
    assert bag.decision_function(data).tolist() == [2, 2, 2, -6, -6, -6, -6, 2, 2, 2]
    roots = [tree.nodes.threshold[tree.root] for tree in bag.trees]
    assert roots == approx([0.35, 0.7, 0.35, 0.3, 0.35, 0.75, 0.75, 0.75, 0.75, np.inf])


def test_tans_boosting():
    run = av.adaboost(av.datasets.ten_points(), num_steps=None, samples=samples(TAN_BOOSTING))
    assert run.alphas == approx([0.423649, 0.458145, 0.867301], abs=1e-6)
    assert run.train_mistakes[-1] == 0


def test_real_adaboost_on_the_spheres():
    train, test = av.datasets.spheres(2000), av.datasets.spheres(10_000, seed=1)
    run = av.adaboost(
        train, iterations=400, num_steps=None, algorithm="real", stop_at_zero_error=False
    )
    assert len(run) == 400
    assert np.mean(run.predict(test) != test.y) <= 0.065


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_typing_along_with_the_book(capsys):
    X, y = book.loadSimpData()
    stump, error, predictions = book.buildStump(np.asmatrix(X), y, np.asmatrix(np.ones((5, 1)) / 5))
    assert (stump, error) == ({"dim": 0, "thresh": 1.3, "ineq": "lt"}, 0.2)
    assert predictions.tolist() == [[-1], [1], [-1], [-1], [1]]
    assert (book.stumpClassify(X, 0, 1.3, "gt") == -predictions).all()
    trained = book.adaBoostTrainDS(X, y, 9)
    assert [s["alpha"] for s in trained[0]] == approx([0.693147, 0.972955, 0.89588], abs=1e-6)
    assert trained[1].shape == (5, 1)
    assert book.adaClassify([0, 0], trained).tolist() == [[-1]]
    assert book.adaClassify([[5, 5], [0, 0]], trained[0]).tolist() == [[1], [-1]]
    assert capsys.readouterr().out == ""

    book.adaBoostTrainDS(X, y, numSteps=10, trace=True)
    assert capsys.readouterr().out.count("total error") == 3
    book.buildStump(X, y, [0.2] * 5, trace=True)
    assert len(capsys.readouterr().out.splitlines()) == 2 * 12 * 2
    assert book.plotROC(trained[1].T, y).axes
    assert capsys.readouterr().out == "AUC: 1.0\n"


def test_the_books_functions_number_a_frames_columns_as_it_does():
    frame, y = pd.DataFrame({"a": range(6), "b": [3, 3, 1, 3, 1, 1]}), [1, 1, -1, 1, -1, -1]
    assert book.buildStump(frame, y, [1 / 6] * 6)[0]["dim"] == 1
    assert book.adaClassify(frame, book.adaBoostTrainDS(frame, y)).ravel().tolist() == y


def test_the_books_classifier_treats_a_missing_value_as_ours_does():
    X, y = book.loadSimpData()
    stumps, ours = book.adaBoostTrainDS(X, y), av.adaboost(X, y).predict([[np.nan, 2]])
    assert book.adaClassify([np.nan, 2], stumps).item() == ours.item() == 1


def test_the_books_loader_keeps_every_column(tmp_path):
    (tmp_path / "horses.txt").write_text("1\t7.5\t-1\t\n2\t7.5\t1\t\n3\t7.5\t1\t\n")
    assert book.loadDataSet(tmp_path / "horses.txt") == ([[1, 7.5], [2, 7.5], [3, 7.5]], [-1, 1, 1])


def test_the_books_functions_refuse_labels_of_0_and_1():
    with pytest.raises(av.InputError, match="-1 and 1"):
        book.adaBoostTrainDS([[0], [1]], [0, 1])


def test_the_books_classifier_knows_how_many_features_it_has():
    data = av.datasets.example_8_1()
    trained = book.adaBoostTrainDS(data.X, data.y)
    assert book.adaClassify([0, 4, 7, 9], trained).ravel().tolist() == [1, -1, 1, -1]
    with pytest.raises(av.InputError, match="needs 1"):
        book.adaClassify([[0, 4]], trained)
