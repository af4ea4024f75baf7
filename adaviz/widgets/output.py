"""Putting a widget in a notebook, with a still copy for when there is no kernel."""

from pathlib import Path
from typing import Any

import ipywidgets as ui
from IPython.display import display

from adaviz.errors import InputError
from adaviz.text import html_text

CSS = f"<style>{Path(__file__).with_name('viewer.css').read_text(encoding='utf-8')}</style>"
# Saved with the notebook. With no kernel, it hides the "model not found" just before it.
HIDE_DEAD_WIDGET = (
    '<span class="adaviz-still"><style>.jp-OutputArea-child:has(+ * .adaviz-still)'
    ":not(:has(.adaviz-live)), .jp-OutputArea-child:has(.adaviz-still) { display: none }"
    "</style></span>"
)
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def live_box() -> ui.VBox:
    """An empty box that carries the style sheet."""
    sheet = ui.HTML(CSS, layout={"display": "none"})
    return ui.VBox([sheet]).add_class("adaviz").add_class("adaviz-live")


def display_live(
    widget: ui.Widget, still: dict[str, Any], about: dict[str, Any] | None = None
) -> None:
    """Three outputs in a row. The style sheet hides the `still` while the widget is alive."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display({WIDGET_VIEW: view}, raw=True)
    display({"text/html": HIDE_DEAD_WIDGET}, raw=True)
    display(still, metadata=about, raw=True)


def explained(failure: BaseException) -> str:
    """Jupyter shows nothing when a widget's callback fails, so the widget has to."""
    if isinstance(failure, KeyboardInterrupt):
        return "Interrupted. Everything is as it was before."
    if isinstance(failure, InputError):
        return str(failure)
    return f"Something went wrong ({type(failure).__name__}: {failure})"


def status_line(words: str, is_problem: bool) -> str:
    return (
        f'<div role="status" class="{"problem" if is_problem else "note"}">{html_text(words)}</div>'
    )
