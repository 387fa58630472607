"""What is out of date: the ledger and the graph's own fingerprints, set against what they should be."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import polars as pl

from themeflow.etl.model import model_version
from themeflow.etl.stage import Stage
from themeflow.types import fingerprint
from themeflow.workspace.session import Session
from themeflow.workspace.stages import recipe, with_needs


@dataclass(frozen=True)
class Step:
    """One stage to run on one document or collection. `replaces` tells whether it has run there before."""

    stage: Stage
    fingerprint: str
    replaces: bool


@dataclass(frozen=True)
class Plan:
    """The steps for each document and each collection that has any, with each collection's members and their sizes."""

    documents: dict[str, tuple[Step, ...]]
    collections: dict[str, tuple[Step, ...]]
    members: dict[str, list[str]]
    sizes: dict[str, int]

    def __bool__(self) -> bool:
        return bool(self.documents or self.collections)

    def steps_of(self, collection: str) -> list[Step]:
        own = (step for member in self.members[collection] for step in self.documents.get(member, ()))
        return [*dict.fromkeys(own), *self.collections.get(collection, ())]

    def stage_names(self) -> list[str]:
        return list(dict.fromkeys(step.stage.name for name in self.members for step in self.steps_of(name)))


def make_plan(session: Session, stage_names: Iterable[str], collections: Sequence[str] | None = None) -> Plan:
    """Plan the work that brings these stages up to date, for some collections or for all."""
    stages = with_needs(stage_names)
    version = model_version(session.model)
    recipes = {stage.name: recipe(stage.name, version) for stage in stages}
    rows = session.database.run("runner/members", collections=collections)
    members = dict(rows.group_by("collection", maintain_order=True).agg("document_id").iter_rows())
    sizes = dict(rows.select("document_id", "size").iter_rows())
    ledger = session.database.rows("ledger", "key", [*members, *sizes])
    built = {(key, stage): print for key, stage, print in ledger.select("key", "stage", "fingerprint").iter_rows()}
    ever_built = set(built)
    if any(stage.scope == "graph" for stage in stages):
        # No transaction spans both stores, so only the graph can say what it holds.
        for layer in ledger.filter(pl.col("scope") == "graph").select("key", "stage").iter_rows():
            del built[layer]
        built.update(session.graph.builds())

    def steps(key: str, wanted: Iterable[tuple[Stage, str]]) -> tuple[Step, ...]:
        found: list[Step] = []
        for stage, expected in wanted:
            if built.get((key, stage.name)) != expected or any(step.stage.name in stage.needs for step in found):
                found.append(Step(stage, expected, (key, stage.name) in ever_built))
        return tuple(found)

    per_document = [(stage, recipes[stage.name]) for stage in stages if stage.scope == "document"]
    wider = [stage for stage in stages if stage.scope != "document"]
    return Plan(
        documents={id: todo for id in sizes if (todo := steps(id, per_document))},
        collections={
            name: todo
            for name, ids in members.items()
            if (todo := steps(name, ((stage, fingerprint(recipes[stage.name], *ids)) for stage in wider)))
        },
        members=members,
        sizes=sizes,
    )
