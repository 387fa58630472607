"""A workspace that leaves nothing behind."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from themeflow.errors import ThemeflowError
from themeflow.workspace.api import Workspace
from themeflow.workspace.session import open_session


@contextmanager
def temporary_workspace(graph: str | None = None, model: str | None = None) -> Iterator[Workspace]:
    with TemporaryDirectory(prefix="themeflow-") as name:
        try:
            yield Workspace(name, graph, model)
        finally:
            # A graph that never answered has nothing to clear, and its first error is the one to report.
            with suppress(ThemeflowError):
                _clear_graph(Path(name), graph)


def _clear_graph(folder: Path, graph: str | None) -> None:
    if graph == "neo4j":
        from themeflow.graph.engines import stop_server

        stop_server(folder)
    elif graph not in (None, "embedded"):
        with open_session(folder, write=True) as session:
            session.graph.drop_all()
