"""One collection on two workers, which would otherwise leave all cores but one idle.

Each worker takes the next stage whose inputs are made, and keeps its frames and trees from one stage to the next.
"""

import gc
import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from queue import SimpleQueue

from themeflow.etl.stage import Frames, Inputs
from themeflow.workspace.building.plan import Step
from themeflow.workspace.building.pool import Call
from themeflow.workspace.building.shelf import Shelf
from themeflow.workspace.building.workers import Failure, Outcome, Result, Task, Workers, run_steps
from themeflow.workspace.stages import with_required

_LANES = 2  # most stages wait for the one before, so a third would only build the trees again

_kept: list[Inputs] = []  # in a worker


def relay(task: Task, workers: Workers) -> Iterator[Outcome]:
    """The results as they are made, each after those that it rests on. The workers are fit only to be closed then."""
    race = _Race(task)
    for _ in range(_LANES):
        workers.pool.borrow(race.run_lane).add_done_callback(lambda _: race.news.put(None))
    running = _LANES
    while running:
        news = [race.news.get() for _ in range(max(1, race.news.qsize()))]
        running -= news.count(None)
        if results := [result for result in news if result]:
            yield results
    if left := tuple(step for step in task.steps if step.stage.name not in race.made):
        workers.close()  # an ordinary task finds out what went wrong
        yield from workers.run([replace(task, steps=left, frames={**task.frames, **race.frames(set(race.made))})])


class _Race:
    """What the lanes share. Each runs in a thread of the writer's, so that no worker waits while it stores."""

    def __init__(self, task: Task) -> None:
        self.made: dict[str, Result] = {}
        self.news: SimpleQueue[Result | None] = SimpleQueue()
        self._task = task
        self._stored = Shelf(dict(task.frames))  # packing takes less time than the pipes would
        names = {step.stage.name for step in task.steps}
        self._before = {name: {stage.name for stage in with_required([name])} & (names - {name}) for name in names}
        awaited = Counter(name for before in self._before.values() for name in before)
        self._waiting = sorted(task.steps, key=lambda step: -awaited[step.stage.name])
        self._change = threading.Condition()

    def frames(self, stages: set[str]) -> Frames:
        return {table: frame for name in sorted(stages) for table, frame in self.made[name].frames.items()}

    def run_lane(self, call: Call) -> None:
        """A failure in either lane ends both."""
        held: set[str] = set()
        try:
            step = self._next(None)
            while step:
                name = step.stage.name
                leg = replace(self._task, steps=(step,), frames=self.frames(self._before[name] - held))
                outcome = call(_run_leg, leg, None if held else self._stored)
                held |= {name, *self._before[name]}
                step = None if isinstance(outcome, Failure) else self._next(outcome[0])
        finally:
            with self._change:
                self._waiting.clear()
                self._change.notify_all()

    def _next(self, finished: Result | None) -> Step | None:
        """The ready step that most others wait for. The lane that has just finished chooses first."""
        with self._change:
            if finished:
                self.made[finished.step.stage.name] = finished
                self.news.put(finished)
                self._change.notify_all()
            while self._waiting:
                for step in self._waiting:
                    if self._before[step.stage.name] <= self.made.keys():
                        self._waiting.remove(step)
                        return step
                self._change.wait()
            return None


def _run_leg(task: Task, stored: Shelf | None) -> Outcome:
    """The stored frames come with a worker's first leg. Each task brings those that the other worker has made."""
    if stored is not None:
        gc.set_threshold(0)  # all that is made from now on lives as long as the process
        _kept[:] = [Inputs(dict(stored), task.model, task.collection)]
    _kept[0].add(dict(task.frames))
    return run_steps(task, _kept[0])
