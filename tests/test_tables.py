"""What read_table makes of a file's layout and columns, and what it says when it cannot."""

import io
import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import adaviz as av
from adaviz.datasets.dataset import training_set
from adaviz.datasets.tables import column_names, read_numbers
from adaviz.text import spreadsheet_text

nan = np.nan


def upload(text):
    file = io.BytesIO(text.encode())
    file.name = "mine.csv"
    return file


def read(text, *arguments, **options):
    return av.read_table(upload(text), *arguments, **options)


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\na;b;y\n1,5;1.200;no\n2,5;7;yes\n-3;9;no\n",
        "Exported,2024-01-01,\nRows,3,\n,,\na,b,y\n1.5,1200,no\n2.5,7,yes\n-3,9,no\n",
        "Sizes,,Result\na,b,y\n1.5,1200,no\n2.5,7,yes\n-3,9,no\n",
        "a,b,y\n1.5,1200,no\n2.5,7,yes\n-3,9,no\nTotal,1216,3\n",
        "```\na,b,y\n1.5,1200,no\n2.5,7,yes\n-3,9,no\n```\n",
        'a,b,y\n1.5,"1,200",no\n２.５,7,YES\n−3,9, No \n',
        "a;b;y\n1,5 kg;1\u00a0200;no\n2,5 kg;7;yes\n-3 kg;9;no\n",
        "  a     b  y\n1.5  1200\tno\n2.5     7\tyes\n -3     9\tno\n",
        "a\tb\ty\n1.5\t1200\tno\t\n2.5\t7\tyes\n-3\t9\tno\t\t\n",
        "a\tb\ty\t\n1.5\t\t1200\tno\t\n2.5\t\t7\tyes\t\n-3\t9\tno\t\n",
    ],
)
def test_untidy_files_read_like_the_clean_one(text):
    data = read(text)
    assert data.feature_names == ("a", "b")
    assert data.X.tolist() == [[1.5, 1200], [2.5, 7], [-3, 9]]
    assert [label.lower() for label in data.y] == ["no", "yes", "no"]
    assert len(data.classes) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,y\n1,2,no\n\n3,oops,yes\n5,6,no\n", r"mine.csv, line 4, column 2 \('b'\): 'oops'"),
        ('a,b,y\n1,"x\ny",no\nq,z,yes\n5,z,no\n', r"line 4, column 1 \('a'\): 'q'"),
        ("a,y\n1,0\n7,1\n3,l\n4,0\n", r"line 4, column 2 \('y'\): 'l'"),
        ("a,b,y\ncm,kg,\n1,2,no\n3,inf,yes\n", "line 4, column 2 .*inf"),
        ("1,oops,no\n3,4,yes\n5,6,no\n", "line 1, column 2: 'oops'.*header=True"),
        ("2019,2020,y\n" + "3,4,yes\n5,6,no\n" * 3, "line 1, column 3: 'y'.*header=True"),
        ("a,b,y\n1,2,no\n3,yes\n5,6,no\n", "line 3 has 2 cells, but other lines have 3"),
        ("a,b,y\n1,2,no\n3,4,5,yes\n5,6,no\n", "line 3 has 4 cells"),
        ("a,b,y\n1,5,2,5,no\n3,5,4,5,yes\n5,5,6,5,no\n", "line 1 has 3 cells"),
        ('a,b,y\n1,2,no\n7,8,no\n3,"4,yes\n5,6,no\n', "line 4: .*quotation mark"),
        ("a\ty\n1,234\tno\n5,678\tyes\n", "line 2, column 1.*'1,234'.*decimal="),
        ("a;y\n1.234;no\n5.678;yes\n", "line 2, column 1.*'1.234'.*decimal="),
        ("a;y\n" + "1;no\n7;yes\n" * 99 + "1.200;no\n", "line 200, column 1.*decimal="),
        ("a;y\n1,5;no\n2,5;no\n3.5;yes\n", "line 4, column 1.*'3.5'"),
        ("a,y,note\n1,no,\n2,yes,odd\n9,no,\n", r"'note', is empty in 2 of 3.*'y' \(2 values"),
        ("y,a\n" + "no,.1\nyes,.2\nno,.3\nyes,.4\nno,.5\nno,.6\n" * 2, "6 different values"),
        ("", "no rows"),
        ("a,b,y\n", "no rows"),
        ("1\n2\n3\n", "only one column"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(av.InputError, match=message):
        read(text)


def test_options_settle_what_is_ambiguous():
    text = "a;y\n1.234;no\n5.678;yes\n"
    assert read(text, decimal=".").X.tolist() == [[1.234], [5.678]]
    assert read(text, decimal=",").X.tolist() == [[1234], [5678]]
    years = "2019,2020,y\n" + "3,4,yes\n5,6,no\n" * 3
    assert read(years, header=True).feature_names == ("2019", "2020")
    assert len(read(years, header=False)) == 7
    doors = read("doors,y\n2,no\n4,yes\n5more,no\n2,no\n", categories="doors")
    assert doors.feature_names == ("doors = 2", "doors = 4", "doors = 5more")


def test_sources_that_cannot_be_read(tmp_path):
    for source, options, message in [
        (tmp_path / "absent.csv", {}, "Cannot read .*absent.csv"),
        (tmp_path, {}, "Cannot read"),
        (io.BytesIO(b"PK\x03\x04 and no more"), {}, "cannot be opened as an xlsx"),
        (io.BytesIO(b"\x89PNG\r\n\x1a\n" + bytes(range(256))), {}, "neither text nor"),
        (io.BytesIO(b"a,y\n1,\xe9\n"), {"encoding": "utf-8"}, "cannot be read as utf-8"),
        (upload("a,y\n1,2\n"), {"encoding": "klingon"}, "encoding="),
        (upload("a,y\n1,2\n"), {"header": 0}, "True or False"),
        (np.ones((3, 2)), {}, "not ndarray"),
    ]:
        with pytest.raises(av.InputError, match=message):
            av.read_table(source, **options)


def test_headers_in_tables_without_numbers():
    rows = "red,big,no\nblue,small,yes\nred,small,no\nblue,big,yes\n"
    assert len(read(rows)) == 4
    assert read("colour,size,y\n" + rows).feature_names[0] == "colour = blue"


def test_blank_repeated_and_numbered_names():
    assert read(",a,a,y\n7,1,2,no\n3,5,4,yes\n").feature_names == ("a", "a (2)")
    assert len(read("0,1,2,3\n.5,.1,.2,1\n.3,.4,.9,0\n")) == 2


def test_label_and_features_by_name_or_position():
    text = "Kind,a,b\ncat,1,7\ndog,5,3\ncat,2,4\n"
    for label in "Kind", " kind", 0, "0", -3:
        assert read(text, label).y.tolist() == ["cat", "dog", "cat"]
    assert read(text, 0, ["b", 1]).X.tolist() == [[7, 1], [3, 5], [4, 2]]
    assert read(text, 0, positive="CAT").classes == ("dog", "cat")
    with pytest.raises(av.InputError, match=r"no column 'c'. Choose from Kind, a, b"):
        read(text, "c")
    with pytest.raises(av.InputError, match="'Kind' is the label"):
        read(text, 0, ["Kind"])


def test_missing_values_stay_and_unlabelled_rows_are_counted():
    data = read("a,c,y\n?,red,no\n2,,yes\nword,pink,\nNA,None,yes\n4,red,no\n")
    assert data.feature_names == ("a", "c = None", "c = red")
    assert_array_equal(data.X, [[nan, 0, 1], [2, nan, nan], [nan, 1, 0], [4, 0, 1]])
    for shown in repr(data), data._repr_html_():
        for part in "mine.csv: 4 rows, 3 features", "yes (+1)", "Missing values: 3", "1 row with":
            assert part in shown


def survey(rows=40):
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "n": range(1, rows + 1),
            "shuffled": random.permutation(rows) + 100,
            "PatientID": random.integers(10**6, size=rows),
            "who": [f"person {row}" for row in range(rows)],
            "seen": pd.date_range("2024-01-01", periods=rows),
            "Notes": ["late", "early"] * (rows // 2),
            "site": "Oslo",
            "blank": nan,
            "lipid": random.integers(100, 300, rows),
            "children": ["0", "1", "2", "3+"] * (rows // 4),
            "smoker": random.random(rows) < 0.5,
            "y": ["ill"] * (rows // 2) + ["well"] * (rows // 2),
        }
    )


def test_what_would_mislead_is_left_out_of_files_and_frames_alike():
    frame = survey()
    typed = frame.convert_dtypes().astype({"children": "category"})
    names = ("lipid", *(f"children = {n}" for n in ("0", "1", "2", "3+")), "smoker")
    X = np.column_stack([frame.lipid, np.tile(np.eye(4), (10, 1)), frame.smoker])
    for data in (
        read(frame.to_csv(index=False)),
        training_set(typed, "y"),
        training_set(frame.drop(columns="y"), frame.y),
    ):
        assert data.feature_names == names
        assert_array_equal(data.X, X)
        assert "Left out (it counts the rows): n, shuffled" in repr(data)
        assert "children mixes numbers and words" in repr(data)


def test_features_overrides_and_the_only_feature_stays():
    data = av.read_table(survey(), features=["n", "seen", "site"])
    assert data.feature_names == ("n", "seen", "site = Oslo")
    assert data.X[1].tolist() == [2, 19724, 1]  # 2 January 2024, in days since 1970
    book = av.datasets.example_8_1()
    rows = [f"{x} {y}" for x, y in enumerate(book.y)]
    assert_array_equal(read("\n".join(rows)).X, book.X)
    with_ids = ["id x y", *(f"{7 * i} {row}" for i, row in enumerate(rows))]
    assert read("\n".join(with_ids)).feature_names == ("x",)
    with pytest.raises(av.InputError, match="no column to learn from"):
        av.read_table(survey()[["PatientID", "who", "y"]])


def test_a_measurement_as_label_suggests_better_columns():
    file = upload(survey()[["y", "children", "lipid"]].to_csv(index=False))
    with pytest.raises(av.InputError, match=r"'lipid'.*'y' \(2 values\), 'children' \(4"):
        av.read_table(file)
    assert column_names(file) == ["y", "children", "lipid"]


def test_workbook_sheets(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    for title, rows in ("big", 3), ("small", 1):
        sheet = book.create_sheet(title)
        for row in [["a", "y"], *[[1.234, True], ["2,5", False]] * rows]:
            sheet.append(row)
    book.save(path := tmp_path / "book.xlsx")
    assert "largest sheet, 'big'" in repr(av.read_table(path))
    small = av.read_table(path, sheet="small")
    assert (small.X.tolist(), small.y.tolist()) == ([[1.234], [2.5]], [True, False])
    with pytest.raises(av.InputError, match="Choose from Sheet, big, small"):
        av.read_table(path, sheet="other")


def test_read_numbers_keeps_every_column():
    X, y = read_numbers(upload("".join(f"{i}\t1\t{i / 2}\t\n" for i in range(30))))
    assert X.tolist() == [[i, 1] for i in range(30)]
    assert y.tolist() == [i / 2 for i in range(30)]
    for text, message in ("1,a,1\n2,a,1\n", "column 2.*text"), ("1,1\n2,\n3,1\n", "line 2.*label"):
        with pytest.raises(av.InputError, match=message):
            read_numbers(upload(text))


def test_saving_keeps_awkward_data_and_keeps_text_as_text(tmp_path):
    X = np.column_stack([range(6), np.ones(6), np.random.default_rng(0).normal(size=(6, 2))])
    X[0, 3], X[1, 3] = nan, 1e-300
    data = av.Dataset(X, ["+", "-", "@a,b"] * 2, ["id", "=1+1", "2020", "'温度'"])
    data.save(path := tmp_path / "saved.csv")
    again = av.read_table(path)
    assert_array_equal(again.X, X)
    assert (again.feature_names, again.y.tolist()) == (data.feature_names, data.y.tolist())
    assert "'=1+1" in path.read_text(encoding="utf-8")
    with pytest.raises(av.InputError, match="overwrite=True"):
        data.save(path)
    av.datasets.penguins().save(path, overwrite=True)
    assert pd.read_csv(path).shape == (342, 5)
    assert list(map(spreadsheet_text, ["=A1", "-x", "a-b", -1])) == ["'=A1", "'-x", "a-b", "-1"]


def test_arrays_need_neither_pandas_nor_chardet():
    code = (
        "import sys, adaviz as av; train, test = av.datasets.horse_colic();"
        "repr(train); av.adaboost(train, test=test).predict(test);"
        "assert not {'pandas', 'chardet'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
