"""Handing out the course: copying its notebooks into a working folder, and opening it."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from adaviz import limits
from adaviz.errors import InputError
from adaviz.files import replacing

FIRST_LESSON = "00_start_here.ipynb"


def course_folder() -> Path:
    """The wheel carries the notebooks inside the package; a checkout has them beside it."""
    package = Path(__file__).parent
    return package / "course" if (package / "course").is_dir() else package.parent / "notebooks"


def course_notebooks(solutions: bool = False) -> list[Path]:
    """Paths within the course folder: the lessons, the exercises and, if asked, the solutions."""
    source = course_folder()
    patterns = ["*.ipynb", "exercises/*.ipynb", *["solutions/*.ipynb"] * solutions]
    return [path.relative_to(source) for each in patterns for path in sorted(source.glob(each))]


def hand_out(folder: Path, solutions: bool = False) -> tuple[list[Path], list[Path]]:
    """Copy the notebooks that `folder` lacks. Returns those copied, and those left as they were."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the course.")
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = [], []
    for notebook in course_notebooks(solutions):
        target = folder / notebook
        if os.path.lexists(target):
            kept.append(notebook)
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        with replacing(target) as draft:
            shutil.copyfile(course_folder() / notebook, draft)
        copied.append(notebook)
    return copied, kept


def open_lab(folder: Path, options: Sequence[str]) -> None:
    """Run JupyterLab on `folder`, with its own defaults for the token and the address."""
    from jupyterlab.labapp import LabApp

    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # as in a container
    ours = [f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}", *["--allow-root"] * is_root]
    given = {option.partition("=")[0] for option in options}
    ours = [option for option in ours if option.partition("=")[0] not in given]
    # Past Tornado's 10 MB, an upload would vanish without a word instead of being read or refused.
    uploads = {"websocket_max_message_size": 10 * limits.FILE_BYTES}
    LabApp.serverapp_config = LabApp.serverapp_config | {"tornado_settings": uploads}
    LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}", *ours, *options])
