"""The shell of every interactive view: controls, a cache of frames, errors and clean-up.

A view says what picture belongs to each step of its main slider. The shell does the rest.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any

import ipywidgets as ui
from ipyevents import Event
from matplotlib.figure import Figure
from PIL.Image import Image

from adaviz.errors import InputError, whole_number
from adaviz.plot import fonts, style
from adaviz.plot.canvas import DRAWING, Canvas, Click, jpeg, png
from adaviz.plot.figures import figure_of
from adaviz.plot.picture import Picture
from adaviz.progress import reporting_to
from adaviz.text import html_text, unbroken
from adaviz.widgets.controls import DescribedImage, Stepper, named, row
from adaviz.widgets.idle import Idle, Job
from adaviz.widgets.lifetime import release, replaced_by
from adaviz.widgets.output import display_live, explained, live_box, status_line

FRAMES_KEPT, FRAMES_AHEAD, FRAMES_BEHIND = 64, 40, 10
REST_SECONDS = 0.3  # before the sharp frame, which takes four times as long, is drawn
SLOW_SECONDS = 0.15  # frames that take longer are not drawn ahead: a key press would wait
LONG_SENTENCE = 205

_canvas = Canvas()  # shared, since each set of axes costs megabytes


class Viewer:
    """A subclass provides `picture` and `steps`, then calls `build` with its controls."""

    def __init__(self, label: str) -> None:
        self.stepper, self.idle = Stepper(label), Idle()
        self.image = DescribedImage(format="jpeg")
        self._picture_box = named(ui.Box([self.image]), "picture")
        self._sentence, self._status = named(ui.HTML(), "sentence"), named(ui.HTML(), "status")
        self.widget, self._clicks = live_box(), None
        self.step, self.sentence, self.problem = 1, "", ""
        self._frames: OrderedDict[int, tuple[bytes, str]] = OrderedDict()
        self._changing = self._closed = self._lacks_a_font = False

    # What a view provides.

    def picture(self, step: int) -> Picture:
        raise NotImplementedError

    def steps(self) -> int:
        raise NotImplementedError

    def status(self) -> str:
        """The line under the picture."""
        return ""

    def update_controls(self) -> None:
        """Make the controls agree with the view's state, whoever changed it."""

    def transition(self, step: int) -> Sequence[Picture]:
        """Pictures to run through on stepping forward to `step`."""
        return ()

    def inherit(self, replaced: "Viewer") -> None:
        """Take over anything worth keeping from a viewer that this cell made last time."""

    # What a view calls.

    def build(self, beside: Sequence[ui.DOMWidget], *rows: ui.DOMWidget) -> None:
        """Lay out the stepper with the controls `beside` it, and further `rows` under them."""
        stepper, top = self.stepper, row(*self.stepper.controls, *beside)
        self.widget.children += (top, *rows, self._sentence, self._picture_box, self._status)
        for control in (stepper.slider, stepper.number):
            control.observe(lambda change: self._guarded(self._go, change.new), "value")
        stepper.previous.on_click(lambda _: self._guarded(self._go, self.step - 1))
        stepper.next.on_click(lambda _: self._guarded(self._go, self.step + 1))
        stepper.play.observe(lambda change: self._guarded(self._play, change.new), "value")
        with self.changing():
            for replaced in replaced_by(self):
                self.inherit(replaced)
                replaced.close()

    def on(self, control: ui.DOMWidget, action: Callable[[Any], object] = lambda _: None) -> None:
        """When the user moves or presses `control`, call `action` with its value, and redraw."""
        if isinstance(control, ui.Button):
            control.on_click(lambda _: self._guarded(self._act, action, None))
        else:
            control.observe(lambda change: self._guarded(self._act, action, change.new), "value")

    def on_click(self, action: Callable[[Click], object]) -> None:
        """When the user clicks inside a panel, call `action`, and redraw."""

        def clicked(event: dict[str, float]) -> None:
            across = event["relativeX"] / event["boundingRectWidth"]
            down = event["relativeY"] / event["boundingRectHeight"]
            if click := _canvas.locate(self.picture(self.step), across, down):
                self._act(action, click)

        self._clicks = events = Event(source=self._picture_box, watched_events=["click"])
        events.on_dom_event(lambda event: self._guarded(clicked, event))

    def show_clickable(self, clickable: bool) -> None:
        box = self._picture_box
        (box.add_class if clickable else box.remove_class)("adaviz-clickable")

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Change the view's state in this block. Afterwards controls and picture follow it."""
        self._check_open()
        if self._changing:
            yield
            return
        with self._quietly():
            try:
                with reporting_to(self._report):
                    yield
            finally:
                self._frames.clear()
                self.update_controls()
                self._show(self.step)
                if not self.stepper.play.value:
                    self.idle.start(self._watched(self._settling()))

    def move_to(self, step: int) -> None:
        """Go to a step, as the slider would."""
        self._check_open()
        step = whole_number(self.stepper.slider.description, step, 1, max(1, self.steps()))
        with self._quietly():
            self._go(step)

    # What a user calls.

    @property
    def figure(self) -> Figure:
        """The picture on show, as a new matplotlib figure."""
        self._check_open()
        return figure_of(self.picture(self.step))

    def close(self) -> None:
        """Release the widgets and the frames."""
        with DRAWING:
            self.idle.stop()
            for widget in filter(None, (self._clicks, self.widget)):
                release(widget)
            self._frames.clear()
            self.image.value, self._closed = b"", True

    def __repr__(self) -> str:
        return f"<adaviz {type(self).__name__}>"

    def _ipython_display_(self) -> None:
        self._check_open()
        still = png(self._pixels(self.picture(self.step), 2, caption=True))
        about = {"image/png": {"width": style.WIDTH, "alt": self.sentence}}
        display_live(self.widget, {"image/png": still, "text/plain": repr(self)}, about)

    # The machinery.

    def _check_open(self) -> None:
        if self._closed:
            raise InputError("This viewer was closed, or its cell has run again. Make a new one.")

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Controls moved in this block are not taken for the user's doing."""
        with DRAWING:
            before, self._changing = self._changing, True
            try:
                yield
            finally:
                self._changing = before

    def _guarded(self, handler: Callable[..., object], *arguments: Any) -> None:
        """Run a widget's callback, and show any failure in words."""
        with DRAWING:
            if self._changing:
                return
            self.problem = ""
            try:
                handler(*arguments)
            except (Exception, KeyboardInterrupt) as failure:
                self._fail(failure)
            else:
                self._report("")

    def _fail(self, failure: BaseException) -> None:
        self.problem = explained(failure)
        self._report("")

    def _report(self, progress: str) -> None:
        problem = self.problem or fonts.NO_FONT * self._lacks_a_font
        words = progress or problem or self.status()
        self._status.value = status_line(words, bool(problem and not progress))

    def _act(self, action: Callable[[Any], object], value: Any) -> None:
        with self.changing():
            action(value)

    def _pixels(self, picture: Picture, scale: int = 1, caption: bool = False) -> Image:
        with DRAWING:
            _canvas.lacks_a_font = False
            image = _canvas.pixels(picture, scale, caption)
            self._lacks_a_font |= _canvas.lacks_a_font
        return image

    def _frame(self, step: int) -> tuple[bytes, str]:
        if step not in self._frames:
            picture = self.picture(step)
            self._frames[step] = jpeg(self._pixels(picture)), picture.sentence
        self._frames.move_to_end(step)
        frame = self._frames[step]
        while len(self._frames) > FRAMES_KEPT:
            self._frames.popitem(last=False)
        return frame

    def _show(self, step: int, pixels: bytes | None = None) -> None:
        self.step = max(1, min(step, self.steps()))
        frame, self.sentence = self._frame(self.step)
        with self.image.hold_sync():
            self.image.value, self.image.tooltip = pixels or frame, self.sentence
        size = "long" if len(self.sentence) > LONG_SENTENCE else "short"
        self._sentence.value = f'<div class="{size}">{html_text(unbroken(self.sentence))}</div>'
        with self._quietly():
            self.stepper.set(self.step, max(1, self.steps()))
        self._report("")

    def _go(self, step: int) -> None:
        self._stop_playing()
        self.idle.start(self._watched(self._arriving(step)))

    def _arriving(self, step: int) -> Job:
        """Show `step` now, and return the work that follows."""
        pictures = self.transition(step) if step == self.step + 1 <= self.steps() else ()
        tween = (jpeg(self._pixels(picture)) for picture in pictures)
        self._show(step, next(tween, None))

        def afterwards() -> Job:
            for pixels in tween:
                yield 0.04
                self.image.value = pixels
            self.image.value = self._frame(self.step)[0]
            if not self.stepper.play.value:
                yield from self._settling()

        return afterwards()

    def _settling(self) -> Job:
        """Draw the next frame, then this one for a 2x screen, then the frames around it."""
        rested = monotonic() + REST_SECONDS
        yield 0.05
        around = [*range(1, FRAMES_AHEAD + 1), *range(-1, -FRAMES_BEHIND - 1, -1)]
        for index, step in enumerate(self.step + offset for offset in around):
            if index == 1:
                yield rested - monotonic()
                self.image.value = jpeg(self._pixels(self.picture(self.step), 2))
            if 1 <= step <= self.steps() and step not in self._frames:
                yield 0.002
                began = monotonic()
                with suppress(Exception):  # it will be reported if the user steps there
                    self._frame(step)
                if index and monotonic() - began > SLOW_SECONDS:
                    return

    def _play(self, playing: bool) -> None:
        if playing:
            self.stepper.play.icon = "pause"
            self.idle.start(self._watched(self._playing()))
        else:
            self._go(self.step)

    def _playing(self) -> Job:
        """The kernel keeps time, so that a slow frame is late rather than skipped."""
        step = self.step + 1 if self.step < self.steps() else 1
        while step <= self.steps():
            due = monotonic() + 1 / self.stepper.speed.value
            yield from self._arriving(step)
            if self.step < self.steps():
                self._frame(self.step + 1)
                yield due - monotonic()
            step = self.step + 1
        self._stop_playing()
        yield from self._settling()

    def _stop_playing(self) -> None:
        with self._quietly():
            self.stepper.play.value, self.stepper.play.icon = False, "play"

    def _watched(self, job: Job) -> Job:
        try:
            yield from job
        except (Exception, KeyboardInterrupt) as failure:
            self._stop_playing()
            self._fail(failure)
