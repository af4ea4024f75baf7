"""Each fast way of summing over splits, against sums written out the slow way."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import adaviz as av
from adaviz.learn import splits
from adaviz.learn.search import first_best
from adaviz.learn.splits import sorted as sorted_splits
from adaviz.learn.splits import stretches
from adaviz.learn.voting import ManyClassVoting
from tests import naive
from tests.strategies import tables

WAYS = splits.TabledSplits, splits.PackedSplits, splits.BinnedSplits, splits.SortedSplits


def tied_and_gappy(random, shape, values=30):
    X = random.integers(values, size=shape).astype(float)
    X[1:][random.random(X[1:].shape) < 0.1] = np.nan
    return X


def most_right(side, classes, D):
    return sum(np.bincount(classes[s], D[s], 1).max() for s in (side, ~side))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("shape", [(40, 1), (300, 5), (9000, 7), (61, 300)])
def test_every_way_of_summing_gives_the_same_sums(way, shape):
    random = np.random.default_rng(1)
    X, values = tied_and_gappy(random, shape), random.uniform(-1, 1, shape[0]) / shape[0]
    grid = splits.grid_thresholds(X, 10)
    classes, D = random.integers(5, size=shape[0]), np.abs(values)
    sides = [X[:, j] > t for j in range(shape[1]) for t in grid[j]]
    summed = way(X, grid, splits.Classes(classes, 5))
    assert summed.right_minus_left(values) == approx(np.where(sides, 1, -1) @ values)
    assert summed.weight_right(D) == approx([most_right(side, classes, D) for side in sides])


def test_wide_data_agrees_with_the_naive_reference():
    random = np.random.default_rng(2)
    X, y = tied_and_gappy(random, (31, 300)), random.choice([-1, 1], 31)
    assert isinstance(splits.splits_of(X, 10, splits.Classes((y > 0) * 1, 2)), splits.PackedSplits)
    run = av.adaboost(X, y, iterations=6, stop_at_zero_error=False)
    assert list(run.learners) == [stump for stump, *_ in naive.adaboost(X, y, 6, 10)]


@pytest.mark.parametrize("steps", [None, 70, 900])
@pytest.mark.parametrize("share_of_class_0", [0, 0.95], ids=["even", "all splits tie"])
@pytest.mark.parametrize("class_count", [3, 20])
def test_ruling_out_stretches_keeps_the_first_best(
    monkeypatch, steps, share_of_class_0, class_count
):
    monkeypatch.setattr(stretches, "CELLS_AT_ONCE", 2_000)
    random = np.random.default_rng(3)
    X = tied_and_gappy(random, (1300, 4), values=200)
    classes = random.integers(class_count, size=1300) * (random.random(1300) >= share_of_class_0)
    summed = splits.splits_of(X, steps, splits.Classes(classes, class_count))
    sides = [X[:, j] > t for j, t in zip(summed.features, summed.thresholds, strict=True)]
    for D in np.full(1300, 1 / 1300), random.dirichlet(np.full(1300, 0.2)):
        expected = np.array([most_right(side, classes, D) for side in sides])
        contenders, weight_right = summed.contenders(D)
        assert weight_right == approx(expected[contenders])
        assert contenders[first_best(weight_right)] == first_best(expected)
    assert share_of_class_0 or len(contenders) < len(sides) / 2


@given(tables())
def test_the_search_for_long_data_agrees_with_the_naive_reference(table):
    X, y, weights = table
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sorted_splits, "MANY_ROWS", 0)
        patch.setattr(sorted_splits, "FEW_PLACES", 0)
        run = av.adaboost(
            X, y, iterations=8, num_steps=None, sample_weight=weights, stop_at_zero_error=False
        )
    assert list(run.learners) == [stump for stump, *_ in naive.adaboost(X, y, 8, None, weights)]


@given(st.integers(3, 20), st.integers(0, 2**32))
def test_of_classes_that_tie_the_first_wins(class_count, seed):
    random = np.random.default_rng(seed)
    scores = random.integers(3, size=(20, class_count))
    rounded = scores + random.uniform(0, 1e-14, scores.shape)
    assert (ManyClassVoting(class_count).winner(rounded) == scores.argmax(axis=1)).all()
