"""From entries to rows of `documents`, reading only the files that have changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from themeflow.errors import ThemeflowError, UnusableFileError
from themeflow.etl.readers.rows import PartlyRead
from themeflow.progress import notice, progress
from themeflow.sql import table_frame
from themeflow.store.database import Database
from themeflow.types import storable
from themeflow.workspace.articles.entries import Entry
from themeflow.workspace.articles.file_versions import FileVersion, identify
from themeflow.workspace.articles.grouping import UNSORTED
from themeflow.workspace.articles.merging import Reading, Tally, merge
from themeflow.workspace.articles.moved_folders import follow_moves
from themeflow.workspace.building.tasks import batches

_CHARACTERS_A_COMMIT = 5_000_000


@dataclass(frozen=True)
class Skip:
    collection: str
    source: str
    reason: str


@dataclass(frozen=True)
class IngestReport:
    """The collections read into, the articles found, and the files that were new or changed.

    `added`, `replaced` and `removed` count articles. A further copy of one, or a move, counts in none of them.
    """

    collections: tuple[str, ...]
    articles: int
    changed: int
    skips: tuple[Skip, ...]
    removed: int = 0
    added: int = 0
    replaced: int = 0

    def describe_changes(self) -> str:
        return f"Articles: {self.articles}; added: {self.added}; replaced: {self.replaced}; removed: {self.removed}"

    def describe_skips(self) -> str:
        first, *others = self.skips
        more = f", and {len(others)} more {'file was' if len(others) == 1 else 'files were'} unusable" if others else ""
        return f"{first.source}: {first.reason.rstrip('.')}{more}."


def count_new(database: Database, entries: Sequence[Entry]) -> int:
    """How many of the entries no collection has articles from."""
    stored = set(database.run("ingest/sources")["source"])
    return sum(storable(entry.source) not in stored for entry in entries)


def store_entries(database: Database, entries: Sequence[Entry], reading: str | None = None) -> IngestReport:
    """Read the entries into `documents`. An article replaces its earlier version, and all others stay.

    `reading` stands for all the options that shape what a file gives. Without it, every entry is read.
    """
    follow_moves(database, entries)
    whole = {FileVersion(*row[:4]): row[4:] for row in database.run("ingest/whole_files").iter_rows()}
    skips: list[Skip] = []
    partly: set[str] = set()
    collections: dict[str, None] = {}
    seen: list[tuple[str, str]] = []
    articles, tally = 0, Tally()

    def read() -> Iterator[Reading]:
        nonlocal articles
        with progress("Loading files", len(entries)) as advance:
            for entry in entries:
                file = identify(entry, reading)  # before reading, so that a file which changes meanwhile is read again
                seen.append((file.target, file.source))
                if file.digest is not None and file in whole:
                    count, names = whole[file]
                    articles += count
                    collections.update(dict.fromkeys(names))
                else:
                    try:
                        found = entry.read()
                        yield Reading(file, found, found.reason if isinstance(found, PartlyRead) else None)
                    except UnusableFileError as error:
                        skips.append(Skip(file.target, file.source, storable(str(error))))
                advance(1)

    # A heap is one batch: if a kill left part of it stored, the rest would be grouped differently.
    grouped = any(entry.collection == UNSORTED for entry in entries)
    for batch in filter(None, [list(read())]) if grouped else batches(read(), _size, _CHARACTERS_A_COMMIT):
        for stored in merge(database, batch, tally):
            articles += len(stored.articles)
            collections.update(dict.fromkeys(a.collection for a in stored.articles if a.collection))
            if stored.fault:
                skips.append(Skip(stored.file.target, stored.file.source, storable(stored.fault)))
                partly.update([stored.file.source] if stored.articles else [])
    met = pl.DataFrame(seen, schema={"collection": pl.String, "source": pl.String}, orient="row")
    with database.transaction():
        database.run("ingest/forget_skips", met)
        database.insert("skips", table_frame("skips", ((skip.collection, skip.source, skip.reason) for skip in skips)))
    changes = {"added": tally.added, "replaced": tally.replaced}
    report = IngestReport(tuple(collections), articles, len(tally.changed), tuple(skips), **changes)
    if skips and database.run("collections").is_empty():
        raise ThemeflowError(f"No usable article. {report.describe_skips()}")
    kept = set(database.run("ingest/places").iter_rows()) if skips else set()
    for skip in skips:
        stays = skip.source not in partly and (skip.collection, skip.source) in kept
        notice(f"Skipped {skip.source}: {skip.reason}{' (its stored version is kept)' * stays}")
    if tally.changed and not (older := database.run("ingest/older_versions", met)).is_empty():
        name, source = older.row(0)
        more = f" Others like it: {older.height - 1}." if older.height > 1 else ""
        notice(f"The collection {name!r} holds another version of {source}, until it is ingested there too.{more}")
    return report


def _size(reading: Reading) -> int:
    return sum(len(article.text) for article in reading.articles)
