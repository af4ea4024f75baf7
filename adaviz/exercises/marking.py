"""Running one handed-in notebook, and judging the answers that it computes."""

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, NamedTuple

import nbformat
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from adaviz import limits
from adaviz.kernels import Kernel

RAN = "ran"
# It needs none of the notebook's imports, which may be broken, and adds no name of its own.
REPORTING = "__import__('adaviz.exercises.reporting', fromlist=['']).{}"


class Mark(NamedTuple):
    score: int
    diagnosis: str


class Marked(NamedTuple):
    """`marks` has a Mark for each question, unless the notebook could not be graded."""

    status: str
    exercise: str = ""
    marks: Mapping[str, Mark] = {}


class QuietKernel(Kernel):
    """Keeps no output but the errors, so that printing for ever cannot fill the memory."""

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> Any:
        is_wanted = msg["msg_type"] in ("error", "status")
        return super().process_message(msg, cell, cell_index) if is_wanted else None


def mark_notebook(path: Path, seconds: int) -> Marked:
    """Run the code cells in a scratch folder. The file is only read, and its outputs ignored."""
    try:
        cells = _code_cells(path)
    except OSError as problem:
        return Marked(f"could not be read: {problem.strerror}")
    except Exception:  # nbformat raises all sorts, depending on how the file is broken
        return Marked("not a notebook")
    with TemporaryDirectory(prefix="adaviz-", ignore_cleanup_errors=True) as scratch:
        results, folder = Path(scratch, "marks.json"), Path(scratch, "work")
        folder.mkdir()
        begin, finish = map(REPORTING.format, [f"begin({str(results)!r})", "finish()"])
        steps = [("the start", begin), *cells.items(), ("the final check", finish)]
        try:
            status = _run(steps, folder, seconds)
        except Exception as problem:  # whatever it is, the rest of the class still gets marks
            status = f"could not be run ({type(problem).__name__}: {problem})"
        try:
            exercise, marks = json.loads(results.read_text(encoding="utf-8"))
        except (OSError, ValueError):
            return Marked(status + ", but no Checker was made" * status.startswith(RAN))
    return Marked(status, exercise, {name: Mark(*mark) for name, mark in marks.items()})


def _code_cells(path: Path) -> dict[str, str]:
    if not path.is_file() or path.stat().st_size > limits.FILE_BYTES:
        raise OSError(0, f"it is not a file of at most {limits.FILE_BYTES:,} bytes")
    notebook = nbformat.convert(nbformat.reader.reads(path.read_text(encoding="utf-8-sig")), 4)
    cells = enumerate(notebook.cells, 1)
    return {f"cell {at}": "".join(cell.source) for at, cell in cells if cell.cell_type == "code"}


def _run(steps: Sequence[tuple[str, str]], folder: Path, seconds: int) -> str:
    """Run the cells, going on past errors, and say how that went."""
    errors = []
    with QuietKernel.started(folder) as kernel:
        deadline = monotonic() + seconds
        for place, code in steps:
            try:
                outputs = kernel.run(code, max(1, math.ceil(deadline - monotonic())))
            except DeadKernelError:
                return f"crashed in {place}"
            except CellTimeoutError:
                deadline = -math.inf
            if monotonic() > deadline:
                return f"timed out after {seconds} s in {place}"
            errors += [f"{output.ename} in {place}" for output in outputs]
    more = f" and {len(errors) - 1} more" * (len(errors) > 1)
    return f"{RAN} with {errors[0]}{more}" if errors else RAN
