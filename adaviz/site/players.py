"""The part of building the site that runs inside a lesson's kernel."""

from itertools import count
from pathlib import Path
from typing import Any

from IPython import get_ipython
from IPython.display import HTML, display

from adaviz.plot.canvas import Canvas
from adaviz.plot.export import usual_rounds
from adaviz.plot.player import player_page
from adaviz.widgets.viewer import Viewer

FRAME = '<div><iframe src="{}#{}" title="player" loading="lazy"></iframe></div>'
STILL = HTML("<aside>This one needs JupyterLab. Here is how it starts.</aside>")


def show_viewers_as_players(site: str, lesson: str) -> None:
    """From now on, a viewer is written to a page of its own and shown in a frame."""
    numbers = count(1)

    def show(viewer: Viewer) -> None:
        viewer.idle.stop()  # nobody will step it here
        if viewer.steps() <= 1:
            display(STILL, viewer.figure)
            return
        steps = sorted({*usual_rounds(viewer.steps()), viewer.step})
        some = f"This shows {len(steps)} of {viewer.steps():,} steps."
        note = some if len(steps) < viewer.steps() else ""
        name = f"players/{lesson}-{next(numbers)}.html"
        page = player_page(Canvas(), map(viewer.picture, steps), "", note)
        Path(site, name).write_text(page, encoding="utf-8")
        display(HTML(FRAME.format(name, steps.index(viewer.step))))

    shell: Any = get_ipython()
    shell.display_formatter.ipython_display_formatter.for_type(Viewer, show)
