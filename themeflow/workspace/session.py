"""Both stores of a workspace, open under its lock."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from pathlib import Path

from themeflow.errors import ThemeflowError
from themeflow.graph.engines import Graph
from themeflow.progress import notice
from themeflow.store.database import FILE_NAME, Database
from themeflow.store.settings import open_database, read_settings, save_settings
from themeflow.summarize.batch import Batch
from themeflow.summarize.collection import Collection
from themeflow.workspace.graph_owner import connect, has_moved, identity, leave_engine


class Session:
    """The graph is opened on first use, so SQL works while Neo4j is down."""

    def __init__(self, folder: Path, database: Database, resources: ExitStack) -> None:
        self.folder = folder
        self.database = database
        self.settings = read_settings(database)
        self.failures: dict[str, str] = {}  # the collections that could not be built, and why
        self._resources = resources

    @cached_property
    def graph(self) -> Graph:
        graph = connect(self.folder, self.settings, write=self.database.write)
        return self._resources.enter_context(closing(graph))

    @property
    def model(self) -> str | None:
        return self.settings.get("model")

    def collections(self) -> list[str]:
        return self.database.run("collections")["collection"].to_list()

    def collection(self, name: str, batch: Batch | None = None) -> Collection:
        if name in self.failures:
            raise ThemeflowError(f"It could not be built: {self.failures[name]}")
        return Collection(name, self.database, self.graph, batch)


@contextmanager
def open_session(
    folder: Path, *, write: bool, create: bool = False, changes: dict[str, str] | None = None
) -> Iterator[Session]:
    """Open a workspace. `changes` are new settings, which are remembered only once the graph answers."""
    if create:
        folder.mkdir(parents=True, exist_ok=True)
    elif not (folder / FILE_NAME).is_file():
        raise ThemeflowError(f"There is no workspace at {folder}. `themeflow ingest` makes one.")
    with ExitStack() as resources:
        database = resources.enter_context(open_database(folder, write=write, create=create))
        session = Session(folder, database, resources)
        if write:
            _settle(session, changes or {})
        yield session


def _settle(session: Session, changes: dict[str, str]) -> None:
    """Remember new settings, and leave nothing of ours in any graph but the one that they name."""
    before = dict(session.settings)
    if changes.get("graph", before["graph"]) != before["graph"]:
        session.settings["graph_database"] = ""  # it was the old server's
    session.settings.update(changes)
    session.settings.update(identity(session.folder, session.settings))
    if not changes.items() <= before.items():
        session.graph.builds()
    if has_moved(before, session.settings):
        if session.settings["graph"] != "neo4j" and not session.settings["graph_database"]:
            # The default is stored by its name, since another login may have another.
            session.settings["graph_database"] = session.graph.database
        # What an earlier stay left there has missed every removal and edit since.
        stayed, present = set(session.graph.collections()), set(session.collections())
        session.graph.drop(sorted(stayed - present))
        session.graph.vacate(sorted(stayed & present))
        leave_engine(session.folder, before)
    elif session.settings["id"] != before["id"]:
        notice("This workspace is a copy, so it gets a graph of its own on the server. The original's is left alone.")
    if session.settings != before:
        save_settings(session.database, **session.settings)
