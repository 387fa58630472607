"""Running stages on a Dask cluster. As in the local pool, tasks carry their frames and only the writer stores."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec

from themeflow.errors import ThemeflowError
from themeflow.workspace.cluster_address import scheduler_address
from themeflow.workspace.plan import Plan
from themeflow.workspace.workers import Outcome, Task, run_task


class Cluster:
    """A scheduler that may be used. Making one checks all that can be checked without a connection."""

    def __init__(self, address: str) -> None:
        self.address = scheduler_address(address)
        if find_spec("distributed") is None:
            raise ThemeflowError("--scheduler needs Dask: pip install 'themeflow[dask]'.")

    def workers(self, plan: Plan, model: str | None) -> "ClusterWorkers":
        return ClusterWorkers(self.address)


class ClusterWorkers:
    def __init__(self, address: str) -> None:
        from distributed import Client

        self._client = Client(address, set_as_default=False)

    def close(self) -> None:
        self._client.close()

    def run(self, tasks: Iterable[Task]) -> Iterator[Outcome]:
        for task in tasks:
            yield self._client.submit(run_task, task, pure=False).result()
