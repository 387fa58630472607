"""The graph engines behind one interface. An engine's library loads only when it is opened."""

from pathlib import Path
from urllib.parse import urlsplit

from themeflow.errors import UsageError
from themeflow.graph.engines.layers import Build, Graph

__all__ = ["Build", "Graph", "check_address", "open_graph"]

_SCHEMES = ("bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc")


def check_address(address: str) -> None:
    """Refuse what names no engine. The address is never repeated, since it may hold a password."""
    if address in ("embedded", "neo4j"):
        return
    if "@" in address:
        raise UsageError("A graph address must not hold credentials: set NEO4J_USERNAME and NEO4J_PASSWORD instead.")
    try:
        parts = urlsplit(address)
        valid = parts.scheme in _SCHEMES and parts.hostname and parts.port != 0
        extras = parts.path.strip("/") or parts.query or parts.fragment
    except ValueError:
        valid, extras = False, ""
    if not valid or extras or " " in address or not address.isprintable():
        raise UsageError("The graph must be embedded, neo4j, or an address such as bolt://HOST:PORT or neo4j+s://HOST.")


def open_graph(address: str, folder: Path, workspace_id: str, *, write: bool, database: str | None = None) -> Graph:
    """Open a workspace's graph. The caller holds the workspace's lock, and has decided to trust the address.

    `database` is one of a server at an address. Without it, the server takes the user's default.
    """
    check_address(address)
    if address == "embedded":
        from themeflow.graph.engines.embedded import EmbeddedGraph

        return EmbeddedGraph(folder, workspace_id, write=write)

    if address == "neo4j":
        from themeflow.graph.engines.own_neo4j import OwnNeo4jGraph

        return OwnNeo4jGraph(folder, workspace_id, write=write)

    from themeflow.graph.engines.neo4j import Neo4jGraph, credentials_from_environment

    return Neo4jGraph(address, credentials_from_environment(), folder, workspace_id, write=write, database=database)
