"""From entries to rows of `documents`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from themeflow.errors import ThemeflowError, UnusableFileError
from themeflow.progress import notice, progress
from themeflow.sql import table_frame
from themeflow.store.database import Database
from themeflow.types import Article
from themeflow.workspace.entries import Entry
from themeflow.workspace.tasks import batches

_CHARACTERS_A_COMMIT = 5_000_000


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
