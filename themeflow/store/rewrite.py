"""Rewriting the database into a fresh file, since DuckDB leaves deleted rows in the old one until it needs the room."""

import os
import shutil
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from graphlib import TopologicalSorter
from pathlib import Path

from themeflow.sql import statement
from themeflow.store.database import Database, quoted
from themeflow.store.paths import plain_path

_FAILED = "Cannot rewrite the database without what was deleted"


def rewrite(database: Database, amend: Callable[[Database], None]) -> None:
    """Replace the file by a copy of all that it holds now. `amend` changes the copy before it takes the name.

    Until then the old file is whole, and stays open so that no other client can change it.
    """
    path = database.path.resolve()
    draft = path.with_name(f"{path.name}.new")
    database.reopen()  # a user's statements may have changed the connection's settings
    _clear(draft)
    try:
        database.execute("CHECKPOINT", context=_FAILED)  # no log of the old file may be left to the new
        with plain_path(draft) as name:
            _copy(database, path, name)
        with closing(Database(draft, write=True)) as fresh:
            amend(fresh)
            fresh.execute("CHECKPOINT", context=_FAILED)
        draft.replace(path)
        _sync(path.parent)
    finally:
        database.reopen()
        _clear(draft)
    shutil.rmtree(f"{path}.tmp", ignore_errors=True)  # where a killed run spilled rows


def _copy(database: Database, path: Path, draft: Path) -> None:
    source, version = database.run("store/storage").row(0)
    names = {"source": quoted(source), "draft": _literal(str(draft)), "version": _literal(version)}

    def run(name: str, parameters: Mapping[str, object] | None = None, **more: str) -> None:
        database.execute(statement(f"store/{name}").format(**names, **more), parameters, context=_FAILED)

    run("attach_draft")
    shutil.copymode(path, draft)
    with suppress(PermissionError):
        os.chown(draft, path.stat().st_uid, path.stat().st_gid)
    run("copy_schema")
    # DuckDB's own copy of the rows fails on a table whose foreign key refers to itself.
    tables = {(row["schema"], row["name"]): row for row in database.run("store/tables").iter_rows(named=True)}
    parents = {key: {(key[0], name) for name in row["parents"]} for key, row in tables.items()}
    for key in TopologicalSorter({key: found - {key} for key, found in parents.items()}).static_order():
        table = {"table": ".".join(map(quoted, key)), "columns": ", ".join(map(quoted, tables[key]["columns"]))}
        if key not in parents[key]:
            run("copy_rows", None, **table)
            continue
        for row in database.execute(statement("store/row_ids").format(**names, **table), context=_FAILED)["id"]:
            run("copy_row", {"id": row}, **table)
    run("detach_draft")


def _clear(draft: Path) -> None:
    for leftover in draft.parent.glob(f"{draft.name}*"):
        if leftover.is_dir():
            shutil.rmtree(leftover)
        else:
            leftover.unlink()


def _sync(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _literal(text: str) -> str:
    """ATTACH takes no parameters."""
    return "'" + text.replace("'", "''") + "'"
