"""Work done in small slices while the kernel has nothing else to do."""

import asyncio
from collections.abc import Generator

from adaviz.plot.canvas import DRAWING

# Does a slice of work, then yields the seconds to wait before the next.
Job = Generator[float, None, None]


class Idle:
    """Runs one job at a time on the kernel's event loop. Outside a kernel it runs nothing."""

    def __init__(self) -> None:
        self.job: Job | None = None
        try:
            self._loop: asyncio.AbstractEventLoop | None = asyncio.get_running_loop()
        except RuntimeError:
            self._loop = None

    def start(self, job: Job) -> None:
        """Drop the current job for this one."""
        self.job = job
        if self._loop is not None and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._advance, self._loop, job)

    def stop(self) -> None:
        if self.job is not None:
            self.job.close()  # or the event loop's timer would keep its viewer alive
        self.job = None

    def _advance(self, loop: asyncio.AbstractEventLoop, job: Job) -> None:
        with DRAWING:
            if job is not self.job:
                return
            wait = next(job, None)
            if wait is not None:
                loop.call_later(wait, self._advance, loop, job)
            elif job is self.job:
                self.job = None
