"""Both stores of a workspace, open under its lock."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from pathlib import Path

from themeflow.errors import ThemeflowError
from themeflow.graph.engines import Graph, open_graph
from themeflow.store.database import FILE_NAME, Database
from themeflow.store.lock import locked
from themeflow.store.settings import create_database, open_database, read_settings, save_settings
from themeflow.summarize.collection import Collection
from themeflow.workspace.addresses import require_named


class Session:
    """The graph is opened on first use, so SQL works while Neo4j is down."""

    def __init__(self, folder: Path, database: Database, resources: ExitStack) -> None:
        self.folder = folder
        self.database = database
        self.settings = read_settings(database)
        self._resources = resources

    @cached_property
    def graph(self) -> Graph:
        address = self.settings["graph"]
        require_named(address)
        graph = open_graph(address, self.folder, self.settings["id"], write=self.database.write)
        return self._resources.enter_context(closing(graph))

    @property
    def model(self) -> str | None:
        return self.settings.get("model")

    def collections(self) -> list[str]:
        return self.database.run("collections")["collection"].to_list()

    def collection(self, name: str) -> Collection:
        return Collection(name, self.database, self.graph)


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
        resources.enter_context(locked(folder, write=write))
        if create and not (folder / FILE_NAME).exists():
            create_database(folder)
        database = resources.enter_context(closing(open_database(folder, write=write)))
        session = Session(folder, database, resources)
        if changes and not changes.items() <= session.settings.items():
            session.settings.update(changes)
            session.graph.builds()
            save_settings(database, **changes)
        yield session
