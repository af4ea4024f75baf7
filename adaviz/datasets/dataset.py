"""Labelled examples: what every learner trains on and every view draws."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import compress
from os import PathLike
from typing import Any

import numpy as np

from adaviz.datasets import labels
from adaviz.datasets.matrix import as_matrix
from adaviz.datasets.reading import INDICATES, Reading, is_frame, is_table, listing
from adaviz.errors import InputError, checked_seed, real_number, whole_number
from adaviz.text import ShownAsTable, Table, count, shorten


class Dataset(ShownAsTable):
    """Features `X`, a row per example, and their labels `y`. It never changes once made.

    `classes` lists the labels in order and `class_names` says what to call them. Of two classes,
    the first is -1 in the formulas and the second +1. `reading` is set by `read_table`.
    """

    def __init__(
        self,
        X: Any,
        y: Any,
        feature_names: Sequence[str] | None = None,
        *,
        classes: Sequence[Any] | None = None,
        class_names: Sequence[str] | None = None,
        name: str = "data",
        credit: str = "",
        reading: Reading | None = None,
    ) -> None:
        self.X, self.y = as_matrix(X), labels.as_labels(y)
        rows, features = self.X.shape
        if rows != len(self.y):
            raise InputError(
                f"X has {count(rows, 'row')} but y has {count(len(self.y), 'label')}. "
                "Give one label per row."
            )
        if feature_names is None:
            feature_names = _default_names(features)
        self.feature_names = tuple(map(str, feature_names))
        self.classes = labels.ordered_classes(self.y) if classes is None else tuple(classes)
        self.class_names = tuple(map(str, class_names or labels.default_names(self.classes)))
        if len(self.feature_names) != features or len(self.class_names) != len(self.classes):
            raise InputError(
                f"Give {count(features, 'feature name')} and "
                f"{count(len(self.classes), 'class name')}, one for each."
            )
        self.class_index = labels.class_indices(self.y, self.classes)
        self.name, self.credit, self.reading = name, credit, reading
        # A run replays its history from these, so an edit would falsify it.
        self.X.flags.writeable = self.y.flags.writeable = self.class_index.flags.writeable = False

    def __len__(self) -> int:
        return len(self.y)

    @property
    def class_counts(self) -> np.ndarray:
        return np.bincount(self.class_index, minlength=len(self.classes))

    @property
    def class_titles(self) -> tuple[str, ...]:
        """The class names as views show them: "lived (+1)"."""
        return labels.titled(self.class_names)

    @property
    def has_names(self) -> bool:
        """Did someone name the features? If not, new rows can only be matched by position."""
        if self.reading:
            return self.reading.sheet.has_header
        return self.feature_names != _default_names(self.X.shape[1])

    def replace(self, **changes: Any) -> "Dataset":
        """A copy with some of the constructor's arguments changed."""
        kept = ("X", "y", "feature_names", "classes", "class_names", "name", "credit", "reading")
        if self.reading and "X" in changes:  # the file's cells no longer describe these rows
            changes.setdefault("reading", self.reading._replace(rows=None))
        return Dataset(**{key: getattr(self, key) for key in kept} | changes)

    def take(self, rows: Any) -> "Dataset":
        """The rows with these indices, repeats included."""
        reading = self.reading and self.reading.take(rows)
        return self.replace(X=self.X[rows], y=self.y[rows], reading=reading)

    def feature_index(self, feature: str | int) -> int:
        if not isinstance(feature, str):
            return whole_number("A feature's position", feature, 0, self.X.shape[1] - 1)
        if feature not in self.feature_names:
            known = listing(self.feature_names)
            raise InputError(f"There is no feature {feature!r}. Choose from {known}.")
        return self.feature_names.index(feature)

    def indicated(self, feature: int) -> tuple[str, str] | None:
        """The column and the category, if this feature is an indicator such as "colour = blue"."""
        column, _, category = self.feature_names[feature].partition(INDICATES)
        values = self.X[:, feature]
        if category and ((values == 0) | (values == 1) | np.isnan(values)).all():
            return column, category
        return None

    def select(self, *features: str | int) -> "Dataset":
        """Only these features, given by name or position."""
        columns = [self.feature_index(feature) for feature in features]
        names = [self.feature_names[column] for column in columns]
        return self.replace(X=self.X[:, columns], feature_names=names, reading=self.reading)

    def with_positive(self, positive: Any) -> "Dataset":
        """The same data with `positive` as the +1 class. None changes nothing."""
        if positive is None:
            return self
        if len(self.classes) > 2:
            raise InputError(f"positive= needs two classes; this data has {len(self.classes)}.")
        if labels.find_class(positive, self.classes, self.class_names) == len(self.classes) - 1:
            return self
        return self.replace(classes=self.classes[::-1], class_names=self.class_names[::-1])

    def one_against_rest(self, positive: Any) -> "Dataset":
        """Two classes: `positive` as +1, and all the others as -1."""
        index = labels.find_class(positive, self.classes, self.class_names)
        name, y = self.class_names[index], np.where(self.class_index == index, 1, -1)
        reading = self.reading and self.reading._replace(rows=None)
        return self.replace(
            y=y, classes=(-1, 1), class_names=(f"not {name}", name), reading=reading
        )

    def split(self, test_share: float = 0.3, seed: int | None = 0) -> tuple["Dataset", "Dataset"]:
        """A training and a test set, each with the classes in the same proportions."""
        test_share = real_number("test_share", test_share, 0, 1)
        random = np.random.default_rng(checked_seed(seed))
        in_test = np.zeros(len(self), bool)
        for index in np.unique(self.class_index):
            rows = random.permutation(np.flatnonzero(self.class_index == index))
            in_test[rows[: min(round(test_share * len(rows)), len(rows) - 1)]] = True
        if not in_test.any():
            raise InputError(f"test_share={test_share:g} leaves no test rows here. Raise it.")
        return self.take(~in_test), self.take(in_test)

    def encode(self, rows: Any) -> np.ndarray:
        """New rows as a matrix with this data's features.

        A file, a DataFrame, a Dataset or named values are matched by name. Bare numbers go by
        position, and a flat list of them may be a single row.
        """
        if isinstance(rows, Dataset) and rows.feature_names == self.feature_names:
            return rows.X
        features = self.X.shape[1]
        if isinstance(rows, Dataset):
            position_of = {name: j for j, name in enumerate(rows.feature_names)}
            has_cells = rows.reading is not None and rows.reading.rows is not None
            has_all = position_of.keys() >= {*self.feature_names}
            # A table's cells are read again, which notices categories that training never saw.
            if has_all and (self.has_names or rows.has_names) and not has_cells:
                return rows.X[:, [position_of[name] for name in self.feature_names]]
            by_name = rows.reading is not None or (rows.has_names and self.has_names)
        else:
            by_name = is_table(rows)
        if by_name:
            from adaviz.datasets.tables.matching import encode_rows

            return encode_rows(self, rows)
        X = rows.X if isinstance(rows, Dataset) else as_matrix(rows)
        if features > 1 and not isinstance(rows, Dataset) and np.ndim(rows) == 1:
            X = X.T
        if X.shape[1] != features:
            raise InputError(
                f"The new rows have {count(X.shape[1], 'feature')} but the training data has "
                f"{features}. Give the same features, in the same order."
            )
        return X

    def align(self, test: Any) -> "Dataset":
        """Test data with this data's features and classes: a Dataset, a table or (X, y)."""
        name = test.name if isinstance(test, Dataset) else self.name
        is_pair = isinstance(test, tuple | list) and len(test) == 2
        if is_pair and not all(isinstance(part, Mapping) for part in test):
            X, y = (self.encode(test[0]), test[1]) if np.size(test[1]) else (None, [])
        elif isinstance(test, Dataset) and not (self.reading and test.reading):
            X, y = self.encode(test), test.y
        elif isinstance(test, Dataset) or is_table(test):
            from adaviz.datasets.tables.matching import read_test

            X, y, name = read_test(self, test)
        else:
            raise InputError("test must be a Dataset, a file, a DataFrame or a pair (X, y).")
        if not np.size(y):
            raise InputError("The test data has no rows. Leave test= out, or give it some.")
        y = labels.respelled(labels.as_labels(y), self.classes, self.class_names)
        # What was skipped in the training file was not skipped here.
        reading = self.reading and self.reading._replace(rows=None, notes=())
        return self.replace(X=X, y=y, reading=reading, name=name)

    def save(self, path: str | PathLike[str], overwrite: bool = False) -> None:
        """Write a CSV file that `read_table` reads back to the same X, y and feature names."""
        from adaviz.datasets.tables.saving import save_csv

        save_csv(self, path, overwrite)

    @cached_property
    def has_missing(self) -> bool:
        return bool(np.isnan(self.X).any())

    @cached_property
    def medians(self) -> np.ndarray:
        """Each complete feature's median. NaN for a feature with missing values."""
        return np.median(self.X, axis=0)

    def table(self) -> Table:
        """What the data holds and, if it was read from a table, what was understood."""
        features = self.X.shape[1]
        size = f"{count(len(self), 'row')}, {count(features, 'feature')}"
        above = [f"{self.name}: {size}, {count(len(self.classes), 'class', 'classes')}"]
        if self.reading and self.reading.label:
            above.append(f"Label: {shorten(self.reading.label, 70)}")
        below = [f"Features: {listing(self.feature_names)}"]
        # One empty cell is missing in all its column's indicators, and counts once.
        columns = [name.split(INDICATES)[0] for name in self.feature_names]
        missing = dict(zip(columns, np.isnan(self.X).sum(axis=0).tolist(), strict=True))
        if places := [f"{name} ({cells:,})" for name, cells in missing.items() if cells]:
            below.append(f"Missing values: {sum(missing.values()):,}, in {listing(places, 8)}")
        below += self.reading.summary() if self.reading else []
        titles = [shorten(title, 60) for title in self.class_titles]
        return Table(
            ["class", "rows"],
            list(zip(titles, self.class_counts, strict=True)),
            above=above,
            below=[*below, self.credit] if self.credit else below,
        )


def _default_names(features: int) -> tuple[str, ...]:
    return ("x",) if features == 1 else tuple(f"x{j}" for j in range(features))


def training_set(data: Any, y: Any = None, positive: Any = None) -> Dataset:
    """What a learner was given, a Dataset or X and y, as a Dataset that it can train on."""
    if isinstance(data, Dataset):
        if y is not None:
            raise InputError("A Dataset has its own labels. Give other arguments by name: test=…")
    elif y is not None and is_frame(data):
        from adaviz.datasets.tables.read import read_features, read_table

        data = read_table(data, y) if isinstance(y, str) else read_features(data, y)
    elif y is not None:
        data = Dataset(data, y, getattr(data, "columns", None))
    elif isinstance(data, tuple) and all(isinstance(part, Dataset) for part in data):
        raise InputError("This is a (train, test) pair. Unpack it and pass train, test=test.")
    else:
        raise InputError(
            "Give a Dataset, X and its labels y, or a DataFrame and its label's name. "
            "For a file, use av.read_table."
        )
    if data.X.size == 0:
        raise InputError("The data is empty. Give at least two rows and one feature.")
    if np.count_nonzero(data.class_counts) < 2:
        raise InputError(
            f"Every row has the label {data.y.item(0)!r}. Add examples of a second class, "
            "or choose another column as the label."
        )
    if not (counts := data.class_counts).all():  # a class with no rows would still change alpha
        classes, names = (list(compress(each, counts)) for each in (data.classes, data.class_names))
        data = data.replace(classes=classes, class_names=names)
    return data.with_positive(positive)
