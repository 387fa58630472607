"""Recognising an input folder under a new name, so that what was deleted on the way can be pruned too."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from themeflow.errors import UnusableFileError
from themeflow.progress import notice
from themeflow.store.database import Database
from themeflow.types import storable
from themeflow.workspace.articles.entries import Entry
from themeflow.workspace.articles.file_versions import file_digest, has_gone


def follow_moves(database: Database, entries: Sequence[Entry]) -> None:
    """Rename the stored files of each folder that has gone, if half of them are among the entries in the same places.

    With fewer, it may be an unmounted disk that has some files in common with this one.
    """
    stored = database.run("moves/stored_files").rows()
    listed = {storable(entry.source) for entry in entries}
    by_place = {(entry.collection, entry.place): entry for entry in entries if entry.place}
    found: dict[tuple[Path, Path], set[str]] = defaultdict(set)
    versions: dict[Entry, set[str]] = {}
    for target, source, digest, held in stored:
        parts = Path(source).parts
        for depth in range(1, len(parts)) if source not in listed else ():
            entry = by_place.get((target, parts[depth:]))
            if entry is None or not _has_left(source, Path(entry.source)):
                continue
            if digest is None or digest != file_digest(Path(entry.source)):
                if entry not in versions:
                    versions[entry] = _versions(entry)
                if versions[entry].isdisjoint(held):
                    continue
            found[Path(*parts[:depth]), Path(entry.source).parents[len(entry.place) - 1]].add(source)
    if not found:
        return
    files = {source for _, source, *_ in stored}
    skipped = set(database.run("status/skips")["source"])
    for (old, new), met in found.items():
        names = {name: new / Path(name).relative_to(old) for name in files | skipped if old in Path(name).parents}
        names = {name: path for name, path in names.items() if name not in listed}
        if 2 * len(met) >= len(files & names.keys()) > 0 and all(map(_has_left, names, names.values())):
            renamed = pl.DataFrame({"old": list(names), "new": [storable(str(path)) for path in names.values()]})
            with database.transaction():
                database.run("moves/rename", renamed)
            files -= names.keys()
            notice(f"The folder {old} has moved to {new}.")


def _has_left(source: str, new: Path) -> bool:
    """A link may stand where the folder was."""
    return has_gone(source) or (Path(source).exists() and Path(source).parent.resolve() == new.parent)


def _versions(entry: Entry) -> set[str]:
    try:
        return {article.as_read for article in entry.read()}
    except UnusableFileError:
        return set()
