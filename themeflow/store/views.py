"""Keeps a workspace's views as they are declared. They are stored in the file, so that other clients see them."""

from contextlib import suppress

from themeflow.errors import ThemeflowError
from themeflow.sql.views import view_scripts
from themeflow.store.database import Database


def provide_views(database: Database, *, renew: bool) -> None:
    """Create the views that are missing, or with `renew` all. A reader gets temporary ones, which hide the stored."""
    is_view = dict(database.run("store/relations").iter_rows())
    for name, script in view_scripts().items():
        if name not in is_view or (renew and is_view[name]):  # a user's table of the same name is left alone
            with suppress(ThemeflowError):  # a table that was altered by hand costs its views, not the workspace
                database.execute(script if database.write else script.replace("REPLACE VIEW", "REPLACE TEMP VIEW", 1))
