"""The embedded graph's files, and the stamp that says whether they can be trusted.

Ladybug can crash the process on a damaged file, so damage has to be found before it opens one. For the same reason
the graph is never changed in place: a writer works on a draft, which takes the graph's name once it is whole.
"""

import json
import os
import shutil
import zlib
from pathlib import Path

_NAME = "themeflow.lbug"
_ALWAYS_CHECKED_BYTES = 1 << 25  # a larger file that looks as we left it is read through by writers only


def remove_files(folder: Path, prefix: str = _NAME) -> None:
    for path in sorted(folder.glob(f"{prefix}*")):
        path.unlink()


class GraphFile:
    """`signature` names all that the file must agree with: the declaration, the file format and the workspace."""

    def __init__(self, folder: Path, signature: str) -> None:
        self.path = folder / _NAME
        self.draft = folder / f"{_NAME}.new"
        self._stamp = folder / f"{_NAME}.stamp"
        self._signature = signature
        self._known_checksum: int | None = None  # that of the file as this object last read or wrote it

    def fault(self, *, thorough: bool) -> str | None:
        """Why the existing file cannot be used, if it cannot."""
        try:
            stamp = json.loads(self._stamp.read_bytes())
            if stamp["signature"] != self._signature:
                return "was made by another version or workspace"
            if _has_log(self.path):
                return "was changed by another program"
            state = _state(self.path)
            if not thorough and state[0] > _ALWAYS_CHECKED_BYTES and stamp["state"] == state:
                return None
            self._known_checksum = _checksum(self.path)
            if self._known_checksum not in (stamp["checksum"], stamp.get("previous")):
                return "is damaged"
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return "is incomplete"
        return None

    def begin_draft(self) -> None:
        self.discard_draft()
        if self.path.exists():
            shutil.copyfile(self.path, self.draft)

    def publish_draft(self) -> None:
        """The stamp vouches for both files before one replaces the other, so a kill in between loses neither."""
        if _has_log(self.draft):
            raise OSError(f"{self.draft} could not be written to its end")
        checksum = _checksum(self.draft)
        stamp = {
            "signature": self._signature,
            "state": _state(self.draft),
            "checksum": checksum,
            "previous": self._known_checksum if self.path.exists() else None,
        }
        new_stamp = self.draft.with_name(f"{self.draft.name}.stamp")
        new_stamp.write_text(json.dumps(stamp), encoding="utf-8")
        for source, target in ((new_stamp, self._stamp), (self.draft, self.path)):
            with source.open("rb") as file:
                os.fsync(file.fileno())
            source.replace(target)
        self._known_checksum = checksum

    def discard_draft(self) -> None:
        remove_files(self.path.parent, self.draft.name)

    def discard(self) -> None:
        remove_files(self.path.parent)


def _has_log(path: Path) -> bool:
    """Whether Ladybug would replay changes on opening the file."""
    return any(log.stat().st_size for kind in ("wal*", "shadow") for log in path.parent.glob(f"{path.name}.{kind}"))


def _state(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
