"""Bring a table into the notebook: upload it, say what to predict, and look at the result."""

import io
from typing import Any

import ipywidgets as ui

from adaviz.datasets import Dataset
from adaviz.datasets.tables import column_names, read_table
from adaviz.errors import InputError
from adaviz.learn.bagging import random_forest
from adaviz.progress import reporting_to
from adaviz.text import shorten
from adaviz.widgets import controls
from adaviz.widgets.explore import explore
from adaviz.widgets.lifetime import release, replaced_by
from adaviz.widgets.output import display_live, explained, live_box, status_line
from adaviz.widgets.threshold import explore_threshold
from adaviz.widgets.viewer import Viewer

SUMMARY, BOOSTING, ROC, FOREST = VIEWS = "summary", "AdaBoost", "ROC and costs", "forest"
AUTOMATIC = ("automatic", "")  # a menu whose value is None shows nothing
MOST_LISTED = 500


class Upload:
    """`data` is the table as last understood, and `viewer` the view of it on show."""

    def __init__(self, source: Any, label: str | int | None) -> None:
        self.data: Dataset | None = None
        self.viewer: Viewer | None = None
        self.problem, self._source, self._busy = "", source, False
        self._file = controls.named(ui.FileUpload(description="Upload"), "file")
        self._label, self._positive = (
            controls.menu(name, [AUTOMATIC]) for name in ("label", "+1 class")
        )
        self._features, self._categories = (
            controls.named(ui.SelectMultiple(description=name, rows=4, style=controls.WORDS), name)
            for name in ("features", "categories")
        )
        self._options = {
            "header": controls.menu("header", [AUTOMATIC, ("True", True), ("False", False)]),
            "decimal": controls.menu("decimal", [AUTOMATIC, ("point", "."), ("comma", ",")]),
            "encoding": controls.entry("encoding", placeholder="automatic"),
            "sheet": controls.entry("sheet", placeholder="automatic"),
        }
        self._views = controls.named(ui.ToggleButtons(options=VIEWS), "tools")
        self._summary, self._status = (
            controls.named(ui.HTML(), name) for name in ("summary", "status")
        )
        self._stage, self.widget = ui.VBox(), live_box()
        advice = ui.Label("Ctrl-click for several. None: automatic.")
        more = (
            controls.row(self._features, self._categories, advice),
            controls.row(*self._options.values()),
        )
        title = "Choose features, or say how to read the file"
        self._reading = self._status, self._summary, ui.Accordion([ui.VBox(more)], titles=[title])
        top = controls.row(self._file, self._label, self._positive, self._views)
        self.widget.children += (controls.named(top, "table"), *self._reading, self._stage)
        self._file.observe(lambda _: self._refresh(uploaded=True), "value")
        choices = self._label, self._positive, self._features, self._categories, self._views
        for control in (*choices, *self._options.values()):
            control.observe(lambda _: self._refresh(), "value")
        for replaced in replaced_by(self):
            replaced.close()
        self._refresh(label=label)

    def close(self) -> None:
        self._show(None)
        release(self.widget)

    def _refresh(self, uploaded: bool = False, label: str | int | None = None) -> None:
        if self._busy:
            return
        self._busy, self.problem = True, ""
        try:
            with reporting_to(
                lambda line: setattr(self._status, "value", status_line(line, False))
            ):
                if uploaded:
                    self._take_upload()
                if self._source is not None:
                    self._read(label)
        except (Exception, KeyboardInterrupt) as failure:
            self.problem = explained(failure)
            self._show(None)  # a picture of the last table would pass for one of this
        finally:
            self._busy = False
        hint = "Upload a CSV, text or xlsx file." if self._source is None else ""
        self._status.value = status_line(self.problem or hint, bool(self.problem))
        self._summary.value = "" if self.data is None else self.data._repr_html_()
        for part in self._reading:  # these and a viewer would not fit on one screen
            controls.show(part, self.viewer is None)

    def _take_upload(self) -> None:
        self._source = io.BytesIO(self._file.value[0].content)
        self._source.name = self._file.value[0].name
        self._views.value = SUMMARY
        self._label.options = self._positive.options = [AUTOMATIC]
        self._features.options = self._categories.options = []
        for control in self._options.values():
            control.value = ""

    def _read(self, label: str | int | None) -> None:
        self.data = None
        given = {name: box.value for name, box in self._options.items() if box.value != ""}
        names = column_names(self._source, **given)
        listed = [
            (shorten(name, 40), name)
            for name in names[: MOST_LISTED - 1] + names[MOST_LISTED - 1 :][-1:]
        ]
        _offer(self._label, [AUTOMATIC, *listed])
        _offer(self._features, listed)
        _offer(self._categories, listed)
        self.data = data = read_table(
            self._source,
            (self._label.value or None) if label is None else label,
            list(self._features.value) or None,
            categories=list(self._categories.value) or None,
            **given,
        )
        if label is not None and data.reading and data.reading.label in names:
            self._label.value = data.reading.label
        _offer(
            self._positive, [AUTOMATIC, *((shorten(name, 30), name) for name in data.class_names)]
        )
        if positive := self._positive.value:
            two_classes = len(data.classes) == 2
            self.data = data = (
                data.with_positive(positive) if two_classes else data.one_against_rest(positive)
            )
        self._show(None if self._views.value == SUMMARY else _view(data, self._views.value))

    def _show(self, viewer: Viewer | None) -> None:
        before, self.viewer = self.viewer, viewer
        self._stage.children = [] if viewer is None else [viewer.widget]
        if before is not None:
            before.close()

    def __repr__(self) -> str:
        return "<adaviz Upload>"

    def _ipython_display_(self) -> None:
        words = self.problem or "Run this cell to upload a table."
        html = status_line(words, False) if self.data is None else self.data._repr_html_()
        display_live(self.widget, {"text/html": html, "text/plain": repr(self)})


def _view(data: Dataset, view: str) -> Viewer:
    if view == ROC and len(data.classes) > 2:
        raise InputError(
            "A ROC curve needs two classes. Choose a +1 class to set against the rest."
        )
    train, test = data.split()
    if view == ROC:
        return explore_threshold(train, test=test)
    viewer: Viewer = explore(random_forest(train, trees=50) if view == FOREST else train, test=test)
    return viewer


def _offer(control: ui.Dropdown | ui.SelectMultiple, options: list[tuple[str, Any]]) -> None:
    """Setting the options clears the choice, so do it only when they change."""
    if list(control.options) != options:
        control.options = options
        control.index = () if isinstance(control, ui.SelectMultiple) else 0


def upload(source: Any = None, label: str | int | None = None) -> Upload:
    """An upload control, a choice of label and features, the summary, and the viewers.

    It opens on `source`, a file's name or a DataFrame, if one is given.
    """
    return Upload(source, label)
