"""What a workspace holds, for those who write files beside it. Nothing is built, and the graph is not opened."""

from dataclasses import dataclass
from pathlib import Path

from themeflow.store.database import FILE_NAME
from themeflow.types import fingerprint
from themeflow.workspace.session import open_session

_SOURCE_TABLES = ("documents", "files", "skips")


@dataclass(frozen=True)
class Contents:
    """`collections` gives each a hash of its articles.

    A workspace shares one of its `marks` with itself after a move, and none with a copy or with any other.
    """

    collections: dict[str, str]
    marks: list[str]


def read_contents(folder: Path) -> Contents:
    with open_session(folder.absolute(), write=False) as session:
        marks = [fingerprint(session.settings["id"], place) for place in (folder.resolve(), folder.stat().st_ino)]
        return Contents(dict(session.database.run("collection_states").iter_rows()), marks)


def source_files(folder: Path) -> set[str]:
    """Every file that is stored or was skipped. A workspace that is yet to be made has none."""
    if not (folder / FILE_NAME).is_file():
        return set()
    with open_session(folder.absolute(), write=False) as session:
        found = (session.database.run_on(table, "store/source_files") for table in _SOURCE_TABLES)
        return {source for frame in found for source in frame["source"]}
