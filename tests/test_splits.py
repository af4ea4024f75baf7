"""Each fast way of summing over splits, against sums written out the slow way."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import adaviz as av
from adaviz.learn import splits
from adaviz.learn.search import EveryStump
from adaviz.learn.splits import histogram, stretches
from adaviz.learn.splits import sorted as sorted_splits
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
    X, D = tied_and_gappy(random, shape), random.random(shape[0]) / shape[0]
    grid = splits.grid_thresholds(X, 10)
    classes = random.integers(5, size=shape[0])
    every = [(j, t) for j in range(shape[1]) for t in grid[j]]
    summed = way(X, grid, splits.Classes(classes, 5))
    kept = list(zip(summed.features, summed.thresholds, strict=True))
    sides = np.array([X[:, j] > t for j, t in kept])
    by_class = np.eye(5)[classes].T * D
    assert np.allclose(summed.sides(D), [by_class @ ~sides.T, by_class @ sides.T], 0, 1e-14)
    two = way(X, grid, splits.Classes(classes % 2, 2))
    assert two.edges(D) == approx(np.where(sides, 1, -1) @ np.where(classes % 2, D, -D))
    # What is left out parts the rows just as an earlier split does.
    seen, kept_set = set(), set(kept)
    for j, t in every:
        parting = ((X[:, j] > t) ^ (X[0, j] > t)).tobytes()
        assert (j, t) in kept_set or parting in seen
        seen.add(parting)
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
@pytest.mark.parametrize("few_places", [0, 10**9], ids=["stretches", "leaders"])
def test_sorted_rows_of_many_classes_give_the_first_best(
    monkeypatch, steps, share_of_class_0, class_count, few_places
):
    monkeypatch.setattr(stretches, "CELLS_AT_ONCE", 2_000)
    monkeypatch.setattr(sorted_splits, "FEW_PLACES", few_places)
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


@pytest.mark.parametrize("spread", [0.2, 3, 40], ids=["mild", "harsh", "to underflow"])
@pytest.mark.parametrize("class_count", [2, 7])
def test_a_histogram_kept_up_to_date_matches_a_fresh_one(spread, class_count):
    random = np.random.default_rng(5)
    bins, classes = random.integers(9, size=(2000, 12)), random.integers(class_count, size=2000)
    kept = histogram.ClassHistogram(bins, 9, splits.Classes(classes, class_count + 1))
    D = random.random(2000) * (random.random(2000) < 0.7)
    for _ in range(150):
        D /= D.sum()
        by_class = np.eye(class_count + 1)[classes].T * D
        fresh = np.stack([by_class @ (bins == b) for b in range(9)], axis=-1)
        assert np.abs(kept.of(D) - fresh).sum(axis=(0, 2)).max() < 1e-13
        on_right = bins[:, random.integers(12)] > random.integers(-1, 9)
        D *= np.exp(random.normal(0, spread, (class_count, 2)))[classes, on_right * 1]


def test_many_equal_weights_in_one_bin_add_up_to_well_within_a_tie():
    zeros = np.zeros((700_000, 4), int)
    one_bin = histogram.ClassHistogram(zeros, 1, splits.Classes(zeros[:, 0], 1))
    assert one_bin.of(np.full(700_000, 1 / 700_000)) == approx(1, abs=2e-13)


@pytest.mark.parametrize("steps", [10, None])
@pytest.mark.parametrize(
    ("class_count", "algorithm"), [(2, "discrete"), (2, "real"), (6, "discrete")]
)
def test_long_runs_pick_the_same_stumps_as_with_fresh_sums(
    monkeypatch, steps, class_count, algorithm
):
    random = np.random.default_rng(6)
    X = tied_and_gappy(random, (2500, 24), values=6 if steps else 300)
    X[:, 12:] = X[:, 11::-1]  # so that the best stump always ties with a later one
    y = np.nansum(X[:, :3], axis=1).argsort().argsort() * class_count // len(X)
    monkeypatch.setattr(sorted_splits, "MANY_ROWS", 0)
    fit = partial(av.adaboost, X, y, iterations=150, num_steps=steps, algorithm=algorithm)
    kept = fit(stop_at_zero_error=False)
    monkeypatch.setattr(histogram, "MANY_CELLS", 10**9)
    assert kept.stumps == approx(fit(stop_at_zero_error=False).stumps)
    assert len(kept) == 150
    assert kept.stumps[:, 0].max() < 12


@given(st.integers(3, 20), st.integers(0, 2**32))
def test_a_running_vote_counts_the_mistakes_of_the_whole_vote(class_count, seed):
    random = np.random.default_rng(seed)
    y, tenths = random.integers(class_count, size=30), np.zeros((30, class_count), int)
    add_to_vote = ManyClassVoting(class_count).open_vote(y)
    for say in random.integers(1, 4, size=25):  # 0.1 + 0.2 must tie with 0.3
        answers = random.integers(3, size=30)
        tenths[np.arange(30), answers] += say
        assert add_to_vote(say / 10, answers * 1.0) == (tenths.argmax(axis=1) != y).sum()


@given(st.integers(3, 20), st.integers(0, 2**32))
def test_of_classes_that_tie_the_first_wins(class_count, seed):
    random = np.random.default_rng(seed)
    scores = random.integers(3, size=(20, class_count))
    rounded = scores + random.uniform(0, 1e-14, scores.shape)
    assert (ManyClassVoting(class_count).winner(rounded) == scores.argmax(axis=1)).all()
