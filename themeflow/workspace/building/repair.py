"""A graph that is fit for any query: users' Cypher can reach every collection, so none may be half written."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from themeflow.progress import notice
from themeflow.workspace.building.plan import make_plan
from themeflow.workspace.building.runner import BuildError, remove_orphans, run_plan
from themeflow.workspace.session import Session, open_session


@contextmanager
def whole_graph(folder: Path, *, write: bool) -> Iterator[Session]:
    """Open a workspace, first finishing the loads and removals that were cut short and rebuilding what was lost."""
    if not write:
        with open_session(folder, write=False) as session:
            if not _unfinished(session):
                yield session
                return
    with open_session(folder, write=True) as session:
        if _unfinished(session):
            _repair(session)
        yield session


def _unfinished(session: Session) -> set[tuple[str, str]]:
    """Layers whose load began, as the ledger knows, but did not end; and those of collections that have gone."""
    begun = set(session.database.rows("ledger", "scope", ["graph"]).select("key", "stage").iter_rows())
    ended = set(session.graph.builds())
    present = set(session.collections())
    return (begun - ended) | {(name, layer) for name, layer in begun | ended if name not in present}


def _repair(session: Session) -> None:
    notice("The graph is incomplete. Rebuilding what it lacks.")
    remove_orphans(session)
    layers = _unfinished(session)
    with suppress(BuildError):
        run_plan(session, make_plan(session, {layer for _, layer in layers}, sorted({name for name, _ in layers})))
    if session.failures:
        session.graph.vacate(sorted(session.failures))
        notice(f"Left out of the graph. {BuildError(session.failures)}")
