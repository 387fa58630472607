"""Cutting a plan into tasks, and reading the stored frames that each needs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import polars as pl

from themeflow.etl.stage import Frames, Stage
from themeflow.store.database import Database
from themeflow.workspace.plan import Plan, Step
from themeflow.workspace.stages import with_needs
from themeflow.workspace.workers import Task

T = TypeVar("T")

TASK_CHARACTERS = 40_000  # about a second of parsing
READ_CHARACTERS = 1_500_000  # each query scans its table, so one read serves many tasks


def batches(items: Iterable[T], size: Callable[[T], int], limit: int) -> Iterator[list[T]]:
    """Consecutive items, grouped until their sizes reach the limit."""
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


class StoredFrames:
    """The tables of some stages for a group of documents and collections, read once and handed out in parts."""

    def __init__(
        self, database: Database, stages: Iterable[Stage], ids: Sequence[str], collections: Sequence[str] = ()
    ) -> None:
        self._documents = database.run("runner/documents", ids=list(ids))
        self._by_document: Frames = {}
        self._by_collection: Frames = {}
        for stage in stages:
            for table in stage.tables:
                if stage.scope == "document":
                    self._by_document[table] = database.rows(table, "document_id", ids)
                elif stage.scope == "collection":
                    self._by_collection[table] = database.rows(table, "collection", collections)

    def part(self, ids: Sequence[str], collection: str | None = None) -> Frames:
        """Frames in an order that does not depend on when documents arrived, less sentences deleted by hand."""
        documents = self._documents.filter(pl.col("document_id").is_in(ids))
        order = documents.select("document_id")
        frames = {t: order.join(f, "document_id", maintain_order="left_right") for t, f in self._by_document.items()}
        for table, frame in self._by_collection.items():
            frames[table] = frame.filter(pl.col("collection") == collection).drop("collection")
        if "sentences" in frames:
            kept = pl.col("sentence_id").is_in(frames["sentences"]["sentence_id"].implode())
            frames = {t: f.filter(kept) if "sentence_id" in f.columns else f for t, f in frames.items()}
        return {"documents": documents, **frames}


def _stored_stages(steps: Sequence[Step]) -> list[Stage]:
    running = [step.stage.name for step in steps]
    return [stage for stage in with_needs(running) if stage.name not in running]


def document_tasks(database: Database, plan: Plan, model: str | None) -> Iterator[Task]:
    alike = defaultdict(list)
    for document_id, steps in plan.documents.items():
        alike[steps].append(document_id)
    for steps, ids in alike.items():
        for group in batches(ids, plan.sizes.__getitem__, READ_CHARACTERS):
            stored = StoredFrames(database, _stored_stages(steps), group)
            for batch in batches(group, plan.sizes.__getitem__, TASK_CHARACTERS):
                yield Task(tuple(batch), steps, stored.part(batch), model=model)


def collection_tasks(database: Database, plan: Plan) -> Iterator[Task]:
    def size(name: str) -> int:
        return sum(plan.sizes[member] for member in plan.members[name])

    for group in batches(plan.collections, size, READ_CHARACTERS):
        stages = {stage for name in group for stage in _stored_stages(plan.collections[name])}
        stored = StoredFrames(database, stages, [id for name in group for id in plan.members[name]], group)
        for name in group:
            yield Task((name,), plan.collections[name], stored.part(plan.members[name], name), collection=name)
