"""One writer or many readers for a workspace, across both of its stores."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from themeflow.progress import notice

_WRITER_FILE = "writer.pid"


@contextmanager
def locked(folder: Path, *, write: bool) -> Iterator[None]:
    """Hold the workspace, waiting with a notice while someone else does.

    The lock is the kernel's, on the folder itself: it needs no file, and it dies with its process.
    """
    mode = fcntl.LOCK_EX if write else fcntl.LOCK_SH
    with ExitStack() as stack:
        handle = os.open(folder, os.O_RDONLY)
        stack.callback(os.close, handle)
        try:
            fcntl.flock(handle, mode | fcntl.LOCK_NB)
        except BlockingIOError:
            notice(f"Waiting for the workspace {folder}: {_holder(folder)}.")
            fcntl.flock(handle, mode)
        if write:
            marker = folder / _WRITER_FILE
            marker.unlink(missing_ok=True)
            stack.callback(marker.unlink, missing_ok=True)
            marker.write_text(str(os.getpid()))
        yield


def _holder(folder: Path) -> str:
    try:
        return f"process {int((folder / _WRITER_FILE).read_text())} is writing to it"
    except (OSError, ValueError):
        return "another process is reading it"
