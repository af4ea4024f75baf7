"""Work done in small slices while the kernel has nothing else to do."""

import asyncio
from collections.abc import Iterator

from adaviz.plot.canvas import DRAWING

# Does a slice of work, then yields the seconds to wait before the next.
Job = Iterator[float]


class Idle:
    """Runs one job at a time on the kernel's event loop. Outside a kernel it runs nothing."""

    def __init__(self) -> None:
        self.job: Job | None = None
        self._started = 0
        try:
            self._loop: asyncio.AbstractEventLoop | None = asyncio.get_running_loop()
        except RuntimeError:
            self._loop = None

    def start(self, job: Job) -> None:
        """Drop the current job for this one."""
        self.job, self._started = job, self._started + 1
        if self._loop is not None and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._advance, self._loop, self._started)

    def stop(self) -> None:
        self.job = None

    def _advance(self, loop: asyncio.AbstractEventLoop, job_number: int) -> None:
        """Timers hold only a job's number, so that they keep no closed viewer alive."""
        with DRAWING:
            if self.job is None or job_number != self._started:
                return
            if (wait := next(self.job, None)) is not None:
                loop.call_later(wait, self._advance, loop, job_number)
