"""Telling scratch files that are in use from those that a killed process left.

Their maker holds the kernel's lock on them, which dies with it. No process id or age is trusted.
"""

import fcntl
import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


@contextmanager
def in_use(file: Path) -> Iterator[None]:
    """Make an empty file, which is not `abandoned` until the block or the process ends."""
    while True:
        with file.open("xb") as handle:
            with suppress(OSError):  # where there are no locks, nothing counts as abandoned
                fcntl.flock(handle, fcntl.LOCK_EX)
            if file.exists():  # or it was cleared away in the instant before it was locked
                yield
                return


@contextmanager
def abandoned(file: Path) -> Iterator[bool]:
    """Whether this is a plain file of this user's that nobody holds. If so, it is held until the block ends."""
    with ExitStack() as held:
        try:
            found = file.lstat()
            free = stat.S_ISREG(found.st_mode) and found.st_uid == os.geteuid()
            if free:
                fcntl.flock(held.enter_context(file.open("r+b")), fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            free = False
        yield free
