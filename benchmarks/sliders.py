"""Key press to new picture in real JupyterLab, beside `interact` with a new figure each time."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.timing import Row
from tests.browser import PROJECTOR, Lab, OnScreen, chromium, jupyterlab

PRESSES = 18
DATA = {
    "300 × 2": "train, test = av.datasets.moons(), av.datasets.moons(seed=1)",
    "horse colic": "train, test = av.datasets.horse_colic()",
    "3,000 × 2": "train, test = av.datasets.moons(3000), av.datasets.moons(seed=1)",
    "100,000 × 2": "train, test = av.datasets.moons(100_000), av.datasets.moons(seed=1)",
}
NO_DRAWING_AHEAD = "import adaviz.widgets.viewer as v; v.FRAMES_AHEAD = v.FRAMES_BEHIND = 0"
INTERACT = """%matplotlib inline
import matplotlib.pyplot as plt; plt.close(plt.figure())
from ipywidgets import interact, IntSlider
from adaviz.plot.figures import figure_of
{setup}
interact(lambda n: display({figure}), n=IntSlider({first}, min=1, max=60));"""
# Times each key press up to the frame in which the next new image is painted.
STOPWATCH = """() => {
    window.times = []; window.loads = 0;
    let pressed = null;
    addEventListener("keydown", event => pressed = event.timeStamp, true);
    document.addEventListener("load", event => {
        if (event.target.tagName !== "IMG") return;
        const began = pressed;
        pressed = null; loads++;
        if (began) event.target.decode().finally(
            () => requestAnimationFrame(() => times.push(performance.now() - began)));
    }, true);
}"""


def _latency(lab: Lab, page: Any, code: str, slider: str, keys: list[str] | None = None) -> float:
    lab.run(page, lab.write(f"import adaviz as av\n{code}" if "%" not in code else code))
    page.locator(".jp-OutputArea img:visible").first.wait_for()
    handle = page.locator(f"{slider} .noUi-handle").first
    page.locator(".jp-OutputArea").first.evaluate("e => e.scrollIntoView({block: 'center'})")
    handle.focus()
    page.wait_for_timeout(2500)
    page.evaluate(STOPWATCH)
    for done, key in enumerate(keys or ["ArrowRight"] * PRESSES):
        page.keyboard.press(key)
        page.wait_for_function(f"times.length > {done}", polling=100)
        page.wait_for_timeout(60 + 7 * done % 17)  # not in step with the screen's refresh
    lab.stop_kernels(page)
    return median(page.evaluate("times")) / 1000


def _interact(lab: Lab, page: Any, setup: str, figure: str, first: int = 1) -> float:
    code = INTERACT.format(setup=f"import adaviz as av\n{setup}", figure=figure, first=first)
    return _latency(lab, page, code, ".widget-interact")


def _frames_played(lab: Lab, page: Any, code: str) -> tuple[float, int]:
    lab.run(page, lab.write(f"import adaviz as av\n{code}"))
    viewer = OnScreen(page)
    viewer.choose("speed", "10 a second")
    viewer.part("sentence").evaluate("""sentence => {
        window.shown = new Map();
        document.addEventListener("load", event => {
            if (event.target.naturalWidth === 960) shown.set(event.target.title, performance.now());
        }, true);
    }""")
    viewer.part("play").click()
    page.wait_for_timeout(6500)
    moments = page.evaluate("[...shown.values()]")
    lab.stop_kernels(page)
    return (moments[-1] - moments[0]) / (len(moments) - 1) / 1000, len(moments)


def measure() -> Iterator[Row]:
    with (
        TemporaryDirectory() as folder,
        jupyterlab(Path(folder, "course")) as lab,
        chromium() as browser,
    ):
        page = browser.new_page(viewport=PROJECTOR)
        for name, data in DATA.items():
            run = f"{data}\nrun = av.adaboost(train, test=test, iterations=51)"
            viewer, cold = f"{run}\nav.explore(run)", f"{NO_DRAWING_AHEAD}\n{run}\nav.explore(run)"
            theirs = _interact(lab, page, run, "av.plot_round(run, n)")
            yield Row(
                f"{name}, round", _latency(lab, page, cold, ".adaviz-step"), "interact", theirs
            )
            yield Row(
                f"{name}, round, cached",
                _latency(lab, page, viewer, ".adaviz-step"),
                "interact",
                theirs,
            )
            retrained = (
                "av.plot_round(av.adaboost(train, test=test, iterations=51, num_steps=n), 1)"
            )
            theirs = _interact(lab, page, data, retrained, first=10)
            keys = ["ArrowRight"] * 10
            yield Row(
                f"{name}, numSteps",
                _latency(lab, page, viewer, ".adaviz-numsteps", keys),
                "interact",
                theirs,
            )
            retrained = "av.plot_round(av.adaboost(train, test=test, iterations=n), 1)"
            theirs = _interact(lab, page, data, retrained, first=20)
            keys = ["ArrowLeft"] * 10
            yield Row(
                f"{name}, iterations",
                _latency(lab, page, viewer, ".adaviz-iterations", keys),
                "interact",
                theirs,
            )
            seconds, frames = _frames_played(lab, page, cold)
            yield Row(f"{name}, play at 10 a second", seconds, note=f"{frames} of 50 frames shown")

        horses = DATA["horse colic"]
        threshold = "av.explore_threshold(train, test=test)"
        others = {
            "threshold": (threshold, ".adaviz-step", "ArrowRight"),
            "threshold view’s rounds": (threshold, ".adaviz-rounds", "ArrowLeft"),
            "search": ("av.explore(train, view='search')", ".adaviz-step", "ArrowRight"),
            "arithmetic": ("av.explore(train, view='arithmetic')", ".adaviz-step", "ArrowRight"),
            "forest": (
                "av.explore(av.random_forest(train, test=test))",
                ".adaviz-step",
                "ArrowRight",
            ),
        }
        for name, (view, slider, key) in others.items():
            theirs = _interact(
                lab, page, f"{horses}\nv = {view}; v.idle.stop()", "figure_of(v.picture(n))"
            )
            ours = _latency(lab, page, f"{NO_DRAWING_AHEAD}\n{horses}\n{view}", slider, [key] * 12)
            yield Row(f"horse colic, {name}", ours, "interact", theirs)
