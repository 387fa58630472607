"""Where downloads are kept between runs."""

import os
from pathlib import Path

import platformdirs


def cache_folder(name: str) -> Path:
    """A folder in the user's cache, or under THEMEFLOW_CACHE when that is set. It may not exist yet."""
    return Path(os.environ.get("THEMEFLOW_CACHE") or platformdirs.user_cache_path("themeflow")) / name
