"""What tables and sentences say must hold in the odd cases too."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import adaviz as av
from adaviz.learn import describe
from adaviz.plot.forest import ForestStory
from adaviz.plot.inside import STAGES, Inside
from adaviz.plot.story import BoostingStory
from adaviz.text import compact, fraction
from tests.artists import texts
from tests.controls import status

GAPPY = av.Dataset([[1, 0], [2, 1], [np.nan, np.nan]], [1, -1, 1], ["x", "colour = blue"])


@pytest.mark.parametrize(
    ("stump", "words"),
    [
        ((0, 2, 1, -1), "+1 for every training point (x ≤ 2 or is missing)"),
        ((0, 1.5, 1, 1), "+1 for every training point (whether or not x ≤ 1.5 or is missing)"),
        ((1, 0.5, 1, -1), "+1 if colour is not blue or is missing, else −1"),
        ((1, -np.inf, 1, -1), "+1 if colour is missing, else −1"),
        ((1, -0.1, 1, -1), "+1 if [colour = blue] ≤ −0.1 or is missing, else −1"),
    ],
)
def test_a_rule_is_true_of_every_point(stump, words):
    assert describe.rule(av.Stump(*stump), GAPPY) == words


@given(st.integers(-(10**7), 10**7), st.integers(0, 4), st.sampled_from([0, -1e-15, -3e-6, 3e-6]))
def test_a_threshold_is_short_and_splits_the_points_as_it_reads(whole, places, nudge):
    column = (whole + np.array([-40, 0, 1])) / 10**places
    cut = column[1] * (1 + nudge)
    shown = describe.threshold(av.Stump(0, cut, -1, 1), av.Dataset(column, [0, 1, 1]))
    assert ((column > float(shown.replace("−", "-"))) == (column > cut)).all()
    assert len(shown) <= 11


def test_only_short_fractions_are_called_exact():
    assert fraction(3 / 14) == "3/14"
    assert fraction(2**0.5 * 1e8) == "141421356"


def test_long_numbers_have_a_compact_form():
    values = 0, 0.25, 500, 30_000, -1_250_000, 2e10, 1e-5
    assert list(map(compact, values)) == ["0", "0.25", "500", "30k", "−1.25M", "2e10", "1e−5"]


def test_the_threshold_as_written_gives_the_counts_beside_it():
    train, _ = av.datasets.horse_colic()
    viewer, scores = av.explore_threshold(train), av.adaboost(train).decision_function(train)
    for step in range(1, viewer.steps() + 1):
        sentence = viewer.picture(step).sentence.replace("−", "-")
        shown, tp, fp = map(
            float, re.search(r"above (\S+) .*TP (\d+).*FP (\d+)", sentence).groups()
        )
        assert (scores > shown).sum() == tp + fp


def test_points_off_the_loss_chart_are_counted_among_all_the_rows():
    run = av.adaboost(av.datasets.moons(3000))
    beyond = (run.train.y * run.decision_function(run.train, 30) > 5).sum()
    notes = av.explore(run, view="loss", round=30).figure.axes[0].texts
    assert any(f"{beyond} right" in note.get_text() for note in notes)


def test_the_tuning_map_admits_a_tie():
    assert (
        "ties for the least"
        in av.tuning_map(*av.datasets.horse_colic(), num_steps=[5, 10]).sentence
    )


def test_a_stand_in_stump_does_not_rename_the_trees():
    data = av.datasets.example_8_1()
    run = av.adaboost(data, learner=av.Tree(max_depth=2), resample=True, seed=2)
    assert isinstance(run.learners[0], av.Stump)
    assert "a new tree is fitted" in BoostingStory(run).overview(2).sentence


def test_a_perfect_learners_alpha_is_not_said_to_be_earned():
    run = av.adaboost([1, 2, 3], [-1, 1, -1], sample_weight=[1, 1, 0])
    story = BoostingStory(run)
    assert "and α is set to" in story.overview(1).sentence
    assert "no answer for ε = 0" in Inside(story).stage(1, STAGES.index("alpha")).sentence


def test_every_view_of_a_round_tells_of_a_reset():
    five = av.datasets.five_points()
    run = av.adaboost(five, resample=True, stop_at_zero_error=False, iterations=15)
    number = next(step.number for step in run.rounds[1:] if step.from_start)
    inside = Inside(BoostingStory(run))
    for picture in (
        inside.story.overview(number),
        inside.stage(number, 0),
        inside.arithmetic(number),
    ):
        assert "after a reset of D" in picture.sentence


def test_with_three_classes_the_mistakes_grow_to_two_thirds_and_one_class_gains():
    viewer = av.explore(av.datasets.penguins(), view="arithmetic")
    alpha = viewer.run.alphas[0]
    assert f"class h(x)’s score gains {alpha:.4f}" in texts(viewer.figure, "formula")
    stage = Inside(BoostingStory(viewer.run)).stage(1, STAGES.index("reweighting"))
    assert "exactly 2/3 of the weight" in stage.sentence


def test_compared_runs_are_told_apart():
    moons = av.datasets.moons(60)
    shallow, deep = (av.adaboost(moons, learner=av.Tree(max_depth=depth)) for depth in (1, 3))
    assert "learner = Tree(max_depth=3):" in av.compare(shallow, deep).sentence
    horses, _ = av.datasets.horse_colic()
    opposite = av.compare(av.adaboost(horses), av.adaboost(horses, positive="died"))
    assert "Right: +1 means died" in status(opposite)


def test_importance_names_no_winner_where_there_is_none():
    leaves = av.bagging(av.datasets.moons(20), trees=3, min_samples_leaf=15)
    assert "no feature does any harm" in ForestStory(leaves).importance.sentence
    assert "offered" not in ForestStory(leaves).diagram(1).sentence


def test_the_real_arithmetics_title_is_whole():
    run = av.adaboost(av.datasets.moons(3000), algorithm="real")
    titles = [text.get_text() for text in av.explore(run, view="arithmetic").figure.axes[1].texts]
    assert "The 12 heaviest of 3,000 points (shaded: wrong sign)" in titles


def test_the_sandbox_asks_for_no_stump_after_a_perfect_one():
    box = av.sandbox("empty")
    box.add(1, 1, 1)
    box.add(9, 9, -1)
    box.pick(av.Stump(0, 5, 1, -1))
    assert "nothing left to boost" in status(box)


def test_a_lone_tree_has_no_bag():
    tree = av.decision_tree(av.datasets.ten_points(), sample_weight=[0] + [1] * 9)
    assert ForestStory(tree).overview(1).sentence.startswith("The tree misses")
