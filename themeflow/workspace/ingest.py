"""From entries to rows of `documents`, reading only the files that have changed."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import polars as pl

from themeflow.errors import ThemeflowError, UnusableFileError
from themeflow.etl.readers.limits import MAX_FILE_BYTES
from themeflow.etl.readers.rows import PartlyRead
from themeflow.progress import notice, progress
from themeflow.sql import table_frame
from themeflow.store.database import Database
from themeflow.types import Article, fingerprint, storable
from themeflow.workspace.entries import Entry
from themeflow.workspace.grouping import UNSORTED, place_in_stories
from themeflow.workspace.tasks import batches

_CHARACTERS_A_COMMIT = 5_000_000
PLACE = ["collection", "source"]


@dataclass(frozen=True)
class Skip:
    collection: str
    source: str
    reason: str


@dataclass(frozen=True)
class IngestReport:
    """The collections read into, the articles found, the files that were new or changed, and the articles pruned."""

    collections: tuple[str, ...]
    articles: int
    changed: int
    skips: tuple[Skip, ...]
    removed: int = 0

    def describe_skips(self) -> str:
        first, *others = self.skips
        more = f", and {len(others)} more {'file was' if len(others) == 1 else 'files were'} unusable" if others else ""
        return f"{first.source}: {first.reason.rstrip('.')}{more}."


@dataclass(frozen=True)
class _File:
    """One version of a file, as the table `files` knows it."""

    target: str
    source: str
    digest: str | None
    reading: str | None


def count_new(database: Database, entries: Sequence[Entry]) -> int:
    """How many of the entries no collection has articles from."""
    stored = set(database.run("ingest/sources")["source"])
    return sum(storable(entry.source) not in stored for entry in entries)


def store_entries(database: Database, entries: Sequence[Entry], reading: str | None = None) -> IngestReport:
    """Read the entries into `documents`. A file replaces its earlier version; an unusable one leaves it alone.

    `reading` stands for all the options that shape what a file gives. Without it, every entry is read.
    """
    whole = {_File(*row[:4]): row[4:] for row in database.run("ingest/whole_files").iter_rows()}
    places = defaultdict(list)
    for collection, source, target in database.run("ingest/places").iter_rows():
        places[target, source].append((collection, source))
    skips: list[Skip] = []
    partly: set[str] = set()
    collections: dict[str, None] = {}
    seen: list[tuple[str, str]] = []
    articles = changed = 0

    def read() -> Iterator[tuple[_File, list[Article]]]:
        nonlocal articles
        with progress("Loading files", len(entries)) as advance:
            for entry in entries:
                file = _identify(entry, reading)  # before reading, so that a file which changes meanwhile is read again
                seen.append((file.target, file.source))
                if file.digest is not None and file in whole:
                    count, names = whole[file]
                    articles += count
                    collections.update(dict.fromkeys(names))
                else:
                    try:
                        found = entry.read()
                        if isinstance(found, PartlyRead):  # with no digest, it is read and reported every time
                            skips.append(Skip(file.target, file.source, storable(found.reason)))
                            partly.add(file.source)
                            file = replace(file, digest=None)
                        yield file, found
                    except UnusableFileError as error:
                        skips.append(Skip(file.target, file.source, storable(str(error))))
                advance(1)

    grouped = any(entry.collection == UNSORTED for entry in entries)
    for batch in _in_stories(database, list(read())) if grouped else batches(read(), _size, _CHARACTERS_A_COMMIT):
        incoming, files = _frames(batch)
        earlier = _places([place for file, _ in batch for place in places[file.target, file.source]])
        changed += _replace(database, incoming, files, earlier)
        collections.update(dict.fromkeys(files["collection"]))
        articles += incoming.height
    with database.transaction():
        database.run("ingest/forget_skips", _places(seen))
        database.insert("skips", table_frame("skips", ((skip.collection, skip.source, skip.reason) for skip in skips)))
    report = IngestReport(tuple(collections), articles, changed, tuple(skips))
    if skips and database.run("collections").is_empty():
        raise ThemeflowError(f"No usable article. {report.describe_skips()}")
    for skip in skips:
        stays = skip.source not in partly and places[skip.collection, skip.source]
        kept = " (its stored version is kept)" if stays else ""
        notice(f"Skipped {skip.source}: {skip.reason}{kept}")
    if changed and not (older := database.run("ingest/older_versions", _places(seen))).is_empty():
        name, source = older.row(0)
        more = f" Others like it: {older.height - 1}." if older.height > 1 else ""
        notice(f"The collection {name!r} holds another version of {source}, until it is ingested there too.{more}")
    return report


def _size(item: tuple[_File, list[Article]]) -> int:
    return sum(len(article.text) for article in item[1])


def _in_stories(
    database: Database, read: Sequence[tuple[_File, list[Article]]]
) -> Iterator[list[tuple[_File, list[Article]]]]:
    """One batch at most: if a kill left part of a heap stored, the rest would be grouped differently."""
    if read:
        placed = place_in_stories(database, [(file.source, articles) for file, articles in read])
        yield [(file, articles) for (file, _), articles in zip(read, placed, strict=True)]


def _places(pairs: Sequence[tuple[str, str]]) -> pl.DataFrame:
    return pl.DataFrame(pairs, schema=dict.fromkeys(PLACE, pl.String), orient="row")


def _frames(batch: Sequence[tuple[_File, list[Article]]]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows of `documents` and of `files`."""
    documents, files = [], []
    for file, found in batch:
        names = [article.collection or file.target for article in found]
        for name, a in zip(names, found, strict=True):
            documents.append((name, a.document_id, file.source, a.row, a.title, a.date, a.dateline, a.url, a.text))
        for name in dict.fromkeys(names):
            files.append((name, file.source, file.target, file.digest, file.reading, len(found)))
    return table_frame("documents", documents), table_frame("files", files)


def _replace(database: Database, incoming: pl.DataFrame, files: pl.DataFrame, earlier: pl.DataFrame) -> int:
    """Put some files' articles in place of those that they gave before, and count the files that differ."""
    vacated = earlier.join(files, PLACE, how="anti")
    different = pl.concat([database.run("ingest/changed", incoming), vacated])
    with database.transaction():
        database.run_on("documents", "ingest/delete_sources", different)
        database.insert("documents", incoming.join(different, PLACE, how="semi", maintain_order="left"))
        database.run_on("files", "ingest/delete_sources", pl.concat([files.select(PLACE), vacated]))
        database.insert("files", files)
    return different["source"].n_unique()


def _identify(entry: Entry, reading: str | None) -> _File:
    target, source = storable(entry.collection), storable(entry.source)
    if reading is None or not Path(source).is_absolute():
        return _File(target, source, None, None)
    return _File(target, source, _digest(Path(entry.source)), fingerprint(reading, _readers_version()))


def _digest(path: Path) -> str | None:
    """A hash of a file's bytes, since sizes and times can stay the same. None leaves the file to its reader."""
    try:
        if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
            return None
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


@cache
def _readers_version() -> str:
    """A hash of the code that turns bytes into articles, so that a mended reader reaches the stored files too."""
    folder = Path(__file__).parent.parent / "etl"
    return fingerprint(*map(_digest, sorted([*folder.glob("*.py"), *folder.glob("readers/**/*.py")])))
