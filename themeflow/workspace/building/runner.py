"""Running a plan: which tasks go to the workers, in what order, and what a failure holds back."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from itertools import chain
from pathlib import Path

import polars as pl

from themeflow.errors import ThemeflowError
from themeflow.etl.parse.model import locate_model
from themeflow.progress import notice, progress
from themeflow.sql import table_frame
from themeflow.store.database import Database
from themeflow.workspace.building.cluster.workers import Cluster, ClusterWorkers
from themeflow.workspace.building.identities import align_identities
from themeflow.workspace.building.plan import Plan
from themeflow.workspace.building.pool import worker_count
from themeflow.workspace.building.relay import relay
from themeflow.workspace.building.shelf import return_free_memory
from themeflow.workspace.building.tasks import (
    LARGE_CHARACTERS,
    collection_tasks,
    document_tasks,
    large_task,
    self_contained,
    whole_tasks,
)
from themeflow.workspace.building.vectors import forget_vectors
from themeflow.workspace.building.workers import Failure, Outcome, Task, Workers
from themeflow.workspace.building.writer import Writer, delete_rows
from themeflow.workspace.session import Session
from themeflow.workspace.stages import STAGES, with_required

_CHARACTERS_A_WORKER = 100_000  # with less to do, starting a worker costs more than it saves
_FILES_A_WORKER = 40  # the same, before the files are read
_CRASH_MARK = "stage.running"


class BuildError(ThemeflowError):
    """Some collections could not be built. All the others were."""

    def __init__(self, failures: Mapping[str, str]) -> None:
        first, *others = sorted(failures)
        named = ", ".join(map(repr, others[:5])) + (f" and {len(others) - 5} more" if len(others) > 5 else "")
        rest = f" Nor could {named}." if others else ""
        super().__init__(f"The collection {first!r} could not be built: {failures[first]}.{rest}")


@contextmanager
def early_workers(folder: Path, new_files: int, stages: Iterable[str], jobs: int | None) -> Iterator[Workers]:
    """Workers for `run_plan`. If many files are to be read, they start now, and import the stages meanwhile."""
    count = worker_count(1 + new_files // _FILES_A_WORKER, jobs)
    with closing(Workers(count, folder / _CRASH_MARK)) as workers:
        if count > 1:
            workers.preload(with_required(STAGES.keys() & stages))
        yield workers


def run_plan(
    session: Session, plan: Plan, jobs: int | None = None, cluster: Cluster | None = None, early: Workers | None = None
) -> None:
    """Build all that can be built, and then raise a `BuildError` if anything could not."""
    if not plan:
        align_identities(session)  # after a removal, or a kill that came just before this step
        return
    touched = {*plan.documents, *(member for name in plan.collections for member in plan.members[name].ids)}
    count = worker_count(1 + sum(plan.sizes[id] for id in touched) // _CHARACTERS_A_WORKER, jobs)
    parses = any(step.stage.name == "parse" for steps in plan.documents.values() for step in steps)
    model = locate_model(session.model) if parses and not cluster else None  # a cluster's workers find their own
    _announce_lost_edits(session.database, plan)
    recipes = table_frame("recipes", ((stage, recipe, plan.model) for stage, recipe in plan.recipes.items()))
    session.database.run("runner/note_recipes", recipes)
    crash_mark = session.folder / _CRASH_MARK
    if early and early.jobs < count:
        early.close()
        early = None
    with closing(cluster.workers(plan) if cluster else early or Workers(count, crash_mark)) as workers:
        failed = _build(session, plan, workers, count, model)
    if any(STAGES[name].scope == "graph" for name in plan.recipes):
        align_identities(session)
    session.failures.update(failed)
    if failed:
        raise BuildError(failed)
    if crash_mark.exists() and len(plan.members) == len(session.collections()):
        crash_mark.unlink()


def _build(
    session: Session, plan: Plan, workers: Workers | ClusterWorkers, count: int, model: str | None
) -> dict[str, str]:
    """Run the plan on about `count` workers, and give the reason for each collection that failed.

    A self-contained collection is one task, from text to graph. The others wait for their documents to be stored.
    """
    database, writer = session.database, Writer(session)
    whole = self_contained(plan, count)
    taken = {id for name in whole for id in plan.members[name].ids}
    loose = [id for id in plan.documents if id not in taken]
    tasks = chain(document_tasks(database, plan, loose, model), whole_tasks(database, plan, whole, model))
    failed = _store(writer, workers.run(tasks), "Reading articles", len(plan.documents))
    # A whole task cannot say which article is at fault, so it is tried again in parts.
    if again := [id for name in whole if name in failed for id in plan.members[name].ids]:
        parts = document_tasks(database, plan, again, model)
        failed |= _store(writer, workers.run(parts), "Reading articles", len(again))
    done = {name for name in whole if name not in failed}
    failed |= writer.refused
    held = _collections_of(session, {id: reason for id, reason in failed.items() if id in plan.documents})
    names = [name for name in plan.collections if name not in done and name not in held]
    large = [name for name in names if plan.size_of(name) > LARGE_CHARACTERS]
    small = [name for name in names if name not in large]
    if len(small) == 1 and isinstance(workers, Workers) and workers.jobs > 1:
        held |= _link_lone(database, writer, plan, small[0], workers)
    else:
        held |= _store(writer, workers.run(collection_tasks(database, plan, small)), "Linking collections", len(small))
    if large:
        held |= _link_large(session, writer, plan, large, workers)
    workers.close()
    writer.flush()
    return {name: reason for name, reason in (held | writer.refused).items() if name in plan.members}


def _link_lone(database: Database, writer: Writer, plan: Plan, name: str, workers: Workers) -> dict[str, str]:
    """Each stage is stored while the later ones run."""
    workers.preload(step.stage for step in plan.collections[name])
    [task] = collection_tasks(database, plan, [name])
    with progress("Linking the collection", len(task.steps)) as advance:
        for outcome in relay(task, workers):
            if isinstance(outcome, Failure):
                return {name: outcome.reason}
            writer.add(outcome, tasks_left=0)
            writer.flush()
            if name in writer.refused:
                break
            advance(len(outcome))
    return {}


def _link_large(
    session: Session, writer: Writer, plan: Plan, names: list[str], workers: Workers | ClusterWorkers
) -> dict[str, str]:
    """Each takes the memory of several workers. So those that hold a parser end, and half as many take over."""

    def make_room() -> None:
        session.database.free_memory()
        return_free_memory()

    def tasks() -> Iterator[Task]:
        for name in names:
            task = large_task(session.database, plan, name)
            make_room()
            yield task

    failed: dict[str, str] = {}
    with ExitStack() as stack, progress("Linking large collections", len(names)) as advance:
        if isinstance(workers, Workers):
            workers.close()
            count = max(1, min(len(names), workers.jobs // 2))
            workers = stack.enter_context(closing(Workers(count, session.folder / _CRASH_MARK, frugal=True)))
        for outcome in workers.run(tasks()):
            advance(1)
            if isinstance(outcome, Failure):
                failed[outcome.key] = outcome.reason
                continue
            # DuckDB holds a transaction's rows in memory, so each stage has its own. The layers go together.
            layers = [result for result in outcome if result.step.stage.scope == "graph"]
            for part in (*([result] for result in outcome if result.step.stage.scope != "graph"), layers):
                if part and part[0].keys[0] not in writer.refused:
                    writer.add(part, tasks_left=0)
                    writer.commit()
                    make_room()
    return failed


def _store(writer: Writer, outcomes: Iterable[Outcome], label: str, total: int) -> dict[str, str]:
    """Write the outcomes for so many documents or collections, and give the reason for each task that failed."""
    failed: dict[str, str] = {}
    if not total:
        return failed
    done = 0
    with progress(label, total) as advance:
        for tasks, outcome in enumerate(outcomes, 1):
            keys = 1 if isinstance(outcome, Failure) else len(outcome[0].keys)
            done += keys
            advance(keys)
            if isinstance(outcome, Failure):
                failed[outcome.key] = outcome.reason
            else:
                writer.add(outcome, tasks_left=(total - done) * tasks / done)
        writer.commit()
    return failed


def _collections_of(session: Session, failed: Mapping[str, str]) -> dict[str, str]:
    """A document that fails holds back the collections that it is in."""
    if not failed:
        return {}
    rows = session.database.rows("documents", "document_id", list(failed)).select("collection", "source", "document_id")
    return {name: f"on {source}, {failed[id]}" for name, source, id in sorted(rows.iter_rows(), reverse=True)}


def remove_orphans(session: Session) -> None:
    """Take out of both stores what was built for documents and collections that have gone."""
    database = session.database
    orphans = database.run("runner/orphans")
    documents = orphans.filter("is_document")["key"].to_list()
    collections = orphans.filter(~pl.col("is_document"))["key"].to_list()
    # A half-written layer has no fingerprint in the graph. The ledger knows of it, so the ledger forgets last.
    loaded = {name for name, _ in session.graph.builds()}
    session.graph.drop(sorted(loaded.union(collections) - set(session.collections())))
    database.run("digest/forget")
    database.run("group/forget")
    if orphans.is_empty():
        return
    with database.transaction():
        for stage in STAGES.values():
            delete_rows(database, stage, documents if stage.scope == "document" else collections)
        forget_vectors(session, documents)
        database.delete("manual_edits", "collection", collections)
        database.run("runner/forget_orphans")


def _announce_lost_edits(database: Database, plan: Plan) -> None:
    for store in ("tables", "graph"):
        rebuilt = [
            name
            for name in plan.members
            if any(
                step.replaces and (step.stage.scope == "graph") == (store == "graph") for step in plan.steps_of(name)
            )
        ]
        if edited := database.run("runner/take_edits", store=store, collections=rebuilt)["collection"].to_list():
            notice(f"Rebuilding the {store} of {', '.join(sorted(edited))} discards manual edits to what is rebuilt.")
