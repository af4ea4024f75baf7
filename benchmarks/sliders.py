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
import sys; sys.path.append({root!r})
import matplotlib.pyplot as plt; plt.close(plt.figure())
from ipywidgets import interact, IntSlider
from benchmarks.by_hand import round_figure, threshold_figure
from adaviz.plot.figures import figure_of
{setup}
interact(lambda n: {draw}, n=IntSlider({first}, min=1, max=60));"""
FLOOR = """import ipywidgets as ui
from adaviz.plot.canvas import Canvas, jpeg
viewer = av.explore(av.datasets.moons()); viewer.idle.stop()
frames = [jpeg(Canvas().pixels(viewer.picture(n), caption=False)) for n in range(1, 21)]
slider, image = ui.IntSlider(max=19), ui.Image(value=frames[0], format="jpeg")
slider.observe(lambda change: setattr(image, "value", frames[change.new]), "value")
ui.VBox([slider, image])"""
# Times each key press up to the frame in which the next new image is painted.
STOPWATCH = """() => {
    window.times = []; window.loads = 0;
    let pressed = null;
    addEventListener("keydown", event => pressed = event.timeStamp, true);
    document.addEventListener("load", event => {
        if (event.target.tagName !== "IMG") return;
        const began = pressed;
        pressed = null; loads++;
        if (began) requestAnimationFrame(() => times.push(performance.now() - began));
    }, true);
}"""


def _latency(lab: Lab, page: Any, code: str, slider: str, keys: list[str] | None = None) -> float:
    lab.run(page, lab.write(f"import adaviz as av\n{code}"))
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


def _interact(lab: Lab, page: Any, setup: str, draw: str, first: int = 1) -> float:
    root = str(Path(__file__).parents[1])
    code = INTERACT.format(root=root, setup=setup, draw=draw, first=first)
    return _latency(lab, page, code, ".widget-interact", ["ArrowRight"] * 10)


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


def _rounds(lab: Lab, page: Any, name: str, data: str) -> Iterator[Row]:
    run = f"{data}\nrun = av.adaboost(train, test=test, iterations=51)"
    viewer, cold = f"{run}\nav.explore(run)", f"{NO_DRAWING_AHEAD}\n{run}\nav.explore(run)"

    def beside_interact(
        setup: str, run: str, number: str, first: int, *ours: tuple[str, float]
    ) -> Iterator[Row]:
        usual = _interact(lab, page, setup, f"round_figure({run}, {number})", first)
        lean = _interact(lab, page, setup, f"display(av.plot_round({run}, {number}))", first)
        for case, seconds in ours:
            yield Row(
                f"{name}, {case}",
                seconds,
                "interact",
                usual,
                f"{lean / seconds:.1f}× our own figure",
            )

    steps = [
        (case, _latency(lab, page, code, ".adaviz-step"))
        for case, code in (("round", cold), ("round, cached", viewer))
    ]
    yield from beside_interact(run, "run", "n", 1, *steps)
    for case, settings, first, key in (
        ("numSteps", "iterations=51, num_steps=n", 10, "ArrowRight"),
        ("iterations", "iterations=n", 10, "ArrowLeft"),
    ):
        ours = _latency(lab, page, viewer, f".adaviz-{case.lower()}", [key] * 10)
        yield from beside_interact(
            data, f"av.adaboost(train, test=test, {settings})", "1", first, (case, ours)
        )
    seconds, frames = _frames_played(lab, page, cold)
    yield Row(f"{name}, play at 10 a second", seconds, note=f"{frames} of 50 frames shown")


def _other_views(lab: Lab, page: Any) -> Iterator[Row]:
    run = f"{DATA['horse colic']}\nrun = av.adaboost(train, test=test)"
    usual = _interact(lab, page, run, "threshold_figure(run, n)")
    for name, view, slider, key in (
        ("threshold", "av.explore_threshold(run)", "step", "ArrowRight"),
        ("rounds in the threshold view", "av.explore_threshold(run)", "rounds", "ArrowLeft"),
        ("search view", "av.explore(run, view='search')", "step", "ArrowRight"),
        ("arithmetic view", "av.explore(run, view='arithmetic')", "step", "ArrowRight"),
        ("forest", "av.explore(av.random_forest(train, test=test))", "step", "ArrowRight"),
    ):
        lean = _interact(
            lab, page, f"{run}\nv = {view}; v.idle.stop()", "display(figure_of(v.picture(n)))"
        )
        for cached in (False, True)[: 1 + (name == "threshold")]:
            code = f"{NO_DRAWING_AHEAD * (not cached)}\n{run}\n{view}"
            ours = _latency(lab, page, code, f".adaviz-{slider}", [key] * 12)
            peer = usual if "threshold" in name else None
            yield Row(
                f"horse colic, {name}{', cached' * cached}",
                ours,
                "interact",
                peer,
                f"{lean / ours:.1f}× our own figure",
            )


def measure() -> Iterator[Row]:
    with (
        TemporaryDirectory() as folder,
        jupyterlab(Path(folder, "course")) as lab,
        chromium() as browser,
    ):
        page = browser.new_page(viewport=PROJECTOR)
        for name, data in DATA.items():
            yield from _rounds(lab, page, name, data)
        yield from _other_views(lab, page)
        yield Row(
            "a bare slider swapping ready-made images",
            _latency(lab, page, FLOOR, ".widget-slider"),
            note="the round trip",
        )
