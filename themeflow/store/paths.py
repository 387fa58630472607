"""A name by which DuckDB can open a file, whatever its path holds."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from themeflow.errors import ThemeflowError

# DuckDB takes a ? for the start of a URL's query, and puts its log in a folder that does not exist.
# It also takes a backslash for a slash, and refuses a name that is not UTF-8.
_MISREAD = re.compile(r"[?\\\ud800-\udfff]")
_HANDLES = Path("/proc/self/fd")


@contextmanager
def plain_path(path: Path) -> Iterator[Path]:
    """The path itself if DuckDB reads it rightly, or else one through a temporary link to its folder.

    DuckDB would resolve an ordinary link. This one starts at the handle of a deleted folder, so only the kernel can.
    """
    path = path.resolve()
    if not _MISREAD.search(str(path)):
        yield path
        return
    if not _HANDLES.is_dir():
        raise ThemeflowError(f"On this system DuckDB cannot use a path with ? or \\ in it. Rename {path.parent}.")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="duckdb-link-"))).resolve()
        start = Path(tempfile.mkdtemp(dir=folder))
        handle = os.open(start, os.O_RDONLY)
        stack.callback(os.close, handle)
        start.rmdir()
        (folder / "link").symlink_to(_HANDLES / str(handle) / os.path.relpath(path.parent, start))
        yield folder / "link" / path.name
