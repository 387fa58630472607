"""Files to articles. A new format is one module with a `READER`, and one entry in `READERS`."""

import os
from dataclasses import replace
from pathlib import Path

from themeflow.errors import ThemeflowError, UnusableFileError
from themeflow.etl.readers import delimited, documents, exports, nist, own_output, plain, records
from themeflow.etl.readers.binary import gunzip, unsupported
from themeflow.etl.readers.limits import MAX_FILE_BYTES, check_size
from themeflow.etl.readers.reader import Content, Reader
from themeflow.etl.readers.rows import usable
from themeflow.types import USUAL_COLUMNS, Article, Columns, storable
from themeflow.written import RECORD, briefs_in

# The first reader that accepts a file reads it. Binary formats go first, since the others ask for the file's text.
# Markdown is known by weak signs and plain text accepts anything, so they stay last.
READERS: tuple[Reader, ...] = (
    *(documents.PDF, documents.WORKBOOK, documents.OFFICE_DOWNLOAD, documents.RTF, documents.WORD, documents.PARQUET),
    *(own_output.READER, nist.READER, records.READER, delimited.READER, documents.FEED, documents.DOWNLOAD),
    *(documents.PAGE, documents.OTHER_XML, documents.MARKDOWN, plain.READER),
)

_LITTER = {"__macosx", "__pycache__", "$recycle.bin", "desktop.ini", "ehthumbs.db", "icon\r", "thumbs.db"}
_WORKSPACE_MARK = "themeflow.duckdb"


def read_file(path: Path, columns: Columns = USUAL_COLUMNS) -> list[Article]:
    """The articles in a file. Raises UnusableFileError, with the reason, if there are none."""
    try:
        check_size(path.stat().st_size, MAX_FILE_BYTES)
        data = path.read_bytes()
    except OSError as error:
        raise UnusableFileError(f"cannot be read ({error.strerror})") from error
    return read_content(Content(storable(str(path)), data, path.name, columns))


def read_text(text: str, source: str, columns: Columns = USUAL_COLUMNS) -> list[Article]:
    """The articles in a string. `source` is only a label: no date is read from it."""
    return read_content(Content(source, text.encode("utf-8-sig", errors="replace") if text else b"", columns=columns))


def read_content(content: Content) -> list[Article]:
    """The articles in some bytes, of any format."""
    data, name = gunzip(content.data, content.name)
    content = replace(content, data=data, name=name)
    if reason := "empty" if data.rstrip() in (b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff") else unsupported(data):
        raise UnusableFileError(reason)
    reader = next(reader for reader in READERS if reader.accepts(content))
    found = reader.read(content)
    if reader is documents.PDF:
        exports.refuse_printed(found[0].text)
    return usable(found, {})


def find_files(path: Path) -> list[Path]:
    """The files under a folder, sorted, without hidden files, system litter or workspaces. A file gives itself.

    A subfolder that cannot be listed is among them, so that it is reported like any file that cannot be read.
    Briefs that themeflow wrote are left out, unless their own folder is named and holds nothing else.
    """
    if not path.exists():
        raise ThemeflowError(f"{path} does not exist.")
    if not path.is_dir():
        return [path]
    found: list[Path] = []
    visited: set[Path] = set()
    briefs: set[Path] = set()

    def unreadable(error: OSError) -> None:
        if Path(error.filename) == path:
            raise ThemeflowError(f"{path} cannot be read ({error.strerror}).") from error
        found.append(Path(error.filename))

    for name, folders, files in os.walk(path, followlinks=True, onerror=unreadable):
        folder = Path(name)
        real = folder.resolve()
        # A link to a folder above the start is a loop too, and would pull in everything beside it.
        if real in visited or real in path.resolve().parents or _WORKSPACE_MARK in files:
            folders.clear()
            continue
        visited.add(real)
        # Real folders go first, so that a file is cited by its own path and not through a link.
        folders[:] = sorted(filter(_wanted, folders), key=lambda child: (os.path.islink(folder / child), child))  # noqa: PTH114
        closed = not os.access(folder, os.X_OK)  # it can be listed but not entered
        found += (folder / file for file in filter(_wanted, files) if closed or os.path.isfile(folder / file))  # noqa: PTH113
        briefs |= briefs_in(folder) if RECORD in files else set()
    return sorted([file for file in found if file not in briefs] or [file for file in found if file.parent == path])


def would_find(folder: Path, file: Path) -> bool:
    """Whether `find_files` would come upon a file that is yet to be written. Both paths are free of links."""
    if not file.is_relative_to(folder):
        return False
    inside = file.relative_to(folder)
    in_workspace = any((folder / parent / _WORKSPACE_MARK).exists() for parent in inside.parents)
    return all(map(_wanted, inside.parts)) and not in_workspace


def _wanted(name: str) -> bool:
    return not (name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _LITTER)
