"""The part of grading that runs inside the student's kernel. It imports little, to start fast."""

import json
from typing import Any

from IPython import get_ipython

from adaviz.exercises.checker import Checker
from adaviz.files import replacing


def begin(path: str) -> None:
    """Save the marks after every cell, so that an endless loop costs only what follows it."""
    shell: Any = get_ipython()
    shell.events.register("post_run_cell", lambda _: _save(path))
    # Nobody will see the pictures, so none is encoded and no viewer draws ahead.
    shell.display_formatter.active_types = ["text/plain"]
    shell.display_formatter.ipython_display_formatter.for_type(
        "adaviz.widgets.viewer.Viewer", lambda viewer: viewer.idle.stop()
    )


def finish() -> None:
    """Give credit for answers that were never checked."""
    if checker := _checker():
        checker.check_the_rest(_variables())


def _variables() -> dict[str, Any]:
    shell: Any = get_ipython()
    return shell.user_ns


def _checker() -> Checker | None:
    checkers = [value for value in _variables().values() if isinstance(value, Checker)]
    return max(checkers, key=lambda each: len(each.answers), default=None)


def _save(path: str) -> None:
    if checker := _checker():
        marks = {name: (int(bool(v)), v.diagnosis) for name, v in checker.verdicts.items()}
        with replacing(path) as draft:
            draft.write_text(json.dumps([checker.exercise, marks]), encoding="utf-8")
