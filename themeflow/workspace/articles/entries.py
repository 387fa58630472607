"""From what a user names to a list of things to read."""

import hashlib
import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeGuard

from themeflow.errors import ThemeflowError, UsageError
from themeflow.etl.readers import find_files, read_content, read_file, read_text
from themeflow.etl.readers.frames import frame_records
from themeflow.etl.readers.limits import MAX_FILE_BYTES, check_size
from themeflow.etl.readers.reader import Content
from themeflow.etl.readers.records import record_rows
from themeflow.etl.readers.rows import read_table
from themeflow.progress import notice
from themeflow.types import USUAL_COLUMNS, Article, Columns, fingerprint

DEFAULT_COLLECTION = "default"
# A page is often saved under its headline, so one line that starts as a path does, or has a suffix, is no article.
_PATH = re.compile(r"(?:\.{0,2}|~)/.*|(?!.*[.!?] [A-Z]).{0,250}\S\.[a-z][a-z\d]{1,7}")


class Frame(Protocol):
    """A Polars or pandas DataFrame, or a LazyFrame."""

    @property
    def columns(self) -> Any: ...


Source = str | os.PathLike[str] | Frame | Mapping[str, Any]


def is_frame(source: object) -> TypeGuard[Frame]:
    """Asks the class, since a LazyFrame works out its columns when asked for them."""
    return hasattr(type(source), "columns")


@dataclass(frozen=True)
class Entry:
    """Something to read, such as a file, and the collection that it is meant for.

    `place` is the way to a file from the folder that the user named.
    """

    collection: str
    source: str
    read: Callable[[], list[Article]] = field(compare=False)
    place: tuple[str, ...] = field(default=(), compare=False)


def list_sources(sources: Source | Iterable[Source]) -> list[Source]:
    """One source or many, as a list. A string, a frame or a dictionary is one source, though it can be iterated."""
    if isinstance(sources, str | Mapping) or is_frame(sources) or not isinstance(sources, Iterable):
        return [sources]
    return list(sources)


def find_entries(
    sources: Source | Iterable[Source],
    collection: str | None = None,
    each: bool = False,
    columns: Columns = USUAL_COLUMNS,
) -> list[Entry]:
    """List what is to be read, failing before anything is stored when a path is missing or holds nothing.

    Without `collection` or `each`, the rows of a table keep the collections that they name.
    """
    if each and collection is not None:
        raise UsageError("Give either a collection's name or --each, not both.")
    if collection is not None and not collection.strip():
        raise UsageError("A collection's name cannot be blank.")
    name = collection or DEFAULT_COLLECTION
    listed = list_sources(sources)
    records = [source for source in listed if isinstance(source, Mapping)]
    entries = [_table_entry(records, name, columns)] if records else []
    for source in (source for source in listed if not isinstance(source, Mapping)):
        if is_frame(source):
            entries.append(_table_entry(frame_records(source), name, columns))
            continue
        if not isinstance(source, str | os.PathLike):
            kinds = "a path, a text, a dictionary, or a Polars or pandas frame"
            raise UsageError(f"A source is {kinds}, not {type(source).__name__}.")
        if isinstance(source, str) and _is_text(source):
            label = f"text:{fingerprint(source)}"
            entries.append(Entry(name, label, partial(read_text, source, label, columns)))
            continue
        if os.fspath(source) == "-" or Path(source).is_fifo():
            if each:
                raise UsageError("--each needs folders, and a pipe has none.")
            entries.append(_piped_entry(Path(source), name, columns))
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
            place = file.relative_to(root).parts or (file.name,)
            entries.append(Entry(place[0] if each else name, str(file), partial(read_file, file, columns), place))
    if each or collection is not None:
        entries = [replace(entry, read=partial(_in_one_collection, entry)) for entry in entries]
    return list(dict.fromkeys(entries))


def _in_one_collection(entry: Entry) -> list[Article]:
    articles = entry.read()
    articles[:] = [replace(article, collection=None) for article in articles]  # in place, to keep a report of bad rows
    return articles


def _table_entry(records: Iterable[object], collection: str, columns: Columns) -> Entry:
    rows = record_rows(records, columns)
    header = list(dict.fromkeys(name for row in rows for name in row.cells))
    places = {name: place for place, name in enumerate(header)}
    label = f"frame:{fingerprint(header, *({places[n]: cell for n, cell in row.cells.items()} for row in rows))}"
    return Entry(collection, label, partial(read_table, rows, Content(label, b"", columns=columns)))


def _piped_entry(pipe: Path, collection: str, columns: Columns) -> Entry:
    """A batch is named after its bytes, so that it never takes the place of an earlier one."""
    if str(pipe) != "-":
        with pipe.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    elif sys.stdin is None or sys.stdin.isatty():
        raise UsageError("- stands for standard input, but nothing is piped in.")
    else:
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    label = f"stdin:{hashlib.blake2b(data, digest_size=8).hexdigest()}"

    def read() -> list[Article]:
        check_size(len(data), MAX_FILE_BYTES)
        return read_content(Content(label, data, columns=columns))

    return Entry(collection, label, read)


def _is_text(source: str) -> bool:
    """Whether a string is an article and not a path: it has several words, and names nothing on disk."""
    looks_like_prose = "\n" in source or len(source.split()) > 12 or (" " in source and source.strip()[-1:] in '.!?"”')
    return (looks_like_prose or not source.strip()) and not (_PATH.fullmatch(source) or os.path.lexists(source))


def _in_subfolders(root: Path, files: Sequence[Path]) -> list[Path]:
    inside = [file for file in files if len(file.relative_to(root).parts) > 1 or file.is_dir()]
    if inside and (loose := len(files) - len(inside)):
        notice(f"Left out {loose} files that are in no subfolder of {root}.")
    return inside
