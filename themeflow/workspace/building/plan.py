"""What is out of date: the ledger and the graph's own fingerprints, set against what they should be."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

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
    records = session.database.run("runner/records", collections=collections)
    # Nearly all documents have the same record, so each distinct one is read and planned once.
    read = cache(lambda text: dict(entry.split("=") for entry in text.split()))
    record_of = defaultdict(str, records.iter_rows())

    def had(name: str) -> set[str]:
        return set[str]().union(*map(read, {record_of[key] for key in (name, *members[name].ids)}))

    held = {name: had(name) if keep_built else set() for name in members}
    asked = set(stage_names)
    if begun := [stages for name, stages in held.items() if record_of[name]]:
        asked |= set.intersection(*begun)
    required = cache(lambda names: frozenset(stage.name for stage in with_required(names)))
    of_collection = {name: required(frozenset(asked | held[name])) for name in members}
    of_document: dict[str, frozenset[str]] = {}
    for name, wanted in of_collection.items():
        for id in members[name].ids:
            of_document[id] = required(of_document[id] | wanted) if id in of_document else wanted
    stages = with_required(frozenset[str]().union(*set(of_collection.values())))
    version = model_version(session.model)
    recipes = {stage.name: recipe(stage.name, version) for stage in stages}
    # No transaction spans both stores, so only the graph can say what it holds.
    loaded = session.graph.builds() if ask_graph and any(stage.scope == "graph" for stage in stages) else None

    def steps(key: str, recorded: Mapping[str, str], wanted: Iterable[tuple[Stage, str]]) -> tuple[Step, ...]:
        found: list[Step] = []
        for stage, expected in wanted:
            in_ledger = recorded.get(stage.name)
            built = loaded.get((key, stage.name)) if loaded is not None and stage.scope == "graph" else in_ledger
            if built != expected or (found and any(step.stage.name in stage.requires for step in found)):
                found.append(Step(stage, expected, in_ledger))
        return tuple(found)

    @cache
    def for_document(record: str, wanted: frozenset[str]) -> tuple[Step, ...]:
        own = (stage for stage in stages if stage.scope == "document" and stage.name in wanted)
        return steps("", read(record), ((stage, recipes[stage.name]) for stage in own))

    def for_collection(name: str) -> tuple[Step, ...]:
        own = (stage for stage in stages if stage.scope != "document" and stage.name in of_collection[name])
        expected = ((stage, members[name].fingerprint(recipes[stage.name])) for stage in own)
        return steps(name, read(record_of[name]), expected)

    return Plan(
        documents={id: todo for id in sizes if (todo := for_document(record_of[id], of_document[id]))},
        collections={name: todo for name in members if (todo := for_collection(name))},
        members=members,
        sizes=sizes,
        model=version,
        recipes=recipes,
    )
