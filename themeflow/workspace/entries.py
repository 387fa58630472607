"""From what a user names to a list of things to read."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from themeflow.errors import ThemeflowError, UsageError
from themeflow.etl.readers import find_files, read_file, read_text
from themeflow.progress import notice
from themeflow.types import Article, fingerprint

DEFAULT_COLLECTION = "default"

Source = str | os.PathLike[str]


@dataclass(frozen=True)
class Entry:
    """Something to read, such as a file, and the collection that it is meant for."""

    collection: str
    source: str
    read: Callable[[], list[Article]] = field(compare=False)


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
