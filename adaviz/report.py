"""`adaviz run`: train on a file or a built-in set, and say how it went."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from adaviz.datasets import BUILT_IN, Dataset
from adaviz.errors import InputError
from adaviz.learn.describe import share
from adaviz.learn.metrics import roc_curve, stated
from adaviz.learn.run import Run


def load(name: str, **reading: Any) -> tuple[Dataset, Dataset | None]:
    """A file's table or, if there is no such file, the built-in set of that name."""
    given = {option: value for option, value in reading.items() if value is not None}
    if name in BUILT_IN and not Path(name).is_file():
        if given:
            raise InputError(f"--{next(iter(given))} is for files, and {name} is a built-in set.")
        return BUILT_IN[name]()
    if not Path(name).expanduser().exists():
        raise InputError(f"There is no file {name!r}. The built-in sets are {', '.join(BUILT_IN)}.")
    from adaviz.datasets.tables import read_table

    return read_table(name, **given), None


def results(run: Run) -> Iterator[str]:
    """A line for the training set, and one for the test set if there is one."""
    for name, data in (("Training", run.train), ("Test", run.test)):
        if data is not None:
            scores = run.decision_function(data)
            mistakes = int(np.count_nonzero(run.voting.winner(scores) != data.class_index))
            auc = f", AUC {stated(roc_curve(data, scores).auc, 4)}" if scores.ndim == 1 else ""
            yield f"{name} error {share(mistakes, len(data))}{auc}"
