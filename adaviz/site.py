"""The course as web pages that need no Python and no network, with players for the viewers."""

import re
from html import escape
from itertools import count
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from IPython import get_ipython
from IPython.display import HTML, display
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

from adaviz.classroom import FIRST_LESSON, course_folder, course_notebooks
from adaviz.errors import InputError
from adaviz.plot.canvas import Canvas
from adaviz.plot.export import usual_rounds
from adaviz.plot.player import player_page
from adaviz.progress import progress
from adaviz.widgets.output import WIDGET_VIEW
from adaviz.widgets.viewer import Viewer

PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>{highlighting}
body {{ max-width: 980px; margin: auto; padding: 12px; font: 17px/1.5 system-ui, sans-serif; }}
pre {{ overflow-x: auto; font-size: 15px; }} .input_area {{ background: #f5f5f5; padding: 0 8px; }}
.prompt, .anchor-link {{ display: none; }} img {{ max-width: 100%; height: auto; }}
table {{ border-collapse: collapse; display: block; overflow-x: auto; }}
td, th {{ padding: 2px 12px; border-bottom: 1px solid #ddd; }}
blockquote {{ margin-left: 0; padding-left: 16px; border-left: 4px solid #ccc; }}
iframe {{ width: 100%; height: 640px; border: 1px solid #ddd; }}
@media (max-width: 640px) {{ iframe {{ height: 90vh; }} }}
aside {{ background: #fff6dd; padding: 6px 12px; font-size: 15px; }}
</style></head><body>
<aside>A read-only copy of the course. Each picture steps along its main slider; its other controls,
and the exercises’ checks, need JupyterLab.</aside>
{body}</body></html>"""


def show_viewers_as_players(folder: str, lesson: str) -> None:
    """Called inside a lesson's kernel, before its first cell."""
    numbers = count(1)

    def show(viewer: Viewer) -> None:
        viewer.idle.stop()  # nobody will step it here
        steps = usual_rounds(max(1, viewer.steps()))
        note = f"This shows {len(steps)} of {viewer.steps():,} steps." * (
            len(steps) < viewer.steps()
        )
        name = f"players/{lesson}-{next(numbers)}.html"
        page = player_page(Canvas(), map(viewer.picture, steps), "", note)
        Path(folder, name).write_text(page, encoding="utf-8")
        start = min(range(len(steps)), key=lambda index: abs(steps[index] - viewer.step))
        frame = f'<div><iframe src="{name}#{start}" title="player" loading="lazy"></iframe></div>'
        display(HTML(frame))

    shell: Any = get_ipython()
    shell.display_formatter.ipython_display_formatter.for_type(Viewer, show)


def _run_lesson(notebook: Any, site: Path, name: str) -> None:
    setup = f"import adaviz.site; adaviz.site.show_viewers_as_players({str(site)!r}, {name!r})"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(setup))
    with TemporaryDirectory() as scratch:
        try:
            NotebookClient(notebook, store_widget_state=False).execute(cwd=scratch, stderr=DEVNULL)
        except CellExecutionError as failure:
            raise InputError(f"Lesson {name} did not run: {failure.evalue}") from None
    del notebook.cells[0]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [
                output
                for output in cell.outputs
                if WIDGET_VIEW not in output.get("data", {}) and output.get("name") != "stderr"
            ]


def _page(notebook: Any, title: str) -> str:
    body, _ = HTMLExporter(template_name="basic").from_notebook_node(notebook)
    body = re.sub(r'(href="[^":#]+)\.ipynb', r"\1.html", body)
    highlighting = HtmlFormatter().get_style_defs(".highlight")
    return PAGE.format(title=escape(title), highlighting=highlighting, body=body)


def build_site(folder: Path) -> Path:
    """Write the site to a new or empty `folder`, and return its first page."""
    folder = folder.expanduser().resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is already there. Name a new or empty folder.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=".adaviz-") as scratch:
        site = Path(scratch, "site")
        for part in ("players", "exercises"):
            (site / part).mkdir(parents=True)
        for name in progress(course_notebooks(), "Building pages"):
            notebook = nbformat.read(course_folder() / name, as_version=4)
            if len(name.parts) == 1:
                _run_lesson(notebook, site, name.stem)
            page = _page(
                notebook, notebook.cells[0].source.splitlines()[0].lstrip("# ").split(":")[0]
            )
            for path in [name, *[Path("index")] * (name.name == FIRST_LESSON)]:
                (site / path).with_suffix(".html").write_text(page, encoding="utf-8")
        if folder.exists():
            folder.rmdir()
        site.rename(folder)
    return folder / "index.html"
