"""Running stages on a Dask cluster. As in the local pool, tasks carry their frames and only the writer stores."""

import pickle
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from importlib.util import find_spec
from typing import TYPE_CHECKING

from themeflow.errors import ThemeflowError
from themeflow.workspace.building.cluster.address import scheduler_address
from themeflow.workspace.building.cluster.remote import library_versions, run_packed
from themeflow.workspace.building.plan import Plan
from themeflow.workspace.building.workers import Failure, Outcome, Task

if TYPE_CHECKING:
    from themeflow.workspace.building.cluster.connection import Connection

_TASKS_A_WORKER = 4


class Cluster:
    """A scheduler that may be used. Making one checks all that can be checked without a connection."""

    def __init__(self, address: str) -> None:
        self._address = scheduler_address(address)
        if find_spec("distributed") is None:
            raise ThemeflowError("--scheduler needs Dask: pip install 'themeflow[dask]'.")
        from themeflow.workspace.building.cluster.connection import credentials

        self._security = credentials(self._address)

    def workers(self, plan: Plan) -> "ClusterWorkers":
        from themeflow.workspace.building.cluster.connection import Connection

        return ClusterWorkers(Connection(self._address, self._security), plan)


class ClusterWorkers:
    """The cluster's workers, for one plan. Dask itself repeats the task of a worker that dies."""

    def __init__(self, connection: "Connection", plan: Plan) -> None:
        self._connection = connection
        self._plan = plan

    def close(self) -> None:
        self._connection.close()

    def run(self, tasks: Iterable[Task]) -> Iterator[Outcome]:
        """Outcomes in the order of the tasks. Only a few tasks for each worker are held at a time."""
        waiting: deque[tuple[Task, Future[bytes | None]]] = deque()
        for task in tasks:
            waiting.append((task, self._submit(task)))
            while len(waiting) > _TASKS_A_WORKER * max(1, self._connection.worker_count()):
                yield from self._next(waiting)
        while waiting:
            yield from self._next(waiting)

    def _next(self, waiting: deque[tuple[Task, Future[bytes | None]]]) -> Iterator[Outcome]:
        task, future = waiting.popleft()
        outcome = self._outcome(task, future)
        if not isinstance(outcome, Failure) or (len(task.keys) == 1 and not outcome.died):
            yield outcome
            return
        if outcome.died:  # Dask blames every task that a dead worker held, so this one is tried again alone
            for _, other in waiting:
                self._connection.result(other)
        parts = [task.only(key) for key in task.keys] if len(task.keys) > 1 else [task]
        yield from (self._outcome(part, self._submit(part)) for part in parts)

    def _submit(self, task: Task) -> Future[bytes | None]:
        recipes = {step.stage.name: self._plan.recipes[step.stage.name] for step in task.steps}
        return self._connection.submit(run_packed, library_versions(), self._plan.model, recipes, pickle.dumps(task))

    def _outcome(self, task: Task, future: Future[bytes | None]) -> Outcome:
        if (packed := self._connection.result(future)) is None:
            return Failure(task.keys[0], "its workers died, perhaps for lack of memory", died=True)
        outcome: Outcome = pickle.loads(packed)
        return outcome
