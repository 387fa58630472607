"""Summarizing many collections. Readers share a workspace, so other cores each open it and take a share."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from logging.handlers import BufferingHandler
from pathlib import Path

from themeflow.errors import ThemeflowError
from themeflow.progress import notice, progress
from themeflow.summarize.batch import batches
from themeflow.summarize.method import Method, Request
from themeflow.summarize.summary import Summary, write_summary
from themeflow.workspace.building.pool import Pool, has_spare, worker_count
from themeflow.workspace.session import Session, open_session

Summaries = dict[str, Summary | ThemeflowError]

_COLLECTIONS_A_PROCESS = 20  # with fewer, starting one costs more than it saves
_HEAD_START = 9  # the summaries that are written here while another process starts


def summarize_many(
    session: Session, names: Sequence[str], method: Method, request: Request, jobs: int | None
) -> Summaries:
    """A session that has just built something still holds the workspace alone, and so does all the work."""
    count = 1 if session.database.write else worker_count(1 + len(names) // _COLLECTIONS_A_PROCESS, jobs)
    ahead = _HEAD_START if count > 1 + has_spare() else 0
    shares = [names[ahead + place :: count] for place in range(count)]
    with closing(Pool(count - 1)) as pool, progress("Summarizing", len(names)) as advance:
        others = [(share, pool.submit(_elsewhere, session.folder, share, method, request)) for share in shares[1:]]
        found = _summarize(session, [*names[:ahead], *shares[0]], method, request, advance)
        for share, future in others:
            try:
                summaries, notices = future.result()
            except BrokenExecutor:
                summaries, notices = _summarize(session, share, method, request), []
            found |= summaries
            for message in notices:
                notice(message)
            advance(len(share))
    return {name: found[name] for name in names}


def _summarize(
    session: Session,
    names: Sequence[str],
    method: Method,
    request: Request,
    advance: Callable[[int], None] = lambda steps: None,
) -> Summaries:
    summaries: Summaries = {}
    for batch in batches(session.database, names):
        for name in batch.names:
            try:
                summaries[name] = write_summary(session.collection(name, batch), method, request)
            except ThemeflowError as error:
                summaries[name] = error.with_traceback(None)  # whose frames would keep the batch in memory
            advance(1)
    return summaries


def _elsewhere(folder: Path, names: Sequence[str], method: Method, request: Request) -> tuple[Summaries, list[str]]:
    """In a worker. Notices go back with the summaries, to reach the caller's own logger."""
    notices = BufferingHandler(capacity=1 << 62)
    logging.getLogger("themeflow").handlers = [notices]
    with open_session(folder, write=False) as session:
        return _summarize(session, names, method, request), [record.getMessage() for record in notices.buffer]
