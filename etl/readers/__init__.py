"""Files to articles. A new format is one module with a `READER`, and one entry in `READERS`."""

import os
from pathlib import Path

from themeflow.errors import ThemeflowError, UnusableFileError
from themeflow.etl.readers import nist, plain
from themeflow.etl.readers.reader import Content, Reader
from themeflow.progress import notice
from themeflow.types import Article

# The first reader that accepts a file reads it. Plain text accepts anything, so it stays last.
READERS: tuple[Reader, ...] = (nist.READER, plain.READER)

_LITTER = {"__macosx", "__pycache__", "$recycle.bin", "desktop.ini", "ehthumbs.db", "icon\r", "thumbs.db"}
_WORKSPACE_MARK = "themeflow.duckdb"


def read_file(path: Path) -> list[Article]:
    """The articles in a file. Raises UnusableFileError, with the reason, if there are none."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UnusableFileError(f"cannot be read ({error.strerror})") from error
    # A name that is not valid Unicode could not be stored.
    return _read(Content(str(path).encode(errors="backslashreplace").decode(), data, path.name))


def read_text(text: str, source: str) -> list[Article]:
    """The articles in a string. `source` is only a label: no date is read from it."""
    return _read(Content(source, text.encode("utf-8-sig", errors="replace") if text else b""))


def _read(content: Content) -> list[Article]:
    if not content.data.strip():
        raise UnusableFileError("empty")
    reader = next(reader for reader in READERS if reader.accepts(content))
    articles = [article for article in reader.read(content) if any(map(str.isalpha, article.text))]
    if not articles:
        raise UnusableFileError("no article text")
    return articles


def find_files(path: Path) -> list[Path]:
    """The files under a folder, sorted, without hidden files, system litter or workspaces. A file gives itself."""
    if not path.exists():
        raise ThemeflowError(f"{path} does not exist.")
    if not path.is_dir():
        return [path]
    found: list[Path] = []
    visited: set[Path] = set()
    for name, folders, files in os.walk(path, followlinks=True, onerror=_report_unreadable):
        folder = Path(name)
        real = folder.resolve()
        # A link to a folder above the start is a loop too, and would pull in everything beside it.
        if real in visited or real in path.resolve().parents or _WORKSPACE_MARK in files:
            folders.clear()
            continue
        visited.add(real)
        # Real folders go first, so that a file is cited by its own path and not through a link.
        folders[:] = sorted(filter(_wanted, folders), key=lambda child: ((folder / child).is_symlink(), child))
        found.extend(folder / file for file in files if _wanted(file) and (folder / file).is_file())
    return sorted(found)


def _wanted(name: str) -> bool:
    return not (name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _LITTER)


def _report_unreadable(error: OSError) -> None:
    notice(f"Skipped {error.filename}: cannot be read ({error.strerror}).")
