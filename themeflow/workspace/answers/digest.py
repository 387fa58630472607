"""The stories that have news for the reader, ranked and told."""

from dataclasses import replace
from typing import Any

from themeflow.errors import ThemeflowError, UsageError
from themeflow.progress import notice, progress
from themeflow.store.database import Database
from themeflow.summarize.collection import Collection
from themeflow.summarize.digest.result import Digest
from themeflow.summarize.digest.story import DigestStory
from themeflow.summarize.method import NothingToSayError, Request
from themeflow.summarize.registry import find_method
from themeflow.summarize.summary import cite_picks
from themeflow.types import Budget
from themeflow.workspace.session import Session, open_session
from themeflow.workspace.upkeep import Upkeep


def read_digest(workspace: Upkeep, top: int, budget: Budget) -> Digest:
    """Only stories with new articles are looked at, and only until `top` of them have had something to tell."""
    if top < 1:
        raise UsageError("The number of stories must be at least 1.")
    with open_session(workspace.folder, write=False) as session:
        names = _waiting(session.database)
    if not names:
        return Digest()
    with workspace.ready(find_method(None).needs, names, each_alone=True) as (session, names):
        if _keeps_marks(session.database):
            return _tell_stories(session, names, top, Request(budget))
    with open_session(workspace.folder, write=True):  # which adds the table
        pass
    return read_digest(workspace, top, budget)


def _keeps_marks(database: Database) -> bool:
    return bool(database.run("status/has_table", name="read_articles").item())


def _waiting(database: Database) -> list[str]:
    return database.run("digest/waiting" if _keeps_marks(database) else "collections")["collection"].to_list()


def _tell_stories(session: Session, names: list[str], top: int, request: Request) -> Digest:
    ranked = session.database.run("digest/ranked", collections=names).to_dicts()
    stories: list[DigestStory] = []
    covers: dict[str, bool] = {}
    failures: list[ThemeflowError] = []
    with progress("Summarizing", min(top, len(ranked))) as advance:
        while ranked and len(stories) < top:
            counts = ranked.pop(0)
            try:
                collection = session.collection(counts["collection"])
                if not collection.sentences["usable"].any():
                    notice(f"Left out {collection.name!r}: none of its sentences is whole English prose.")
                    continue
                stories.append(_tell(collection, counts, request))
                covers |= dict.fromkeys(collection.sql("citations")["document_id"], True)
                advance(1)
            except NothingToSayError:
                covers = dict.fromkeys(collection.sql("citations")["document_id"], False) | covers
            except ThemeflowError as error:
                failures.append(ThemeflowError(f"Left out {counts['collection']!r}, which stays unread. {error}"))
    if failures and not stories:
        raise failures[0]
    for failure in failures:
        notice(str(failure))
    return Digest(tuple(stories), len(ranked), covers)


def _tell(collection: Collection, counts: dict[str, Any], request: Request) -> DigestStory:
    from themeflow.summarize.digest.changes import Changes
    from themeflow.summarize.headline import find_headline

    method, changes = find_method(None), None
    if not counts["new"]:
        changes = Changes(collection.sql("digest/sentences"))
        method = replace(method, function=changes)
    sentences = cite_picks(collection, method, request, method.run(collection, request)).sentences
    headline = find_headline(collection, sentences, update=changes is not None)
    return DigestStory(
        headline=headline, sentences=sentences, corrections=changes.corrections if changes else 0, **counts
    )
