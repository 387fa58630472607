"""The one writer: it runs a plan, and commits each stage's rows together with their ledger entries."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import polars as pl

from themeflow.etl.model import locate_model
from themeflow.etl.stage import Stage
from themeflow.graph.engines import Build
from themeflow.progress import notice, progress
from themeflow.sql import table_frame
from themeflow.store.database import Database
from themeflow.workspace.plan import Plan
from themeflow.workspace.session import Session
from themeflow.workspace.stages import STAGES
from themeflow.workspace.tasks import batches, collection_tasks, document_tasks
from themeflow.workspace.workers import Result, Task, Workers

_CHARACTERS_A_WORKER = 100_000  # with less to do, starting a worker costs more than it saves
_ROWS_A_COMMIT = 200_000  # loads have a fixed cost; a kill loses at most this much work


def run_plan(session: Session, plan: Plan, jobs: int | None = None) -> None:
    if not plan:
        return
    touched = {*plan.documents, *(member for name in plan.collections for member in plan.members[name])}
    worthwhile = 1 + sum(plan.sizes[id] for id in touched) // _CHARACTERS_A_WORKER
    parses = any(step.stage.name == "parse" for steps in plan.documents.values() for step in steps)
    model = locate_model(session.model) if parses else None
    _announce_lost_edits(session.database, plan)
    with Workers(min(jobs or _cores(), worthwhile)) as workers:
        tasks = document_tasks(session.database, plan, model)
        _run(session, workers, tasks, "Reading articles", len(plan.documents))
        _run(session, workers, collection_tasks(session.database, plan), "Linking collections", len(plan.collections))


def remove_orphans(session: Session) -> None:
    """Take out of both stores what was built for documents and collections that have gone."""
    database = session.database
    if gone := {name for name, _ in session.graph.builds()} - set(session.collections()):
        session.graph.drop(sorted(gone))
    orphans = database.run("runner/orphans")
    if orphans.is_empty():
        return
    documents = orphans.filter("is_document")["key"].to_list()
    collections = orphans.filter(~pl.col("is_document"))["key"].to_list()
    with database.transaction():
        for stage in STAGES.values():
            _delete_rows(database, stage, documents if stage.scope == "document" else collections)
        database.delete("manual_edits", "collection", collections)
        database.run("runner/forget_orphans")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _run(session: Session, workers: Workers, tasks: Iterable[Task], label: str, total: int) -> None:
    if not total:
        return
    with progress(label, total) as advance:

        def finished() -> Iterator[list[Result]]:
            for results in workers.run(tasks):
                advance(len(results[0].keys))
                yield results

        for group in batches(finished(), _row_count, _ROWS_A_COMMIT):
            _commit(session, [result for results in group for result in results])


def _row_count(results: list[Result]) -> int:
    return sum(frame.height for result in results for frame in result.frames.values())


def _commit(session: Session, results: Sequence[Result]) -> None:
    by_stage = defaultdict(list)
    for result in results:
        by_stage[result.step.stage].append(result)
    stages = [stage for stage in STAGES.values() if stage in by_stage]
    with session.database.transaction():
        for stage in stages:
            _write_rows(session.database, stage, by_stage[stage])
    for stage in stages:
        if stage.scope == "graph":
            session.graph.load(stage.name, [Build(r.keys[0], r.step.fingerprint, r.frames) for r in by_stage[stage]])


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
