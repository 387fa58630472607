"""Articles whose text or date a user has changed by SQL, with themeflow or with any other client."""

from collections.abc import Sequence

import polars as pl

from themeflow.store.database import Database
from themeflow.types import document_id, version_id


def edited_articles(database: Database, collections: Sequence[str] | None = None) -> list[tuple[int, str]]:
    """The rows whose `document_id` is no longer a hash of what they hold, with the id that they should have."""
    rows = database.run("edits/texts", collections=collections).iter_rows()
    return [(place, now) for place, stored, text, date in rows if (now := document_id(text, date)) != stored]


def adopt_edits(database: Database) -> bool:
    """Give changed articles their new ids, so that they are analysed afresh and their old analysis goes."""
    from themeflow.workspace.articles.erasure import mark  # which a reader need not load

    unmarked = [(place, version_id(*fields)) for place, *fields in database.run("edits/unmarked").iter_rows()]
    edited = edited_articles(database)
    if unmarked or edited:
        with database.transaction():
            for column, rows in (("as_read", unmarked), ("document_id", edited)):
                values = pl.DataFrame(rows, {"place": pl.Int64, "value": pl.String}, orient="row")
                if column == "document_id":
                    database.run("digest/follow_edits", values)
                database.run_on("documents", "edits/set", values, column=column)
            if edited:
                mark(database)
    return bool(edited)
