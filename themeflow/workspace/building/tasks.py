"""Cutting a plan into tasks, and reading the stored frames that each needs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

import polars as pl

from themeflow.etl.stage import Frames, Stage
from themeflow.store.database import Database
from themeflow.workspace.building.members import Members
from themeflow.workspace.building.plan import Plan, Step
from themeflow.workspace.building.shelf import Shelf
from themeflow.workspace.building.workers import Task, in_story_order
from themeflow.workspace.stages import with_required

T = TypeVar("T")

TASK_CHARACTERS = 40_000  # about ten articles
WHOLE_CHARACTERS = 300_000  # a larger collection is stored in parts, so that a kill loses little
LARGE_CHARACTERS = 1_500_000  # a larger collection is linked by itself, from compressed frames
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
        frames = {table: in_story_order(frame, documents) for table, frame in self._by_document.items()}
        for table, frame in self._by_collection.items():
            frames[table] = frame.filter(pl.col("collection") == collection).drop("collection")
        if "sentences" in frames:
            frames = _of_sentences(frames, frames["sentences"])
        return {"documents": documents, **frames}

    def whole(self, collection: str, members: Members) -> Frames:
        frames = self.part(members.ids, collection)
        return frames | {"headings": in_story_order(members.headings, frames["documents"])}


def _of_sentences(frames: Frames, sentences: pl.DataFrame) -> Frames:
    kept = pl.col("sentence_id").is_in(sentences["sentence_id"].implode())
    return {table: frame.filter(kept) if "sentence_id" in frame.columns else frame for table, frame in frames.items()}


def _stored_stages(steps: Sequence[Step]) -> list[Stage]:
    running = [step.stage.name for step in steps]
    return [stage for stage in with_required(running) if stage.name not in running]


def document_tasks(database: Database, plan: Plan, documents: Iterable[str], model: str | None) -> Iterator[Task]:
    alike = defaultdict(list)
    for document_id in documents:
        alike[plan.documents[document_id]].append(document_id)
    for steps, ids in alike.items():
        for group in batches(ids, plan.sizes.__getitem__, READ_CHARACTERS):
            stored = StoredFrames(database, _stored_stages(steps), group)
            for batch in batches(group, plan.sizes.__getitem__, TASK_CHARACTERS):
                yield Task(tuple(batch), steps, stored.part(batch), model=model)


def collection_tasks(database: Database, plan: Plan, names: Iterable[str]) -> Iterator[Task]:
    """A task for each of some collections whose documents are stored."""
    return _by_collection(database, plan, {name: plan.collections[name] for name in names}, None)


def large_task(database: Database, plan: Plan, name: str) -> Task:
    """As `collection_tasks` gives, but read and compressed a part at a time."""
    steps, members, shelf = plan.collections[name], plan.members[name], Shelf()
    stages = _stored_stages(steps)
    documents = database.run("runner/documents", ids=list(members.ids)).select("document_id")
    for ids in batches(documents["document_id"], plan.sizes.__getitem__, READ_CHARACTERS):
        shelf.extend(StoredFrames(database, [stage for stage in stages if stage.scope == "document"], ids).part(ids))
    shelf.extend({"headings": in_story_order(members.headings, documents)})
    for table in (table for stage in stages if stage.scope == "collection" for table in stage.tables):
        rows = database.rows(table, "collection", [name]).drop("collection")
        shelf.extend(_of_sentences({table: rows}, shelf.read("sentences", ["sentence_id"])))
    return Task((name,), steps, shelf, collection=name)


def whole_tasks(database: Database, plan: Plan, names: Iterable[str], model: str | None) -> Iterator[Task]:
    """A task for each of some self-contained collections, which begins with its documents' steps."""
    return _by_collection(database, plan, {name: tuple(plan.steps_of(name)) for name in names}, model)


def _by_collection(
    database: Database, plan: Plan, steps: Mapping[str, tuple[Step, ...]], model: str | None
) -> Iterator[Task]:
    for group in batches(steps, plan.size_of, READ_CHARACTERS):
        stages = {stage for name in group for stage in _stored_stages(steps[name])}
        stored = StoredFrames(database, stages, [id for name in group for id in plan.members[name].ids], group)
        tasks = [Task((name,), steps[name], stored.whole(name, plan.members[name]), model, name) for name in group]
        del stored  # or a large collection's rows would be held twice while it is built
        yield from tasks


def self_contained(plan: Plan, workers: int) -> list[str]:
    """The collections that can each be one task: their documents are theirs alone, and all need the same steps.

    One that is a large share of the run is left out, since the other workers would wait for it.
    """
    holders = Counter(id for own in plan.members.values() for id in own.ids)
    share = sum(plan.sizes[id] for id in plan.documents) // (1 if workers == 1 else 4 * workers)

    def fits(name: str) -> bool:
        ids = plan.members[name].ids
        steps = {plan.documents.get(id) for id in ids}
        alone = all(holders[id] == 1 for id in ids)
        return alone and len(steps) == 1 and None not in steps and plan.size_of(name) <= min(share, WHOLE_CHARACTERS)

    return list(filter(fits, plan.collections))
