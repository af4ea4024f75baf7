"""The real data that ships in the package. files/README.md holds the credits."""

import csv
from pathlib import Path

import numpy as np

from adaviz.datasets.dataset import Dataset

HORSE_CREDIT = (
    "Data: Mary McLeish and Matt Cecile, UCI Machine Learning Repository, "
    "doi:10.24432/C58W23, CC BY 4.0."
)
PENGUIN_CREDIT = "Data: Kristen Gorman and Palmer Station LTER, via Horst, Hill and Gorman, CC0."


def _read(file_name: str) -> tuple[list[str], np.ndarray]:
    with (Path(__file__).parent / "files" / file_name).open(encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    return header, np.array(rows)


def _numbers(cells: np.ndarray, missing: str) -> np.ndarray:
    return np.where(cells == "", missing, cells).astype(float)


def horse_colic(*, keep_missing: bool = False) -> tuple[Dataset, Dataset]:
    """299 training and 67 test horses: +1 lived, -1 died or was euthanized.

    As in Machine Learning in Action, a missing value is written as 0. `keep_missing=True`
    leaves it as NaN.
    """
    header, cells = _read("horse_colic.csv")
    cells = cells[cells[:, -1] != ""]
    horses = Dataset(
        _numbers(cells[:, 1:-1], "nan" if keep_missing else "0"),
        np.where(cells[:, -1] == "1", 1, -1),
        header[1:-1],
        class_names=["died", "lived"],
        name="horse colic",
        credit=HORSE_CREDIT,
    )
    return horses.take(cells[:, 0] == "train"), horses.take(cells[:, 0] == "test")


def penguins(*, keep_missing: bool = False) -> Dataset:
    """342 penguins of three species, with four measurements.

    `keep_missing=True` adds the two birds that were not measured at all.
    """
    header, cells = _read("penguins.csv")
    cells = cells if keep_missing else cells[cells[:, 0] != ""]
    X = _numbers(cells[:, :-1], "nan")
    return Dataset(X, cells[:, -1], header[:-1], name="penguins", credit=PENGUIN_CREDIT)
