"""Run the committed notebooks and save them clean: `make notebooks`, or name some."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient

from adaviz.classroom import course_folder, course_notebooks
from adaviz.files import replacing
from adaviz.widgets.output import WIDGET_VIEW
from tools.student_copy import student_copy

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def clean(notebook: Any) -> None:
    """Drop what needs a live kernel, and what changes from run to run. The pictures stay."""
    notebook.metadata = nbformat.from_dict(METADATA)
    for position, cell in enumerate(notebook.cells):
        cell.id = f"cell-{position}"
        cell.metadata = {key: cell.metadata[key] for key in ["tags"] if key in cell.metadata}
        if cell.cell_type == "code":
            cell.outputs = [out for out in cell.outputs if WIDGET_VIEW not in out.get("data", {})]


def refresh(source: Path, target: Path) -> None:
    """An exercise is made from its solution. Any other notebook is its own source."""
    print(f"{target.parent.name}/{target.name}", flush=True)
    notebook = nbformat.read(source, as_version=4)
    if target != source:
        notebook = student_copy(notebook)
    with TemporaryDirectory() as scratch:
        client = NotebookClient(notebook, kernel_name="python3", coalesce_streams=True)
        client.execute(cwd=scratch)
    clean(notebook)
    with replacing(target) as draft:
        nbformat.write(notebook, draft)


def main(names: list[str]) -> None:
    os.environ["ADAVIZ_PROGRESS"] = "0"
    everything = [course_folder() / name for name in course_notebooks(solutions=True)]
    paths = [Path(name).resolve() for name in names] or everything
    for source in dict.fromkeys(_moved(path, "exercises", "solutions") for path in paths):
        for target in dict.fromkeys([source, _moved(source, "solutions", "exercises")]):
            refresh(source, target)


def _moved(path: Path, folder: str, sibling: str) -> Path:
    return path.parent.with_name(sibling) / path.name if path.parent.name == folder else path


if __name__ == "__main__":
    main(sys.argv[1:])
