"""Running stages, here or in worker processes. Workers get frames and return frames; they touch no store."""

import os
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Self

from themeflow.errors import ThemeflowError
from themeflow.etl.stage import Frames, Inputs
from themeflow.workspace.plan import Step

# Each worker has a core to itself, so libraries must not start threads of their own.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "POLARS_MAX_THREADS"), "1")


@dataclass(frozen=True)
class Task:
    """Steps to run on a batch of documents or on one collection, with the stored frames that they need."""

    keys: tuple[str, ...]
    steps: tuple[Step, ...]
    frames: Frames
    model: str | None = None
    collection: str | None = None


@dataclass(frozen=True)
class Result:
    """What one step made for the keys of one task."""

    keys: tuple[str, ...]
    step: Step
    frames: Frames
    seconds: float


def run_task(task: Task) -> list[Result]:
    inputs = Inputs(dict(task.frames), task.model, task.collection)
    results = []
    for step in task.steps:
        started = time.perf_counter()
        frames = step.stage.run(inputs)
        inputs.frames.update(frames)
        results.append(Result(task.keys, step, frames, time.perf_counter() - started))
    return results


def _follow_parent(parent: int) -> None:
    """End this worker when its parent is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


class Workers(ExitStack):
    """A pool of `jobs` processes; with one job, the calling process itself."""

    def __init__(self, jobs: int) -> None:
        super().__init__()
        self._jobs = jobs
        self._pool: Executor | None = None

    def __enter__(self) -> Self:
        if self._jobs > 1:
            # Unlike multiprocessing, loky does not run the user's script again in each worker.
            from loky import ProcessPoolExecutor

            pool = ProcessPoolExecutor(self._jobs, initializer=_follow_parent, initargs=(os.getpid(),), env=_ONE_THREAD)
            self.callback(pool.shutdown, kill_workers=True)
            self._pool = pool
        return self

    def run(self, tasks: Iterable[Task]) -> Iterator[list[Result]]:
        """Results in the order of the tasks. Only a few tasks are held at a time."""
        if self._pool is None:
            yield from map(run_task, tasks)
            return
        waiting: deque[Future[list[Result]]] = deque()
        try:
            for task in tasks:
                waiting.append(self._pool.submit(run_task, task))
                if len(waiting) > 4 * self._jobs:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenExecutor as error:
            raise ThemeflowError("A worker died, perhaps for lack of memory. Run again, with fewer --jobs.") from error
