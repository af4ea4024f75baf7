"""Metrics, costs and sampling."""

import numpy as np
import pytest
from hypothesis import given
from pytest import approx
from sklearn import metrics

import adaviz as av
from tests.strategies import tables

BOOK_COSTS = av.Costs(tp=-5, fn=1, fp=50, tn=0)


@given(tables(missing=False))
def test_curves_agree_with_scikit_learn(table):
    scores, y = table[0][:, 0], table[1]
    curve = av.roc_curve(y, scores)
    for ours, theirs in zip(
        (curve.fpr, curve.tpr, curve.thresholds),
        metrics.roc_curve(y, scores, drop_intermediate=False),
        strict=True,
    ):
        assert ours == approx(theirs, abs=1e-12)
    assert curve.auc == approx(metrics.roc_auc_score(y, scores), abs=1e-12)
    precision, recall, _ = metrics.precision_recall_curve(y, scores)
    assert curve.precision[1:] == approx(precision[-2::-1], abs=1e-12)
    assert curve.recall == approx(recall[::-1], abs=1e-12)
    assert curve.average_precision == approx(metrics.average_precision_score(y, scores), abs=1e-12)
    assert av.roc_curve(y[::-1, None], scores[None, ::-1]).auc == curve.auc


@given(tables(missing=False))
def test_confusion_agrees_with_scikit_learn_at_every_cut(table):
    scores, y = table[0][:, 0], table[1]
    curve = av.roc_curve(y, scores)
    for cut in curve.cuts[:: 1 + len(curve.cuts) // 4]:
        predicted = np.where(scores > cut, 1, -1)
        ours = av.confusion(y, predicted)
        assert [ours.tn, ours.fp, ours.fn, ours.tp] == metrics.confusion_matrix(
            y, predicted
        ).ravel().tolist()
        assert (curve.confusion_at(cut).counts == ours.counts).all()
        theirs = metrics.precision_recall_fscore_support(
            y, predicted, average="binary", zero_division=np.nan
        )
        found = [
            np.nan if value is None else value for value in (ours.precision, ours.recall, ours.f1)
        ]
        assert found == approx(theirs[:3], abs=1e-12, nan_ok=True)


def test_any_labels_and_the_choice_of_positive():
    y, predicted = ["cat", "dog", "dog", "dog"], ["cat", "cat", "dog", "dog"]
    assert av.confusion(y, predicted).recall == approx(2 / 3)
    assert av.confusion(y, predicted, positive="cat").precision == 0.5
    assert "actual dog (+1)  2" in repr(av.confusion(y, predicted))
    assert av.roc_curve(y, [4, 3, 2, 1], positive="cat").auc == 1
    three = av.confusion(["a", "b", "c"], ["a", "c", "c"])
    assert three.counts.tolist() == [[1, 0, 0], [0, 0, 1], [0, 0, 1]]
    assert av.confusion(["a", "b", "c"], ["a", "c", "c"], positive="c").fp == 1


def test_undefined_values_are_said_to_be():
    nothing_found = av.confusion([1, 0], [0, 0])
    assert (nothing_found.precision, nothing_found.recall) == (None, 0)
    assert "precision undefined" in repr(nothing_found)
    assert (av.confusion([0, 0], [0, 0]).tn, av.confusion(["yes"], ["yes"]).tp) == (2, 1)
    assert av.confusion(["no"], ["no"], positive="yes").recall is None
    one_class = av.roc_curve([1, 1], [0.2, 0.4])
    assert one_class.auc is None
    assert "undefined" in repr(one_class)


@pytest.mark.parametrize(
    "call",
    [
        lambda: av.confusion([1, 0], [1]),
        lambda: av.confusion([], []),
        lambda: av.confusion([1, 0], ["1", "0"]),
        lambda: av.confusion([1, 0], [1, 0], positive=7),
        lambda: av.confusion([0, 1], [-1, 1]).precision,
        lambda: av.roc_curve([1, 0], [np.nan, 1]),
        lambda: av.roc_curve([1, 0], [[0.1, 0.9], [0.8, 0.2]]),
        lambda: av.roc_curve([0, 1, 2], [1, 2, 3]),
        lambda: av.Costs(fp=0),
        lambda: av.rebalance(av.datasets.moons()),
        lambda: av.rebalance(av.datasets.penguins(), drop="random"),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(av.InputError):
        call()


@pytest.mark.parametrize("costs", [av.HORSE_COSTS, BOOK_COSTS])
def test_costs(costs):
    train, test = av.datasets.horse_colic()
    run = av.adaboost(train, iterations=10)
    scores = run.decision_function(test)
    p = 1 / (1 + np.exp(-2 * scores))
    assert run.predict_proba(test)[:, 1] == approx(p)
    cheaper = np.where(p * costs.tp + (1 - p) * costs.fp < p * costs.fn + (1 - p) * costs.tn, 1, -1)
    assert (costs.predict(run, test) == cheaper).all()
    assert (np.where(scores > costs.score_threshold, 1, -1) == cheaper).all()

    def total(threshold):
        return costs.total(av.confusion(test, np.where(scores > threshold, 1, -1)))

    best = costs.best_threshold(av.roc_curve(test, scores))
    assert total(best) == min(map(total, [-np.inf, *scores]))


def test_training_on_the_horse_costs_puts_down_fewer_horses_that_would_have_lived():
    train, test = av.datasets.horse_colic()
    plain, weighted = (
        av.adaboost(train, sample_weight=w) for w in (None, av.HORSE_COSTS.sample_weight(train))
    )
    assert (
        av.confusion(test, weighted.predict(test)).fn < av.confusion(test, plain.predict(test)).fn
    )


@pytest.mark.parametrize(
    ("drop", "add", "size"),
    [
        ("random", None, 10),
        ("farthest", None, 10),
        (None, "copies", 160),
        (None, "between", 160),
        ("random", "between", 40),
    ],
)
def test_rebalancing(drop, add, size):
    data = av.datasets.blobs(170, balance=10 / 170)
    change = av.rebalance(data, drop=drop, add=add, seed=3)
    assert change.data.class_counts.tolist() == [size, size]
    assert (data.y[change.dropped] == -1).all()
    kept = np.delete(data.X, change.dropped, axis=0)
    assert (change.data.X[: len(kept)] == kept).all()
    assert (av.rebalance(data, drop=drop, add=add, seed=3).data.X == change.data.X).all()
    rare = data.X[data.y == 1]
    for point in change.data.X[len(kept) :]:
        to_point = np.linalg.norm(rare - point, axis=1)
        detour = to_point[:, None] + to_point - np.linalg.norm(rare[:, None] - rare, axis=2)
        assert detour.min() == approx(0, abs=1e-9)  # it lies between two rare points
        assert (to_point.min() == 0) == (add == "copies")


def test_the_farthest_are_dropped():
    data = av.datasets.blobs(200, balance=0.1)
    scores, dropped = (
        av.adaboost(data).decision_function(data),
        av.rebalance(data, drop="farthest").dropped,
    )
    assert scores[dropped].max() <= scores[np.setdiff1d(np.flatnonzero(data.y < 0), dropped)].min()


def test_costs_count_once_and_the_right_way_round():
    train, test = av.datasets.horse_colic()
    weighted = av.adaboost(train, sample_weight=av.HORSE_COSTS.sample_weight(train))
    assert (av.HORSE_COSTS.predict(weighted, test) == weighted.predict(test)).all()
    with pytest.raises(av.InputError, match="lived as"):
        av.HORSE_COSTS.predict(av.adaboost(train, positive="died"), test)


def test_new_points_between_others_keep_whole_categories():
    random = np.random.default_rng(0)
    X = np.column_stack([random.random(60), random.integers(2, size=60)])
    data = av.Dataset(X, np.arange(60) < 6, ["size", "colour = blue"])
    new = av.rebalance(data, add="between").data.X[60:]
    assert set(new[:, 1]) == {0, 1}
    assert not set(new[:, 0]) & set(X[:, 0])
