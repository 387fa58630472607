"""Storing results in few large writes. Each stage's rows commit together with their ledger entries."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import duckdb
import polars as pl

from themeflow.errors import ThemeflowError
from themeflow.etl.stage import Stage
from themeflow.graph.engines import Build
from themeflow.sql import table_frame
from themeflow.store.database import Database
from themeflow.workspace.building.workers import Result
from themeflow.workspace.session import Session
from themeflow.workspace.stages import STAGES

_ROWS_A_COMMIT = 200_000  # a commit has a fixed cost; a kill loses at most this much work
_FEWEST_ROWS = 30_000
# These blame the rows. A store's other errors blame the store, and end the run.
_BAD_ROWS = (duckdb.IntegrityError, duckdb.DataError)


class Writer:
    """Takes each task's results. Layers are loaded after their ledger entries, when the engine has enough of them."""

    def __init__(self, session: Session) -> None:
        self.refused: dict[str, str] = {}  # the documents and collections whose results a store would not take
        self._session = session
        self._uncommitted: list[list[Result]] = []
        self._unloaded: list[list[Result]] = []
        self._rows = 0

    def add(self, results: list[Result], tasks_left: float) -> None:
        """Commits grow smaller near the end, so that little is left to write once the workers are idle."""
        self._uncommitted.append(results)
        self._rows += _row_count(results)
        ending = self._rows >= _FEWEST_ROWS and 0 < 2 * tasks_left <= len(self._uncommitted)
        if ending or self._rows >= _ROWS_A_COMMIT:
            self.commit()
            if self._unloaded and sum(map(_row_count, self._unloaded)) >= self._session.graph.rows_a_load:
                self._load()

    def flush(self) -> None:
        """Store all that has been added. It has a large fixed cost, so it is for when a core is idle."""
        self.commit()
        if self._unloaded:
            with ThreadPoolExecutor(1) as other:  # closing would checkpoint anyway
                checkpoint = other.submit(
                    self._session.database.execute, "CHECKPOINT", context="Cannot write to the database"
                )
                self._load()
                checkpoint.result()

    def commit(self) -> None:
        group, self._uncommitted, self._rows = self._uncommitted, [], 0
        self.refused |= _write_apart(partial(_commit, self._session), group)
        for results in group:
            layers = [result for result in results if result.step.stage.scope == "graph"]
            if layers and layers[0].keys[0] not in self.refused:
                self._unloaded.append(layers)

    def _load(self) -> None:
        group, self._unloaded = self._unloaded, []
        self.refused |= _write_apart(partial(_load, self._session), group)


def _row_count(results: list[Result]) -> int:
    return sum(result.rows for result in results)


def _write_apart(write: Callable[[list[Result]], None], group: list[list[Result]]) -> dict[str, str]:
    """Write the tasks' results together. If a store refuses some rows, halve the group until their task is found."""
    try:
        if group:
            write([result for results in group for result in results])
    except (ThemeflowError, ValueError, pl.exceptions.PolarsError) as error:
        if isinstance(error, ThemeflowError) and not isinstance(error.__cause__, _BAD_ROWS):
            raise
        if len(group) == 1:
            return dict.fromkeys(group[0][-1].keys, f"its results were refused ({error})")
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
        entries = (
            (r.step.stage.name, r.step.stage.scope, key, r.step.fingerprint, r.seconds / len(r.keys))
            for r in results
            for key in r.keys
        )
        session.database.insert("ledger", table_frame("ledger", entries))


def _load(session: Session, results: Sequence[Result]) -> None:
    for stage, own in _by_stage(results):
        if stage.scope == "graph":
            session.graph.load(stage.name, [Build(r.keys[0], r.step.fingerprint, r.frames) for r in own])


def _write_rows(database: Database, stage: Stage, results: Sequence[Result]) -> None:
    if replaced := [key for result in results if result.step.replaces for key in result.keys]:
        delete_rows(database, stage, replaced)
        database.run("runner/forget", stage=stage.name, keys=replaced)
    for table in stage.tables if stage.scope != "graph" else ():
        frames = [
            frame.with_columns(collection=pl.lit(r.keys[0])) if stage.scope == "collection" else frame
            for r in results
            if not (frame := r.frames[table]).is_empty()
        ]
        if frames:
            database.insert(table, pl.concat(frames, how="vertical_relaxed"))


def delete_rows(database: Database, stage: Stage, keys: Sequence[str]) -> None:
    for table in stage.tables if stage.scope != "graph" else ():
        database.delete(table, "document_id" if stage.scope == "document" else "collection", keys)
