"""Running the lessons, and writing each notebook as a page."""

import re
import shutil
from functools import partial
from html import escape
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

from adaviz.classroom import FIRST_LESSON, course_folder, course_notebooks
from adaviz.errors import InputError
from adaviz.kernels import Kernel, in_parallel
from adaviz.widgets.output import WIDGET_VIEW

PAGE = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
SETUP = "__import__('adaviz.site.players', fromlist=['']).show_viewers_as_players({!r}, {!r})"
LESSON_NOTICE = (
    "In this copy the code has been run for you. Press <b>Play</b> above a picture, or move its "
    "slider. The other controls that the text mentions need JupyterLab."
)
EXERCISE_NOTICE = (
    "This copy is for reading, or for working on paper. To type your answers and have them "
    "checked, open the exercise in JupyterLab."
)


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
        names, exporter = course_notebooks(), HTMLExporter(template_name="basic")
        notebooks = in_parallel(partial(_prepared, site), names, "Running the lessons")
        for name, notebook in zip(names, notebooks, strict=True):
            page = _page(name, notebook, exporter)
            (site / name).with_suffix(".html").write_text(page, encoding="utf-8")
        shutil.copyfile((site / FIRST_LESSON).with_suffix(".html"), site / "index.html")
        if folder.exists():
            folder.rmdir()
        site.rename(folder)
    return folder / "index.html"


def _is_lesson(name: Path) -> bool:
    return len(name.parts) == 1


def _prepared(site: Path, name: Path) -> Any:
    """A lesson with players for its viewers, or an exercise without its "not attempted yet"s."""
    notebook = nbformat.read(course_folder() / name, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if not _is_lesson(name):
        for cell in cells:
            cell.outputs = [] if "checker." in cell.source else cell.outputs
        return notebook
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as work,
        Kernel.started(Path(work)) as kernel,
    ):
        kernel.run(SETUP.format(str(site), name.stem))
        for cell in cells:
            outputs = kernel.run(cell.source)
            if errors := [output.evalue for output in outputs if output.output_type == "error"]:
                raise InputError(f"Lesson {name.stem} did not run: {errors[0]}")
            cell.outputs = list(filter(_can_be_shown, outputs))
    return notebook


def _can_be_shown(output: Any) -> bool:
    return WIDGET_VIEW not in output.get("data", {}) and output.get("name") != "stderr"


def _page(name: Path, notebook: Any, exporter: HTMLExporter) -> str:
    heading, _, rest = notebook.cells[0].source.partition("\n")
    title = heading.lstrip("# ").partition(":")[0]
    if name.name == FIRST_LESSON:  # its heading goes on to say which keys run a cell
        notebook.cells[0].source = f"# {title}\n{rest}"
    body, _ = exporter.from_notebook_node(notebook)
    return PAGE.substitute(
        title=escape(title),
        highlighting=HtmlFormatter().get_style_defs(".highlight"),
        contents="index.html" if _is_lesson(name) else "../index.html",
        notice=LESSON_NOTICE if _is_lesson(name) else EXERCISE_NOTICE,
        body=re.sub(r'(href="[^":#]+)\.ipynb', r"\1.html", body),
    )
