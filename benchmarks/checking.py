"""How long the checker, worksheets and grading take, for a class and for ten times that."""

import shutil
import subprocess
import timeit
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import numpy as np
from nbclient import NotebookClient

from adaviz.classroom import course_folder
from adaviz.exercises import Checker, all_stumps
from adaviz.exercises.gradebook import grade
from adaviz.exercises.printing import write_worksheets
from benchmarks.timing import best_of

CLASS = 30
HANDED_IN = course_folder() / "solutions" / "2_write_adaboost.ipynb"


def _boost(X: np.ndarray, y: np.ndarray, iterations: int, sign: int) -> list[Any]:
    """A student's loop, which is right if `sign` is -1."""
    D, f, rounds, stumps = np.full(len(y), 1 / len(y)), np.zeros(len(y)), [], all_stumps(X)
    wrong = np.array([stump.predict(X) != y for stump in stumps])
    while len(rounds) < iterations and (np.sign(f) != y).any():
        stump, error = stumps[(wrong @ D).argmin()], (wrong @ D).min()
        alpha, h = 0.5 * np.log((1 - error) / max(error, 1e-16)), stump.predict(X)
        rounds.append((stump, error, alpha, D))
        D, f = D * np.exp(sign * alpha * y * h), f + alpha * h
        D /= D.sum()
    return rounds


def _only_run(folder: Path) -> None:
    """The plain way to run a class's notebooks: one kernel after another."""
    for path in folder.glob("*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        NotebookClient(notebook).execute(cwd=str(folder), stderr=subprocess.DEVNULL)


def measure() -> Iterator[tuple[str, float, str | None, float | None]]:
    checker = Checker("problem_8_1")
    answers = {
        "weights by hand, diagnosed": ("weights_1", [0.05] * 6 + [0.2] * 2 + [0.05] * 2),
        "a right loop": ("boost", partial(_boost, sign=-1)),
        "a wrong loop, diagnosed": ("boost", partial(_boost, sign=1)),
    }
    for students in (CLASS, 10 * CLASS):
        for case, answer in answers.items():
            seconds = timeit.timeit(partial(checker.check, *answer), number=students)
            yield f"check {case}, {students} times", seconds, None, None
    for students in (CLASS, 10 * CLASS):
        with TemporaryDirectory() as scratch:
            seconds = best_of(partial(write_worksheets, Path(scratch), 1, students))
        yield f"{students} worksheets with keys", seconds, None, None
    for students in (CLASS // 10, CLASS):  # a kernel each, so 300 would only take ten times as long
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            for student in range(students):
                shutil.copy(HANDED_IN, folder / f"{student}.ipynb")
            seconds = best_of(partial(grade, folder, folder / "grades.csv", 120, overwrite=True))
            peer = best_of(partial(_only_run, folder)) if students == CLASS else None
        yield (
            f"grade {students} notebooks",
            seconds,
            peer and "nbclient, running them in turn",
            peer,
        )
