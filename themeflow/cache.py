"""Where downloads, and what is slow to read from them, are kept between runs."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs


def cache_folder(name: str) -> Path:
    """A folder in the user's cache, or under THEMEFLOW_CACHE when that is set. It may not exist yet."""
    return Path(os.environ.get("THEMEFLOW_CACHE") or platformdirs.user_cache_path("themeflow")) / name


def keep(path: Path, write: Callable[[Path], object]) -> None:
    """Other processes see all that `write` made, or none of it. A cache that cannot be written costs only time."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            write(Path(scratch) / path.name)
            (Path(scratch) / path.name).replace(path)
