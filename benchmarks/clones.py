"""A large workspace made without parsing: the rows and the graph of a small one, again and again under new ids."""

import datetime
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import polars as pl

from themeflow.graph.engines import Build
from themeflow.graph.schema import LAYERS
from themeflow.sql import table_frame, table_schemas
from themeflow.types import document_id, version_id
from themeflow.workspace.building.identities import align_identities
from themeflow.workspace.building.plan import Step, make_plan
from themeflow.workspace.building.tasks import collection_tasks
from themeflow.workspace.building.workers import Failure, Result, run_task
from themeflow.workspace.session import Session, open_session
from themeflow.workspace.stages import STAGES

_DAYS_APART = 61


def multiply(folder: Path, times: int) -> None:
    """Make a workspace so many times as large. Each copy of an article has an earlier date, and so another id."""
    with open_session(folder, write=True) as session:
        database = session.database
        built = set(database.query("SELECT DISTINCT stage FROM ledger")["stage"])
        owned = (name for name, columns in table_schemas().items() if {"collection", "document_id"} & columns.keys())
        tables = {name: database.query(f"FROM {name}") for name in owned}
        layers = _layers(session, built)
        ids = {number: _new_ids(tables["documents"], number) for number in range(1, times)}
        for name, frame in tables.items():
            with database.transaction():
                for number, new in ids.items():
                    copy = _renamed(frame, new, number)
                    database.insert(name, _redated(copy, number) if name == "documents" else copy)
        plan = make_plan(session, built)
        steps = [(key, step) for key, own in (plan.documents | plan.collections).items() for step in own]
        entries = ((step.stage.name, step.stage.scope, key, step.fingerprint, 0.0) for key, step in steps)
        database.insert("ledger", table_frame("ledger", entries))
        for layer in (layer.name for layer in LAYERS if layer.name in built):
            builds = []
            for result in (result for result in layers if result.step.stage.name == layer):
                for number, new in ids.items():
                    name = f"{result.keys[0]}-{number}x"
                    frames = {label: _renamed(frame, new, number) for label, frame in result.frames.items()}
                    builds.append(Build(name, plan.members[name].fingerprint(plan.recipes[layer]), frames))
            session.graph.load(layer, builds)
        align_identities(session)


def _layers(session: Session, built: set[str]) -> list[Result]:
    plan = make_plan(session, built)
    steps = tuple(Step(stage, "", None) for stage in STAGES.values() if stage.scope == "graph" and stage.name in built)
    names = session.collections()
    results = []
    for task in collection_tasks(session.database, replace(plan, collections=dict.fromkeys(names, steps)), names):
        if isinstance(outcome := run_task(task), Failure):
            raise RuntimeError(outcome.reason)
        results += outcome
    return results


def _new_ids(documents: pl.DataFrame, number: int) -> dict[str, str]:
    earlier = datetime.timedelta(number * _DAYS_APART)
    rows = documents.select("document_id", "text", "date").iter_rows()
    return {id: document_id(text, date - earlier) for id, text, date in rows}


def _renamed(frame: pl.DataFrame, ids: Mapping[str, str], number: int) -> pl.DataFrame:
    """The ids of sentences, mentions and themes begin with their article's."""
    changes = []
    for name in (name for name, kind in frame.schema.items() if kind == pl.String):
        column = pl.col(name)
        if frame[name].str.head(16).is_in(list(ids)).any():
            changes.append((column.str.head(16).replace(ids) + column.str.slice(16)).alias(name))
        elif name in ("collection", "source"):
            changes.append(column + f"-{number}x")
    return frame.with_columns(changes)


def _redated(documents: pl.DataFrame, number: int) -> pl.DataFrame:
    versions = [version_id(*row) for row in documents.select("document_id", "title", "dateline", "url").iter_rows()]
    return documents.with_columns(
        pl.col("date") - datetime.timedelta(number * _DAYS_APART),
        pl.col("given_id") + f"-{number}x",
        as_read=pl.Series(versions),
    )
