"""Each fast way of summing over splits, against sums written out the slow way."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import adaviz as av
from adaviz.learn import splits
from adaviz.learn.search import EveryStump
from adaviz.learn.splits import sorted as sorted_splits
from adaviz.learn.splits import stretches
from adaviz.learn.voting import ManyClassVoting, first_best
from tests import naive
from tests.strategies import tables

WAYS = splits.TabledSplits, splits.PackedSplits, splits.BinnedSplits, splits.SortedSplits


def tied_and_gappy(random, shape, values=30):
    X = random.integers(values, size=shape).astype(float)
    X[1:][random.random(X[1:].shape) < 0.1] = np.nan
    return X


def most_right(side, classes, D):
    return sum(np.bincount(classes[s], D[s], 1).max() for s in (side, ~side))


def assert_first_best(summed, X, classes, D):
    sides = [X[:, j] > t for j, t in zip(summed.features, summed.thresholds, strict=True)]
    split, left, right = summed.best_of_many(D)
    assert split == first_best(np.array([most_right(side, classes, D) for side in sides]))
    for weights, side in (left, ~sides[split]), (right, sides[split]):
        assert weights == approx(np.bincount(classes, D * side, len(weights)))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("shape", [(40, 1), (300, 5), (9000, 7), (61, 300)])
def test_every_way_of_summing_gives_the_same_sums(way, shape):
    random = np.random.default_rng(1)
    X, values = tied_and_gappy(random, shape), random.uniform(-1, 1, shape[0]) / shape[0]
    grid = splits.grid_thresholds(X, 10)
    classes, D = random.integers(5, size=shape[0]), np.abs(values)
    every = [(j, t) for j in range(shape[1]) for t in grid[j]]
    summed = way(X, grid, splits.Classes(classes, 5))
    kept = list(zip(summed.features, summed.thresholds, strict=True))
    sides = np.array([X[:, j] > t for j, t in kept])
    assert summed.right_minus_left(values) == approx(np.where(sides, 1, -1) @ values)
    # What is left out parts the rows just as an earlier split does.
    seen, kept_set = set(), set(kept)
    for j, t in every:
        parting = ((X[:, j] > t) ^ (X[0, j] > t)).tobytes()
        assert (j, t) in kept_set or parting in seen
        seen.add(parting)
    if way is not splits.PackedSplits:  # which is for two classes
        assert_first_best(summed, X, classes, D)


def test_every_stumps_error_with_many_classes():
    random = np.random.default_rng(4)
    X, y, D = tied_and_gappy(random, (90, 3)), random.integers(4, size=90), np.full(90, 1 / 90)
    every = EveryStump(X, y, ManyClassVoting(4), 10)
    sides = [X[:, j] > t for j, t in zip(every.features, every.thresholds, strict=True)]
    assert len(sides) == 3 * 12
    assert every.errors(D)[0] == approx([1 - most_right(side, y, D) for side in sides])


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
    monkeypatch.setattr(sorted_splits, "FEW_CELLS", 0)
    random = np.random.default_rng(3)
    X = tied_and_gappy(random, (1300, 4), values=200)
    classes = random.integers(class_count, size=1300) * (random.random(1300) >= share_of_class_0)
    summed = splits.splits_of(X, steps, splits.Classes(classes, class_count))
    for D in np.full(1300, 1 / 1300), random.dirichlet(np.full(1300, 0.2)):
        assert_first_best(summed, X, classes, D)


@given(tables())
def test_the_search_for_long_data_agrees_with_the_naive_reference(table):
    X, y, weights = table
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sorted_splits, "MANY_ROWS", 0)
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
