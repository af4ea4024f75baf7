"""nbval passes a wrong picture, so these read the artists."""

import io
import warnings

import numpy as np
import pytest
from matplotlib.text import Text
from PIL import Image, ImageFilter
from pytest import approx
from sklearn.metrics import average_precision_score

import adaviz as av
from adaviz.learn.boosting import replay
from adaviz.plot import fonts
from adaviz.plot.canvas import Canvas
from adaviz.plot.cloud import Cloud
from adaviz.plot.inside import Inside
from adaviz.plot.story import BoostingStory
from tests.artists import boxes, dots, marks, texts


def test_the_four_panels_show_the_round():
    run = av.adaboost(av.datasets.five_points(), test=([[0, 0], [3, 3]], [-1, -1]))
    figure = av.plot_round(run, 2)
    points = dots(figure, "points", 0)
    assert points[:, :2].tolist() == [[1, 1], [1, 2.1], [1.3, 1], [2, 1], [2, 1.1]]
    assert points[:, 2] / points[:, 2].sum() == approx([0.125, 0.5, 0.125, 0.125, 0.125])
    assert marks(figure, "split")[0].get_ydata() == approx([1, 1])
    assert dots(figure, "mistakes", 0)[:, :2].tolist() == [[2, 1]]
    assert texts(figure, "answer") == ["says −1", "says +1"]
    assert boxes(figure, "alpha")[:, 3] == approx([0.693147, 0.972955], abs=1e-6)
    assert marks(figure, "training")[0].get_ydata() == approx([0.2, 0.2])
    assert marks(figure, "test")[0].get_ydata() == approx([0.5, 0.5])
    assert marks(figure, "stump’s weighted ε")[0].get_ydata() == approx([1 / 5, 1 / 8])
    assert texts(av.plot_round(run, 3), "answer") == ["+1 for every training point"]


@pytest.mark.parametrize("keywords", [{}, {"num_steps": None}, {"algorithm": "real"}])
def test_the_tint_under_any_spot_is_the_prediction_there(keywords):
    run = av.adaboost(av.datasets.moons(), **keywords)
    figure = av.plot_round(run, 17)
    spots = np.random.default_rng(0).uniform([-1, -0.8], [2, 1.3], (500, 2))
    positive = boxes(figure, "region 1", 1)
    tinted = (
        ((positive[:, None, :2] < spots) & (spots <= positive[:, None, 2:])).all(axis=2).any(axis=0)
    )
    assert (tinted == (run.predict(spots, 17) == 1)).all()
    assert len(dots(figure, "mistakes", 1)) == run.rounds[16].train_mistakes


def test_wide_data_follows_the_feature_and_shows_scores():
    train, _ = av.datasets.horse_colic()
    run = av.adaboost(train)
    for number, name in [(1, "pain"), (3, "pulse")]:
        figure = av.plot_round(run, number)
        assert figure.axes[0].get_xlabel() == name
        assert dots(figure, "points", 1)[:, 0] == approx(
            np.sort(run.decision_function(train, number))
        )


def test_a_stump_whose_sides_answer_alike_has_no_line():
    run = replay(av.datasets.problem_8_1(), [av.Stump(1, 1.5, -1, -1)])
    assert not marks(av.plot_round(run), "split")


def test_a_constant_stumps_line_misses_its_label():
    figure = av.plot_round(replay(av.datasets.problem_8_1(), [av.Stump(1, 3, -1, 1)]))
    (label,), (line,) = marks(figure, "answer", 0), marks(figure, "split", 0)
    assert line.get_window_extent().y1 < label.get_window_extent().y0


@pytest.mark.parametrize("dpi", [72, 96, 100, 144])
def test_the_sentence_fits_a_saved_figure(dpi):
    train, test = av.datasets.penguins().split()
    figure = av.plot_round(av.adaboost(train, test=test), 7)
    figure.set_dpi(dpi)
    assert max(line.get_window_extent().x1 for line in figure.axes[-1].texts) < figure.bbox.x1


@pytest.mark.parametrize("size", [1e-5, 3e4, 1e6, 1e9])
@pytest.mark.parametrize("offset", [2, 1e6])
def test_long_tick_labels_are_whole_and_apart(size, offset):
    moons = av.datasets.moons(60)
    figure = av.plot_round(av.adaboost((moons.X + offset) * size, moons.y), 2)
    figure.draw_without_rendering()
    ax = figure.axes[0]
    labels = [*ax.get_xticklabels(), *ax.get_yticklabels(), ax.yaxis.label]
    extents = [label.get_window_extent() for label in labels]
    assert len(ax.get_yticklabels()) >= 2
    assert min(extent.x0 for extent in extents) >= 0
    assert all(extent.count_overlaps(extents) == 1 for extent in extents)


def test_the_area_under_the_drawn_precision_is_the_average_precision():
    y, scores = [1] * 8 + [0] * 2 + [1] * 2 + [0] * 88, [1] * 10 + [0] * 90
    (line,) = marks(av.plot_roc(av.roc_curve(y, scores)), "curve", 1)
    recall, precision = line.get_data()
    assert np.trapezoid(precision, recall) == approx(average_precision_score(y, scores))


def test_a_trees_thinnest_regions_are_drawn():
    data = av.datasets.moons(200, noise=0.3, seed=0)
    figure = av.plot_round(av.decision_tree(data))
    for panel in 0, 1:
        regions = boxes(figure, "region 1", panel)
        inside = (regions[:, :2] <= data.X[:, None]) & (data.X[:, None] <= regions[:, 2:])
        assert (inside.all(axis=2).any(axis=1) == data.class_index).all()


def test_no_two_applicants_coincide():
    run = av.adaboost(av.datasets.problem_8_1())
    for panel in (0, 1):
        assert len(np.unique(dots(av.plot_round(run, 4), "points", panel)[:, 1])) == 10


def test_one_feature_shows_the_score_as_steps():
    run = av.adaboost(av.datasets.example_8_1(), num_steps=None)
    x, y = marks(av.plot_round(run), "score")[0].get_data()
    assert x[1:-1] == approx([2.5, 2.5, 5.5, 5.5, 8.5, 8.5])
    assert y[::2] == approx(run.decision_function([0, 4, 7, 9]))


def test_missing_values_sit_in_a_strip():
    figure = av.plot_round(av.adaboost([[np.nan], [1], [2], [3]], [1, 1, -1, -1]))
    assert dots(figure, "points", 0)[0, 0] < marks(figure, "missing strip")[0].get_xdata()[0] < 1


def test_large_runs_are_thinned_and_say_so():
    run = av.adaboost(av.datasets.moons(20_000), iterations=2000)
    figure = av.plot_round(run)
    points = dots(figure, "points", 0)
    assert len(points) == 1000
    assert points[:, 2].min() >= 8
    assert "1,000 of 20,000 shown" in [text.get_text() for text in figure.findobj(Text)]
    drawn = marks(figure, "training")[0].get_ydata()
    assert len(drawn) < 500
    assert (drawn.min(), drawn.max()) == (run.train_errors.min(), run.train_errors.max())


def grey(image):
    return np.asarray(image.convert("L").filter(ImageFilter.GaussianBlur(3)), float)


def test_quick_frames_match_matplotlibs_own_and_leave_no_trace():
    story = BoostingStory(av.adaboost(av.datasets.horse_colic()[0]))
    reused = Canvas()
    for picture in (story.overview(9), Inside(story).search(2), story.overview(2)):
        reused.pixels(picture)
    quick = reused.pixels(story.overview(3))
    assert quick.tobytes() == Canvas().pixels(story.overview(3)).tobytes()
    av.plot_round(story.run, 3).savefig(buffer := io.BytesIO(), dpi=72)
    assert np.abs(grey(quick) - grey(Image.open(buffer))).max() < 45


def test_the_search_shows_every_candidate():
    data = av.datasets.example_8_1()
    viewer = av.explore(data, view="search")
    grid = dots(viewer.figure, "grid, left says +1")
    assert grid[:, 0] == approx(np.arange(-1, 11) * 0.9)
    assert grid[:, 1] == approx(
        [np.mean(np.where(data.X[:, 0] > t, -1, 1) != data.y) for t in grid[:, 0]]
    )
    assert dots(viewer.figure, "winner")[0, :2] == approx([2.7, 0.3])
    assert dots(viewer.figure, "ties")[:, 0] == approx([8.1])
    viewer.num_steps = 2
    assert "The grid misses a stump with ε = 0.3000" in viewer.sentence


def test_the_arithmetic_can_be_checked_by_hand():
    inside = Inside(BoostingStory(av.adaboost(av.datasets.five_points())))
    book, hang, library = (
        Canvas().figure(inside.arithmetic(2, name))
        for name in ("Harrington", "Li Hang", "scikit-learn")
    )
    assert texts(book, "D") == texts(hang, "w") == ["1/2", "1/8", "1/8", "1/8", "1/8"]
    assert (
        texts(book, "next D") == texts(library, "next w") == ["2/7", "1/14", "1/14", "1/14", "1/2"]
    )
    assert texts(book, "factor") == ["0.378"] * 4 + ["2.646"]
    assert texts(library, "factor") == ["1"] * 4 + ["7"]
    assert "Z = Σ w × factor = 0.6614" in texts(hang, "formula")
    assert "   = ln(7) = 1.9459" in texts(library, "formula")


def test_reweighting_grows_the_mistakes_to_half():
    viewer = av.explore(av.datasets.five_points(), view="step by step")
    viewer.move_to(4)
    assert "exactly half" in viewer.sentence
    assert (boxes(viewer.figure, "before")[0, 2], boxes(viewer.figure, "after")[0, 2]) == approx(
        (0.2, 0.5)
    )
    growing = [dots(Canvas().figure(picture), "points")[1, 2] for picture in viewer.transition(4)]
    assert (np.diff(growing) > 0).all()


def test_names_stay_text_and_inside_the_picture():
    names = ["$\\frac{a$ <b>_x", "_" + "very long " * 30]
    data = av.datasets.five_points().replace(
        feature_names=names, class_names=["_no $1$", "=yes" * 20]
    )
    figure = av.plot_round(av.adaboost(data), 2)
    figure.savefig(io.BytesIO(), format="svg")
    figure.canvas.draw()
    assert figure.axes[0].get_xlabel() == names[0]
    shown = [
        text for text in figure.findobj(Text) if text.get_visible() and len(text.get_text()) > 6
    ]
    assert "_no $1$ (−1)" in [text.get_text() for text in shown]
    for text in shown:
        box = text.get_window_extent()
        assert figure.bbox.padded(2).contains(*box.p0) and figure.bbox.padded(2).contains(*box.p1)


def test_a_letter_that_no_font_has_gets_one_plain_message():
    data = av.datasets.five_points().replace(feature_names=["\U00013000", "b"])
    if not fonts.lacks_a_font(data.feature_names[0]):
        pytest.skip("this computer has a font even for that")
    with pytest.warns(UserWarning, match="install Noto Sans CJK") as caught:
        av.plot_round(av.adaboost(data)).savefig(io.BytesIO())
    assert len(caught) == 1


def test_chinese_and_japanese_names_use_an_installed_font():
    if fonts.lacks_a_font("身高の"):
        pytest.skip("no Chinese or Japanese font is installed")
    run = av.adaboost(av.datasets.five_points().replace(feature_names=["身高", "体重の"]))
    with warnings.catch_warnings(action="error"):
        figure = av.plot_round(run)
        figure.savefig(io.BytesIO())
    assert figure.axes[0].get_xlabel() == "身高"


def test_a_forest_shows_its_sample_and_its_offers():
    data = av.datasets.ten_points()
    bag = av.bagging(data, samples=[[0, 0, 0, 4, 9, 9]])
    filled, hollow = ([], [])
    for mark in marks(av.plot_round(bag, 1), "points", 0):
        (filled if len(mark.get_facecolor()) else hollow).extend(mark.get_sizes())
    assert (np.sort(filled) / min(filled), len(hollow)) == (approx([1, 2, 3]), 7)
    viewer = av.explore(
        av.random_forest(av.datasets.dominant_feature(), trees=2), view="tree diagram"
    )
    tree = viewer.run.trees[0]
    assert "offered: " + ", ".join(f"x{j}" for j in tree.offered(tree.root)) in texts(
        viewer.figure, "offered"
    )


def test_cropping_a_saved_figure_moves_its_titles_too():
    figure, images = av.plot_round(av.adaboost(av.datasets.five_points())), []
    for box in (figure.bbox_inches, figure.bbox_inches.padded(1)):
        figure.savefig(buffer := io.BytesIO(), dpi=72, bbox_inches=box)
        images.append(Image.open(buffer))
    assert np.abs(grey(images[0]) - grey(images[1].crop((72, 72, 72 + 960, 72 + 506)))).max() < 45


def test_the_lightest_of_a_few_points_is_no_speck():
    assert dots(av.sandbox("an outlier").figure, "points", 0)[:, 2].min() >= 60


def test_the_best_alpha_is_seen_to_move_on_axes_that_stay():
    viewer = av.explore(av.datasets.moons(), view="loss")
    first = viewer.figure
    viewer.round = 30
    assert viewer.figure.axes[1].axis() == first.axes[1].axis()
    assert dots(viewer.figure, "chosen")[0, :2] == approx([viewer.run.alphas[29], viewer.run.Z[29]])
    assert dots(viewer.figure, "earlier")[:, 0] == approx(np.sort(viewer.run.alphas[:29]))


@pytest.mark.parametrize("number", [1, 12, 40])
def test_the_smallest_margin_is_always_on_its_chart(number):
    viewer = av.explore(av.datasets.horse_colic()[0], view="margins", round=number)
    now = dots(viewer.figure, "smallest margin now")
    assert now[0, :2] == approx([number, av.margins(viewer.run, number).min()])


def test_most_of_the_smallest_margins_line_is_on_its_chart():
    viewer = av.explore(av.datasets.moons(), view="margins", round=20)
    so_far = [av.margins(viewer.run, number).min() for number in range(1, 21)]
    assert np.mean(np.array(so_far) >= viewer.figure.axes[1].get_ylim()[0]) >= 0.8


def test_a_very_rare_class_is_still_drawn():
    assert Cloud(av.datasets.blobs(100_000, balance=0.001)).classes.sum() >= 25
