"""Taking articles out of `documents`: those that a user names."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from themeflow.errors import ThemeflowError
from themeflow.store.database import Database
from themeflow.types import storable
from themeflow.workspace.articles.erasure import mark


@dataclass(frozen=True)
class Removal:
    """How many articles and skipped files were taken out, and the collections that lost articles."""

    collections: tuple[str, ...]
    articles: int
    skips: int


def remove_named(database: Database, names: Sequence[str], collection: str | None) -> Removal:
    """Remove files, folders and document ids, or with none a whole collection. If one matches nothing, nothing goes."""
    stored = database.run("remove/articles").with_row_index()
    where = ""
    if collection is not None:
        stored = stored.filter(pl.col("collection") == storable(collection))
        where = f" in the collection {collection!r}"
        if stored.is_empty():
            raise ThemeflowError(f"There is no collection {collection!r}. Nothing was removed.")
    matches = []
    for name in names:
        tried = (stored.filter(condition) for condition in _meanings(name))
        if (found := next((rows for rows in tried if not rows.is_empty()), None)) is None:
            raise ThemeflowError(f"No stored file, folder or document id matches {name}{where}. Nothing was removed.")
        matches.append(found)
    return take_out(database, pl.concat(matches).unique("index") if names else stored)


def _meanings(name: str) -> list[pl.Expr]:
    """What a name may stand for, the likeliest first. A file that was reached through a link is stored by that way."""
    path = Path(name).absolute()
    spellings = (os.path.normpath(path), Path(os.path.realpath(path.parent), path.name), os.path.realpath(path))
    label = storable(name)
    return [(pl.col("document_id") == label) | (pl.col("source") == label), *(under(Path(p)) for p in spellings)]


def under(root: Path) -> pl.Expr:
    return (pl.col("source") == storable(str(root))) | pl.col("source").str.starts_with(folder_prefix(root))


def folder_prefix(folder: Path) -> str:
    """It ends in a slash, so that /a/b never takes /a/bc."""
    return storable(str(folder)).rstrip(os.sep) + os.sep


def take_out(database: Database, rows: pl.DataFrame) -> Removal:
    """Delete some rows of the query `remove/articles`."""
    articles, skips = rows.filter(pl.col("document_id").is_not_null()), rows.filter(pl.col("document_id").is_null())
    if not rows.is_empty():
        with database.transaction():
            database.run("ingest/delete_held", places=articles["place"].to_list())
            database.run_on("skips", "ingest/delete_sources", skips)
            database.run("remove/skips", articles)
            database.run("remove/emptied_files")
            database.run("remove/summaries", articles)
            mark(database)
            database.run("remove/old_versions")
    return Removal(tuple(sorted(set(articles["collection"]))), articles.height, skips.height)
