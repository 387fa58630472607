"""Writing briefs so that later runs know them: not to read them as articles, and to clear away the stale."""

import fcntl
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from themeflow.cli.files import clear_drafts, real, write_file
from themeflow.cli.inputs import Inputs
from themeflow.cli.output import emit, encode
from themeflow.errors import ThemeflowError
from themeflow.progress import notice
from themeflow.written import RECORD, Written, digest, read_record, record_bytes

_FORMATS = {".html": "html", ".htm": "html", ".json": "json", ".md": "markdown"}


class Briefs:
    """A folder and its record. Get one from `open_briefs`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.record = read_record(folder)
        self._saved = dict(self.record)

    def write(self, files: Mapping[str, tuple[bytes, Written]]) -> dict[str, Exception]:
        """Write as many as can be written, and return the errors of the others."""
        before = dict(self.record)
        for name, (_, entry) in files.items():
            earlier = before.get(name, entry)
            self.record[name] = replace(earlier, digests=sorted({*earlier.digests, *entry.digests}))
        self.save()
        errors: dict[str, Exception] = {}
        for name, (data, entry) in files.items():
            try:
                write_file(self.folder / name, data, tidy=False)
                self.record[name] = entry
            except (OSError, ThemeflowError) as error:
                errors[name] = error
                del self.record[name]
                if name in before:
                    self.record[name] = before[name]
        return errors

    def clear(self, name: str) -> bool:
        """Delete a file, and say so, unless someone has changed it or put a link in its place."""
        file = self.folder / name
        try:
            if ours := not file.is_symlink() and self.record[name].describes(file):
                file.unlink()
        except OSError as error:
            notice(f"Cannot remove the stale brief {file}: {error.strerror}.")
            return False
        del self.record[name]
        return ours

    def save(self) -> None:
        """Briefs are worth more than their record, so they are written without it if need be."""
        if self.record == self._saved:
            return
        self._saved, file = dict(self.record), self.folder / RECORD
        try:
            if not self.record or file.is_symlink() or not file.is_file():
                file.unlink(missing_ok=True)
            if self.record:
                write_file(file, record_bytes(self.record), tidy=False)
        except OSError as error:
            notice(f"Cannot keep the record of briefs {file}: {error.strerror}.")


@contextmanager
def open_briefs(folder: Path) -> Iterator[Briefs]:
    """One process at a time has the folder, since several workspaces may share it."""
    with ExitStack() as held:
        with suppress(OSError):  # some file systems cannot lock a folder
            handle = os.open(folder, os.O_RDONLY)
            held.callback(os.close, handle)
            fcntl.flock(handle, fcntl.LOCK_EX)
        clear_drafts(folder)
        briefs = Briefs(folder)
        briefs.record = {name: entry for name, entry in briefs.record.items() if os.path.lexists(folder / name)}
        held.callback(briefs.save)
        yield briefs


def format_for(file: Path | None) -> str:
    """The format that the suffix of an `-o` asks for."""
    return _FORMATS.get(file.suffix.lower() if file else "", "text")


def emit_brief(text: str, file: Path | None, inputs: Inputs) -> None:
    """Write an `-o`. Only among articles does it need a record."""
    if file is None or not (inputs.surround(file) or real(file).name in read_record(real(file).parent)):
        emit(text, file)
        return
    target, data = real(file), encode(text)
    with open_briefs(target.parent) as briefs:
        for error in briefs.write({target.name: (data, Written([digest(data)]))}).values():
            raise error
