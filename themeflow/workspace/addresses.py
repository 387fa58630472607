"""Which Neo4j addresses may be sent this user's credentials.

A workspace remembers its address, but may have come from someone else. So the addresses that
the user has named are recorded with the user, not with the workspace.
"""

import os
from pathlib import Path

import platformdirs

from themeflow.errors import ThemeflowError
from themeflow.types import fingerprint

_LOCAL = ("embedded", "neo4j")


def _record(address: str) -> Path:
    return platformdirs.user_state_path("themeflow") / "named-addresses" / fingerprint(address)


def named_database(address: str) -> str:
    """The database that the environment names, if the address is of a server that may have several."""
    return "" if address in _LOCAL else os.environ.get("NEO4J_DATABASE", "").lower()  # Neo4j ignores its case


def record_named(address: str) -> None:
    if address not in _LOCAL:
        record = _record(address)
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(address, encoding="utf-8")


def require_named(address: str) -> None:
    if address in (*_LOCAL, os.environ.get("NEO4J_URI")):
        return
    record = _record(address)
    if not record.is_file() or record.read_text(encoding="utf-8") != address:
        raise ThemeflowError(
            f"This workspace keeps its graph at {address}, which you have not named, so no credentials were sent. "
            "If you trust it, set NEO4J_URI to it, or name it once with `themeflow ingest -w DIR --graph ADDRESS`."
        )
