"""A workspace's format version and remembered settings, and the opening of its database."""

import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from themeflow.errors import ThemeflowError
from themeflow.sql import migration_script, schema_script, table_frame
from themeflow.sql.views import views_digest
from themeflow.store.database import FILE_NAME, DamagedError, Database
from themeflow.store.lock import locked, named_as_writer
from themeflow.store.views import provide_views

FORMAT = 2


def read_settings(database: Database) -> dict[str, str]:
    return dict(database.run("store/settings").iter_rows())


def save_settings(database: Database, **settings: str) -> None:
    with database.transaction():
        database.delete("settings", "name", list(settings))
        database.insert("settings", table_frame("settings", settings.items()))


def create_database(folder: Path) -> None:
    """Make an empty database. It gets its name last, so a kill never leaves half of one."""
    draft = folder / f"{FILE_NAME}.new"
    for leftover in (draft.name, f"{draft.name}.wal", f"{FILE_NAME}.wal"):
        (folder / leftover).unlink(missing_ok=True)
    with closing(Database(draft, write=True)) as database:
        database.execute(schema_script())
        save_settings(database, format=str(FORMAT), id=uuid.uuid4().hex, graph="embedded")
        database.execute("CHECKPOINT")  # closing would do it too, but would hide a full disk
    draft.rename(folder / FILE_NAME)


@contextmanager
def open_database(folder: Path, *, write: bool, create: bool = False) -> Iterator[Database]:
    """Open a workspace's database, under its lock. The format is checked read-only, so a newer one is untouched."""
    path = folder / FILE_NAME
    with locked(folder, write=write):
        missing = create and not path.exists()
        if not missing:
            with closing(Database(path, write=False)) as database:
                settings = _checked_settings(database, folder)
                if not write:
                    if settings.get("views") != views_digest():
                        provide_views(database, renew=True)
                    yield database
                    return
        with named_as_writer(folder):
            if missing:
                create_database(folder)
            with closing(Database(path, write=True)) as database:
                _migrate(database)
                database.execute(schema_script())  # brings back a table that was dropped by hand
                stale = read_settings(database).get("views") != views_digest()
                provide_views(database, renew=stale)
                if stale:
                    save_settings(database, views=views_digest())
                yield database


def _migrate(database: Database) -> None:
    """Each step commits with its number. Only writers migrate, so what readers query must exist in every format."""
    for format in range(int(read_settings(database)["format"]) + 1, FORMAT + 1):
        with database.transaction():
            database.execute(migration_script(format), context=f"Cannot bring the workspace to format {format}")
            database.run("store/set_format", format=str(format))


def _checked_settings(database: Database, folder: Path) -> dict[str, str]:
    try:
        settings = read_settings(database)
        found = int(settings["format"])
    except DamagedError:
        raise
    except (ThemeflowError, KeyError, ValueError) as error:
        raise ThemeflowError(f"{folder / FILE_NAME} is not a themeflow database: it has no format version.") from error
    if found > FORMAT:
        raise ThemeflowError(
            f"The workspace {folder} has format {found}, newer than this themeflow's {FORMAT}. Upgrade themeflow."
        )
    return settings
