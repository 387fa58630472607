"""What a workspace holds, what in it is out of date, and why."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import polars as pl

from themeflow.errors import ThemeflowError
from themeflow.graph.engines.local_server import find_server
from themeflow.workspace.building.members import Members
from themeflow.workspace.building.plan import Plan, Step, make_plan
from themeflow.workspace.session import Session

_MEMBERS = "articles were added, edited or removed"


@dataclass(frozen=True)
class Status:
    """In `collections`, `stale` lists the stages that the next ingest would build, and `why` the causes.

    `graph_unchecked` is the reason why the graph could not be asked what it holds, if it could not.
    """

    format: int
    graph: str
    graph_unchecked: str | None
    collections: pl.DataFrame
    stages: pl.DataFrame
    skips: pl.DataFrame


def read_status(session: Session, stages: Iterable[str]) -> Status:
    database = session.database
    unchecked = _graph_fault(session)
    plan = make_plan(session, stages, keep_built=True, ask_graph=unchecked is None)
    recipes = defaultdict(list)
    if database.run("status/has_table", name="recipes").item():
        for stage, recipe, model in database.run("status/recipes").iter_rows():
            recipes[stage].append((recipe, model))
    collections = database.run("status/collections")
    names = collections["collection"]
    stale = [list(dict.fromkeys(step.stage.name for step in plan.steps_of(name))) for name in names]
    why = [list(dict.fromkeys(_causes(plan, name, recipes))) for name in names]
    return Status(
        format=int(session.settings["format"]),
        graph=session.settings["graph"],
        graph_unchecked=unchecked,
        collections=collections.with_columns(
            pl.Series("stale", stale, pl.List(pl.String)), pl.Series("why", why, pl.List(pl.String))
        ),
        stages=database.run("status/stages"),
        skips=database.run("status/skips"),
    )


def _graph_fault(session: Session) -> str | None:
    if session.settings["graph"] == "neo4j" and not find_server(session.folder):
        return "The workspace's Neo4j is not running."  # and a look at the status should not start it
    try:
        session.graph.builds()
    except ThemeflowError as error:
        return str(error)
    return None


def _causes(plan: Plan, name: str, recipes: dict[str, list[tuple[str, str]]]) -> Iterator[str]:
    """Why a collection is out of date. A stage that is stale only because one that it requires is gives no cause."""
    steps = plan.steps_of(name)
    if not any(step.replaces for step in steps):
        yield from ["not built yet"] if steps else []
        return
    renewed: set[str] = set()
    for step in steps:
        stage = step.stage
        if step.built == step.fingerprint:
            if stage.scope == "graph" and not any(other.stage.name in stage.requires for other in steps):
                yield "the graph is missing or incomplete"
        elif step.built is not None:
            model = _model_that_built(step, plan.members[name], recipes[stage.name])
            if model is None and stage.scope != "document":
                yield _MEMBERS
            elif not plan.members[name].had_these_headings(step.built):
                yield "a title or URL was changed"
            elif model not in (None, plan.model):
                yield f"built with another model ({model})"
            else:
                renewed.add(stage.name)
                if not renewed.intersection(stage.requires):
                    yield f"the stage {stage.name} has a new version"
        elif stage.scope != "document":
            yield "some stages are not built yet"
        elif stage.name == "parse":
            yield _MEMBERS
        elif not any(other.stage.name == "parse" for other in steps):
            yield "some stages are not built yet"


def _model_that_built(step: Step, members: Members, recipes: list[tuple[str, str]]) -> str | None:
    """The model of the recipe that gives the stored fingerprint. None does if the members were different."""
    built = step.built or ""
    for recipe, model in recipes:
        if built == recipe if step.stage.scope == "document" else members.had_these_texts(built, recipe):
            return model
    return None
