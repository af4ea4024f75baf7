"""Releasing a viewer when the cell that made it runs again.

ipywidgets keeps every widget until it is closed, and with it the viewer's data and frames.
"""

from typing import Any

from IPython import get_ipython
from ipywidgets import Widget

_made_by_cell: dict[str, tuple[str, list[Any]]] = {}


def replaced_by(viewer: Any) -> list[Any]:
    """Note that the running cell made `viewer`, and return those from the cell's last run."""
    shell = get_ipython()
    request = shell.get_parent() if shell is not None and hasattr(shell, "get_parent") else {}
    code = request.get("content", {}).get("code")
    if code is None:
        return []
    cell, this_run = request["metadata"].get("cellId", code), request["header"]["msg_id"]
    last_run, viewers = _made_by_cell.get(cell, ("", []))
    if last_run == this_run:
        viewers.append(viewer)
        return []
    _made_by_cell[cell] = this_run, [viewer]
    return viewers


def release(widget: Widget) -> None:
    """Close a widget and everything that it is made of."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in (*parts, *getattr(widget, "children", ())):
        if isinstance(part, Widget):
            release(part)
    widget.unobserve_all()
    widget.close()
