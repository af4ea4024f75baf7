"""Test files and new rows are encoded as the training data was."""

import io
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import adaviz as av

pytestmark = pytest.mark.filterwarnings("ignore:.*the training data never had")

TRAIN = "id,size,zone,y\n1,1.5,north,no\n2,7,south,yes\n3,2,7,no\n4,9,south,yes\n5,3,north,no\n"
# Read alone, this loses "size" as a row number, and takes "zone" for numbers and for the label.
TEST = "Y,extra,SIZE,zone\nYES,5,1,7\nNo,3,2,8\nyes,9,3,\nno,1,4,7.0\n"
TEST_X = [[1, 1, 0, 0], [2, 0, 0, 0], [3, np.nan, np.nan, np.nan], [4, 1, 0, 0]]
TEST_Y = ["yes", "no", "yes", "no"]


def file(text):
    return io.BytesIO(text.encode())


@pytest.fixture
def train():
    data = av.read_table(file(TRAIN))
    assert data.feature_names == ("size", "zone = 7", "zone = north", "zone = south")
    return data


def test_every_form_of_test_data_gives_the_same(train, tmp_path):
    (path := tmp_path / "test.csv").write_text(TEST)
    frame = pd.read_csv(path)
    for test in (
        path,
        str(path),
        frame,
        frame.to_dict("records"),
        frame.to_dict("list"),
        (frame.drop(columns="Y"), frame.Y),
        av.read_table(path),
        av.read_table(path, "y"),
    ):
        aligned = av.adaboost(train, test=test).test
        assert_array_equal(aligned.X, TEST_X)
        assert aligned.y.tolist() == TEST_Y


def test_matching_survives_changes_to_either_side(train):
    test = av.read_table(file(TEST), "y")
    changed = train.take([0, 1, 3, 4]).split(0.5)[0].with_positive("no").replace(name="other")
    aligned = changed.select("zone = 7", "size").align(test.take([3, 1, 0]).take([0, 1]))
    assert aligned.X.tolist() == [[1, 4], [0, 2]]
    assert aligned.class_index.tolist() == [1, 1]
    assert train.encode(train.align(test).take([0])).tolist() == TEST_X[:1]


def test_edited_numbers_are_never_replaced_by_the_files(train):
    test = av.read_table(file(TEST), "y")
    with pytest.raises(av.InputError, match="lacks 1 column of the training data: size"):
        train.encode(test.replace(X=test.X * 2))


def test_single_rows_and_prediction(train):
    row = {"zone": " South", "size": 8}
    for new in row, [row], pd.Series(row), file("zone;size\nsouth;8"), file("9,8,south"):
        assert train.encode(new).tolist() == [[8, 0, 0, 1]]
    assert av.adaboost(train).predict(pd.read_csv(file(TRAIN))).tolist() == train.y.tolist()


def test_a_category_that_training_never_saw_is_named(train):
    text = "size,zone,y\n1,north,no\n8,nrth,yes\n2,south,no\n6,7,no\n3,nrth,no\n"
    for test in file(text), av.read_table(file(text)):
        with pytest.warns(UserWarning, match=r"line 3, column 2 .*never had 'nrth'.* in 2 rows"):
            assert train.align(test).X[1].tolist() == [8, 0, 0, 0]
    with pytest.warns(UserWarning, match="never had 'east'"):
        av.adaboost(train).predict({"size": 1, "zone": "east"})


def test_a_change_of_unit_is_named():
    train = av.read_table(file("mass,share,y\n5 kg,0.05,no\n7 kg,0.5,yes\n"))
    with pytest.warns(UserWarning, match="'mass'.*unit is g, but the training data has kg"):
        train.encode({"mass": "600 g", "share": 0.1})
    with pytest.warns(UserWarning, match="'share'.*unit is %, but the training data has none"):
        train.encode({"mass": 6, "share": "10%"})


def test_what_training_saw_brings_no_warning(train):
    with warnings.catch_warnings(action="error"):
        train.select("zone = north").encode({"zone": "SOUTH"})
        av.Dataset(train.X, train.y, train.feature_names).encode({"size": 1, "zone": 7.0})


def test_aligned_data_is_not_copied(train):
    test = train.align(file(TEST))
    assert train.encode(test) is test.X


def test_datasets_match_by_name_when_they_have_names():
    birds = av.datasets.penguins()
    assert_array_equal(birds.encode(birds.select(2, 0, 3, 1)), birds.X)
    assert_array_equal(birds.encode(av.Dataset(birds.X, birds.y)), birds.X)
    assert_array_equal(birds.encode(pd.DataFrame(birds.X)), birds.X)
    points = av.datasets.five_points()
    assert_array_equal(points.encode(points.select(1, 0)), points.X)
    with pytest.raises(av.InputError, match="lacks 4 columns"):
        birds.encode(birds.replace(feature_names=list("abcd")))


def test_files_without_names_match_by_position(train):
    unnamed = av.read_table(file(TRAIN.split("\n", 1)[1]))
    for data in train, unnamed:
        for test in file("8,4,north,no\n9,5,east,yes"), av.read_table(file("8,4,north,no\n" * 2)):
            assert data.align(test).X[0].tolist() == [4, 0, 1, 0]
    test = av.datasets.five_points().align(file("1\t2\t1.0\n3\t4\t-1.0\n"))
    assert (test.X.tolist(), test.y.tolist()) == ([[1, 2], [3, 4]], [1, -1])


def test_a_saved_test_set_still_matches(train, tmp_path):
    train.align(file(TEST)).save(tmp_path / "test.csv")
    assert_array_equal(train.align(tmp_path / "test.csv").X, TEST_X)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("size,y\n1,no\n", "lacks 1 column of the training data: zone"),
        ("size,zone\n1,north\n", "needs the label column 'y'"),
        ("size,zone,y\n1,north,no\nbig,north,no\n2,north,no\n", "line 3, column 1.*'big'"),
        ("size,zone,y\n1,north,maybe\n", "'maybe', which is not one of the classes"),
        ("1,2\n3,4\n", "has 2 columns but the training data has 4"),
    ],
)
def test_mismatches_are_named(train, text, message):
    with pytest.raises(av.InputError, match=message):
        train.align(file(text))


def test_a_table_read_first_also_warns_of_an_unseen_category(tmp_path):
    rows = "colour,ok\n" + "red,no\ngreen,yes\npink,yes\n" * 2
    (tmp_path / "a.csv").write_text(rows)
    (tmp_path / "b.csv").write_text(rows + "blue,no\n")
    run = av.adaboost(av.read_table(tmp_path / "a.csv"))
    with pytest.warns(UserWarning, match="never had 'blue'"):
        assert list(run.predict(av.read_table(tmp_path / "b.csv"))[:3]) == ["no", "yes", "yes"]


def test_a_first_row_of_known_categories_is_no_header():
    rows = ["sunny,hot,no", "rain,cool,yes", "rain,hot,yes", "sunny,cool,no"]
    train = av.read_table(file("\n".join(rows)))
    assert_array_equal(train.encode(file("sunny,hot\nrain,cool\n")), train.X[:2])
    assert_array_equal(train.encode(file("sunny,hot\n")), train.X[:1])
    assert train.align(file("\n".join(rows[:2]))).y.tolist() == ["no", "yes"]
    with pytest.warns(UserWarning, match="Read as a header: outlook, warmth"):
        assert_array_equal(train.encode(file("outlook,warmth\nsunny,hot\n")), train.X[:1])


def test_last_rows_with_only_a_category_are_no_notes():
    train = av.read_table(file("colour,height,y\ngreen,1,a\nred,7,b\nred,2,a\n"))
    X = train.encode(file("colour,height\ngreen,8\nred,\ngreen,\n"))
    assert_array_equal(X, [[1, 0, 8], [0, 1, np.nan], [1, 0, np.nan]])
    with pytest.warns(UserWarning, match="Skipped line 3: From my garden"):
        assert len(train.encode(file("colour,height\ngreen,8\nFrom my garden,\n"))) == 1


def test_decimal_commas_in_training_are_remembered():
    train = av.read_table(file("pay\ty\n1.200,50\tno\n2.500,00\tyes\n900,25\tno\n"))
    assert train.encode(file("pay\n1,2\n1,9\n")).tolist() == [[1.2], [1.9]]
    assert train.encode(file("pay,y\n2.500,no\n")).tolist() == [[2.5]]
    with pytest.raises(av.InputError, match="decimal mark or a thousands separator"):
        train.encode(file("pay\ty\n2.500\tyes\n3.100\tyes\n"))


def test_shares_are_not_quietly_taken_for_percentages():
    train = av.read_table(file("rate,y\n5%,no\n50%,yes\n7%,no\n"))
    with pytest.warns(UserWarning, match="look like shares of 1"):
        train.encode({"rate": [0.5, 0.6]})
    with warnings.catch_warnings(action="error"):
        train.encode({"rate": [50, 0.6]})


def test_test_data_keeps_its_own_name(train, tmp_path):
    (path := tmp_path / "new.csv").write_text(TEST)
    assert train.align(path).name == "new.csv"


def test_classes_that_mix_numbers_and_words_are_saved_whole(tmp_path):
    data = av.Dataset([3, 1, 4, 1, 5, 9, 2, 6], ["0", "1", "0", "1", "0", "1", "3+", "3+"])
    data.save(tmp_path / "kids.csv")
    assert av.read_table(tmp_path / "kids.csv").y.tolist() == data.y.tolist()
