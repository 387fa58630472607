"""Running stages, here or in worker processes. Workers get frames and return frames; they touch no store."""

import gc
import time
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from themeflow.errors import ThemeflowError
from themeflow.etl.stage import Inputs, Stage
from themeflow.workspace.building.plan import Step
from themeflow.workspace.building.pool import Pool
from themeflow.workspace.building.shelf import Shelf, ShelvedInputs, return_free_memory


@dataclass(frozen=True)
class Task:
    """Steps to run on a batch of documents, or on one collection and perhaps first on its documents.

    `frames` are the stored ones that the steps need.
    """

    keys: tuple[str, ...]
    steps: tuple[Step, ...]
    frames: Mapping[str, pl.DataFrame]
    model: str | None = None
    collection: str | None = None

    def only(self, document_id: str) -> "Task":
        frames = {table: frame.filter(pl.col("document_id") == document_id) for table, frame in self.frames.items()}
        return replace(self, keys=(document_id,), frames=frames)


@dataclass(frozen=True)
class Result:
    """What one step made for some documents, or for one collection."""

    keys: tuple[str, ...]
    step: Step
    frames: Mapping[str, pl.DataFrame]
    seconds: float

    @property
    def rows(self) -> int:
        return self.frames.height if isinstance(self.frames, Shelf) else sum(map(len, self.frames.values()))


@dataclass(frozen=True)
class Failure:
    """Why nothing was made for one document or collection."""

    key: str
    reason: str
    died: bool = False


Outcome = list[Result] | Failure


def in_story_order(frame: pl.DataFrame, documents: pl.DataFrame) -> pl.DataFrame:
    """The rows of these documents, in their order."""
    return documents.select("document_id").join(frame, "document_id", maintain_order="left_right")


def run_task(task: Task) -> Outcome:
    """Nearly all that stages make lives until the task ends, so no garbage is looked for meanwhile."""
    thresholds = gc.get_threshold()
    gc.set_threshold(0)  # loading the model would undo `gc.disable`
    try:
        return run_steps(task, _inputs(task))
    finally:
        gc.set_threshold(*thresholds)
        if isinstance(task.frames, Shelf):
            gc.unfreeze()
            gc.collect()  # the trees, before the results are unpacked
            return_free_memory()


def _inputs(task: Task) -> Inputs:
    if isinstance(task.frames, Shelf):
        return ShelvedInputs({}, task.model, task.collection, shelf=task.frames)
    return Inputs(dict(task.frames), task.model, task.collection)


def run_steps(task: Task, inputs: Inputs) -> Outcome:
    results = []
    for step in task.steps:
        started = time.perf_counter()
        try:
            frames = step.stage.run(inputs)
        except (Exception, pl.exceptions.PanicException) as error:
            if isinstance(error, ThemeflowError) and step.stage.name == "parse":
                raise  # about the model, so it would be the same for every document
            return Failure(task.keys[0], f"the stage {step.stage.name} failed ({type(error).__name__}: {error})")
        keys = task.keys
        if task.collection is not None and step.stage.scope == "document":
            # Later steps get what they would have read from the store.
            keys = tuple(inputs["documents"]["document_id"])
            frames = {table: in_story_order(frame, inputs["documents"]) for table, frame in frames.items()}
        results.append(Result(keys, step, inputs.add(frames), time.perf_counter() - started))
        del frames
        if isinstance(task.frames, Shelf):
            return_free_memory()
    return results


class Workers:
    """A pool of `jobs` processes; with one job, the calling process itself.

    A stage that crashes natively, or runs out of memory, takes its process with it. The file `crash_mark` outlasts
    such a death, and while it exists even one job runs in a worker, so that the same task cannot end every run.
    """

    def __init__(self, jobs: int, crash_mark: Path, *, frugal: bool = False) -> None:
        self.jobs = jobs
        self._crash_mark = crash_mark
        self._in_process = jobs == 1 and not crash_mark.exists()
        self.pool = Pool(jobs, frugal=frugal)

    def close(self) -> None:
        self.pool.close()

    def preload(self, stages: Iterable[Stage]) -> None:
        """Start the processes, and have them import these stages."""
        self.pool.preload(*(stage.function.partition(":")[0] for stage in stages))

    def run(self, tasks: Iterable[Task]) -> Iterator[Outcome]:
        """Outcomes in the order of the tasks. Only a few tasks are held at a time."""
        waiting: deque[tuple[Task, Future[Outcome]]] = deque()
        for task in tasks:
            waiting.append((task, self._submit(task)))
            if self._in_process or len(waiting) > 4 * self.jobs:
                yield from self._next(waiting)
        while waiting:
            yield from self._next(waiting)

    def _next(self, waiting: deque[tuple[Task, Future[Outcome]]]) -> Iterator[Outcome]:
        """The oldest task's outcome. After a failure all are settled, so that what is tried again runs alone."""
        if not isinstance(first := _outcome(*waiting[0]), Failure):
            waiting.popleft()
            yield first
            return
        settled = [(task, _outcome(task, future)) for task, future in waiting]
        waiting.clear()
        if any(isinstance(outcome, Failure) and outcome.died for _, outcome in settled):
            self.close()
        for task, outcome in settled:
            if isinstance(outcome, Failure) and len(task.keys) > 1:
                yield from (self._alone(task.only(key)) for key in task.keys)
            elif isinstance(outcome, Failure) and outcome.died:  # a death fails every task in the pool
                yield self._alone(task)
            else:
                yield outcome

    def _alone(self, task: Task) -> Outcome:
        outcome = _outcome(task, self._submit(task))
        if isinstance(outcome, Failure) and outcome.died:
            self.close()
            self._crash_mark.touch()
        return outcome

    def _submit(self, task: Task) -> Future[Outcome]:
        if not self._in_process:
            return self.pool.submit(run_task, task)
        future: Future[Outcome] = Future()
        self._crash_mark.touch()
        try:
            future.set_result(run_task(task))
        finally:
            self._crash_mark.unlink()
        return future


def _outcome(task: Task, future: Future[Outcome]) -> Outcome:
    try:
        return future.result()
    except BrokenExecutor:
        return Failure(task.keys[0], "its worker died, perhaps for lack of memory", died=True)
