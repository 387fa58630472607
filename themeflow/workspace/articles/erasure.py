"""Making deleted articles leave the workspace's files, not only its tables."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from themeflow.store.database import Database
from themeflow.store.rewrite import rewrite
from themeflow.store.settings import read_settings, save_settings
from themeflow.workspace.building.members import by_collection
from themeflow.workspace.building.runner import remove_orphans
from themeflow.workspace.building.writer import delete_rows
from themeflow.workspace.graph_owner import place_of
from themeflow.workspace.session import Session
from themeflow.workspace.stages import STAGES

_MARK = "erasure"


def mark(database: Database) -> None:
    """Note that an erasure is due. Call it inside the transaction that deletes, so that no kill parts the two."""
    database.run("erase/mark")


def erase(session: Session) -> None:
    """If an erasure is due, leave no trace of what was deleted. The mark goes last, with the old database file."""
    database = session.database
    if _MARK not in read_settings(database):
        return
    remove_orphans(session)
    _drop_outdated(session)
    session.graph.erase()
    same_place = session.settings.get("place") == place_of(session.folder, database.path)

    def amend(fresh: Database) -> None:
        fresh.delete("settings", "name", [_MARK])
        if same_place:  # or the new file would count as a copy of the workspace
            save_settings(fresh, place=place_of(session.folder, fresh.path))

    rewrite(database, amend)
    session.settings = read_settings(database)


@contextmanager
def erasing(session: Session) -> Iterator[None]:
    """Erase at the end, even after a failure. An interrupt does not wait for it: the next run erases."""
    try:
        yield
    except Exception:
        erase(session)
        raise
    erase(session)


def _drop_outdated(session: Session) -> None:
    """Drop what was built from other articles than a collection has now. A rebuild that failed leaves such results."""
    database = session.database
    members = by_collection(database.run("runner/members", collections=None))
    loaded = session.graph.builds()
    outdated = defaultdict(list)
    layered = set()
    for name, stage, scope, recorded, recipes in database.run("erase/built").iter_rows():
        built = loaded.get((name, stage), "") if scope == "graph" else recorded
        own = members[name]
        if not (own.had_these_headings(built) and any(own.had_these_texts(built, recipe) for recipe in recipes)):
            if scope == "graph":
                layered.add(name)
            elif stage in STAGES:
                outdated[stage].append(name)
    session.graph.vacate(sorted(layered))
    with database.transaction():
        for stage, names in outdated.items():
            delete_rows(database, STAGES[stage], names)
            database.run("erase/void", stage=stage, keys=names)
