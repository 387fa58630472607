"""What a workspace holds, and what in it is out of date."""

from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from themeflow.workspace.plan import make_plan
from themeflow.workspace.session import Session


@dataclass(frozen=True)
class Status:
    """In `collections`, `stale` lists the stages that the default method still needs built."""

    format: int
    graph: str
    collections: pl.DataFrame
    stages: pl.DataFrame
    skips: pl.DataFrame


def read_status(session: Session, needs: Iterable[str]) -> Status:
    plan = make_plan(session, needs)
    collections = session.database.run("status/collections")
    stale = [list(dict.fromkeys(step.stage.name for step in plan.steps_of(name))) for name in collections["collection"]]
    return Status(
        format=int(session.settings["format"]),
        graph=session.settings["graph"],
        collections=collections.with_columns(pl.Series("stale", stale, pl.List(pl.String))),
        stages=session.database.run("status/stages"),
        skips=session.database.run("status/skips"),
    )
