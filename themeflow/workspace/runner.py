"""The one writer: it runs a plan, and commits each stage's rows together with their ledger entries."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

import duckdb
import polars as pl

from themeflow.errors import ThemeflowError
from themeflow.etl.model import locate_model
from themeflow.etl.stage import Stage
from themeflow.graph.engines import Build
from themeflow.progress import notice, progress
from themeflow.sql import table_frame
from themeflow.store.database import Database
from themeflow.workspace.cluster import Cluster, ClusterWorkers
from themeflow.workspace.plan import Plan
from themeflow.workspace.session import Session
from themeflow.workspace.stages import STAGES
from themeflow.workspace.tasks import batches, collection_tasks, document_tasks
from themeflow.workspace.workers import Failure, Result, Task, Workers

_CHARACTERS_A_WORKER = 100_000  # with less to do, starting a worker costs more than it saves
_ROWS_A_COMMIT = 200_000  # loads have a fixed cost; a kill loses at most this much work
_CRASH_MARK = "stage.running"
# These blame the rows. A store's other errors blame the store, and end the run.
_BAD_ROWS = (duckdb.IntegrityError, duckdb.DataError)


class BuildError(ThemeflowError):
    """Some collections could not be built. All the others were."""

    def __init__(self, failures: Mapping[str, str]) -> None:
        first, *others = sorted(failures)
        named = ", ".join(map(repr, others[:5])) + (f" and {len(others) - 5} more" if len(others) > 5 else "")
        rest = f" Nor could {named}." if others else ""
        super().__init__(f"The collection {first!r} could not be built: {failures[first]}.{rest}")


def run_plan(session: Session, plan: Plan, jobs: int | None = None, cluster: Cluster | None = None) -> None:
    """Build all that can be built, and then raise a `BuildError` if anything could not."""
    if not plan:
        return
    touched = {*plan.documents, *(member for name in plan.collections for member in plan.members[name])}
    worthwhile = 1 + sum(plan.sizes[id] for id in touched) // _CHARACTERS_A_WORKER
    parses = any(step.stage.name == "parse" for steps in plan.documents.values() for step in steps)
    model = locate_model(session.model) if parses and not cluster else None  # a cluster's workers find their own
    _announce_lost_edits(session.database, plan)
    recipes = table_frame("recipes", ((stage, recipe, plan.model) for stage, recipe in plan.recipes.items()))
    session.database.run("runner/note_recipes", recipes)
    crash_mark = session.folder / _CRASH_MARK
    workers = cluster.workers(plan) if cluster else Workers(min(jobs or _cores(), worthwhile), crash_mark)
    with closing(workers):
        tasks = document_tasks(session.database, plan, model)
        failed = _collections_of(session, _run(session, workers, tasks, "Reading articles", len(plan.documents)))
        failed = {name: reason for name, reason in failed.items() if name in plan.members}
        rest = replace(plan, collections={n: steps for n, steps in plan.collections.items() if n not in failed})
        tasks = collection_tasks(session.database, rest)
        failed |= _run(session, workers, tasks, "Linking collections", len(rest.collections))
    session.failures.update(failed)
    if failed:
        raise BuildError(failed)
    if crash_mark.exists() and len(plan.members) == len(session.collections()):
        crash_mark.unlink()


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
    if orphans.is_empty():
        return
    with database.transaction():
        for stage in STAGES.values():
            _delete_rows(database, stage, documents if stage.scope == "document" else collections)
        database.delete("manual_edits", "collection", collections)
        database.run("runner/forget_orphans")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _run(
    session: Session, workers: Workers | ClusterWorkers, tasks: Iterable[Task], label: str, total: int
) -> dict[str, str]:
    """Run and store the tasks, and give the reason for each key that failed."""
    failed: dict[str, str] = {}
    if not total:
        return failed
    with progress(label, total) as advance:

        def finished() -> Iterator[list[Result]]:
            for outcome in workers.run(tasks):
                if isinstance(outcome, Failure):
                    failed[outcome.key] = outcome.reason
                    advance(1)
                else:
                    advance(len(outcome[0].keys))
                    yield outcome

        for group in batches(finished(), _row_count, _ROWS_A_COMMIT):
            for write in (_commit, _load):
                failed |= _write_apart(partial(write, session), [r for r in group if r[0].keys[0] not in failed])
    return failed


def _row_count(results: list[Result]) -> int:
    return sum(frame.height for result in results for frame in result.frames.values())


def _write_apart(write: Callable[[list[Result]], None], group: list[list[Result]]) -> dict[str, str]:
    """Write the tasks' results together. If a store refuses some rows, halve the group until their task is found."""
    try:
        write([result for results in group for result in results])
    except (ThemeflowError, ValueError, pl.exceptions.PolarsError) as error:
        if isinstance(error, ThemeflowError) and not isinstance(error.__cause__, _BAD_ROWS):
            raise
        if len(group) == 1:
            return dict.fromkeys(group[0][0].keys, f"its results were refused ({error})")
        half = len(group) // 2
        return _write_apart(write, group[:half]) | _write_apart(write, group[half:])
    return {}


def _by_stage(results: Sequence[Result]) -> list[tuple[Stage, list[Result]]]:
    found = defaultdict(list)
    for result in results:
        found[result.step.stage].append(result)
    return [(stage, found[stage]) for stage in STAGES.values() if stage in found]


def _commit(session: Session, results: Sequence[Result]) -> None:
    with session.database.transaction():
        for stage, own in _by_stage(results):
            _write_rows(session.database, stage, own)


def _load(session: Session, results: Sequence[Result]) -> None:
    for stage, own in _by_stage(results):
        if stage.scope == "graph":
            session.graph.load(stage.name, [Build(r.keys[0], r.step.fingerprint, r.frames) for r in own])


def _write_rows(database: Database, stage: Stage, results: Sequence[Result]) -> None:
    if replaced := [key for result in results if result.step.replaces for key in result.keys]:
        _delete_rows(database, stage, replaced)
        database.run("runner/forget", stage=stage.name, keys=replaced)
    for table in stage.tables if stage.scope != "graph" else ():
        frames = [
            r.frames[table].with_columns(collection=pl.lit(r.keys[0]))
            if stage.scope == "collection"
            else r.frames[table]
            for r in results
            if not r.frames[table].is_empty()
        ]
        if frames:
            database.insert(table, pl.concat(frames, how="vertical_relaxed"))
    entries = (
        (stage.name, stage.scope, key, r.step.fingerprint, r.seconds / len(r.keys)) for r in results for key in r.keys
    )
    database.insert("ledger", table_frame("ledger", entries))


def _delete_rows(database: Database, stage: Stage, keys: Sequence[str]) -> None:
    for table in stage.tables if stage.scope != "graph" else ():
        database.delete(table, "document_id" if stage.scope == "document" else "collection", keys)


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
