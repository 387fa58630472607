"""Worker processes on this machine. Each uses one thread, and ends when its parent does."""

import gc
import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

# Each worker has a core to itself, so libraries must not start threads of their own.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "POLARS_MAX_THREADS"), "1")
_OBJECTS_A_SWEEP = 100_000  # stages make many objects that live long, which Python would sweep at every 700


def worker_count(useful: int, jobs: int | None) -> int:
    """At most `jobs`, or else the cores that this process's affinity and its container's CPU quota allow."""
    if jobs or useful == 1:
        return min(useful, jobs or 1)
    from loky import cpu_count

    return min(useful, int(cpu_count()))


class Pool:
    """Its processes start with the first task, and again with the first after `close`."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._executor: Any = None

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        """If a process has died, the future fails with `BrokenExecutor`."""
        if self._executor is None:
            # Unlike multiprocessing, loky does not run the user's script again in each worker.
            from multiprocessing import resource_tracker

            from loky import ProcessPoolExecutor

            resource_tracker.ensure_running()  # its start would unblock the signal that workers are to inherit blocked

            # loky replaces a worker that has grown, which is wanted and no news to the user.
            warnings.filterwarnings("ignore", "A worker (was restarted|stopped while)", module="loky")
            self._executor = ProcessPoolExecutor(
                self._size, initializer=_begin_worker, initargs=(os.getpid(),), env=ONE_THREAD
            )
        future: Future[T] = Future()
        try:
            with _uninterrupted():
                future = self._executor.submit(function, *arguments)
        except BrokenExecutor as error:
            future.set_exception(error)
        return future

    def close(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(kill_workers=True)
            self._executor = None


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Processes that start here never hear Ctrl-C, which a terminal sends to all: their parent ends them.

    The parent's own handlers wait, since a worker that is left half started prints a traceback.
    """
    heard: list[int] = []
    handlers: dict[int, Any] = {}
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        for number in (signal.SIGINT, signal.SIGTERM):
            if threading.current_thread() is threading.main_thread() and callable(signal.getsignal(number)):
                handlers[number] = signal.signal(number, lambda number, _: heard.append(number))
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        for caught, handler in handlers.items():
            signal.signal(caught, handler)
        for caught in heard:
            signal.raise_signal(caught)


def _begin_worker(parent: int) -> None:
    gc.set_threshold(_OBJECTS_A_SWEEP)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
