"""Keeping a workspace's stores up to date, for whatever is asked of it."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from themeflow.errors import ThemeflowError, UsageError
from themeflow.etl.parse.model import locate_model
from themeflow.graph.engines import check_address
from themeflow.progress import notice
from themeflow.store.database import FILE_NAME
from themeflow.summarize.method import QUESTIONS
from themeflow.summarize.summary import TIMELINE_STAGES
from themeflow.types import storable
from themeflow.workspace.addresses import named_database, record_named
from themeflow.workspace.articles.manual_edits import adopt_edits, edited_articles
from themeflow.workspace.building.plan import make_plan
from themeflow.workspace.building.vectors import embed_articles, unembedded
from themeflow.workspace.graph_owner import tell_of_unused_database
from themeflow.workspace.session import Session, open_session

if TYPE_CHECKING:  # building is imported where it is used, since a stored summary does without it
    from themeflow.workspace.articles.entries import Entry
    from themeflow.workspace.articles.ingest import IngestReport
    from themeflow.workspace.articles.pruning import Pruning
    from themeflow.workspace.building.cluster.workers import Cluster
    from themeflow.workspace.building.workers import Workers

# What every ingest builds: the default method's stages, which are the digest's too, and the timeline's.
INGEST_STAGES = TIMELINE_STAGES


class Upkeep:
    """What `Workspace` rests on. Callers inside the package use it too, to name stages and entries themselves."""

    def __init__(self, folder: str | os.PathLike[str], graph: str | None = None, model: str | None = None) -> None:
        self.folder = Path(folder).absolute()
        self._changes: dict[str, str] = {}
        if graph is not None:
            check_address(graph)
            record_named(graph)
            self._changes["graph"] = graph
            if database := named_database(graph):
                self._changes["graph_database"] = database
        if model is not None:
            locate_model(model)
            self._changes["model"] = str(Path(model).resolve()) if Path(model).is_dir() else model

    def ingest_entries(
        self,
        entries: Sequence[Entry],
        stages: Collection[str],
        jobs: int | None = None,
        *,
        reading: str | None = None,
        pruning: Pruning | None = None,
        keep_built: bool = False,
        cluster: Cluster | None = None,
    ) -> IngestReport:
        from themeflow.workspace.articles.ingest import count_new, store_entries
        from themeflow.workspace.building.runner import early_workers, remove_orphans, run_plan

        with ExitStack() as stack:

            def start(new_files: int) -> Workers:
                return stack.enter_context(early_workers(self.folder, 0 if cluster else new_files, stages, jobs))

            # In a new workspace every file is new, so the workers need not wait for the stores.
            early = None if (self.folder / FILE_NAME).exists() else start(len(entries))
            session = stack.enter_context(self._writing(create=bool(entries)))
            early = early or start(count_new(session.database, entries))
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
            if QUESTIONS in stages:
                embed_articles(session, None, jobs)
        if refusal is not None:
            raise ThemeflowError(f"{refusal} {report.describe_changes()}.") from refusal
        return report

    @contextmanager
    def _writing(self, *, create: bool = False) -> Iterator[Session]:
        """Open the stores to build. Articles changed by SQL count as new, and deleted text is erased at the end."""
        from themeflow.workspace.articles.erasure import erasing

        with open_session(self.folder, write=True, create=create, changes=self._changes) as session, erasing(session):
            tell_of_unused_database(session.settings)
            adopt_edits(session.database)
            yield session

    def _build_for_query(self, read_by: Callable[[Session], set[str]]) -> None:
        """A query can reach every collection, so each gets the stages that it reads."""
        from themeflow.workspace.on_demand import due

        with open_session(self.folder, write=False) as session:
            stages = due(session.database, read_by(session), INGEST_STAGES)
            if not (stages and session.collections()):
                return
        with self.ready(stages) as (session, _):
            if session.failures:
                from themeflow.workspace.building.runner import BuildError

                notice(f"Left out of the answer. {BuildError(session.failures)}")

    @contextmanager
    def ready(
        self, stages: Iterable[str], collections: Sequence[str | None] | None = None, *, each_alone: bool = False
    ) -> Iterator[tuple[Session, list[str]]]:
        """Open the stores with these stages up to date for some collections, or all. It writes only if it must.

        With `each_alone`, as with all, a collection that cannot be built fails only when it is read.
        """
        stages = tuple(stages)
        with open_session(self.folder, write=False) as session:
            names = resolve_collections(session, collections)
            settled = self._changes.items() <= session.settings.items() and not edited_articles(session.database, names)
            embedded = QUESTIONS not in stages or unembedded(session, names).is_empty()
            if settled and embedded and not make_plan(session, stages, names):
                yield session, names
                return
        from themeflow.workspace.building.runner import BuildError, run_plan

        with self._writing() as session:
            names = resolve_collections(session, collections)
            if plan := make_plan(session, stages, names):
                notice(f"Building what is missing or out of date: {', '.join(plan.stage_names())}.")
                try:
                    run_plan(session, plan)
                except BuildError:
                    if collections is not None and not each_alone:
                        raise
            if QUESTIONS in stages:
                embed_articles(session, names)
            yield session, names


def resolve_collections(session: Session, wanted: Sequence[str | None] | None) -> list[str]:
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
