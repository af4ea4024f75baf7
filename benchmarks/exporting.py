"""Exports, beside matplotlib's FuncAnimation updating the very same panels."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from matplotlib.animation import FuncAnimation, PillowWriter

import adaviz as av
from adaviz.plot.canvas import Canvas
from adaviz.plot.figures import story_of
from benchmarks.timing import Row, best_of


def _animate(run: Any, path: Path) -> None:
    canvas, story = Canvas(), story_of(run)
    figure = canvas.figure(story.overview(1))
    animation = FuncAnimation(figure, lambda n: canvas.figure(story.overview(n + 1)), len(run))
    if path.suffix == ".gif":
        animation.save(path, writer=PillowWriter(fps=1))
    else:
        path.write_text(animation.to_jshtml(), encoding="utf-8")


def measure() -> Iterator[Row]:
    runs = {
        "300 × 2": av.adaboost(av.datasets.moons()),
        "3,000 × 2": av.adaboost(av.datasets.moons(3000)),
        "horse colic": av.adaboost(av.datasets.horse_colic()[0]),
        "forest on 300 × 2": av.random_forest(av.datasets.moons(), trees=40),
    }
    with TemporaryDirectory() as folder:
        for name, run in runs.items():
            for suffix in (".html", ".gif", ".pdf"):
                path = Path(folder, f"run{suffix}")
                ours = best_of(partial(av.export, run, path), 2)
                size = f"{path.stat().st_size / 1e6:.1f} MB"
                if suffix == ".pdf":
                    yield Row(f"{name}, {suffix}", ours, note=size)
                else:
                    yield Row(
                        f"{name}, {suffix}",
                        ours,
                        "FuncAnimation",
                        best_of(partial(_animate, run, path), 2),
                        size,
                    )
