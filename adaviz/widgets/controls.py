"""The controls that viewers are built from."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets as ui
from traitlets import CInt, Unicode

from adaviz.errors import InputError

NUM_STEPS = (*range(1, 21), 25, 30, 40, 50, 75, 100, 200, 500, 1000, None)
ITERATIONS = (
    *range(1, 11),
    15,
    20,
    25,
    30,
    40,
    50,
    75,
    100,
    200,
    300,
    500,
    1000,
    2000,
    5000,
    10_000,
)
SPEEDS = (0.5, 1, 2, 5, 10)
WORDS = {"description_width": "initial"}


def named(widget: ui.DOMWidget, name: str) -> Any:
    """Give a widget a class, for the style sheet and the browser tests."""
    return widget.add_class("adaviz-" + name.lower().replace(" ", "-"))


def button(label: str, tooltip: str = "", icon: str = "") -> ui.Button:
    return named(
        ui.Button(description=label, icon=icon, tooltip=tooltip or label), label or tooltip
    )


def menu(label: str, options: Iterable[Any], value: Any = ...) -> ui.Dropdown:
    chosen = {} if value is ... else {"value": value}
    return named(
        ui.Dropdown(description=label, options=list(options), style=WORDS, **chosen), label
    )


def checkbox(label: str, value: bool = False) -> ui.Checkbox:
    return named(ui.Checkbox(value, description=label, indent=False), label)


def entry(label: str, value: str = "", placeholder: str = "") -> ui.Text:
    """A box that reports when Enter is pressed or it loses the focus."""
    box = ui.Text(value, description=label, placeholder=placeholder, style=WORDS)
    box.continuous_update = False
    return named(box, label or "typed")


def slider(label: str, options: Iterable[Any], value: Any) -> ui.SelectionSlider:
    chooser = ui.SelectionSlider(description=label, options=list(options), value=value, style=WORDS)
    return named(chooser, label)


def whole_slider(label: str, most: int, value: int) -> ui.IntSlider:
    return named(ui.IntSlider(value, min=1, max=most, description=label, style=WORDS), label)


def number_box(label: str) -> ui.FloatText:
    return named(ui.FloatText(description=label, step=None, style=WORDS), "number")


def row(*controls: ui.DOMWidget) -> ui.HBox:
    return named(ui.HBox(controls), "row")


def show(control: ui.DOMWidget, visible: bool) -> None:
    control.layout.display = None if visible else "none"


class DescribedImage(ui.Image):
    """An image whose `tooltip` is its text description.

    The front end reads `description` whenever it sets a tooltip, and fails if there is none.
    """

    description = Unicode("").tag(sync=True)


class StepSlider(ui.IntSlider):
    """Does not echo each move back to the browser, where the echo would delay the picture."""

    value = CInt(0).tag(sync=True, echo_update=False)


class Dial:
    """A slider over the usual values, with a box to type any other in. None is "exact"."""

    def __init__(self, label: str, usual: Sequence[int | None], value: int | None) -> None:
        self.label, self._usual = label, usual
        self.slider, self.typed = slider(label, [("", 0)], 0), entry("")
        self.slider.readout, self.typed.tooltip = False, f"Type any value for {label}"
        self.box = named(ui.HBox([self.slider, self.typed]), "dial")
        self.set(value)

    def set(self, value: int | None) -> None:
        shown = value or "exact"
        with self.slider.hold_sync():
            if shown not in dict(self.slider.options).values():
                values = sorted({*self._usual, value}, key=lambda option: option or float("inf"))
                self.slider.options = tuple((str(v or "exact"), v or "exact") for v in values)
            self.slider.value = shown
        self.typed.value = str(shown)

    def read(self, given: Any) -> int | None:
        """The value that was slid to or typed."""
        text = str(given).strip().replace(",", "").lower()
        if text == "exact" and None in self._usual:
            return None
        if not text.isdecimal():
            raise InputError(f"{self.label} must be a whole number, not {given!r}.")
        return int(text)

    def connect(self, on: Callable[..., None], action: Callable[[int | None], None]) -> None:
        for control in (self.slider, self.typed):
            on(control, lambda given: action(self.read(given)))


class Stepper:
    """Previous, next, play, a speed, and the slider that they move."""

    def __init__(self, label: str) -> None:
        self.previous = button("", "previous", "step-backward")
        self.next = button("", "next", "step-forward")
        self.play = named(ui.ToggleButton(icon="play", tooltip="play"), "play")
        self.speed = named(menu("", [(f"{s:g} a second", s) for s in SPEEDS], 1), "speed")
        self.speed.tooltip = "speed"
        self.slider = named(StepSlider(1, min=1, max=1, description=label, style=WORDS), "step")
        self.slider.tooltip = "Click the handle, then use the arrow keys, Home and End"
        # Notebook 7 keeps the arrow keys from a slider, but lets a number box have them.
        self.number = named(ui.BoundedIntText(1, min=1, max=1, tooltip=label), "count")
        self.slider.readout = False
        self._track = named(ui.Box([self.slider]), "track")
        self.controls = [self.previous, self.next, self.play, self.speed, self._track, self.number]

    def disable(self, disabled: bool) -> None:
        for control in (self.previous, self.next, self.play, self.speed, self.slider, self.number):
            control.disabled = disabled

    def set(self, step: int, steps: int) -> None:
        grew = steps > self.slider.max
        for control in (self.slider, self.number):
            # Two messages: sent as one, the front end would clamp the handle to the old max.
            control.max, control.value = steps, step
        if grew:  # the End key goes to the max that the slider was drawn with, so draw it afresh
            self._track.children = ()
            self._track.children = (self.slider,)
