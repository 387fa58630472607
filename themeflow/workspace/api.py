"""The public face of a workspace."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Self, Unpack

import polars as pl

from themeflow.errors import ThemeflowError, UsageError
from themeflow.etl.meaning.files import MODELS, locate
from themeflow.progress import notice
from themeflow.summarize.method import QUESTIONS, Method, Request, RequestOptions
from themeflow.summarize.registry import find_method
from themeflow.summarize.summary import REPORT_STAGES, TIMELINE_STAGES, Summary, write_summary
from themeflow.types import Budget, Columns
from themeflow.workspace.articles.manual_edits import adopt_edits
from themeflow.workspace.building.plan import make_plan
from themeflow.workspace.session import Session, open_session
from themeflow.workspace.stages import STAGES
from themeflow.workspace.upkeep import INGEST_STAGES, Upkeep, resolve_collections

if TYPE_CHECKING:  # the methods import what they use, so that a stored summary waits for no more than it needs
    import networkx as nx

    from themeflow.summarize.digest.result import Digest
    from themeflow.summarize.timeline.result import Timeline
    from themeflow.workspace.answers.status import Status
    from themeflow.workspace.answers.themes import Theme
    from themeflow.workspace.articles.entries import Source
    from themeflow.workspace.articles.ingest import IngestReport
    from themeflow.workspace.articles.removal import Removal


class Workspace(Upkeep):
    """A folder that holds articles and their analysis, in DuckDB and in a graph.

    Each call opens the stores and closes them again, so an idle object locks nobody out.
    `graph` and `model`, when given, replace what the workspace remembers the next time that it is built.
    """

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        """Nothing stays open between calls."""

    def ingest(
        self,
        sources: Source | Iterable[Source] = (),
        collection: str | None = None,
        *,
        each: bool = False,
        group: bool = False,
        prune: bool = False,
        strict: bool = False,
        text_column: str | None = None,
        title_column: str | None = None,
        date_column: str | None = None,
        url_column: str | None = None,
        collection_column: str | None = None,
        date_order: str | None = None,
        for_methods: str | Sequence[str] = (),
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> IngestReport:
        """Store files, folders, texts or frames, and build what the default method and `for_methods` need, or "all".

        "questions" among them also fetches the models for questions, and embeds the articles.
        With no sources, bring the whole workspace up to date. `prune` removes what the sources no longer hold.
        `group` sorts the articles into stories, each a collection.
        With `strict`, a skipped file is an error, raised once all the others are stored and built.
        `scheduler` is the address of a Dask cluster that is to run the stages. It is not remembered.
        """
        from themeflow.workspace.articles.entries import find_entries, list_sources
        from themeflow.workspace.articles.grouping import UNSORTED
        from themeflow.workspace.articles.pruning import Pruning
        from themeflow.workspace.building.cluster.workers import Cluster

        _check_jobs(jobs)
        if jobs is not None and scheduler is not None:
            raise UsageError("--jobs counts local workers: give it without --scheduler.")
        cluster = None if scheduler is None else Cluster(scheduler)
        if group and (each or collection is not None):
            raise UsageError("--group names the collections itself: give it without -c or --each.")
        sources = list_sources(sources)
        columns = Columns(text_column, title_column, date_column, url_column, collection_column, date_order)
        pruning = Pruning.of(sources, each) if prune else None
        named = [for_methods] if isinstance(for_methods, str) else for_methods
        needed = (find_method(name).needs for name in named if name != QUESTIONS)
        stages = set(STAGES) if "all" in named else set(INGEST_STAGES).union(*needed)
        stages |= {QUESTIONS}.intersection(named)
        entries = find_entries(sources, collection, each, columns)
        if group:
            entries = [replace(entry, collection=UNSORTED) for entry in entries]
        reading = repr((columns, collection, each))  # every option that shapes what a file gives
        report = self.ingest_entries(
            entries, stages, jobs, reading=reading, pruning=pruning, keep_built=True, cluster=cluster
        )
        if QUESTIONS in named:
            for model in MODELS:
                locate(model)
        if strict and report.skips:
            raise ThemeflowError(
                f"With --strict, a skipped file fails the run. {report.describe_skips()} {report.describe_changes()}."
            )
        return report

    def remove(
        self,
        names: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] = (),
        collection: str | None = None,
        *,
        jobs: int | None = None,
    ) -> Removal:
        """Take files, folders or document ids out of one collection or all; with no names, the whole `collection`."""
        from themeflow.workspace.articles.removal import remove_named
        from themeflow.workspace.building.runner import remove_orphans, run_plan

        _check_jobs(jobs)
        named = [os.fspath(name) for name in ([names] if isinstance(names, str | os.PathLike) else names)]
        if "" in named or (not named and collection is None):
            raise UsageError("Name what to remove: files, folders, document ids, or a whole collection with -c.")
        with self._writing() as session:
            session.graph.builds()  # a graph that does not answer stops the run before anything is removed
            removal = remove_named(session.database, named, collection)
            remove_orphans(session)
            run_plan(session, make_plan(session, (), list(removal.collections), keep_built=True), jobs)
        return removal

    def collections(self) -> list[str]:
        with open_session(self.folder, write=False) as session:
            return session.collections()

    def summarize(
        self, collection: str | None = None, *, method: str | None = None, **options: Unpack[RequestOptions]
    ) -> Summary:
        """Summarize one collection, which needs no name when it is the only one. Or put a `query` to them all."""
        chosen, request = read_request(method, options)
        if collection is None and QUESTIONS in chosen.needs:
            from themeflow.workspace.answers.asking import ask_workspace

            if (answer := ask_workspace(self, chosen, request)) is not None:
                return answer
        with self.ready(chosen.needs, [collection, *request.known]) as (session, [name, *_]):
            return write_summary(session.collection(name), chosen, request)

    def summarize_all(
        self, *, method: str | None = None, jobs: int | None = None, **options: Unpack[RequestOptions]
    ) -> dict[str, Summary | ThemeflowError]:
        """Summarize every collection. One that cannot be summarized gets its error, and the rest go on."""
        from themeflow.workspace.answers.batch import summarize_many

        _check_jobs(jobs)
        chosen, request = read_request(method, options)
        with self.ready(chosen.needs) as (session, names):
            resolve_collections(session, request.known)
            return summarize_many(session, names, chosen, request, jobs)

    def digest(self, *, top: int = 10, words: int = 100, mark_read: bool = False) -> Digest:
        """The `top` stories that have news, each in at most so many `words`.

        To mark them only once they have been delivered, leave `mark_read` out and call the method of that name.
        """
        from themeflow.workspace.answers.digest import read_digest

        digest = read_digest(self, top, Budget(words))
        if mark_read:
            self.mark_read(digest)
        return digest

    def mark_read(self, digest: Digest) -> None:
        """Remember that the reader has met this digest's stories. Articles that have arrived since stay unread."""
        from themeflow.workspace.articles.read_marks import mark_read

        if digest.covers:
            with open_session(self.folder, write=True) as session:
                mark_read(session.database, digest.covers)

    def timeline(self, collection: str | None = None, *, top: int | None = None) -> Timeline:
        """One collection's `top` events, 12 by default, in the order of the days on which they happened."""
        from themeflow.summarize.events import TOP
        from themeflow.summarize.timeline.result import write_timeline

        if top is not None and top < 1:
            raise UsageError("The number of entries must be at least 1.")
        with self.ready(TIMELINE_STAGES, [collection]) as (session, [name]):
            return write_timeline(session.collection(name), top or TOP)

    def themes(self, collection: str | None = None, *, top: int = 10) -> list[Theme]:
        """The `top` themes of one collection, the most relevant first."""
        from themeflow.workspace.answers.themes import THEME_STAGES, read_themes

        if top < 1:
            raise UsageError("The number of themes must be at least 1.")
        with self.ready(THEME_STAGES, [collection]) as (session, [name]):
            return read_themes(session.collection(name), top)

    def analyze(
        self, name: str, collection: str | None = None, parameters: Mapping[str, object] | None = None
    ) -> pl.DataFrame:
        """Run one of `themeflow.analyses()` on one collection, first building the stages that it needs."""
        from themeflow.workspace.answers.analyses import find_analysis

        analysis = find_analysis(name)
        values = analysis.bind(parameters or {})
        with self.ready(analysis.stages, [collection]) as (session, [chosen]):
            return analysis.run(session, chosen, values)

    def sql(self, query: str, parameters: Mapping[str, object] | None = None, *, write: bool = False) -> pl.DataFrame:
        """Run SQL, with `$name` parameters. Without `write` it can change nothing, and can reach no other file."""
        from themeflow.workspace.on_demand import read_by_sql

        self._build_for_query(lambda session: read_by_sql(session.database, query))
        with open_session(self.folder, write=write) as session:
            if not write:
                return session.database.query(query, parameters)
            edited = adopt_edits(session.database)
            result = session.database.query(query, parameters)
            edited |= adopt_edits(session.database)
            session.database.run("runner/mark_edited", store="tables")
        if edited:
            notice("Rebuilding from the articles that were changed.")
            self.ingest_entries([], (), keep_built=True)
        return result

    def cypher(
        self,
        query: str,
        parameters: Mapping[str, object] | None = None,
        *,
        write: bool = False,
        whole_server: bool = False,
    ) -> pl.DataFrame:
        """Run Cypher, with `$name` parameters. Writing to a Neo4j that holds other data also needs `whole_server`."""
        with self._queried_graph(query, write=write) as session:
            result = session.graph.query(query, dict(parameters or {}), write=write, whole_server=whole_server)
            if write:
                session.database.run("runner/mark_edited", store="graph")
            return result

    def to_networkx(
        self, collection: str | None = None, *, query: str | None = None, parameters: Mapping[str, object] | None = None
    ) -> nx.MultiDiGraph:
        """One collection's whole graph, or the nodes, edges and paths that a Cypher `query` returns."""
        from themeflow.graph.network import to_network
        from themeflow.graph.schema import LAYERS

        if query is None:
            with self.ready([layer.name for layer in LAYERS], [collection]) as (session, [name]):
                return to_network(session.graph.collection_subgraph(name))
        if collection is not None:
            raise UsageError("Give a collection or a query, not both: a query names its own collections.")
        with self._queried_graph(query, write=False) as session:
            return to_network(session.graph.subgraph(query, parameters))

    @contextmanager
    def _queried_graph(self, query: str, *, write: bool) -> Iterator[Session]:
        from themeflow.workspace.building.repair import whole_graph
        from themeflow.workspace.on_demand import read_by_cypher

        self._build_for_query(lambda _: read_by_cypher(query))
        with whole_graph(self.folder, write=write) as session:
            if plan := make_plan(session, find_method(None).needs):
                notice(f"Out of date: {', '.join(plan.stage_names())}. `themeflow ingest -w {self.folder}` builds it.")
            yield session

    def status(self) -> Status:
        from themeflow.workspace.answers.status import read_status

        with open_session(self.folder, write=False) as session:
            return read_status(session, INGEST_STAGES)


def read_request(method: str | None, options: RequestOptions) -> tuple[Method, Request]:
    """The method and what is asked of it, or a `UsageError` before any work is done."""
    chosen, request = find_method(method), Request.of(**options)
    chosen.check(request)
    chosen = replace(chosen, needs=chosen.stages(request.query))
    if request.report:
        chosen = replace(chosen, needs=(*chosen.needs, *REPORT_STAGES))
    return chosen, request


def _check_jobs(jobs: int | None) -> None:
    if jobs is not None and jobs < 1:
        raise UsageError("The number of jobs must be at least 1.")
