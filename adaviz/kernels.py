"""Running many notebooks at once, each in a new kernel that never outlives its job.

The kernels are processes and do the work, so threads are enough to drive them.
"""

import asyncio
import logging
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from pathlib import Path
from subprocess import DEVNULL
from threading import Event
from typing import Any, TypeVar

import nbformat
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpecManager
from nbclient import NotebookClient
from nbclient.util import run_sync

from adaviz.progress import progress

Item = TypeVar("Item")
Result = TypeVar("Result")

GLANCE_SECONDS = 0.2  # how often a thread that is waiting looks for Ctrl-C
STARTS = 3
ONE_THREAD_EACH = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

_called_off: ContextVar[Event | None] = ContextVar("called_off", default=None)


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(
    work: Callable[[Item], Result], items: Sequence[Item], job: str, at_once: int | None = None
) -> list[Result]:
    """The results, in order. Ctrl-C or an exception kills the kernels and starts no more."""
    called_off = Event()
    pool = ThreadPoolExecutor(at_once or cores(), job, _called_off.set, (called_off,))
    try:
        futures, results = [pool.submit(work, item) for item in items], []
        for future in progress(futures, job):
            while not future.done():  # on Windows, Ctrl-C cannot break into an endless wait
                wait([future], GLANCE_SECONDS)
            results.append(future.result())
        return results
    finally:
        called_off.set()
        pool.shutdown(cancel_futures=True)


class Kernel(NotebookClient):
    """Runs code a cell at a time, going on past errors. Use it through `started`."""

    @classmethod
    @contextmanager
    def started(cls, folder: Path) -> Iterator["Kernel"]:
        """A new kernel of this Python, where adaviz is sure to be installed, in `folder`."""
        with ExitStack() as running:
            for attempt in range(1, STARTS + 1):
                kernel = cls(
                    nbformat.v4.new_notebook(),
                    kernel_name=NATIVE_KERNEL_NAME,
                    allow_errors=True,
                    shutdown_kernel="immediate",
                    coalesce_streams=True,
                    store_widget_state=False,
                    log=logging.Logger("quiet", logging.CRITICAL),
                )
                manager = kernel.create_kernel_manager()
                manager.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
                place = {"cwd": str(folder), "env": ONE_THREAD_EACH | dict(os.environ)}
                try:
                    running.enter_context(
                        kernel.setup_kernel(**place, stdout=DEVNULL, stderr=DEVNULL)
                    )
                    break
                except RuntimeError:  # another process can take a port that was chosen for it
                    if attempt == STARTS:
                        raise
            yield kernel

    async def async_run(self, code: str, seconds: int | None = None) -> list[Any]:
        """The outputs. It may raise nbclient's CellTimeoutError or DeadKernelError."""
        self.nb.cells.append(cell := nbformat.v4.new_code_cell(code))
        self.timeout = seconds
        running = asyncio.create_task(self.async_execute_cell(cell, len(self.nb.cells) - 1))
        while not running.done():
            await asyncio.wait([running], timeout=GLANCE_SECONDS)
            if (called_off := _called_off.get()) and called_off.is_set():
                manager: Any = self.km
                await manager.provisioner.kill()
                break
        return (await running).outputs

    run = run_sync(async_run)
