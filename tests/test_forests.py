from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import betabinom
from sklearn import datasets
from sklearn.ensemble import RandomForestClassifier

import adaviz as av
from adaviz.learn import bagging, experiments
from adaviz.learn.growing import cuts, sweep
from adaviz.learn.voters import wrong_votes
from tests import naive
from tests.strategies import tables


@given(
    st.one_of(tables(), tables(classes=4), tables(classes=7)),
    st.sampled_from(["gini", "entropy", "gain_ratio"]),
    st.sampled_from([1, 1, 3]),
    st.sampled_from([None, 2]),
    st.sampled_from([None, 1]),
)
def test_every_node_takes_the_best_split_on_offer(table, criterion, fewest, depth, offer):
    X, y, weights = table
    recipe = {
        "criterion": criterion,
        "min_samples_leaf": fewest,
        "max_depth": depth,
        "max_features": offer,
    }
    bag, single = (
        av.bagging(X, y, trees=3, **recipe),
        av.decision_tree(X, y, sample_weight=weights, **recipe),
    )
    answers = bag.answers_for(bag.train)

    def check(tree, node, rows, w, level):
        here = X[rows], answers[rows], w[rows]
        assert tree.nodes.rows[node] == len(rows) >= (fewest if level else 1)
        if not tree.children(node):
            can_split = (
                naive.best_split_merit(*here, range(X.shape[1]), criterion, fewest) is not None
            )
            assert len(set(y[rows])) == 1 or level == depth or not can_split
            heaviest = max(w[rows][answers[rows] == answer].sum() for answer in answers)
            assert w[rows][answers[rows] == tree.nodes.answer[node]].sum() == approx(heaviest)
            assert (tree.predict(X[rows]) == tree.nodes.answer[node]).all()
            return
        feature = tree.nodes.feature[node]
        right = X[rows, feature] > tree.nodes.threshold[node]
        assert feature in tree.offered(node)
        assert level != depth
        best = naive.best_split_merit(*here, tree.offered(node), criterion, fewest)
        assert naive.split_merit(*here[1:], right, criterion) == approx(best, abs=1e-8)
        for child, side in zip(tree.children(node), (~right, right), strict=True):
            check(tree, child, rows[side], w, level + 1)

    for tree, w in [*zip(bag.trees, bag.draws, strict=True), (single.trees[0], weights)]:
        check(tree, tree.root, np.flatnonzero(w), w, 0)


def test_the_size_of_a_batch_changes_no_tree(monkeypatch):
    data = av.datasets.horse_colic()[0]
    together = av.bagging(data, trees=4).decision_function(data)
    monkeypatch.setattr(bagging, "GROWN_AT_ONCE", 50)
    monkeypatch.setattr(cuts, "BLOCK", 50)
    assert (av.bagging(data, trees=4).decision_function(data) == together).all()


@pytest.mark.parametrize("criterion", ["gini", "entropy", "gain_ratio"])
@pytest.mark.parametrize("classes", [2, 20])
def test_every_way_of_searching_grows_the_same_trees(monkeypatch, criterion, classes):
    random = np.random.default_rng(3)
    X, y = random.integers(40, size=(400, 6)).astype(float), random.integers(classes, size=400)
    X[random.random(X.shape) < 0.1] = np.nan
    weights = random.exponential(size=400) ** 2
    grown = []
    for cells, few_classes in [(10**6, 0), (0, 0), (0, 20)]:
        monkeypatch.setattr(cuts, "CELLS_PER_ENTRY", cells)
        monkeypatch.setattr(sweep, "FEW_CLASSES", few_classes)
        forest = av.random_forest(X, y, trees=3, criterion=criterion)
        single = av.decision_tree(X, y, sample_weight=weights, criterion=criterion)
        grown.append([[f.tolist() for f in e.trees[0].nodes[:5]] for e in (forest, single)])
    assert grown[0] == grown[1] == grown[2]


def test_a_node_draws_more_features_before_it_gives_up():
    X = np.column_stack([np.zeros((20, 6)), np.arange(20)])
    forest = av.random_forest(X, np.arange(20) > 9, trees=30, max_features=1)
    assert all(tree.nodes.feature[tree.root] == 6 for tree in forest.trees)
    assert {len(tree.offered(tree.root)) for tree in forest.trees} > {1, 2}


def test_features_are_offered_evenly():
    forest = av.random_forest(
        av.datasets.dominant_feature(40), trees=2000, max_features=2, max_depth=1
    )
    offers = [tuple(tree.offered(tree.root)) for tree in forest.trees]
    assert np.bincount(np.ravel(offers)) == approx([500] * 8, rel=0.15)
    assert len(set(offers)) == comb(8, 2)


@pytest.mark.parametrize("trees", [1, 3, 20])
@pytest.mark.parametrize("data", [av.datasets.moons(60), av.datasets.penguins()], ids=["2", "3"])
def test_out_of_bag_error_counts_covered_rows_only(data, trees):
    forest = av.random_forest(data, trees=trees)
    assert (forest.oob_error, forest.oob_coverage) == approx(naive.out_of_bag_error(forest))
    assert forest.draws.sum(axis=1).tolist() == [len(data)] * trees
    assert forest.train_errors[-1] == np.mean(forest.predict(data) != data.y)
    assert forest.predict_proba(data).sum(axis=1) == approx(1)


def test_out_of_bag_error_is_undefined_when_nothing_is_left_out():
    tree = av.decision_tree(av.datasets.five_points())
    assert tree.oob_error is None
    assert "undefined" in repr(av.bagging(tree.train, samples=[range(5)] * 2))


def test_on_random_labels_out_of_bag_error_is_near_chance():
    random = np.random.default_rng(0)
    forest = av.random_forest(
        random.normal(size=(1000, 5)), random.integers(2, size=1000), trees=50
    )
    assert forest.oob_error == approx(0.5, abs=0.05)


def bundled(name):
    return av.Dataset(*getattr(datasets, f"load_{name}")(return_X_y=True))


@pytest.mark.parametrize(
    "name", ["horse_colic", "penguins", "iris", "wine", "breast_cancer", "digits"]
)
def test_accuracy_is_within_a_point_of_scikit_learns(name):
    gaps = []
    for seed in range({"digits": 3, "horse_colic": 60}.get(name, 12)):
        if name == "horse_colic":
            train, test = av.datasets.horse_colic()
        else:
            train, test = (av.datasets.penguins() if name == "penguins" else bundled(name)).split(
                seed=seed
            )
        theirs = (
            RandomForestClassifier(random_state=seed).fit(train.X, train.y).score(test.X, test.y)
        )
        gaps.append(np.mean(av.random_forest(train, seed=seed).predict(test) == test.y) - theirs)
    assert abs(np.mean(gaps)) <= 0.01


def test_importance_finds_the_feature_that_matters():
    X = np.random.default_rng(0).normal(size=(300, 4))
    rises = av.random_forest(X, X[:, 2] > 0, trees=30).importance().rises
    assert rises == approx([0, 0, 0.45, 0], abs=0.06)


def test_forests_are_seeded():
    data = av.datasets.moons()
    scores = [
        av.random_forest(data, trees=9, seed=s).decision_function(data).tolist() for s in (1, 1, 2)
    ]
    assert scores[0] == scores[1] != scores[2]


@pytest.mark.parametrize(
    "keywords",
    [
        {"trees": 0},
        {"trees": 10**6},
        {"max_features": 3},
        {"max_features": "half"},
        {"max_depth": 0},
        {"criterion": "x"},
    ],
)
def test_nonsense_is_refused(keywords):
    with pytest.raises(av.InputError, match=next(iter(keywords))):
        av.random_forest(av.datasets.moons(), **keywords)


def test_hiding_features_makes_trees_less_alike():
    forest, bagged = experiments.spread(2), experiments.spread(8)
    assert forest.roots[0] < 0.4 < 0.9 < bagged.roots[0]
    assert forest.correlation < bagged.correlation / 2
    assert forest.vote_variance < bagged.vote_variance
    assert forest.tree_variance > bagged.tree_variance


def test_the_correlation_matches_a_direct_estimate():
    test, sets = av.datasets.dominant_feature(300, seed=20), range(20)
    forests = [
        av.bagging(av.datasets.dominant_feature(120, seed=s), trees=20, seed=s) for s in sets
    ]
    answers = np.array([[tree.predict(test.X) for tree in forest.trees] for forest in forests])
    covariances = np.mean([np.cov(answers[:, :, row].T) for row in range(300)], axis=0)
    direct = covariances[~np.eye(20, dtype=bool)].mean() / covariances.diagonal().mean()
    assert experiments.spread(8).correlation == approx(direct, abs=0.01)


@given(st.integers(1, 60), st.floats(0.01, 0.99), st.floats(0.01, 0.99))
def test_correlated_voters_follow_the_beta_binomial(voters, error, correlation):
    size = 1 / correlation - 1
    expected = betabinom.pmf(np.arange(voters + 1), voters, error * size, (1 - error) * size)
    assert wrong_votes(voters, error, correlation) == approx(expected, abs=1e-10)


def test_voters_at_the_extremes():
    assert av.majority_error(25, 0.35, correlation=1) == 0.35
    assert av.majority_error(2, 0.35) == approx(0.35)
    assert av.majority_error(25, 0.65) == approx(1 - av.majority_error(25, 0.35))
