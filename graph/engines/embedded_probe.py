"""Reads a graph's file through in a child process, and on a copy, since Ladybug can crash on a damaged one."""

import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import ladybug

from themeflow.graph.engines.embedded_copy import copy_graph, reading
from themeflow.graph.engines.embedded_tables import literal, open_file, read_tables, rows

_UNREADABLE = 65  # the child's exit code
_KEYS_TRIED = 100  # of each table
_SECONDS, _BYTES_A_SECOND = 300, 1 << 19  # damage can also send Ladybug round a loop
# These say something about the machine, not about the file.
_NOT_DAMAGE = re.compile(
    r"\block\b|permission denied|read-only file|no space|cannot write|mmap|too many open", re.IGNORECASE
)


class UnreadableError(RuntimeError):
    pass


def blames_file(error: BaseException, path: Path) -> bool:
    return not isinstance(error, OSError) and not _NOT_DAMAGE.search(str(error).replace(str(path.parent), ""))


def sound_copy(path: Path, logs: Sequence[Path], folder: Path, *, afresh: bool) -> Path:
    """A copy in `folder` that has taken in its logs and can be read to its end. `afresh` copies only what is live."""
    copy = folder / path.name
    command = [sys.executable, "-P", "-m", __name__, "afresh" if afresh else "whole", copy, path, *logs]
    seconds = _SECONDS + path.stat().st_size / _BYTES_A_SECOND
    try:
        child = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        raise UnreadableError("reading it does not end") from None
    reason = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    stopped = -child.returncode in (signal.SIGINT, signal.SIGTERM, 9)
    if child.returncode == 1 or stopped:
        raise OSError(reason or f"The process that was reading {path} was stopped.")
    if child.returncode:
        raise UnreadableError(reason or "Ladybug crashes on it")
    return copy


def _require_unheld(path: Path) -> None:
    """What a client goes on to write would be missing from the copy."""
    if sys.platform != "win32":  # where the copying fails by itself
        import fcntl

        with path.open("rb") as file:
            try:
                fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                sys.exit(f"Another program has {path} open for writing. Close it there.")


def _read_through(connection: ladybug.Connection) -> None:
    tables = read_tables(connection)
    for table in tables.values():
        for ends in table.parts:
            match, values = reading(tables, table, ends)
            lengths = ", ".join(f"max(size(CAST({value} AS STRING))) AS size{i}" for i, (value, _) in enumerate(values))
            rows(connection, f"{match} RETURN {lengths}")


def _rehearse_changes(connection: ladybug.Connection) -> None:
    """A scan reads no index and writes no page. Replacing a sample of nodes by their keys does both."""
    for table in read_tables(connection).values():
        if table.key and table.kinds[table.key] == "STRING":
            match, column = f"MATCH (row:`{table.name}`)", f"row.`{table.key}`"
            keys = rows(connection, f"{match} RETURN {column}")
            for (key,) in keys[:: len(keys) // _KEYS_TRIED + 1]:
                if not rows(connection, f"{match} WHERE {column} = {literal(key)} DETACH DELETE row RETURN 1"):
                    raise RuntimeError(f"the index of {table.name} is damaged")
                rows(connection, f"CREATE (:`{table.name}` {{`{table.key}`: {literal(key)}}})")
    rows(connection, "CHECKPOINT")


def _main(mode: str, copy: Path, path: Path, *logs: Path) -> None:
    _require_unheld(path)
    first = copy.with_name(f"old-{copy.name}") if mode == "afresh" else copy
    for source in (path, *logs):
        shutil.copyfile(source, f"{first}{source.name.removeprefix(path.name)}")
    if not first.stat().st_size:
        raise RuntimeError("it is empty")  # Ladybug would take it for a new one
    with open_file(first, read_only=False) as database, ladybug.Connection(database) as old:
        rows(old, "CHECKPOINT")
        if mode == "afresh":
            with open_file(copy, read_only=False, room=first.stat().st_size) as fresh, ladybug.Connection(fresh) as new:
                copy_graph(old, new)
                rows(new, "CHECKPOINT")
        else:
            _read_through(old)
    if mode == "whole":
        spare = shutil.copyfile(copy, copy.with_name(f"spare-{copy.name}"))
        with open_file(spare, read_only=False) as database, ladybug.Connection(database) as connection:
            _rehearse_changes(connection)
        spare.unlink()


if __name__ == "__main__":
    try:
        _main(sys.argv[1], *map(Path, sys.argv[2:]))
    except Exception as error:  # C++ exceptions arrive as all kinds
        print(" ".join(str(error).split()), file=sys.stderr)
        sys.exit(_UNREADABLE if blames_file(error, Path(sys.argv[3])) and not isinstance(error, ImportError) else 1)
