"""A progress bar that appears only when a job turns out to be long."""

import os
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")
Reporter = Callable[[str], None]  # is given each new line of progress, then "" at the end

QUIET_SECONDS = 1.0
REFRESH_SECONDS = 0.25
BAR_WIDTH = 20


def _print(line: str) -> None:
    if os.environ.get("ADAVIZ_PROGRESS") != "0":
        print(f"\r{line:<72}", end="" if line else "\r", file=sys.stderr, flush=True)


_reporter: ContextVar[Reporter] = ContextVar("reporter", default=_print)


@contextmanager
def reporting_to(reporter: Reporter) -> Iterator[None]:
    """Send progress somewhere other than the terminal, as a viewer does."""
    token = _reporter.set(reporter)
    try:
        yield
    finally:
        _reporter.reset(token)


def progress(items: Collection[Item], job: str) -> Iterator[Item]:
    """Loop over `items`, reporting on `job` once it has taken a second."""
    report, shown, due = _reporter.get(), False, monotonic() + QUIET_SECONDS
    try:
        for done, item in enumerate(items):
            if monotonic() >= due:
                bar = "#" * (BAR_WIDTH * done // len(items))
                report(f"{job} [{bar:.<{BAR_WIDTH}}] {done:,} of {len(items):,}")
                shown, due = True, monotonic() + REFRESH_SECONDS
            yield item
    finally:
        if shown:
            report("")
