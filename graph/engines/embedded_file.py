"""The embedded graph's files, and the stamp that says whether they can be trusted.

Ladybug can crash the process on a damaged file, so damage has to be found before it opens one. For the same reason
the graph is never changed in place: a writer works on a draft, which takes the graph's name once it is whole.

Damage that leaves a file readable, no smaller and with a new time cannot be told from a client's edit.
"""

import json
import os
import shutil
import zlib
from enum import Enum
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

FILE_NAME = "themeflow.lbug"
_SET_ASIDE = "themeflow-set-aside-{}.lbug"  # nothing deletes a file of this name
_ALWAYS_CHECKED_BYTES = 1 << 25  # a larger file that looks as we left it is read through by writers only


class Condition(Enum):
    SOUND = "as we left it"
    OUTDATED = "as another version or workspace left it"
    DOUBTFUL = "without a stamp, or changed as a client would change it"
    DAMAGED = "changed as no client would change it"


class GraphFile:
    """`signature` names all that the file must agree with: the declaration, the file format and the workspace."""

    def __init__(self, folder: Path, signature: str) -> None:
        self.path = folder / FILE_NAME
        self.draft = folder / f"{FILE_NAME}.new"
        self._stamp = folder / f"{FILE_NAME}.stamp"
        self._signature = signature
        self._known_checksum: int | None = None  # that of the file, once this object has found or made it sound

    def condition(self, *, thorough: bool) -> Condition:
        stamp, state = self._read_stamp(), _state(self.path)
        if not stamp or _logs(self.path):
            return Condition.DOUBTFUL
        checksum = None
        if thorough or state[0] <= _ALWAYS_CHECKED_BYTES or stamp["state"] != state:
            checksum = _checksum(self.path)
            if checksum not in (stamp["checksum"], stamp.get("previous")):
                # A failing disk leaves the time alone, and a copy that was cut short is smaller.
                damaged = state[1] == stamp["state"][1] or state[0] < stamp["state"][0]
                return Condition.DAMAGED if damaged else Condition.DOUBTFUL
        if stamp["signature"] != self._signature:
            return Condition.OUTDATED
        self._known_checksum = checksum
        return Condition.SOUND

    def unread_logs(self) -> list[Path]:
        """A client's changes that the file lacks. A kill can leave logs behind that the file has already taken in."""
        logs, stamp = _logs(self.path), self._read_stamp()
        if logs and stamp.get("logs") == list(map(_checksum, logs)) and stamp["checksum"] == _checksum(self.path):
            return []
        return logs

    def _read_stamp(self) -> dict[str, Any]:
        try:
            stamp = json.loads(self._stamp.read_bytes())
        except (FileNotFoundError, ValueError):
            return {}
        match stamp:
            case {"signature": str(), "state": [int(), int()], "checksum": int()}:
                return dict(stamp)
        return {}

    def scratch(self) -> TemporaryDirectory[str]:
        """A folder for copies. It is named as a draft is, so the next writer clears away what a kill leaves."""
        try:
            return TemporaryDirectory(prefix=f"{self.draft.name}.", dir=self.path.parent)
        except OSError:  # a read-only workspace
            return TemporaryDirectory(prefix="themeflow-")

    def begin_draft(self) -> None:
        self.discard_draft()
        if self.path.exists():
            shutil.copyfile(self.path, self.draft)

    def publish_draft(self) -> None:
        """The stamp vouches for both files before one replaces the other, so a kill in between loses neither."""
        if _logs(self.draft):
            raise OSError(f"{self.draft} could not be written to its end")
        checksum, logs = _checksum(self.draft), _logs(self.path)
        stamp = {
            "signature": self._signature,
            "state": _state(self.draft),
            "checksum": checksum,
            "previous": self._known_checksum if self.path.exists() else None,
            "logs": list(map(_checksum, logs)),
        }
        new_stamp = self.draft.with_name(f"{self.draft.name}.stamp")
        new_stamp.write_text(json.dumps(stamp), encoding="utf-8")
        for source, target in ((new_stamp, self._stamp), (self.draft, self.path)):
            with source.open("rb") as file:
                os.fsync(file.fileno())
            source.replace(target)
        for log in logs:
            log.unlink()
        self._known_checksum = checksum

    def discard_draft(self) -> None:
        _remove(self.draft)

    def discard(self) -> None:
        self.discard_draft()
        for path in (self.path, *_logs(self.path), self._stamp):
            path.unlink(missing_ok=True)

    def set_aside(self) -> Path:
        """Give the file and its logs a name of their own, under which a Ladybug client can still try them."""
        names = (self.path.with_name(_SET_ASIDE.format(number)) for number in count(1))
        target = next(name for name in names if not name.exists())
        for source in (*_logs(self.path), self.path):
            source.rename(f"{target}{source.name.removeprefix(FILE_NAME)}")
        return target


def set_aside_files(folder: Path) -> list[Path]:
    return sorted(folder.glob(_SET_ASIDE.format("*")))


def _remove(path: Path) -> None:
    """A file and all that is named after it."""
    for found in sorted(path.parent.glob(f"{path.name}*")):
        if found.is_dir() and not found.is_symlink():
            shutil.rmtree(found)
        else:
            found.unlink()


def _logs(path: Path) -> list[Path]:
    """What Ladybug would replay on opening the file."""
    found = (log for kind in ("wal*", "shadow") for log in sorted(path.parent.glob(f"{path.name}.{kind}")))
    return [log for log in found if log.stat().st_size]


def _state(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
