"""A folder's record of the briefs that themeflow wrote there, which tells them from articles and from users' files.

Only a record proves a file unchanged and whose it is, as deleting it requires, and only a record knows a plain brief.
A brief with no record is known by its look: see `themeflow.etl.readers.own_output`.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

RECORD = ".themeflow-briefs"


@dataclass(frozen=True)
class Written:
    """One file. It has two `digests` while it is being replaced, so that a kill leaves it known either way.

    `owner` holds the marks of its workspace, and `collections` the state of each collection that it quotes.
    A file with no owner is never cleared away.
    """

    digests: list[str]
    owner: list[str] = field(default_factory=list)
    collections: dict[str, str] = field(default_factory=dict)

    def describes(self, file: Path) -> bool:
        """Whether the file is still as it was written."""
        try:
            return file.is_file() and digest(file.read_bytes()) in self.digests
        except OSError:
            return False


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_record(folder: Path) -> dict[str, Written]:
    """By file name. A record that is missing or damaged vouches for nothing, and none for a file elsewhere."""
    try:
        entries = json.loads((folder / RECORD).read_bytes()) if (folder / RECORD).is_file() else {}
        return {
            name: Written([*map(str, entry["digests"])], [*map(str, entry["owner"])], {**entry["collections"]})
            for name, entry in entries.items()
            if "/" not in name and "\0" not in name
        }
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return {}


def record_bytes(record: Mapping[str, Written]) -> bytes:
    return json.dumps({name: asdict(record[name]) for name in sorted(record)}).encode() + b"\n"


def briefs_in(folder: Path) -> set[Path]:
    """The files of a folder that themeflow wrote and nobody has changed."""
    return {folder / name for name, entry in read_record(folder).items() if entry.describes(folder / name)}
