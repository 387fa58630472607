"""Worker processes on this machine. Each uses one thread, and ends when its parent does."""

import gc
import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from importlib import import_module
from queue import SimpleQueue
from typing import Any, Protocol, TypeVar

T = TypeVar("T")

# Each worker has a core to itself, so libraries must not start threads of their own.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "POLARS_MAX_THREADS"), "1")
# loky replaces a worker that has grown by so many bytes. The models and tables alone take more than its own limit.
_GROWTH = {"LOKY_MAX_MEMORY_LEAK_SIZE": "6e8"}
# Each task would otherwise ask the system again for the pages that the last gave back. For the C library and Polars.
_KEEP_FREED = {"MALLOC_MMAP_THRESHOLD_": str(1 << 25), "MALLOC_TRIM_THRESHOLD_": str(1 << 27)}
_KEEP_FREED |= {"_RJEM_MALLOC_CONF": "dirty_decay_ms:10000,muzzy_decay_ms:0"}
_OBJECTS_A_SWEEP = 100_000  # stages make many objects that live long, which Python would sweep at every 700

_spares: list[Any] = []


def worker_count(useful: int, jobs: int | None) -> int:
    """At most `jobs`, or else the cores that this process's affinity and its container's CPU quota allow."""
    if jobs or useful == 1:
        return min(useful, jobs or 1)
    from loky import cpu_count

    return min(useful, int(cpu_count()))


@contextmanager
def spare_process(jobs: int | None, *modules: str) -> Iterator[None]:
    """Start a process for the next pool, and have it import modules while this one still imports its own."""
    try:
        if worker_count(2, jobs) > 1:
            with _uninterrupted():
                _spares.append(_executor(frugal=False))
                _spares[-1].submit(_import, modules)
        yield
    finally:
        while _spares:
            _spares.pop().shutdown(wait=False, kill_workers=True)


def has_spare() -> bool:
    return bool(_spares)


class Call(Protocol):
    """Runs a function in one process and waits for it. If that process has died, it raises `BrokenExecutor`."""

    def __call__(self, function: Callable[..., T], /, *arguments: object) -> T: ...


class Pool:
    """Its processes start when first needed, and again after `close`. A thread for each hands it the next work.

    `frugal` ones give freed memory back at once.
    """

    def __init__(self, size: int, *, frugal: bool = False) -> None:
        self._size = size
        self._frugal = frugal
        self._executors: list[Any] = []

    def preload(self, *modules: str) -> None:
        """Have each process import some modules, before any further work."""
        with _uninterrupted():
            if not self._executors:
                self._threads = ThreadPoolExecutor(self._size)
                self._free: SimpleQueue[Any] = SimpleQueue()
                for _ in range(self._size):
                    self._executors.append(_spares.pop() if _spares and not self._frugal else _executor(self._frugal))
                    self._free.put(self._executors[-1])
            for executor in self._executors:
                with suppress(BrokenExecutor):
                    executor.submit(_import, modules)

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        return self.borrow(lambda call: call(function, *arguments))

    def borrow(self, work: Callable[[Call], T]) -> Future[T]:
        """Run `work` in a thread, with the next free process to itself."""
        if not self._executors:
            self.preload()
        return self._threads.submit(_lend, self._free, work)

    def close(self) -> None:
        executors, self._executors = self._executors, []
        if executors:
            self._threads.shutdown(wait=False, cancel_futures=True)
        for executor in executors:
            executor.shutdown(wait=False, kill_workers=True)


def _lend(free: SimpleQueue[Any], work: Callable[[Call], T]) -> T:
    executor = free.get()
    try:
        return work(lambda function, *arguments: executor.submit(function, *arguments).result())
    finally:
        free.put(executor)


def _executor(frugal: bool) -> Any:
    """Of one process. Unlike multiprocessing, loky does not run the user's script again there."""
    from loky import ProcessPoolExecutor

    # That loky has replaced a worker is no news to the user.
    warnings.filterwarnings("ignore", "A worker (was restarted|stopped while)", module="loky")
    env = ONE_THREAD | _GROWTH | ({} if frugal else _KEEP_FREED)
    return ProcessPoolExecutor(1, initializer=_begin_worker, initargs=(os.getpid(),), env=env)


def _import(modules: tuple[str, ...]) -> None:
    """Nobody hears of an error, which will show again when the module is used."""
    for module in modules:
        import_module(module)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Processes that start here never hear Ctrl-C, which a terminal sends to all: their parent ends them.

    The parent's own handlers wait, since a worker that is left half started prints a traceback.
    """
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # its start would unblock the signal that workers are to inherit blocked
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
