"""Dataset, its labels, and the built-in sets."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import adaviz as av
from adaviz.datasets.dataset import training_set

GENERATORS = [
    getattr(av.datasets, name) for name in ("moons", "circles", "xor", "blobs", "spheres")
]


@pytest.mark.parametrize(
    ("negative", "positive"),
    [
        (-1, 1),
        (False, True),
        ("9", "10"),
        ("-", "+"),
        ("no", "Yes"),
        ("否", "是"),
        ("阴性", "阳性"),
        ("cat", "Dog"),
        (1, "a"),
    ],
)
def test_which_class_is_positive(negative, positive):
    for y in [negative, positive], [positive, negative]:
        data = av.Dataset([1, 2], y)
        assert data.classes == (negative, positive)
        assert data.y.tolist() == y
        assert data.with_positive(negative).classes == (positive, negative)


def test_positive_may_be_typed_and_the_summary_says_it():
    horses, _ = av.datasets.horse_colic()
    assert "lived (+1)" in repr(horses)
    for typed in "Died", "-1", "−1", -1.0:
        assert "died (+1)" in repr(horses.with_positive(typed))
    with pytest.raises(av.InputError, match="Choose one of died, lived"):
        horses.with_positive("sold")
    with pytest.raises(av.InputError, match="needs two classes"):
        av.datasets.penguins().with_positive("Gentoo")


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[1, 2], [3]], [0, 1], "differ in length"),
        ([["a"], ["b"]], [0, 1], "only real numbers"),
        ([[1], [np.inf]], [0, 1], r"X\[1, 0\] is inf"),
        ([1, 2, 3], [0, 1], "3 rows but y has 2"),
        ([1, 2], ["a", None], r"y\[1\] is None"),
        ([1, 2], [[0, 1], [1, 0]], "one label per row"),
        (range(30), range(30), "30 different values"),
        ([1, 2], [1, 1], "second class"),
        ([], [], "empty"),
    ],
)
def test_bad_training_data(X, y, message):
    with pytest.raises(av.InputError, match=message):
        training_set(X, y)


def test_a_dataset_never_changes():
    X = np.ones((2, 2))
    data = av.Dataset(X, [0, 1])
    X[0, 0] = 5
    assert data.X[0, 0] == 1
    with pytest.raises(ValueError, match="read-only"):
        data.X[0, 0] = 5


def test_names_stay_text_in_html():
    html = av.Dataset([1, 2], ["<b>", "$x$"], ["<script>"])._repr_html_()
    assert "<script>" not in html and "<b>" not in html and "$x$" not in html


def test_split_is_stratified_seeded_and_complete():
    data = av.Dataset(range(101), ["a"] * 80 + ["b"] * 20 + ["c"])
    train, test = data.split(0.25, seed=3)
    assert (train.class_counts.tolist(), test.class_counts.tolist()) == ([60, 15, 1], [20, 5, 0])
    assert sorted([*train.X[:, 0], *test.X[:, 0]]) == list(range(101))
    assert_array_equal(test.y, data.y[test.X[:, 0].astype(int)])
    assert_array_equal(data.split(0.25, seed=3)[1].X, test.X)
    assert not np.array_equal(data.split(0.25, seed=4)[1].X, test.X)
    with pytest.raises(av.InputError, match="no test rows"):
        data.split(0.001)


def test_bare_numbers_go_by_position():
    points = av.datasets.five_points()
    assert points.encode([1, 2]).tolist() == [[1, 2]]
    assert av.datasets.example_8_1().encode([1, 2]).tolist() == [[1], [2]]
    assert points.align(([[1, 2]], ["+1"])).y.tolist() == [1]
    with pytest.raises(av.InputError, match="3 features but the training data has 2"):
        points.encode([[1, 2, 3]])


def test_horse_colic_is_the_books():
    train, test = av.datasets.horse_colic()
    assert (train.X.shape, test.X.shape) == ((299, 21), (67, 21))
    assert (train.class_counts.tolist(), test.class_counts.tolist()) == ([121, 178], [20, 47])
    assert train.X[0, :8].tolist() == [2, 1, 38.5, 66, 28, 3, 3, 0]
    with_gaps, _ = av.datasets.horse_colic(keep_missing=True)
    assert np.isnan(with_gaps.X[0, 7])
    assert_array_equal(np.nan_to_num(with_gaps.X), train.X)


def test_penguins():
    birds = av.datasets.penguins(keep_missing=True)
    assert birds.classes == ("Adelie", "Chinstrap", "Gentoo")
    assert birds.class_counts.tolist() == [152, 68, 124]
    assert np.isnan(birds.X).sum(axis=0).tolist() == [2, 2, 2, 2]
    assert av.datasets.penguins().class_counts.tolist() == [151, 68, 123]


@pytest.mark.parametrize("name", av.datasets.BUILT_IN)
def test_every_built_in_set_survives_saving(name, tmp_path):
    train, _ = av.datasets.BUILT_IN[name]()
    train.save(tmp_path / "data.csv")
    again = av.read_table(tmp_path / "data.csv")
    assert_array_equal(again.X, train.X)
    assert (again.y.tolist(), again.feature_names) == (train.y.tolist(), train.feature_names)


@pytest.mark.parametrize("generate", GENERATORS)
def test_generators_follow_their_arguments(generate):
    clean = generate(200, seed=1, balance=0.2)
    assert clean.class_counts.tolist() == [160, 40]
    noisy = generate(200, seed=1, balance=0.2, label_noise=0.1)
    assert_array_equal(noisy.X, clean.X)
    assert np.count_nonzero(noisy.y != clean.y) == 20
    assert not np.array_equal(generate(200, seed=2, balance=0.2).X, clean.X)
    with pytest.raises(av.InputError, match="noise"):
        generate(noise=-1)


def test_generators_have_their_shapes():
    moons, circles, xor, blobs, spheres = (generate(noise=0) for generate in GENERATORS)
    centres = np.where(moons.y[:, None] > 0, [1, 0.5], [0, 0])
    assert_allclose(np.hypot(*(moons.X - centres).T), 1)
    assert_allclose(np.hypot(*circles.X.T), np.where(circles.y > 0, 0.5, 1))
    assert_array_equal(-xor.X.prod(axis=1), xor.y)
    assert_array_equal(blobs.X.mean(axis=1), blobs.y)
    assert_array_equal((spheres.X**2).sum(axis=1) > 9.34, spheres.y > 0)
