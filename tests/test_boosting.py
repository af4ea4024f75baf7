import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from pytest import approx

import adaviz as av
from adaviz.learn import theory
from adaviz.learn.tuning import error_map
from tests import naive
from tests.strategies import num_steps, tables

Stop = av.StopReason


def train(table, steps, **keywords):
    X, y, weights = table
    keywords = {"iterations": 8, "stop_at_zero_error": False, "sample_weight": weights} | keywords
    return av.adaboost(X, y, num_steps=steps, **keywords)


@given(tables(), num_steps)
def test_agrees_with_the_naive_reference(table, steps):
    X, y, weights = table
    run = train(table, steps)
    for step, expected in zip(run.rounds, naive.adaboost(X, y, 8, steps, weights), strict=True):
        stump, error, alpha, D, scores = expected
        assert step.learner == stump
        assert (step.error, step.alpha) == approx((error, alpha))
        assert step.weights == approx(D)
        assert run.decision_function(X, step.number) == approx(scores, abs=1e-9)
        assert step.train_error == np.mean(np.where(scores > 1e-9, 1, -1) != y)


@given(tables(), num_steps)
def test_weights_sum_to_1_and_leave_the_last_stump_at_chance(table, steps):
    run = train(table, steps)
    history = run.weight_history(np.arange(len(run.train)))
    for step, D in zip(run.rounds, history, strict=True):
        assert step.next_weights.sum() == approx(1)
        assert step.weights == approx(D)
        assert step.next_weights @ step.wrong == approx(0.5 if step.error else 0)


@given(tables(), num_steps)
def test_row_order_changes_nothing(table, steps):
    order = np.random.default_rng(0).permutation(len(table[1]))
    for algorithm in ("discrete", "real"):
        run = train(table, steps, algorithm=algorithm)
        shuffled = train([part[order] for part in table], steps, algorithm=algorithm)
        assert shuffled.stumps == approx(run.stumps, abs=1e-9)
        assert (shuffled.train_mistakes == run.train_mistakes).all()


def test_exact_search_on_many_rows_with_few_values():
    random = np.random.default_rng(2)
    X = random.integers([2, 9, 1], size=(600, 3)).astype(float)
    X[random.random(X.shape) < 0.1] = np.nan
    y = np.where(np.nansum(X, axis=1) + random.normal(size=600) > 4, 1, -1)
    run = av.adaboost(X, y, num_steps=None, iterations=12)
    assert list(run.learners) == [stump for stump, *_ in naive.adaboost(X, y, 12, None)]
    assert "the best of 30 candidates" in av.explore(run, view="search").sentence


@given(tables(), num_steps)
def test_the_bounds_hold_with_any_starting_weights(table, steps):
    X, y, weights = table
    run = train(table, steps)
    errors, products = theory.weighted_train_errors(run), theory.product_of_z(run)
    for number in range(1, len(run) + 1):
        loss = np.exp(-y * run.decision_function(X, number))
        assert products[number - 1] == approx(np.average(loss, weights=weights))
        assert errors[number - 1] == approx(
            np.average(run.predict(X, number) != y, weights=weights)
        )
    assert (errors <= products + 1e-12).all()
    assert (products <= theory.edge_bound(run) + 1e-12).all()


@given(tables(), num_steps)
def test_alpha_minimises_the_loss_and_margins_lie_within_1(table, steps):
    run = train(table, steps)
    for step in run.rounds:
        losses = theory.loss_along(step.error, step.alpha + np.array([0, -0.01, 0.01]))
        assert losses[0] == approx(step.Z)
        assert step.error == 0 or losses.argmin() == 0
        expected = table[1] * step.scores / run.alphas[: step.number].sum()
        assert av.margins(run, step.number) == approx(expected)
        assert theory.smallest_margins(run)[step.number - 1] == approx(expected.min(), abs=1e-9)


def test_the_smallest_margin_rises_after_zero_error():
    run = av.adaboost(
        av.datasets.moons(), num_steps=None, iterations=1000, stop_at_zero_error=False
    )
    later = theory.smallest_margins(run)[np.argmax(run.train_mistakes == 0) :]
    assert later[-1] > 5 * later[0] > 0
    assert (np.diff(later) < 0).any()


@pytest.mark.parametrize(
    ("negative", "positive"),
    [(0, 1), (False, True), ("No", "YES"), ("-", "+"), ("阴性", "阳性"), ("9", "10"), (2.5, 7.0)],
)
def test_any_labels_come_back_as_given(negative, positive):
    data = av.datasets.five_points()
    y = [positive if label > 0 else negative for label in data.y]
    run = av.adaboost(data.X.tolist(), y)
    assert run.predict(data.X).tolist() == y
    assert run.decision_function(data.X) == approx(av.adaboost(data).decision_function(data.X))
    assert (av.adaboost(data.X, y, positive=negative).decision_function(data.X) * data.y < 0).all()


def test_data_frames_bring_their_names():
    frame = pd.DataFrame({"height": [1.5, 2.5, 4.0, 3.1], "age": [9, 3, 5, 5]})
    run = av.adaboost(frame, pd.Series(["a", "a", "b", "b"]))
    assert "height ≤" in repr(run)
    assert run.predict(frame[["age", "height"]]).tolist() == ["a", "a", "b", "b"]


@pytest.mark.parametrize(
    ("X", "y", "rounds", "reason"),
    [
        ([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1], 0, Stop.NO_BETTER_THAN_CHANCE),
        ([[3], [3], [3]], [1, 1, -1], 1, Stop.NO_BETTER_THAN_CHANCE),
        ([[np.nan], [np.nan], [np.nan]], [1, 1, -1], 1, Stop.NO_BETTER_THAN_CHANCE),
        ([[0], [1]], [-1, 1], 1, Stop.PERFECT_LEARNER),
        ([[0], [0], [1], [1]], [-1, 1, -1, 1], 0, Stop.NO_BETTER_THAN_CHANCE),
        ([[1.0], [np.nextafter(1.0, 2)]], [-1, 1], 1, Stop.PERFECT_LEARNER),
        ([[-1e300], [1e300]], [-1, 1], 1, Stop.PERFECT_LEARNER),
    ],
)
@pytest.mark.parametrize("steps", [10, None])
@pytest.mark.filterwarnings("error")
def test_awkward_data_stops_for_a_true_reason(X, y, rounds, reason, steps):
    run = av.adaboost(X, y, num_steps=steps)
    assert (len(run.rounds), run.stop_reason) == (rounds, reason)
    assert np.isfinite(run.decision_function(X)).all()
    assert str(reason) in repr(run)


def test_a_score_of_0_predicts_the_negative_class():
    assert av.adaboost([[0], [0]], ["no", "yes"]).predict([[0]]).tolist() == ["no"]


@pytest.mark.filterwarnings("error")
def test_10000_rounds_on_separable_data_stay_finite():
    run = av.adaboost(av.datasets.five_points(), iterations=10_000, stop_at_zero_error=False)
    assert run.stop_reason is Stop.ITERATIONS_USED
    for step in (run.rounds[3098], run.rounds[-1]):
        assert step.weights @ step.wrong == approx(step.error)
    assert run.predict_proba([[2, 2]]).tolist() == [[0, 1]]


def test_a_missing_value_in_a_complete_feature_takes_the_median():
    run = av.adaboost(av.datasets.five_points())
    assert run.decision_function([np.nan, 2]) == run.decision_function([1.3, 2])


def test_being_missing_can_be_the_question():
    X, y = [[np.nan], [np.nan], [1], [2]], [1, 1, -1, -1]
    assert "+1 if x is missing, else −1" in repr(av.adaboost(X, y, num_steps=None))
    run = av.adaboost(X, y)
    assert "+1 if x ≤ 0.9 or is missing, else −1" in repr(run)
    assert run.predict([[np.nan], [1.5]]).tolist() == [1, -1]


@pytest.mark.parametrize(
    ("X", "y", "keywords", "words"),
    [
        ([], [], {}, "empty"),
        ([[1], [2]], [1, 1], {}, "second class"),
        ([[1], [2]], [1, -1, 1], {}, "one label per row"),
        ([[1], [np.inf]], [1, -1], {}, r"X\[1, 0\] is inf"),
        ([[1], [2, 3]], [1, -1], {}, "differ in length"),
        ([["a"], ["b"]], [1, -1], {}, "read_table"),
        ([[1], [2]], [1, None], {}, r"y\[1\]"),
        *(
            ([[1], [2]], [1, -1], {name: value}, name.replace("sample_", ""))
            for name, values in {
                "iterations": [0, 2.5, "9", True, 10**9],
                "num_steps": [0, -1, "many", 10**9],
                "learning_rate": [0, np.nan],
                "algorithm": ["SAMME"],
                "sample_weight": [[1], [-1, 2], [0, 0]],
                "learner": ["tree"],
                "seed": [-1],
                "samples": [[[0, 5]], []],
                "stop_at_zero_error": ["no"],
            }.items()
            for value in values
        ),
    ],
)
def test_bad_input_gets_a_clear_error(X, y, keywords, words):
    with pytest.raises(ValueError, match=words):
        av.adaboost(X, y, **keywords)


def test_a_run_prints_as_a_table_and_a_formula_with_names_as_text():
    run = av.adaboost(av.datasets.five_points().replace(feature_names=["<b>", "$5"]))
    assert "−1 if <b> ≤ 1.3, else +1" in repr(run)
    assert "<b>" not in run._repr_html_()
    assert "f(x) = 0.6931 h1(x) + 0.9730 h2(x) + 0.8959 h3(x)" in repr(run.formula())
    long = av.adaboost(av.datasets.five_points(), iterations=5000, stop_at_zero_error=False)
    assert len(repr(long).splitlines()) < 40


def test_a_printed_threshold_splits_the_points_as_the_real_one_does():
    run = av.adaboost([[1000.01], [1000.03]], [-1, 1], num_steps=None)
    assert "x ≤ 1000.02," in repr(run)


def test_the_tuning_map_matches_separate_runs():
    train, test = av.datasets.horse_colic()
    found = error_map(train, test, [3, None], [1, 7])
    for row, steps in enumerate([3, None]):
        for column, rounds in enumerate([1, 7]):
            last = av.adaboost(train, test=test, num_steps=steps, iterations=rounds).rounds[-1]
            assert found.train_errors[row, column] == last.train_error
            assert found.test_errors[row, column] == last.test_error


def test_training_loads_no_heavy_library():
    script = (
        "import sys, adaviz as av; data = av.datasets.horse_colic()[0];"
        "repr(av.adaboost(data)); repr(av.random_forest(data, trees=2));"
        "print({'matplotlib', 'ipywidgets', 'pandas', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
