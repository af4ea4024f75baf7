"""The rest of the AdaBoost family, and its agreement with scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from pytest import approx
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

import adaviz as av
from tests import naive
from tests.strategies import num_steps, tables


@pytest.mark.parametrize("rate", [1.0, 0.3])
@pytest.mark.parametrize("data", [av.datasets.penguins(), av.datasets.moons()], ids=["3", "2"])
def test_with_their_tree_alphas_are_half_of_theirs(data, rate):
    theirs = AdaBoostClassifier(n_estimators=25, learning_rate=rate, random_state=0).fit(
        data.X, data.y
    )
    tree = DecisionTreeClassifier(max_depth=1)
    ours = av.adaboost(
        data, iterations=25, learner=tree, learning_rate=rate, stop_at_zero_error=False
    )
    assert 2 * ours.alphas == approx(theirs.estimator_weights_)
    assert (ours.predict(data.X) == theirs.predict(data.X)).all()
    assert not hasattr(tree, "tree_")
    mine = av.adaboost(
        data, iterations=25, learner=av.Tree(1), learning_rate=rate, stop_at_zero_error=False
    )
    assert mine.alphas == approx(ours.alphas)


@given(tables(classes=3), num_steps)
def test_many_class_stumps_are_the_best_there_are(table, steps):
    X, y, weights = table
    run = av.adaboost(X, y, iterations=4, num_steps=steps, sample_weight=weights)
    for step in run.rounds:
        D = step.weights
        errors = [
            1 - sum(np.bincount(y[side], D[side], 3).max() for side in (column > t, ~(column > t)))
            for column in X.T
            for t in naive.thresholds(column, steps)
        ]
        assert step.error == approx(min(errors), abs=1e-9)
        assert step.next_weights @ step.wrong == approx(2 / 3 if step.error else 0)
        assert step.train_error == np.mean(run.predict(X, step.number) != y)


@given(tables(), num_steps)
def test_real_stumps_minimise_z(table, steps):
    X, y, weights = table
    run = av.adaboost(X, y, iterations=3, num_steps=steps, sample_weight=weights, algorithm="real")

    def z(right, D):
        return 2 * sum(
            np.sqrt(D[s & (y > 0)].sum() * D[s & (y < 0)].sum()) for s in (right, ~right)
        )

    for step in run.rounds:
        D, stump = step.weights, step.learner
        least = min(z(column > t, D) for column in X.T for t in naive.thresholds(column, steps))
        right = X[:, stump.feature] > stump.threshold
        assert z(right, D) == approx(least, abs=1e-7)
        plus, minus = (D[right & (y == label)].sum() + 0.5 / len(y) for label in (1, -1))
        assert stump.right == approx(np.log(plus / minus) / 2, abs=1e-9)


def test_weights_are_right_across_a_reset():
    data = av.datasets.ten_points()
    # The third sample repeats the second's stump, which is by then no better than chance.
    samples = [[0, 3, 4, 5, 5, 6, 6, 6, 7, 9], [0, 1], [7, 8], [3, 4, 7], [1, 3], [0, 1]]
    run = av.adaboost(data, num_steps=None, samples=samples, iterations=4, stop_at_zero_error=False)
    assert [step.from_start for step in run.rounds] == [True, False, True, False]
    D = np.full(10, 0.1)
    for step in run.rounds:
        D = np.full(10, 0.1) if step.from_start else D
        assert step.weights == approx(D)
        assert step.error == approx(D @ step.wrong)
        D = D * np.exp(-step.alpha * data.y * step.answers)
        D /= D.sum()
        assert step.next_weights == approx(D)


def test_resampling_is_seeded_and_gives_up():
    runs = [av.adaboost(av.datasets.moons(), resample=True, seed=seed) for seed in (1, 1, 2)]
    assert runs[0].learners == runs[1].learners != runs[2].learners
    xor = av.adaboost([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], resample=True)
    assert (len(xor), xor.stop_reason) == (0, av.StopReason.NO_BETTER_THAN_CHANCE)


def test_other_classifiers():
    data = av.datasets.moons()
    assert av.adaboost(data, learner=GaussianNB()).train_errors[-1] < 0.16
    assert av.adaboost(data, learner=KNeighborsClassifier(), resample=True).train_errors[-1] < 0.05
    with pytest.raises(av.InputError, match="resample=True"):
        av.adaboost(data, learner=KNeighborsClassifier())
    with pytest.raises(av.InputError, match="classifier"):
        av.adaboost(data, learner=LinearRegression())


@pytest.mark.parametrize("depth", [1, 2])
@pytest.mark.parametrize(
    "data", [av.datasets.penguins(), av.datasets.horse_colic()[0]], ids=["3", "2"]
)
def test_a_fitted_model_is_replayed(data, depth):
    weights = np.random.default_rng(0).uniform(1, 2, len(data))
    model = AdaBoostClassifier(
        DecisionTreeClassifier(max_depth=depth), n_estimators=15, learning_rate=0.7
    )
    model.fit(data.X, data.y, weights)
    run = av.explore(model, data.X, data.y, sample_weight=weights).run
    for step, predicted in zip(run.rounds, model.staged_predict(data.X), strict=True):
        assert (run.predict(data.X, step.number) == predicted).all()
        assert step.weights @ step.wrong == approx(model.estimator_errors_[step.number - 1])
    with pytest.raises(av.InputError, match="does not reproduce the model: in round 1"):
        av.explore(model, data.X, data.y)
    with pytest.raises(av.InputError, match="after calling its fit"):
        av.explore(AdaBoostClassifier(), data.X, data.y)


@pytest.mark.parametrize(("depth", "rounds", "rate"), [(3, 200, 1), (6, 50, 1), (3, 50, 2)])
def test_a_model_is_shown_as_it_is_with_tiny_weights_or_a_perfect_tree(depth, rounds, rate):
    data = av.datasets.penguins()
    tree = DecisionTreeClassifier(max_depth=depth)
    model = AdaBoostClassifier(tree, n_estimators=rounds, learning_rate=rate, random_state=0)
    run = av.from_sklearn(model.fit(data.X, data.y), data)
    spots = np.random.default_rng(0).uniform(data.X.min(axis=0), data.X.max(axis=0), (500, 4))
    assert (run.predict(spots) == model.predict(spots)).all()
    assert 2 * run.alphas == approx(model.estimator_weights_[: len(run)])
    assert run.rounds[-1].weights @ run.rounds[-1].wrong == approx(run.errors[-1])


def test_a_class_with_no_rows_changes_nothing():
    birds = av.datasets.penguins()
    two = birds.take(birds.class_index < 2)
    assert av.adaboost(two).alphas == approx(av.adaboost(two.X, two.y).alphas)
