"""Putting the articles just read among those stored. Nothing is deleted here but a version that another replaces."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace

import polars as pl

from themeflow.progress import notice
from themeflow.sql import table_frame, table_schemas, typed_frame
from themeflow.store.database import Database
from themeflow.types import Article
from themeflow.workspace.articles.file_versions import FileVersion, has_gone
from themeflow.workspace.articles.grouping import UNSORTED, place_in_stories
from themeflow.workspace.articles.identity import Held, corrects, is_cut_from, match_articles, own_url, stops_short
from themeflow.workspace.articles.read_marks import inherit_marks

_STORED_FIELDS = [own.name for own in fields(Article) if own.name in table_schemas()["documents"]]


@dataclass(frozen=True)
class Reading:
    """The articles of one file, and why it gave no more, if it was not read whole."""

    file: FileVersion
    articles: list[Article]
    fault: str | None = None


@dataclass
class Tally:
    """What one ingest has done so far."""

    added: int = 0
    replaced: int = 0
    changed: set[str] = field(default_factory=set)  # files
    arrived: set[str] = field(default_factory=set)  # versions, by `as_read`


def merge(database: Database, readings: Sequence[Reading], tally: Tally) -> list[Reading]:
    """Store some files together or not at all. They come back with their collections, less what was not taken."""
    with database.transaction():
        merger = _Merger(database, readings, tally)
        readings = [merger.compare(reading) for reading in readings]
        readings = merger.place(readings)
        merger.write(readings)
    return readings


class _Merger:
    def __init__(self, database: Database, readings: Sequence[Reading], tally: Tally) -> None:
        self._database, self._tally = database, tally
        rows = (_row(replace(a, source=reading.file.source)) for reading in readings for a in reading.articles)
        stored = database.run("ingest/held", _documents(rows))
        self._details = dict(stored.select("place", "details_as_read").iter_rows())
        self._held = [
            Held(row["place"], row["target"], _article(row), row["as_read"], bool(row["dropped"]))
            for row in stored.iter_rows(named=True)
        ]
        self._by: dict[str | None, list[Held]] = defaultdict(list)  # by source, version, id and URL
        for old in self._held:
            for key in {old.article.source, old.as_read, old.article.given_id, own_url(old.article)} - {None}:
                self._by[key].append(old)
        outdated = database.rows("old_versions", "source", [reading.file.source for reading in readings])
        self._outdated = set(outdated.select("target", "source", "as_read").iter_rows())
        self._earlier: dict[tuple[FileVersion, int], Held] = {}  # for each article, the row that it is
        self._corrected: dict[tuple[FileVersion, int], list[tuple[Held, str]]] = {}  # and those of other files
        self._absent: dict[FileVersion, list[Held]] = {}
        self._taken: set[int] = set()

    def compare(self, reading: Reading) -> Reading:
        """Find the rows that a file's articles stand for."""
        file = reading.file
        articles = [
            replace(a, source=file.source, collection=None if file.target == UNSORTED else a.collection or file.target)
            for a in reading.articles
            if (file.target, file.source, a.as_read) not in self._outdated
        ]
        named = {article.collection for article in articles}
        held = [old for old in self._by[file.source] if old.article.source == file.source]
        held = [old for old in held if old.target == file.target or old.article.collection in named]
        fault = reading.fault
        if articles and _is_cut(articles, held):
            articles.pop()
            fault = fault or "cut short: it ends inside an article that is stored whole"
        matched = match_articles(held, articles)
        self._taken.update(old.place for old in matched.values())
        self._absent[file] = [old for old in held if old.place not in self._taken]
        if fault is None and articles and stops_short(articles[-1]) and not all(o.dropped for o in self._absent[file]):
            fault = "perhaps cut short: it ends inside a sentence, and lacks articles that it had"
        uses = Counter(key for article in articles for key in {article.given_id, own_url(article)})
        for index, article in enumerate(articles):
            if old := matched.get(index) or self._moved(file, article):
                self._earlier[file, index] = old
                self._taken.add(old.place)
            if old is None or old.as_read != article.as_read:
                keys = [key for key in (own_url(article), article.given_id) if key and uses[key] == 1]
                self._corrected[file, index] = self._corrections(file, article, keys)
        return Reading(file, articles, fault)

    def _elsewhere(self, file: FileVersion, article: Article, key: str) -> list[Held]:
        return [
            old
            for old in self._by[key]
            if old.target == file.target
            and old.article.source != file.source
            and article.collection in (None, old.article.collection)
        ]

    def _moved(self, file: FileVersion, article: Article) -> Held | None:
        copies = self._elsewhere(file, article, article.as_read)
        return next((old for old in copies if old.place not in self._taken and has_gone(old.article.source)), None)

    def _corrections(self, file: FileVersion, article: Article, keys: Sequence[str]) -> list[tuple[Held, str]]:
        """Of two versions that arrive in one run, nothing says which is the later."""
        found = {}
        for key in keys:
            others = [old for old in self._elsewhere(file, article, key) if old.as_read not in self._tally.arrived]
            uses = Counter(old.article.source for old in others)
            for old in others:
                if uses[old.article.source] == 1 and old.as_read != article.as_read and corrects(article, old.article):
                    found[old.place] = (old, key)
        return list(found.values())

    def place(self, readings: Sequence[Reading]) -> list[Reading]:
        """Give a story to each article that is to be grouped. A later version stays where the earlier was."""

        def kept(file: FileVersion, index: int) -> str | None:
            olds = [self._earlier.get((file, index)), *(old for old, _ in self._corrected.get((file, index), ()))]
            return next((old.article.collection for old in olds if old), None)

        known = [
            [a if a.collection else replace(a, collection=kept(r.file, index)) for index, a in enumerate(r.articles)]
            for r in readings
        ]
        stories = place_in_stories(self._database, [article for articles in known for article in articles])
        return [
            replace(r, articles=[a if a.collection else replace(a, collection=stories[a.document_id]) for a in found])
            for r, found in zip(readings, known, strict=True)
        ]

    def write(self, readings: Sequence[Reading]) -> None:
        present = {(old.article.collection, old.as_read) for old in self._held}
        present |= {(old.article.collection, old.article.document_id) for old in self._held}
        new: list[tuple[object, ...]] = []
        moved: dict[int, tuple[object, ...]] = {}
        described: list[Article] = []
        deleted: set[int] = set()
        outdated, files, versions = [], [], []
        for reading in readings:
            file, before = reading.file, (len(new), len(moved), len(described))
            for index, article in enumerate(reading.articles):
                old, corrected = self._earlier.get((file, index)), self._corrected.get((file, index), [])
                if old and old.as_read == article.as_read:
                    if _standing(article, False) != _standing(old.article, old.dropped):
                        moved[old.place] = _standing(article, False)
                    if article.details_as_read != self._details[old.place]:
                        described.append(article)
                    continue
                names = {(article.collection, article.as_read), (article.collection, article.document_id)}
                self._tally.replaced += bool(old or corrected)
                self._tally.added += not (old or corrected) and names.isdisjoint(present)
                present |= names
                self._tally.arrived.add(article.as_read)
                new.append(_row(self._as_a_user_left(file, article), article))
                outdated += [(o.target, o.article.source, o.as_read, key) for o, key in corrected if not o.dropped]
                for gone in [*([old] if old else []), *(other for other, _ in corrected)]:
                    deleted.add(gone.place)
                    versions.append((gone.article, article))
                    if gone.as_read != gone.article.as_read:
                        notice(f"An article that was changed by SQL is replaced by a new version from {file.source}.")
            absent = [old for old in self._absent[file] if old.place not in self._taken]
            for old in absent if reading.fault is None else ():
                if not old.dropped:
                    moved[old.place] = _standing(replace(old.article, row=None), True)
            if (len(new), len(moved), len(described)) != before:
                self._tally.changed.add(file.source)
            digest = None if reading.fault else file.digest  # with none, it is read and reported every time
            homes = [*(a.collection for a in reading.articles), *(old.article.collection for old in absent)]
            count = len(reading.articles)
            files += [(home, file.source, file.target, digest, file.reading, count) for home in dict.fromkeys(homes)]
        inherit_marks(self._database, versions)
        self._store(new, moved, deleted, outdated, files)
        if described:
            self._database.run("ingest/update_details", _documents(map(_row, described)))

    def _as_a_user_left(self, file: FileVersion, article: Article) -> Article:
        """A copy from another file must not bring back what a user has redacted."""
        for old in self._elsewhere(file, article, article.as_read):
            own = old.article if article.details_as_read == self._details[old.place] else article
            left = replace(old.article, outlet=own.outlet, author=own.author, fields=own.fields)
            return replace(left, source=article.source, row=article.row, given_id=article.given_id)
        return article

    def _store(
        self,
        new: Sequence[tuple[object, ...]],
        moved: dict[int, tuple[object, ...]],
        deleted: set[int],
        outdated: Sequence[tuple[object, ...]],
        files: Sequence[tuple[object, ...]],
    ) -> None:
        database, columns = self._database, table_schemas()["documents"]
        schema = {"place": pl.Int64()} | {name: columns[name] for name in _STANDING}
        standings = pl.DataFrame([(place, *row) for place, row in moved.items()], schema, orient="row")
        database.run("ingest/delete_held", places=sorted(deleted))
        database.run("ingest/update_held", standings)
        database.insert("documents", _documents(new))
        database.insert("old_versions", table_frame("old_versions", outdated))
        database.run_on("files", "ingest/delete_sources", table_frame("files", files))
        database.insert("files", table_frame("files", files))
        database.run("remove/emptied_files")


_STANDING = ("collection", "source", "row", "given_id", "dropped")


def _standing(article: Article, dropped: bool) -> tuple[object, ...]:
    return article.collection, article.source, article.row, article.given_id, dropped


def _is_cut(articles: Sequence[Article], held: Sequence[Held]) -> bool:
    versions = {article.as_read for article in articles}
    if any(old.as_read == articles[-1].as_read for old in held):
        return False
    return any(is_cut_from(articles[-1], old.article) for old in held if old.as_read not in versions)


def _article(row: dict[str, object]) -> Article:
    return Article(**{name: row[name] for name in _STORED_FIELDS})  # type: ignore[arg-type]


def _row(a: Article, read: Article | None = None) -> tuple[object, ...]:
    own = (a.source, a.row, a.title, a.date, a.dateline, a.url, a.text, a.given_id)
    details = (a.outlet, a.author, dict(a.fields or {}), (read or a).details_as_read)
    return a.collection, a.document_id, *own, (read or a).as_read, False, *details


def _documents(rows: Iterable[Sequence[object]]) -> pl.DataFrame:
    """Built by columns: Polars drops a map that it is given in a row."""
    return typed_frame(table_schemas()["documents"], rows)
