"""How long `av.read_table` takes, beside `pandas.read_csv` on the same file."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

import adaviz as av
from benchmarks.timing import best_of


def _numbers(rows: int, columns: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(rows, columns)).round(4)).add_prefix("feature ")
    return table.assign(outcome=random.choice(["yes", "no"], rows))


def _mixed(rows: int) -> pd.DataFrame:
    """An identifier, four text columns, and 15 of numbers with a tenth missing."""
    random = np.random.default_rng(1)
    table = _numbers(rows, 15)
    table.iloc[:, :15] = table.iloc[:, :15].mask(random.random((rows, 15)) < 0.1)
    for column in range(4):
        table.insert(0, f"colour {column}", random.choice(["red", "green", "blue"], rows))
    table.insert(0, "code", [f"P{row}" for row in range(rows)])
    return table


def _cases() -> Iterator[tuple[str, pd.DataFrame, dict[str, Any]]]:
    for rows, columns in (300, 10), (200_000, 20), (60, 5_000):
        yield f"{rows:,} × {columns:,}", _numbers(rows, columns), {}
    yield "200,000 × 20, text and decimal commas", _mixed(200_000), {"sep": ";", "decimal": ","}


def measure() -> list[tuple[str, float, str, float]]:
    """Rows of (case, our seconds, peer, the peer's seconds). The peer is told the spelling."""
    results = []
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for case, table, spelling in _cases():
            table.to_csv(path, index=False, **spelling)
            ours = best_of(partial(av.read_table, path))
            theirs = best_of(partial(pd.read_csv, path, **spelling))
            results.append((f"read a table, {case}", ours, "pandas.read_csv", theirs))
    return results
