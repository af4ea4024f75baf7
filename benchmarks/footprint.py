"""Start-up, the command line, and the time and memory of lessons and of a very large run."""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import psutil
from nbclient import NotebookClient

from adaviz.classroom import course_folder
from benchmarks.timing import Row, best_of, shaped

LARGE_RUN = """
import time, numpy as np, adaviz as av
X = np.random.default_rng(0).normal(size=(200_000, 20))
run = av.adaboost(X, (X**2).sum(axis=1) > 20, iterations=1000, num_steps={})
assert abs(run.rounds[876].weights.sum() - 1) < 1e-9
"""
# Leave the kernel alone until its viewers have drawn ahead, then see if it is still working.
SETTLE = """
import asyncio, psutil, time
await asyncio.sleep(6); before = time.process_time(); await asyncio.sleep(2)
print(psutil.Process().memory_info().rss, (time.process_time() - before) / 2)
"""


def _python(*words: object) -> None:
    subprocess.run([sys.executable, *map(str, words)], check=True, capture_output=True)


def _seconds_and_peak(code: str) -> tuple[float, float]:
    began, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-c", code])
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.005)
    assert process.returncode == 0
    return time.perf_counter() - began, peak / 1e6


def measure() -> Iterator[Row]:
    ours, theirs = (
        best_of(partial(_python, "-c", f"import {name}"), 3) for name in ("adaviz", "numpy")
    )
    yield Row("start Python and import", ours, "import numpy", theirs)
    with TemporaryDirectory() as folder:
        yield Row(
            "adaviz run horse_colic",
            best_of(partial(_python, "-m", "adaviz", "run", "horse_colic")),
        )
        for rows in (300, 3000, 200_000):
            shaped(rows, 20)[0].save(path := Path(folder, f"{rows}.csv"))
            yield Row(
                f"adaviz run, {rows:,} × 20 file",
                best_of(partial(_python, "-m", "adaviz", "run", path)),
            )
        yield Row(
            "adaviz site", best_of(partial(_python, "-m", "adaviz", "site", Path(folder, "site")))
        )
        for search, steps in (("grid", 10), ("exact", None)):
            seconds, megabytes = _seconds_and_peak(LARGE_RUN.format(steps))
            yield Row(
                f"1,000 rounds on 200,000 × 20, {search}", seconds, note=f"peak {megabytes:.0f} MB"
            )
        for lesson in sorted(course_folder().glob("*.ipynb")):
            notebook = nbformat.read(lesson, as_version=4)
            notebook.cells.append(nbformat.v4.new_code_cell(SETTLE))
            began = time.perf_counter()
            NotebookClient(notebook, store_widget_state=False).execute(cwd=folder)
            memory, cpu = map(float, notebook.cells[-1].outputs[0].text.split())
            note = f"kernel {memory / 1e6:.0f} MB; idle CPU {cpu:.0%}"
            yield Row(f"lesson {lesson.stem[:2]}", time.perf_counter() - began - 8, note=note)
