"""A workspace's format version and remembered settings, and the opening of its database."""

import uuid
from contextlib import closing
from pathlib import Path

from themeflow.errors import ThemeflowError
from themeflow.sql import schema_script, table_frame
from themeflow.store.database import FILE_NAME, Database

FORMAT = 1


def read_settings(database: Database) -> dict[str, str]:
    return dict(database.run("store/settings").iter_rows())


def save_settings(database: Database, **settings: str) -> None:
    with database.transaction():
        database.delete("settings", "name", list(settings))
        database.insert("settings", table_frame("settings", settings.items()))


def create_database(folder: Path) -> None:
    """Make an empty database. It gets its name last, so a kill never leaves half of one."""
    draft = folder / f"{FILE_NAME}.new"
    for leftover in folder.glob(f"{draft.name}*"):
        leftover.unlink()
    with closing(Database(draft, write=True)) as database:
        database.execute(schema_script())
        save_settings(database, format=str(FORMAT), id=uuid.uuid4().hex, graph="embedded")
    draft.rename(folder / FILE_NAME)


def open_database(folder: Path, *, write: bool) -> Database:
    """Open a workspace's database. Its format is checked read-only, so a newer one is left untouched."""
    database = Database(folder / FILE_NAME, write=False)
    try:
        _check_format(database, folder)
    except BaseException:
        database.close()
        raise
    if not write:
        return database
    database.close()
    database = Database(folder / FILE_NAME, write=True)
    database.execute(schema_script())  # brings back a table that was dropped by hand
    return database


def _check_format(database: Database, folder: Path) -> None:
    try:
        found = int(read_settings(database)["format"])
    except (ThemeflowError, KeyError, ValueError) as error:
        raise ThemeflowError(f"{folder / FILE_NAME} is not a themeflow database: it has no format version.") from error
    if found > FORMAT:
        raise ThemeflowError(
            f"The workspace {folder} has format {found}, newer than this themeflow's {FORMAT}. Upgrade themeflow."
        )
