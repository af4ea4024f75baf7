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
from adaviz.widgets.viewer import WIDGET_VIEW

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


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with TemporaryDirectory() as scratch:
        client = NotebookClient(notebook, kernel_name="python3", coalesce_streams=True)
        client.execute(cwd=scratch)
    clean(notebook)
    with replacing(path) as draft:
        nbformat.write(notebook, draft)


def main(names: list[str]) -> None:
    os.environ["ADAVIZ_PROGRESS"] = "0"
    everything = [course_folder() / name for name in course_notebooks(solutions=True)]
    for path in map(Path, names) if names else everything:
        print(path.name, flush=True)
        refresh(path)


if __name__ == "__main__":
    main(sys.argv[1:])
