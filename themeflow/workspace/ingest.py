"""From paths and texts to rows of `documents`."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from themeflow.errors import ThemeflowError, UnusableFileError, UsageError
from themeflow.etl.readers import find_files, read_file, read_text
from themeflow.progress import notice, progress
from themeflow.sql import table_frame
from themeflow.store.database import Database
from themeflow.types import Article, fingerprint
from themeflow.workspace.tasks import batches

DEFAULT_COLLECTION = "default"
_CHARACTERS_A_COMMIT = 5_000_000

Source = str | os.PathLike[str]


@dataclass(frozen=True)
class Entry:
    """Something to read, such as a file, and the collection that it is meant for."""

    collection: str
    source: str
    read: Callable[[], list[Article]] = field(compare=False)


@dataclass(frozen=True)
class Skip:
    collection: str
    source: str
    reason: str


@dataclass(frozen=True)
class IngestReport:
    """The collections that were read into, how many articles were found, how many files were new or changed."""

    collections: tuple[str, ...]
    articles: int
    changed: int
    skips: tuple[Skip, ...]


def find_entries(sources: Source | Iterable[Source], collection: str | None = None, each: bool = False) -> list[Entry]:
    """List what is to be read, failing before anything is stored when a path is missing or holds nothing."""
    if each and collection is not None:
        raise UsageError("Give either a collection's name or --each, not both.")
    if collection is not None and not collection.strip():
        raise UsageError("A collection's name cannot be blank.")
    name = collection or DEFAULT_COLLECTION
    entries = []
    for source in [sources] if isinstance(sources, str | os.PathLike) else sources:
        if isinstance(source, str) and _is_text(source):
            label = f"text:{fingerprint(source)}"
            entries.append(Entry(name, label, partial(read_text, source, label)))
            continue
        root = Path(source).resolve()
        if not root.exists():
            raise ThemeflowError(f"No such file or folder: {source}")
        files = find_files(root)
        if each:
            files = _in_subfolders(root, files)
        if not files:
            raise ThemeflowError(f"There are no files in {'the subfolders of ' if each else ''}{source}.")
        for file in files:
            entries.append(
                Entry(file.relative_to(root).parts[0] if each else name, str(file), partial(read_file, file))
            )
    return list(dict.fromkeys(entries))


def _is_text(source: str) -> bool:
    """Whether a string is an article and not a path: it has several words, and names nothing on disk."""
    looks_like_prose = "\n" in source or len(source.split()) > 12 or (" " in source and source.strip()[-1:] in '.!?"”')
    return (looks_like_prose or not source.strip()) and not os.path.lexists(source)


def _in_subfolders(root: Path, files: Sequence[Path]) -> list[Path]:
    inside = [file for file in files if len(file.relative_to(root).parts) > 1]
    if inside and (loose := len(files) - len(inside)):
        notice(f"Left out {loose} files that are in no subfolder of {root}.")
    return inside


def store_entries(database: Database, entries: Sequence[Entry]) -> IngestReport:
    """Read the entries into `documents`. A file replaces its earlier version; an unusable one leaves it alone."""
    skips: list[Skip] = []
    collections: dict[str, None] = {}
    articles = changed = 0
    read = _read(entries, skips)
    for batch in batches(read, lambda item: sum(len(article.text) for article in item[1]), _CHARACTERS_A_COMMIT):
        rows = [
            (entry.collection, a.document_id, entry.source, a.row, a.title, a.date, a.dateline, a.url, a.text)
            for entry, found in batch
            for a in found
        ]
        incoming = table_frame("documents", rows)
        different = database.run("ingest/changed", incoming)
        with database.transaction():
            database.run_on("skips", "ingest/delete_sources", incoming.select("collection", "source").unique())
            database.run_on("documents", "ingest/delete_sources", different)
            database.insert("documents", incoming.join(different, ["collection", "source"], how="semi"))
        collections.update(dict.fromkeys(incoming["collection"]))
        articles += incoming.height
        changed += different.height
    skipped = table_frame("skips", ((skip.collection, skip.source, skip.reason) for skip in skips))
    with database.transaction():
        database.run_on("skips", "ingest/delete_sources", skipped)
        database.insert("skips", skipped)
    if skips and not articles:
        others = f", and {len(skips) - 1} more files were unusable" if len(skips) > 1 else ""
        raise ThemeflowError(f"No usable article. {skips[0].source}: {skips[0].reason.rstrip('.')}{others}.")
    for skip in skips:
        notice(f"Skipped {skip.source}: {skip.reason}")
    return IngestReport(tuple(collections), articles, changed, tuple(skips))


def _read(entries: Sequence[Entry], skips: list[Skip]) -> Iterator[tuple[Entry, list[Article]]]:
    with progress("Loading files", len(entries)) as advance:
        for entry in entries:
            try:
                yield entry, entry.read()
            except UnusableFileError as error:
                skips.append(Skip(entry.collection, entry.source, str(error)))
            advance(1)
