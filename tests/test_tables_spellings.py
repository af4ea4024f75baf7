"""The same table, however it is written down, reads the same."""

import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import adaviz as av

NAMES = ["height", "größe (cm)", "体重", "cost $", "a_b", "pH", "Δ t", "colour name"]
CATEGORIES = ["blue", "dark red", "green", "x, y", "绿"]
CLASSES = [("no", "yes"), ("否", "是"), (-1, 1), (1, 2, 3), ("cat", "dog", "sea lion"), ("-", "+")]


def pick(random, choices):
    return choices[random.integers(len(choices))]


def random_table(random):
    """Names, rows (None is missing) and labels. The first column always holds numbers."""
    rows, width = random.integers(12, 40), random.integers(1, 6)
    columns = []
    for position in range(width):
        kind = pick(random, ["real", "real", "whole", "text"]) if position else "real"
        if kind == "text":
            column = [pick(random, CATEGORIES) for _ in range(rows)]
        elif kind == "whole":
            column = random.integers(-9000, 9000, rows).tolist()
        else:
            column = random.normal(0, 10.0 ** random.integers(0, 4), rows).round(2).tolist()
        columns.append([None if random.random() < 0.08 else cell for cell in column])
    classes = pick(random, CLASSES)
    labels = [classes[index] for index in random.permutation(np.arange(rows) % len(classes))]
    names = random.choice(NAMES, width, replace=False).tolist()
    return names, [list(row) for row in zip(*columns, strict=True)], labels


def expected_features(names, rows):
    features = {}
    for name, column in zip(names, zip(*rows, strict=True), strict=True):
        words = sorted({cell for cell in column if isinstance(cell, str)})
        for word in words:
            features[f"{name} = {word}"] = [np.nan if c is None else c == word for c in column]
        if not words:
            features[name] = [np.nan if cell is None else cell for cell in column]
    return list(features), np.array(list(features.values()), float).T


def as_text(random, names, rows, labels):
    separator = pick(random, [",", ";", "\t", "|", " "])
    decimal, trailing, padded, doubled = random.random(4) < 0.3
    missing = pick(random, ["?", "NA"] if separator == " " or doubled else ["", "?", "NA"])
    quoting = csv.QUOTE_ALL if random.random() < 0.15 else csv.QUOTE_MINIMAL

    def spell(cell):
        text = missing if cell is None else str(cell)
        text = text.replace(".", ",") if decimal and isinstance(cell, float) else text
        return f" {text} " if padded and separator != " " else text

    def line(cells):
        written = io.StringIO()
        csv.writer(written, delimiter=separator, quoting=quoting).writerow(map(spell, cells))
        return written.getvalue().rstrip("\r\n") + separator * int(trailing)

    lines = [line([*row, label]) for row, label in zip(rows, labels, strict=True)]
    if doubled and separator in " \t":
        for index in random.choice(len(lines), 3, replace=False):
            lines[index] = lines[index].replace(separator, separator * 2, 1)
    for _ in range(random.integers(3)):
        lines.insert(random.integers(1, len(lines)), pick(random, ["", "  ", separator * 3]))
    if names:
        titles = [[], [], ["Survey"], ["Plants of the north, 2024", ""], ["Plants" + separator * 2]]
        lines = [*pick(random, titles), line([*names, "outcome"]), *lines]
    end = pick(random, ["\n", "\r\n", "\r"])
    text = end.join(lines) + end * random.integers(3)
    return text.encode(pick(random, ["utf-8", "utf-8-sig", "utf-16"]))


def as_workbook(random, names, rows, labels):
    book, indent = openpyxl.Workbook(), [None] * random.integers(3)
    if names:
        for row in pick(random, [[], [["Survey"], []]]):
            book.active.append(row)
        book.active.append([*indent, *names, "outcome"])
    for row, label in zip(rows, labels, strict=True):
        book.active.append([*indent, *row, label])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(("write", "tables"), [(as_text, 600), (as_workbook, 30)])
def test_random_tables_read_back(write, tables):
    for seed in range(tables):
        random = np.random.default_rng(seed)
        names, rows, labels = random_table(random)
        has_header = random.random() < 0.7
        written = write(random, names if has_header else None, rows, labels)
        names = names if has_header else [f"x{j}" for j in range(len(names))]
        feature_names, X = expected_features(names, rows)
        try:
            data = av.read_table(io.BytesIO(written))
            assert list(data.feature_names) == feature_names
            assert_array_equal(data.X, X)
            assert data.y.tolist() == labels
        except Exception as failure:
            failure.add_note(f"seed {seed}: {written[:400]!r}")
            raise


def test_random_tables_as_frames_and_saved(tmp_path):
    for seed in range(60):
        names, rows, labels = random_table(np.random.default_rng(seed))
        feature_names, X = expected_features(names, rows)
        frame = pd.DataFrame(rows, columns=names).assign(outcome=labels)
        data = av.read_table(frame.convert_dtypes() if seed % 2 else frame)
        data.save(tmp_path / "saved.csv", overwrite=True)
        for read in data, av.read_table(tmp_path / "saved.csv"):
            assert list(read.feature_names) == feature_names
            assert_array_equal(read.X, X)
            assert read.y.tolist() == labels


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("gbk", ["身高", "体重", "是否患病", "否", "是"]),
        ("shift_jis", ["身長", "体重", "けっか", "いいえ", "はい"]),
        ("big5", ["身高", "體重", "檢查結果", "陰性", "陽性"]),
        ("cp1252", ["Größe", "Länge", "Qualität", "mäßig", "schön"]),
    ],
)
def test_encodings_that_excel_saves(encoding, words):
    *header, no, yes = words
    text = ",".join(header) + f"\n1.5,60,{no}\n1.7,72,{yes}\n1.6,55,{no}\n1.9,80,{yes}\n"
    for given in None, encoding:
        data = av.read_table(io.BytesIO(text.encode(encoding)), encoding=given)
        assert data.feature_names == tuple(header[:2])
        assert data.y.tolist() == [no, yes, no, yes]


def test_an_accent_far_down_the_file_counts():
    text = "a,label\n" + "1.5,tea\n2.5,tea\n" * 20_000 + "3.5,café\n"
    assert av.read_table(io.BytesIO(text.encode())).classes == ("café", "tea")
