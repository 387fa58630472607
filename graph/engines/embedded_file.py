"""The embedded graph's files, and the stamp that says whether they can be trusted.

Ladybug can crash the process on a damaged file, so damage has to be found before it opens one.
"""

import json
import zlib
from pathlib import Path


class GraphFile:
    """`signature` names all that the file must agree with: the declaration, the file format and the workspace."""

    def __init__(self, folder: Path, signature: str) -> None:
        self.path = folder / "themeflow.lbug"
        self._stamp = folder / "themeflow.lbug.stamp"
        self._signature = signature

    def fault(self) -> str | None:
        """Why the existing file cannot be used, if it cannot."""
        try:
            stamp = json.loads(self._stamp.read_bytes())
            if stamp["signature"] != self._signature:
                return "was made by another version or workspace"
            # A file that is as we left it need not be read through. A killed writer left no checksum.
            if "checksum" in stamp and stamp["state"] != self._state() and stamp["checksum"] != self._checksum():
                return "is damaged"
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return "is incomplete"
        return None

    def left_open(self) -> bool:
        """Whether the last writer ended without closing the file. Ask only when there is no fault."""
        return "checksum" not in json.loads(self._stamp.read_bytes())

    def mark_open(self) -> None:
        self._write({})

    def mark_closed(self) -> None:
        self._write({"state": self._state(), "checksum": self._checksum()})

    def discard(self) -> None:
        for path in [self._stamp, self.path, *self.path.parent.glob(f"{self.path.name}.*")]:
            path.unlink(missing_ok=True)

    def _state(self) -> list[int]:
        status = self.path.stat()
        return [status.st_size, status.st_mtime_ns]

    def _checksum(self) -> int:
        checksum = 0
        with self.path.open("rb") as file:
            while block := file.read(1 << 20):
                checksum = zlib.crc32(block, checksum)
        return checksum

    def _write(self, fields: dict[str, object]) -> None:
        draft = self._stamp.with_suffix(".draft")
        draft.unlink(missing_ok=True)  # it could be a link to somewhere else
        draft.write_text(json.dumps({"signature": self._signature, **fields}), encoding="utf-8")
        draft.replace(self._stamp)
