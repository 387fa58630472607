"""Writing a result to a file: whole or not at all, and never over a workspace's own files."""

import errno
import fcntl
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from themeflow.errors import UsageError
from themeflow.leftovers import abandoned, in_use

_STORES = ("themeflow.duckdb", "themeflow.lbug")
_DRAFT = re.compile(r"\.themeflow-[0-9a-f]{12}")
_DESCRIPTOR = re.compile(r"(?:/dev|/proc/(?P<process>[0-9]+)(?:/task/[0-9]+)?)/fd/(?P<number>[0-9]{1,9})")
_MOST_LINKS = 40


def real(path: Path) -> Path:
    """Unlike `resolve`, it takes a loop of links calmly."""
    return Path(os.path.realpath(path))


def _descriptor(file: Path) -> re.Match[str] | None:
    """The open file that a name such as /dev/stdout stands for. Links are followed singly, to stop short of it."""
    for _ in range(_MOST_LINKS):
        file = real(file.parent) / file.name
        if (found := _DESCRIPTOR.fullmatch(str(file))) or not file.is_symlink():
            return found
        file = file.parent / file.readlink()
    return None


def _own_descriptor(file: Path) -> int | None:
    found = _descriptor(file)
    return int(found["number"]) if found and found["process"] in (None, real(Path("/proc/self")).name) else None


def is_stream(file: Path) -> bool:
    """Whether the name stands for something to add to, and not for a file to replace."""
    return bool(_descriptor(file)) or file.is_fifo() or file.is_char_device()


@contextmanager
def _about(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from error


def check_target(file: Path) -> None:
    """Refuse a file that must not or cannot be written. Commands call this early, to fail before the work."""
    if (number := _own_descriptor(file)) is not None:
        with _about(file):  # a number that is free now could later be a store's
            if fcntl.fcntl(number, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
                raise OSError(errno.EBADF, "Not open for writing")
    target = real(file)
    for path in (target, *target.parents):
        name = path.name.lower()
        if (name.startswith(_STORES) or name == "neo4j") and (path.parent / _STORES[0]).exists():
            raise UsageError(f"{file} belongs to the workspace {path.parent}. Write to another file.")
    if number is not None:
        return
    if target.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), str(file))
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, os.strerror(errno.ENOENT), str(file))
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(file))


def write_file(file: Path, data: bytes, *, tidy: bool = True) -> None:
    """A draft takes the file's name once it is whole, so a failure leaves what was there.

    One who writes many files calls `clear_drafts` once, and does without `tidy`.
    """
    if is_stream(file):
        _append(file, data)
        return
    check_target(file)
    target = real(file)
    if tidy:
        clear_drafts(target.parent)
    draft = target.with_name(f".themeflow-{secrets.token_hex(6)}")
    with _about(file), in_use(draft):
        try:
            if target.exists():
                shutil.copymode(target, draft)
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _append(file: Path, data: bytes) -> None:
    """Our own descriptor is used as it is, since opening its file again would lose the shell's place in it."""
    sys.stdout.flush()
    number = _own_descriptor(file)
    with _about(file), file.open("ab") if number is None else open(number, "wb", closefd=False) as stream:
        stream.write(data)


def clear_drafts(folder: Path) -> None:
    """Remove the drafts that killed writers left."""
    with suppress(OSError):
        for draft in [path for path in folder.iterdir() if _DRAFT.fullmatch(path.name)]:
            with suppress(OSError), abandoned(draft) as free:
                if free:
                    draft.unlink()
