"""`ingest --prune`: taking out the articles that the input no longer holds."""

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from themeflow.errors import ThemeflowError, UsageError
from themeflow.store.database import Database
from themeflow.types import storable
from themeflow.workspace.articles.entries import Entry
from themeflow.workspace.articles.file_versions import has_gone, nearest_place
from themeflow.workspace.articles.removal import folder_prefix, take_out, under


@dataclass(frozen=True)
class Pruning:
    """The folders that an ingest compares the workspace with. With none, only the files that it reads are."""

    roots: tuple[Path, ...] = ()
    each: bool = False

    @classmethod
    def of(cls, sources: Iterable[object], each: bool) -> "Pruning":
        paths = [source for source in sources if isinstance(source, str | os.PathLike)]
        if not paths or "" in paths:
            raise UsageError("--prune needs the folders to compare the workspace with.")
        for path in paths:
            if not Path(path).exists():
                raise ThemeflowError(f"No such file or folder: {path}. Nothing was pruned.")
        return cls(tuple(Path(path).resolve() for path in paths), each)

    def apply(self, database: Database, entries: Sequence[Entry], skipped: Collection[str]) -> int:
        """Remove what has left the roots, or a file that was read whole, and count the articles that are gone."""
        stored = database.run("remove/articles")
        read = [(storable(entry.collection), storable(entry.source)) for entry in entries]
        met = pl.DataFrame(read, {"target": pl.String, "source": pl.String}, orient="row")
        whole = met.filter(~pl.col("source").is_in(list(skipped)))
        rows = [stored.filter("dropped").join(whole, ["target", "source"], how="semi")]
        rows += [self._missing(stored, met, root) for root in self.roots]
        gone = pl.concat(rows).unique()
        take_out(database, gone)
        key = ["collection", "document_id"]
        left = stored.join(gone, "place", how="anti")
        return gone.drop_nulls("place").join(left, key, how="anti").n_unique(key)

    def _missing(self, stored: pl.DataFrame, met: pl.DataFrame, root: Path) -> pl.DataFrame:
        """The rows of the files that have gone from one root, in the collections that this ingest fills."""
        inside = stored.filter(under(root))
        present = pl.col("source").is_in(met["source"].implode())
        meant = pl.col("target").is_in(met["target"].implode())
        if self.each:  # a subfolder that has gone gives no entry to name it
            folder = pl.concat_str(pl.lit(folder_prefix(root)), "target", pl.lit(os.sep))
            meant = (pl.col("source") + os.sep).str.starts_with(folder)
        missing = inside.filter(meant, ~present)
        missing = missing.filter(pl.col("source").is_in(list(filter(has_gone, set(missing["source"])))))
        # A disk that is not mounted looks like a folder whose files were all deleted.
        usable = inside.filter(present).drop_nulls("place")
        emptied = {nearest_place(Path(source).parent) for source in missing.drop_nulls("place")["source"]}
        for place in sorted({root, *emptied}):
            if place.is_dir() and usable.filter(under(place)).is_empty():
                remedy = "" if place == root else " If its articles are to go, delete the folder too."
                raise ThemeflowError(f"There is no usable file in {place}, so nothing was pruned.{remedy}")
        return missing
