"""Taking articles out of `documents`: those that a user names, and those whose files have gone."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from themeflow.errors import ThemeflowError, UsageError
from themeflow.store.database import Database
from themeflow.types import storable
from themeflow.workspace.entries import Entry
from themeflow.workspace.erasure import mark
from themeflow.workspace.ingest import PLACE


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
    return _delete(database, pl.concat(matches).unique("index") if names else stored)


def _meanings(name: str) -> list[pl.Expr]:
    """What a name may stand for, the likeliest first. A file that was reached through a link is stored by that way."""
    path = Path(name).absolute()
    spellings = (os.path.normpath(path), Path(os.path.realpath(path.parent), path.name), os.path.realpath(path))
    label = storable(name)
    return [(pl.col("document_id") == label) | (pl.col("source") == label), *(_under(Path(p)) for p in spellings)]


def _under(root: Path) -> pl.Expr:
    return (pl.col("source") == storable(str(root))) | pl.col("source").str.starts_with(_prefix(root))


def _prefix(folder: Path) -> str:
    """It ends in a slash, so that /a/b never takes /a/bc."""
    return storable(str(folder)).rstrip(os.sep) + os.sep


@dataclass(frozen=True)
class Pruning:
    """The folders that an ingest compares the workspace with."""

    roots: tuple[Path, ...]
    each: bool

    @classmethod
    def of(cls, sources: Iterable[object], each: bool) -> "Pruning":
        paths = [source for source in sources if isinstance(source, str | os.PathLike)]
        if not paths or "" in paths:
            raise UsageError("--prune needs the folders to compare the workspace with.")
        for path in paths:
            if not Path(path).exists():
                raise ThemeflowError(f"No such file or folder: {path}. Nothing was pruned.")
        return cls(tuple(Path(path).resolve() for path in paths), each)

    def apply(self, database: Database, entries: Sequence[Entry]) -> Removal:
        """Remove what came from under the roots, for the collections that this ingest means, and is there no more."""
        skipped = pl.col("document_id").is_null()
        stored = database.run("remove/articles").join(database.run("ingest/places"), PLACE, how="left")
        stored = stored.with_columns(target=pl.when(skipped).then("collection").otherwise("target"))
        stored = stored.with_columns(present=pl.col("source").is_in([storable(entry.source) for entry in entries]))
        named = list({storable(entry.collection) for entry in entries})
        missing = []
        for root in self.roots:
            inside = stored.filter(_under(root))
            if root.is_dir() and inside.filter("present", ~skipped).is_empty():
                raise ThemeflowError(f"There is no usable file in {root}, so nothing was pruned.")
            meant = pl.col("target").is_in(named)
            if self.each:  # a subfolder that has gone gives no entry to name it
                folder = pl.concat_str(pl.lit(_prefix(root)), "target", pl.lit(os.sep))
                meant = (pl.col("source") + os.sep).str.starts_with(folder)
            missing.append(inside.filter(meant, ~pl.col("present")))
        rows = pl.concat(missing)
        gone = rows.filter(pl.col("source").is_in([name for name in set(rows["source"]) if _has_gone(Path(name))]))
        return _delete(database, stored.join(gone, ["target", "source"], how="semi"))


def _has_gone(path: Path) -> bool:
    """Whether a file is surely deleted. One behind a closed folder, or a link to an absent disk, may come back."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        nearest = next(place for place in (path, *path.parents) if os.path.lexists(place))
        return nearest.exists()
    except OSError:
        return False
    return path.is_dir() and os.access(path, os.R_OK | os.X_OK)


def _delete(database: Database, rows: pl.DataFrame) -> Removal:
    articles, skips = rows.filter(pl.col("document_id").is_not_null()), rows.filter(pl.col("document_id").is_null())
    if not rows.is_empty():
        with database.transaction():
            database.run("remove/documents", articles)
            database.run_on("skips", "ingest/delete_sources", skips)
            database.run("remove/skips", articles)
            database.run("remove/emptied_files")
            database.run("remove/summaries", articles)
            mark(database)
    return Removal(tuple(sorted(set(articles["collection"]))), articles.height, skips.height)
