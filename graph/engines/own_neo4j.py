"""The workspace's own Neo4j, whose files are ours to answer for.

Deleted text stays in a store's free records and in its transaction log, and Neo4j Community cannot compact either.
So erasing copies what is live to a second server, whose fresh store then takes the place of the first.
"""

import shutil
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import neo4j

from themeflow.graph.engines.base import query_text
from themeflow.graph.engines.local_server import start_server, stop_server
from themeflow.graph.engines.neo4j import BATCH_ROWS, Neo4jGraph
from themeflow.graph.engines.server_home import ServerHome
from themeflow.progress import progress


class OwnNeo4jGraph(Neo4jGraph):
    def __init__(self, folder: Path, workspace_id: str, *, write: bool) -> None:
        server = start_server(folder)
        self._home = ServerHome(folder)
        super().__init__(server.address, (server.username, server.password), folder, workspace_id, write=write)

    def leave(self) -> bool:
        self.vacate(self.collections())
        if not self.read("engine/anything").is_empty():
            self._replace_store()
            return True
        self.close()
        stop_server(self.folder)
        with self._reporting():
            self._home.discard_data()
        return False

    def _erase(self) -> None:
        self._replace_store()
        server = start_server(self.folder, quietly=True)
        self._connect(server.address, (server.username, server.password))

    def _replace_store(self) -> None:
        """Leaves the server stopped."""
        draft = self._home.draft
        with self._reporting(), progress("Rewriting Neo4j's files"):
            self._discard_draft()
            try:
                draft.mkdir()
                server = start_server(draft, quietly=True, wanted_password=self._home.password())
                login = (server.username, server.password)
                with (
                    Neo4jGraph(server.address, login, draft, self.workspace_id, write=True) as fresh,
                    self._driver.session(fetch_size=BATCH_ROWS) as old,
                ):
                    _copy(old, fresh._session)
                self.close()
                stop_server(self.folder)  # and the draft's
                self._home.adopt_draft()
            finally:
                self._discard_draft()

    def _discard_draft(self) -> None:
        if self._home.draft.exists():
            stop_server(self._home.draft)
            shutil.rmtree(self._home.draft)

    def _describe(self, error: Exception) -> str:
        if isinstance(error, OSError) and error.filename:
            return f"Cannot manage the workspace's Neo4j: {error}"
        return super()._describe(error)


def _copy(old: neo4j.Session, new: neo4j.Session) -> None:
    new.run(query_text("neo4j/index_marks")).consume()
    with old.begin_transaction() as reading:  # one, so that the edges name the nodes by the same ids
        for part in ("nodes", "edges"):
            for rows in _batches(reading, f"read_{part}"):
                new.run(query_text(f"neo4j/write_{part}"), rows=rows).consume()
    for name in ("unindex_marks", "remove_marks"):
        new.run(query_text(f"neo4j/{name}")).consume()
    for name in ("read_constraints", "read_indexes"):
        for statement in old.run(query_text(f"neo4j/{name}")).value():
            new.run(statement).consume()


def _batches(reading: neo4j.Transaction, name: str) -> Iterator[list[dict[str, Any]]]:
    records = iter(reading.run(query_text(f"neo4j/{name}")))
    while batch := [dict(record) for record in islice(records, BATCH_ROWS)]:
        yield batch
