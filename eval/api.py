"""Evaluation from Python: what `themeflow eval` and `themeflow score` do."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from themeflow.errors import UsageError
from themeflow.eval.corpus import read_corpus, read_peers, read_system
from themeflow.eval.results import Evaluation
from themeflow.eval.scoring import score_systems
from themeflow.progress import notice
from themeflow.types import Budget

Folder = str | os.PathLike[str]


def evaluate(
    corpus: Folder,
    methods: Sequence[str] = (),
    *,
    words: int | None = None,
    bytes: int | None = None,
    sentences: int | None = None,
    query: bool = True,
    known: bool = True,
    verbatim: bool = False,
    peers: bool = False,
    reading: bool = True,
    rouge_score: bool = False,
    workspace: Folder | None = None,
    graph: str | None = None,
    jobs: int | None = None,
) -> Evaluation:
    """Summarize a corpus with each method, and score the summaries. A workspace keeps the analysis and the run.

    Methods that take them are given the corpus's questions and earlier sets, unless `query` or `known` is false.
    """
    from themeflow.eval.running import conditions, method_names, summarize_corpus
    from themeflow.workspace.api import Workspace
    from themeflow.workspace.temporary import temporary_workspace

    budget, names = Budget.of(words, bytes, sentences), method_names([methods] if isinstance(methods, str) else methods)
    topics = read_corpus(Path(corpus)).keeping(query=query, known=known)
    published = read_peers(topics) if peers else {}
    with temporary_workspace(graph) if workspace is None else nullcontext(Workspace(workspace, graph)) as opened:
        systems = summarize_corpus(topics, names, budget, opened, jobs, verbatim)
    _require_distinct([*systems, *published])
    evaluation = score_systems(topics, {**systems, **published}, budget, rouge_score=rouge_score, reading=reading)
    return _kept(evaluation.given({name: conditions(topics, name, verbatim) for name in names}), workspace)


def score(
    corpus: Folder,
    folders: Sequence[Folder] = (),
    *,
    words: int | None = None,
    bytes: int | None = None,
    peers: bool = False,
    reading: bool = False,
    rouge_score: bool = False,
    workspace: Folder | None = None,
) -> Evaluation:
    """Score folders of `<topic>.txt` files. Each folder is a system, named after it."""
    paths = [Path(folder) for folder in ([folders] if isinstance(folders, str | os.PathLike) else folders)]
    if not paths and not peers:
        raise UsageError("Give at least one folder of summaries, or --peers.")
    budget, topics = Budget.of(words, bytes), read_corpus(Path(corpus))
    systems = [(path.resolve().name, read_system(topics, path)) for path in paths]
    systems += read_peers(topics).items() if peers else ()
    _require_distinct([name for name, _ in systems])
    return _kept(score_systems(topics, dict(systems), budget, rouge_score=rouge_score, reading=reading), workspace)


def _require_distinct(names: Sequence[str]) -> None:
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise UsageError(f"Two systems are named {repeated!r}: rename the folder of one.")


def _kept(evaluation: Evaluation, workspace: Folder | None) -> Evaluation:
    if workspace is not None:
        from themeflow.workspace.session import open_session

        with open_session(Path(workspace), write=True, create=True) as session:
            notice(f"Stored as run {evaluation.store(session.database)} in {workspace}.")
    return evaluation
