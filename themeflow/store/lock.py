"""One writer or many readers for a workspace, across both of its stores."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from themeflow.errors import ThemeflowError
from themeflow.progress import notice

_WRITER_FILE = "writer.pid"


@contextmanager
def locked(folder: Path, *, write: bool) -> Iterator[None]:
    """Hold the workspace, waiting with a notice while someone else does.

    The lock is the kernel's, on the folder itself: it needs no file, and it dies with its process.
    """
    mode = fcntl.LOCK_EX if write else fcntl.LOCK_SH
    handle = os.open(folder, os.O_RDONLY)
    try:
        if not _take(handle, mode):
            notice(f"Waiting for the workspace {folder}: {_holder(folder, handle)}.")
            fcntl.flock(handle, mode)
        yield
    finally:
        os.close(handle)


@contextmanager
def named_as_writer(folder: Path) -> Iterator[None]:
    """Tell those who wait which process they are waiting for."""
    marker = folder / _WRITER_FILE
    try:
        marker.unlink(missing_ok=True)
        marker.write_text(str(os.getpid()))
    except OSError as error:
        raise ThemeflowError(f"This has to write to the workspace {folder}, and cannot: {error.strerror}.") from error
    try:
        yield
    finally:
        marker.unlink(missing_ok=True)


def _take(handle: int, mode: int) -> bool:
    try:
        fcntl.flock(handle, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _holder(folder: Path, handle: int) -> str:
    if _take(handle, fcntl.LOCK_SH):  # the file may be a killed writer's, so the kernel is asked first
        fcntl.flock(handle, fcntl.LOCK_UN)
        return "another process is reading it"
    try:
        return f"process {int((folder / _WRITER_FILE).read_text())} is writing to it"
    except (OSError, ValueError):
        return "another process is writing to it"
