"""A question to a whole workspace. Only the index is read whole: the rest is asked of the few stories that it finds."""

from collections.abc import Sequence
from dataclasses import replace

from themeflow.etl.language.questions import Question
from themeflow.progress import notice
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.focus.answers import answer
from themeflow.summarize.default.focus.material import nothing
from themeflow.summarize.default.focus.retrieval import nearest_articles, unseen
from themeflow.summarize.method import QUESTIONS, Method, NothingToSayError, Pick, Request
from themeflow.summarize.summary import Summary, write_summary
from themeflow.workspace.articles.manual_edits import edited_articles
from themeflow.workspace.building.vectors import unembedded
from themeflow.workspace.session import Session, open_session
from themeflow.workspace.upkeep import Upkeep, resolve_collections


def ask_workspace(workspace: Upkeep, method: Method, request: Request) -> Summary | None:
    """None if the workspace has only one collection, which is asked as any other."""
    assert request.query is not None
    with open_session(workspace.folder, write=False) as session:
        if len(names := resolve_collections(session, None)) == 1:
            return None
        resolve_collections(session, request.known)
        current = unembedded(session, None).is_empty() and not edited_articles(session.database)
        articles = _nearest(session, request) if current else None
    if articles is None:
        with workspace.ready(("parse", QUESTIONS)) as (session, _):
            for name, reason in session.failures.items():
                notice(f"The collection {name!r} is left out. It could not be built: {reason}.")
            articles = _nearest(session, request)
    # A survey is an account of one story.
    survey = Question(request.query).survey
    with workspace.ready(method.needs, [*(articles or names[:1]), *request.known]) as (session, [closest, *_]):
        if survey and articles:
            summary = write_summary(session.collection(closest), method, request)
            return replace(summary, stories=(closest,) if summary.sentences else ())
        collections = {name: session.collection(name) for name in articles}
        found = answer([(collections[name], own) for name, own in articles.items()], request)
        parts = [_cited(collections[name], method, request, own) for name, own in found.items()]
        if not parts:
            empty = Summary("", method.name, (), nothing(None, request))
            if request.report:
                return _cited(session.collection(closest), method, request, ())
            notice(str(empty.reason))
            return empty
    if request.report and len(parts) > 1:
        others = ", ".join(repr(part.collection) for part in parts[1:])
        notice(f"A report shows one story. There is more of the answer in {others}.")
        parts = parts[:1]
    paragraphs = (paragraph for part in parts for paragraph in part.paragraphs)
    sentences = tuple(replace(own, paragraph=number) for number, some in enumerate(paragraphs) for own in some)
    return replace(parts[0], sentences=sentences, stories=tuple(part.collection for part in parts))


def _nearest(session: Session, request: Request) -> dict[str, list[str]]:
    index = session.database.run("vectors/signs", collection=None, **unseen(request))
    return nearest_articles(index, request.query or "")


def _cited(collection: Collection, method: Method, request: Request, picks: Sequence[Pick]) -> Summary:
    def chosen(collection: Collection, request: Request) -> Sequence[Pick]:
        if not picks:
            raise NothingToSayError(nothing(None, request))
        return picks

    return write_summary(collection, replace(method, function=chosen), request)
