"""Dates, units and stray cells: what a column is taken to hold."""

import io
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest

import adaviz as av


def read(text):
    return av.read_table(io.BytesIO(text.encode()))


def column_of(cells):
    """A table whose first column holds these cells, as a workbook would type them."""
    labels = [row % 2 for row in range(len(cells))]
    return pd.DataFrame({"c": cells, "a": np.sqrt(range(len(cells))), "y": labels})


@pytest.mark.parametrize(
    "spelt",
    [
        *("%d-%b", "%b-%y", "%B %Y", "%m/%Y", "%d%b%Y", "%A, %B %d, %Y"),
        *("%d. %m. %Y", "%Y. %m. %d.", "%d. März %Y", "%m月%d日", "%Y/%m/%d 9:30"),
    ],
)
def test_dates_as_spreadsheets_write_them_are_left_out(spelt):
    days = [f"{date(2024, month, month + 10):{spelt}}" for month in (1, 5, 9)]
    data = read(column_of(days * 4).to_csv(index=False))
    assert data.reading.left_out == {"c": "it holds dates or times"}


@pytest.mark.parametrize(
    "cells", [["Market 1", "Market 2"], ["10-19", "20-29"], ["May", "June"], ["10²", "10³"]]
)
def test_what_only_looks_like_a_date_or_a_number_is_a_category(cells):
    names = av.read_table(column_of(cells * 4)).feature_names
    assert set(names) == {"a", *(f"c = {cell}" for cell in cells)}


def test_a_workbooks_dates_read_like_a_text_files(tmp_path):
    frame = column_of([date(1970, 1, 3), date(1971, 1, 1)] * 2)
    frame.rename(columns={"a": date(2024, 5, 1)}).to_excel(path := tmp_path / "a.xlsx", index=False)
    assert av.read_table(path, features="c").X[:2].tolist() == [[2], [365]]
    names = av.read_table(path, categories="c").feature_names
    assert names == ("c = 1970-01-03", "c = 1971-01-01", "2024-05-01")
    assert av.read_table(column_of([timedelta(hours=30), timedelta(2)] * 2)).feature_names == ("a",)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["$5", "-$6.50", "$-7"], [5, -6.5, -7]),
        ([".5%", "12 %", "３％"], [0.5, 12, 3]),
        (["5 m²", "60 m²", "\u200b7 m²"], [5, 60, 7]),
    ],
)
def test_a_columns_unit_is_dropped(cells, numbers):
    assert av.read_table(column_of(cells)).X[:, 0].tolist() == numbers


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([1200, 1500, "2k", 900], "row 3.*'2k' is not a number"),
        ([*(f"{n} kg" for n in range(11)), "600 g"], "row 12.*'600 g' is not an amount in kg"),
        ([*(f"{n} kg" for n in range(11)), "heavy"], "row 12.*'heavy' is not an amount in kg"),
        ([date(2024, 5, 1), date(2024, 5, 2), 13.5], "row 3.*'13.5' cannot be a feature"),
    ],
)
def test_a_cell_unlike_its_column_is_refused(cells, message):
    with pytest.raises(av.InputError, match=message):
        av.read_table(column_of(cells), features="c")


def test_the_summary_points_to_mixed_units_and_to_a_class_of_one_row():
    assert "c mixes numbers and words" in repr(av.read_table(column_of(["5 kg", "600 g"] * 2)))
    text = "who,a,y\nann,1,0\nbob,7,1\ncy,2,0\ndi,9,1\n"
    assert "no other row" not in repr(read(text))
    averaged = read(text + "Average,4.75,0.5\n")
    assert "line 6, column 3 ('y'): no other row has the label '0.5'" in repr(averaged)
