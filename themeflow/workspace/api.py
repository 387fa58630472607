"""The public face of a workspace."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self, Unpack

import polars as pl

from themeflow.errors import ThemeflowError, UsageError
from themeflow.etl.parse.model import locate_model
from themeflow.graph.engines import check_address
from themeflow.progress import notice
from themeflow.summarize.method import Method, Request, RequestOptions
from themeflow.summarize.registry import find_method, methods
from themeflow.summarize.summary import REPORT_STAGES, Summary, write_summary
from themeflow.types import Columns, storable
from themeflow.workspace.addresses import record_named
from themeflow.workspace.articles.manual_edits import adopt_edits, edited_articles
from themeflow.workspace.building.plan import make_plan
from themeflow.workspace.session import Session, open_session

if TYPE_CHECKING:  # the methods import what they use, so that a stored summary waits for no more than it needs
    import networkx as nx

    from themeflow.workspace.answers.status import Status
    from themeflow.workspace.answers.themes import Theme
    from themeflow.workspace.articles.entries import Entry, Source
    from themeflow.workspace.articles.ingest import IngestReport
    from themeflow.workspace.articles.pruning import Pruning
    from themeflow.workspace.articles.removal import Removal
    from themeflow.workspace.building.cluster.workers import Cluster


class Workspace:
    """A folder that holds articles and their analysis, in DuckDB and in a graph.

    Each call opens the stores and closes them again, so an idle object locks nobody out.
    `graph` and `model`, when given, replace what the workspace remembers the next time that it is built.
    """

    def __init__(self, folder: str | os.PathLike[str], graph: str | None = None, model: str | None = None) -> None:
        self.folder = Path(folder).absolute()
        self._changes: dict[str, str] = {}
        if graph is not None:
            check_address(graph)
            record_named(graph)
            self._changes["graph"] = graph
        if model is not None:
            locate_model(model)
            self._changes["model"] = str(Path(model).resolve()) if Path(model).is_dir() else model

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
        """Store files, folders, texts or frames, and build what the default method and `for_methods` (or "all") need.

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
        wanted = methods().values() if "all" in named else map(find_method, [None, *named])
        stages = {stage for method in wanted for stage in method.needs}
        entries = find_entries(sources, collection, each, columns)
        if group:
            entries = [replace(entry, collection=UNSORTED) for entry in entries]
        reading = repr((columns, collection, each))  # every option that shapes what a file gives
        report = self.ingest_entries(
            entries, stages, jobs, reading=reading, pruning=pruning, keep_built=True, cluster=cluster
        )
        if strict and report.skips:
            raise ThemeflowError(
                f"With --strict, a skipped file fails the run. {report.describe_skips()} {report.describe_changes()}."
            )
        return report

    def ingest_entries(
        self,
        entries: Sequence[Entry],
        stages: Iterable[str],
        jobs: int | None = None,
        *,
        reading: str | None = None,
        pruning: Pruning | None = None,
        keep_built: bool = False,
        cluster: Cluster | None = None,
    ) -> IngestReport:
        from themeflow.workspace.articles.ingest import count_new, store_entries
        from themeflow.workspace.building.runner import early_workers, remove_orphans, run_plan

        with (
            self._writing(create=bool(entries)) as session,
            early_workers(session, 0 if cluster else count_new(session.database, entries), jobs) as early,
        ):
            session.graph.builds()  # a graph that does not answer stops the run before anything is stored
            report = store_entries(session.database, entries, reading)
            refusal = None
            if pruning is not None:
                try:
                    skipped = {skip.source for skip in report.skips}
                    report = replace(report, removed=pruning.apply(session.database, entries, skipped))
                except ThemeflowError as error:  # what has arrived is built all the same
                    refusal = error
            remove_orphans(session)
            run_plan(session, make_plan(session, stages, None, keep_built=keep_built), jobs, cluster, early)
        if refusal is not None:
            raise ThemeflowError(f"{refusal} {report.describe_changes()}.") from refusal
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

    @contextmanager
    def _writing(self, *, create: bool = False) -> Iterator[Session]:
        """Open the stores to build. Articles changed by SQL count as new, and deleted text is erased at the end."""
        from themeflow.workspace.articles.erasure import erasing

        with open_session(self.folder, write=True, create=create, changes=self._changes) as session, erasing(session):
            adopt_edits(session.database)
            yield session

    def collections(self) -> list[str]:
        with open_session(self.folder, write=False) as session:
            return session.collections()

    def summarize(
        self, collection: str | None = None, *, method: str | None = None, **options: Unpack[RequestOptions]
    ) -> Summary:
        """Summarize one collection, which needs no name when it is the only one."""
        chosen, request = read_request(method, options)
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
            _resolve(session, request.known)
            return summarize_many(session, names, chosen, request, jobs)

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
        with self._queried_graph(write=write) as session:
            result = session.graph.query(query, dict(parameters or {}), write=write, whole_server=whole_server)
            if write:
                session.database.run("runner/mark_edited", store="graph")
            return result

    def to_networkx(
        self, collection: str | None = None, *, query: str | None = None, parameters: Mapping[str, object] | None = None
    ) -> nx.MultiDiGraph:
        """One collection's whole graph, or the nodes, edges and paths that a Cypher `query` returns."""
        from themeflow.graph.network import to_network
        from themeflow.workspace.answers.themes import THEME_STAGES

        if query is None:
            with self.ready(THEME_STAGES, [collection]) as (session, [name]):
                return to_network(session.graph.collection_subgraph(name))
        if collection is not None:
            raise UsageError("Give a collection or a query, not both: a query names its own collections.")
        with self._queried_graph(write=False) as session:
            return to_network(session.graph.subgraph(query, parameters))

    @contextmanager
    def _queried_graph(self, *, write: bool) -> Iterator[Session]:
        from themeflow.workspace.building.repair import whole_graph

        with whole_graph(self.folder, write=write) as session:
            if plan := make_plan(session, find_method(None).needs):
                notice(f"Out of date: {', '.join(plan.stage_names())}. `themeflow ingest -w {self.folder}` builds it.")
            yield session

    def status(self) -> Status:
        from themeflow.workspace.answers.status import read_status

        with open_session(self.folder, write=False) as session:
            return read_status(session, find_method(None).needs)

    @contextmanager
    def ready(
        self, stages: Iterable[str], collections: Sequence[str | None] | None = None
    ) -> Iterator[tuple[Session, list[str]]]:
        """Open the stores with these stages up to date for some collections, or all. It writes only if it must."""
        stages = tuple(stages)
        with open_session(self.folder, write=False) as session:
            names = _resolve(session, collections)
            settled = self._changes.items() <= session.settings.items() and not edited_articles(session.database, names)
            if settled and not make_plan(session, stages, names):
                yield session, names
                return
        from themeflow.workspace.building.runner import BuildError, run_plan

        with self._writing() as session:
            names = _resolve(session, collections)
            if plan := make_plan(session, stages, names):
                notice(f"Building what is missing or out of date: {', '.join(plan.stage_names())}.")
                try:
                    run_plan(session, plan)
                except BuildError:
                    if collections is not None:  # otherwise each failure is raised when its collection is read
                        raise
            yield session, names


def read_request(method: str | None, options: RequestOptions) -> tuple[Method, Request]:
    """The method and what is asked of it, or a `UsageError` before any work is done."""
    chosen, request = find_method(method), Request.of(**options)
    chosen.check(request)
    if request.report:
        chosen = replace(chosen, needs=(*chosen.needs, *REPORT_STAGES))
    return chosen, request


def _check_jobs(jobs: int | None) -> None:
    if jobs is not None and jobs < 1:
        raise UsageError("The number of jobs must be at least 1.")


def _resolve(session: Session, wanted: Sequence[str | None] | None) -> list[str]:
    """The names of the wanted collections. None among them stands for the only one."""
    known = session.collections()
    wanted = wanted and [name and storable(name) for name in wanted]
    if not known:
        raise ThemeflowError(f"The workspace {session.folder} holds no articles.")
    listed = ", ".join(known[:8]) + (", ..." if len(known) > 8 else "")
    for name in wanted or ():
        if name is None and len(known) > 1:
            raise UsageError(f"The workspace has {len(known)} collections; name one with -c: {listed}")
        if name is not None and name not in known:
            raise ThemeflowError(f"There is no collection {name!r}. The workspace has: {listed}")
    return known if wanted is None else [known[0] if name is None else name for name in wanted]
