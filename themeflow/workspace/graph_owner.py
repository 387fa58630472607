"""Whose graph is whose, when a workspace is copied or changes engine."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from themeflow.errors import ThemeflowError
from themeflow.graph.engines import Graph, open_graph
from themeflow.graph.engines.embedded_file import FILE_NAME as GRAPH_FILE_NAME
from themeflow.progress import notice
from themeflow.store.database import FILE_NAME
from themeflow.types import fingerprint
from themeflow.workspace.addresses import named_database, require_named


def place_of(folder: Path, database_file: Path) -> str:
    return f"{folder.stat().st_ino} {database_file.stat().st_ino}"


def identity(folder: Path, settings: Mapping[str, str]) -> dict[str, str]:
    """The settings that say which nodes are this workspace's.

    A graph inside the folder is copied with it. One on a server is not, so there a copy needs an id of its own.
    Inode numbers tell a copy from a folder that was only renamed.
    """
    place = place_of(folder, folder / FILE_NAME)
    if settings["graph"] in ("embedded", "neo4j") or settings.get("place") == place:
        return {"id": settings["id"]}
    return {"id": fingerprint(settings["id"], place), "place": place}


def connect(folder: Path, settings: Mapping[str, str], *, write: bool) -> Graph:
    require_named(settings["graph"])
    database = settings.get("graph_database") or None
    return open_graph(settings["graph"], folder, identity(folder, settings)["id"], write=write, database=database)


def tell_of_unused_database(settings: Mapping[str, str]) -> None:
    database = settings.get("graph_database", "")
    if named_database(settings["graph"]) not in ("", database):
        where = f"the database {database}" if database else "the server's default database"
        notice(f"The graph stays in {where}. Only `themeflow ingest --graph ADDRESS` moves it to NEO4J_DATABASE.")


def has_moved(before: Mapping[str, str], after: Mapping[str, str]) -> bool:
    return any(before.get(name, "") != after.get(name, "") for name in ("graph", "graph_database"))


def leave_engine(folder: Path, settings: Mapping[str, str]) -> None:
    """Take the workspace's nodes out of the engine that it used until now. A Neo4j that is down stops nothing."""
    engine = settings["graph"]
    files = {"embedded": folder / GRAPH_FILE_NAME, "neo4j": folder / "neo4j"}.get(engine)
    if files and not files.exists():
        return
    try:
        with closing(connect(folder, settings, write=True)) as graph:
            if graph.leave():
                notice(
                    f"Your own graph data stays in {files or 'the old server'}. "
                    f"It is joined to the articles again if you return with --graph {engine}."
                )
    except ThemeflowError as error:
        if engine == "embedded":
            raise
        notice(f"The old graph could not be removed, and its text remains in {files or 'the old server'}. {error}")
