"""The friendly views: one file of `views/` each, in the order of their names, so that one may use those before it."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def view_scripts() -> dict[str, str]:
    """Each view's name, and the statement that creates or replaces it."""
    paths = sorted((Path(__file__).parent / "views").glob("*.sql"))
    return {path.stem.partition("_")[2]: path.read_text(encoding="utf-8") for path in paths}


def views_digest() -> str:
    return hashlib.sha256("".join(view_scripts().values()).encode()).hexdigest()[:16]
