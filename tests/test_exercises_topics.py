"""The checker on tuning, ROC curves, costs and bagging."""

import numpy as np
import pytest
from sklearn import metrics

import adaviz as av
from adaviz.exercises import Checker
from adaviz.exercises.sets import bagging_by_hand as bagging
from adaviz.exercises.sets import numsteps_and_iterations as tuning
from adaviz.exercises.sets import roc_and_costs as roc
from tests.test_exercises import check


def test_settings_chosen_on_the_wrong_horses():
    def mistakes_on(data, setting):
        run = av.adaboost(tuning.TRAIN, num_steps=setting[0], iterations=setting[1])
        return np.sum(run.predict(data) != data.y)

    grid = [(s, n) for s in (2, 3, 5, 10, 20, 50, None) for n in (1, 5, 10, 20, 100, 500)]
    checker = Checker("numsteps_and_iterations")
    for data, expected in [
        (tuning.TEST, (tuning.BY_TEST,)),
        (tuning.TRAIN, (tuning.BY_TRAINING,)),
        (tuning.VALIDATION, ()),
    ]:
        best = min(grid, key=lambda setting: mistakes_on(data, setting))
        assert checker.check("settings", best).mistakes == expected
    assert checker.verdicts["settings"]
    assert checker.check("final_error", mistakes_on(tuning.TEST, best) / 67)
    reported = mistakes_on(tuning.VALIDATION, best) / len(tuning.VALIDATION)
    assert checker.check("final_error", reported).mistakes == (tuning.NOT_THE_TEST,)
    assert checker.check("rises", 0).mistakes == (tuning.ALWAYS_FALLS,)
    assert checker.check("grid", range(0, 9, 2)).mistakes == (tuning.NONE_BELOW,)


def test_the_explanations_of_exercise_3_are_true():
    coarse = av.adaboost(tuning.MOONS, num_steps=2, iterations=1000)
    assert coarse.train_errors[-1] == coarse.train_errors[9] > 0.15
    long = av.adaboost(tuning.TRAIN, test=tuning.VALIDATION, iterations=500)
    assert long.train_errors[-1] < long.train_errors[9]
    assert long.test_errors[-1] > long.test_errors[9] + 0.05


def library_curve(y, scores):
    return np.column_stack(metrics.roc_curve(y, scores)[:2])


def one_row_at_a_time(y, scores):
    ranked = y[np.argsort(-scores)]
    return np.column_stack([np.cumsum(ranked == c) / np.sum(y == c) for c in (-1, 1)])


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (library_curve, ()),
        (lambda y, scores: metrics.roc_curve(y, scores)[:2], ()),
        (lambda y, scores: library_curve(y, scores).round(3)[::-1].tolist(), ()),
        (lambda y, scores: library_curve(y, scores)[:, ::-1], (roc.SWAPPED_AXES,)),
        (one_row_at_a_time, (roc.IGNORED_TIES,)),
        (lambda y, scores: one_row_at_a_time(y[::-1], scores[::-1]), (roc.IGNORED_TIES,)),
    ],
)
def test_roc_curves_by_hand_and_in_code(function, expected):
    for name, answer in {"curve": function(roc.Y, roc.SCORES), "roc_points": function}.items():
        verdict = check(name, answer, "roc_and_costs")
        assert (bool(verdict), verdict.mistakes) == (not expected, expected)


def test_a_roc_curve_may_stray_past_0_by_rounding():
    assert check("curve", roc.corners(roc.Y, roc.SCORES) - 6e-17, "roc_and_costs")


@pytest.mark.parametrize(
    ("name", "answer", "expected"),
    [
        ("counts", [[4, 1], [2, 3]], None),
        ("counts", [4, 2, 1, 3], roc.SWAPPED_CELLS),
        ("precision", 0.667, None),
        ("precision", 0.8, roc.SWAPPED_MEASURES),
        ("precision", 0.7, roc.ACCURACY),
        ("recall", 0.667, roc.SWAPPED_MEASURES),
        ("auc", metrics.roc_auc_score(roc.Y, roc.SCORES), None),
        ("auc", 0.76, roc.IGNORED_TIES),
        ("auc", 0.72, roc.IGNORED_TIES),
        ("auc", 0.26, roc.SWAPPED_AXES),
        ("threshold", -1.1, None),
        ("threshold", -0.61, None),
        ("threshold", 1.5, roc.SWAPPED_COSTS),
        ("threshold", 0, roc.FEWEST_MISTAKES),
    ],
)
def test_measures_and_costs(name, answer, expected):
    verdict = check(name, answer, "roc_and_costs")
    assert (bool(verdict), verdict.mistakes) == ((False, (expected,)) if expected else (True, ()))


def test_a_threshold_on_the_survivors_score_is_told_its_cost():
    assert "costs 8" in repr(check("threshold", -0.6, "roc_and_costs"))


def test_a_first_stump_that_answers_0_is_not_told_to_move_its_threshold():
    assert "−1 or +1" in repr(check("first_stump", ("x", 4.5, 0, 1), "bagging_by_hand"))


def oob_mistakes(answers, draws, y):
    return np.where(np.where(draws, 0, answers).sum(axis=0) > 0, 1, -1) != y


@pytest.mark.parametrize(
    ("name", "answer", "expected"),
    [
        ("left_out", {6, 1}, None),
        ("left_out", [0, 5], bagging.FROM_ZERO),
        ("times_drawn", [0, 1, 1, 1, 1, 0], bagging.REPEATS_DROPPED),
        ("chance_left_out", "15625/46656", None),
        ("chance_left_out", 0.368, bagging.THE_LIMIT),
        ("first_stump", (0, 4, -1, 1), None),
        ("first_stump", ("x", 2.5, -1, 1), bagging.REPEATS_DROPPED),
        ("oob_sums", [-3, -3, -1, -1, 1, 3], bagging.EVERY_TREE),
        ("oob_error", "2/5", None),
        ("oob_error", 3 / 6, bagging.NEVER_LEFT_OUT),
        ("oob_error", 2 / 6, bagging.NEVER_LEFT_OUT),
        ("oob_error", 1 / 6, bagging.EVERY_TREE),
        ("out_of_bag_error", lambda a, d, y: oob_mistakes(a, d, y)[~d.all(axis=0)].mean(), None),
        ("out_of_bag_error", lambda a, d, y: oob_mistakes(a, d, y).mean(), bagging.NEVER_LEFT_OUT),
        ("out_of_bag_error", lambda a, d, y: oob_mistakes(a, 0 * d, y).mean(), bagging.EVERY_TREE),
    ],
)
def test_bagging(name, answer, expected):
    verdict = check(name, answer, "bagging_by_hand")
    assert (bool(verdict), verdict.mistakes) == ((False, (expected,)) if expected else (True, ()))
