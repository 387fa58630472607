"""Whether an input file is as it was, has changed, or has gone."""

import hashlib
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from themeflow.etl.readers.limits import MAX_FILE_BYTES
from themeflow.types import fingerprint, storable
from themeflow.workspace.articles.entries import Entry

_ETL = Path(__file__).parents[2] / "etl"


@dataclass(frozen=True)
class FileVersion:
    """One version of a file, as the table `files` knows it."""

    target: str
    source: str
    digest: str | None
    reading: str | None


def identify(entry: Entry, reading: str | None) -> FileVersion:
    target, source = storable(entry.collection), storable(entry.source)
    if reading is None or not Path(source).is_absolute():
        return FileVersion(target, source, None, None)
    return FileVersion(target, source, file_digest(Path(entry.source)), fingerprint(reading, _readers_version()))


def file_digest(path: Path) -> str | None:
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
    return fingerprint(*map(file_digest, sorted([_ETL / "parse" / "clean.py", *_ETL.glob("readers/**/*.py")])))


def has_gone(source: str) -> bool:
    """Whether a file is surely deleted. One behind a closed folder, or a link to an absent disk, may come back."""
    path = Path(source)
    if not path.is_absolute():
        return False
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return nearest_place(path).exists()
    except OSError:
        return False
    return path.is_dir() and os.access(path, os.R_OK | os.X_OK)


def nearest_place(path: Path) -> Path:
    """The path, or the closest one above it that still has an entry on disk."""
    return next(place for place in (path, *path.parents) if os.path.lexists(place))
