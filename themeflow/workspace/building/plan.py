"""What is out of date: the ledger and the graph's own fingerprints, set against what they should be."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import polars as pl

from themeflow.etl.parse.model import model_version
from themeflow.etl.stage import Stage
from themeflow.workspace.building.members import Members, by_collection
from themeflow.workspace.stages import recipe, with_required

if TYPE_CHECKING:  # workers load this module, and need no store
    from themeflow.workspace.session import Session


@dataclass(frozen=True)
class Step:
    """One stage to run on one document or collection. `built` is the ledger's fingerprint, if it ran there before."""

    stage: Stage
    fingerprint: str
    built: str | None

    @property
    def replaces(self) -> bool:
        return self.built is not None


@dataclass(frozen=True)
class Plan:
    """The steps for each document and each collection that has any, with each collection's members and their sizes."""

    documents: dict[str, tuple[Step, ...]]
    collections: dict[str, tuple[Step, ...]]
    members: dict[str, Members]
    sizes: dict[str, int]
    model: str
    recipes: dict[str, str]

    def __bool__(self) -> bool:
        return bool(self.documents or self.collections)

    def size_of(self, collection: str) -> int:
        return sum(self.sizes[member] for member in self.members[collection].ids)

    def steps_of(self, collection: str) -> list[Step]:
        own = (step for member in self.members[collection].ids for step in self.documents.get(member, ()))
        return [*dict.fromkeys(own), *self.collections.get(collection, ())]

    def stage_names(self) -> list[str]:
        return list(dict.fromkeys(step.stage.name for name in self.members for step in self.steps_of(name)))


def make_plan(
    session: "Session",
    stage_names: Iterable[str],
    collections: Sequence[str] | None = None,
    *,
    keep_built: bool = False,
    ask_graph: bool = True,
) -> Plan:
    """Plan the work that brings these stages up to date, for some collections or for all.

    With `keep_built`, each collection also keeps up whichever other stages it already has, and a new one gets
    those that all the others have.
    """
    rows = session.database.run("runner/members", collections=collections)
    members = by_collection(rows)
    sizes = dict(rows.select("document_id", "size").iter_rows())
    ledger = session.database.rows("ledger", "key", [*members, *sizes])
    recorded = {(key, stage): print for key, stage, print in ledger.select("key", "stage", "fingerprint").iter_rows()}
    of_collection, of_document = _wanted(set(stage_names), members, recorded if keep_built else ())
    stages = with_required(set().union(*of_collection.values()))
    version = model_version(session.model)
    recipes = {stage.name: recipe(stage.name, version) for stage in stages}
    built = dict(recorded)
    if ask_graph and any(stage.scope == "graph" for stage in stages):
        # No transaction spans both stores, so only the graph can say what it holds.
        for layer in ledger.filter(pl.col("scope") == "graph").select("key", "stage").iter_rows():
            del built[layer]
        built.update(session.graph.builds())

    def steps(key: str, wanted: Iterable[tuple[Stage, str]]) -> tuple[Step, ...]:
        found: list[Step] = []
        for stage, expected in wanted:
            if built.get((key, stage.name)) != expected or any(step.stage.name in stage.requires for step in found):
                found.append(Step(stage, expected, recorded.get((key, stage.name))))
        return tuple(found)

    def for_document(id: str) -> tuple[Step, ...]:
        own = (stage for stage in stages if stage.scope == "document" and stage.name in of_document[id])
        return steps(id, ((stage, recipes[stage.name]) for stage in own))

    def for_collection(name: str) -> tuple[Step, ...]:
        own = (stage for stage in stages if stage.scope != "document" and stage.name in of_collection[name])
        return steps(name, ((stage, members[name].fingerprint(recipes[stage.name])) for stage in own))

    return Plan(
        documents={id: todo for id in sizes if (todo := for_document(id))},
        collections={name: todo for name in members if (todo := for_collection(name))},
        members=members,
        sizes=sizes,
        model=version,
        recipes=recipes,
    )


def _wanted(
    asked: set[str], members: dict[str, Members], kept: Iterable[tuple[str, str]]
) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """The stages that each collection should have, and each document."""
    had = defaultdict(set)
    for key, stage in kept:
        had[key].add(stage)
    held = {name: had[name].union(*(had[id] for id in own.ids)) for name, own in members.items()}
    if built := [stages for name, stages in held.items() if had[name]]:
        asked = asked | set.intersection(*built)
    of_collection: dict[str, set[str]] = {}
    of_document: dict[str, set[str]] = defaultdict(set)
    for name, own in members.items():
        of_collection[name] = {stage.name for stage in with_required(asked | held[name])}
        for id in own.ids:
            of_document[id] |= of_collection[name]
    return of_collection, of_document
