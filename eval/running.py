"""Summarizing a corpus. Only its articles reach the workspace, so no method can see a reference."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import polars as pl

from themeflow.errors import ThemeflowError
from themeflow.eval.corpus import Corpus, Topic
from themeflow.eval.oracle import oracle_method
from themeflow.eval.results import Systems
from themeflow.progress import progress
from themeflow.store.database import FILE_NAME
from themeflow.summarize.method import Method, Request
from themeflow.summarize.papers.themes import combinations
from themeflow.summarize.registry import find_method, methods
from themeflow.summarize.summary import write_summary
from themeflow.types import Budget
from themeflow.workspace.api import Workspace
from themeflow.workspace.articles.entries import Entry, find_entries
from themeflow.workspace.articles.pruning import Pruning
from themeflow.workspace.session import open_session

ORACLE = "oracle"


def method_names(requested: Sequence[str]) -> list[str]:
    """The methods that were asked for, once each. `all` and `mds` are groups; none is the default."""
    groups = {"all": list(methods()), "mds": [method.name for method in combinations.METHODS]}
    names: list[str] = []
    for name in (name.strip().lower() for names in requested for name in names.split(",")):
        names += groups.get(name) or [name if name == ORACLE else find_method(name).name]
    return list(dict.fromkeys(names)) or [find_method(None).name]


def summarize_corpus(
    corpus: Corpus,
    names: Sequence[str],
    budget: Budget,
    workspace: Workspace,
    jobs: int | None = None,
    verbatim: bool = False,
) -> Systems:
    """Each method's summary of each topic. Methods share one analysis, and whatever they read from it."""
    entries = [entry for topic in corpus.topics for entry in _entries(corpus, topic)]
    _require_own_collections(workspace, entries)
    stages = {stage for name in names for topic in corpus.topics for stage in _method(name, topic).stages(topic.query)}
    workspace.ingest_entries(entries, stages, jobs, pruning=Pruning())
    systems: dict[str, dict[str, str]] = {name: {} for name in names}
    with (
        workspace.ready(stages, [topic.name for topic in corpus.topics]) as (session, _),
        progress("Summarizing", len(corpus.topics)) as advance,
    ):
        for topic in corpus.topics:
            collection = session.collection(topic.name)
            for name in names:
                method = _method(name, topic)
                summary = write_summary(collection, method, _request(method, topic, budget, verbatim))
                systems[name][topic.name] = summary.render("plain")
            advance(1)
    return systems


def conditions(corpus: Corpus, name: str, verbatim: bool) -> tuple[str, ...]:
    """Which of `query`, `known` and `verbatim` a method is given on this corpus."""
    method = _method(name, corpus.topics[0])
    given = {part for topic in corpus.topics for part in _request(method, topic, Budget(), verbatim).focus}
    return (*sorted(given, reverse=True), *["verbatim"] * verbatim)


def _request(method: Method, topic: Topic, budget: Budget, verbatim: bool) -> Request:
    query = topic.query if "query" in method.takes else None
    return Request(budget, verbatim, query, known=topic.known if "known" in method.takes else ())


def _method(name: str, topic: Topic) -> Method:
    return oracle_method(topic.references) if name == ORACLE else find_method(name)


def _entries(corpus: Corpus, topic: Topic) -> Iterator[Entry]:
    if isinstance(topic.documents, Path):
        yield from find_entries(topic.documents, topic.name)
    elif topic.documents:
        yield Entry(topic.name, str(corpus.path), partial(list, topic.documents))
    else:
        raise ThemeflowError(f"The topic {topic.name} has references but no documents.")


def _require_own_collections(workspace: Workspace, entries: Sequence[Entry]) -> None:
    """Adding to a collection that holds something else would spoil both it and the scores."""
    if not (workspace.folder / FILE_NAME).exists():
        return
    wanted = pl.DataFrame(
        [(entry.collection, entry.source) for entry in entries], ["collection", "source"], orient="row"
    )
    with open_session(workspace.folder, write=False) as session:
        for name, source in session.database.run("eval/foreign_articles", wanted).iter_rows():
            raise ThemeflowError(
                f"The collection {name!r} holds {source}, which is not in this corpus. Use another workspace."
            )
