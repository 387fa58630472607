"""The training corpora, analysed once and kept in the user's cache.

Each stage's frames are cached under its recipe, so a new version of a stage runs alone. While a
stage is changing under the same version, name it in `fresh`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl
from filelock import FileLock

from themeflow import Collection, Workspace
from themeflow.cache import cache_folder
from themeflow.errors import ThemeflowError, UnusableFileError
from themeflow.etl.parse.model import locate_model, model_version
from themeflow.etl.readers import find_files, read_file
from themeflow.etl.stage import Frames, Inputs, Stage
from themeflow.eval.corpus import Corpus, read_corpus
from themeflow.types import fingerprint
from themeflow.workspace.articles.entries import find_entries
from themeflow.workspace.session import Session
from themeflow.workspace.stages import recipe, with_required

TRAINING_CORPORA = ("duc2003", "tac2009", "tac2010")
# The other 22 of DUC 2003's 60 topics share a story or text with DUC 2004, the test set.
CLEAN_DUC2003 = frozenset(
    re.findall(r"\w+", """
        d100a d101a d102a d103b d104b d106c d107c d108c d109d d110d d111d d112e d113e d114e d115f d116f d117f
        d118g d119g d120g d121h d122h d123h d124i d125i d126i d127j d128j d129j d30012t d30016t d30025t d31002t
        d31010t d31011t d31027t d31028t d31041t
    """)
)  # fmt: skip


@dataclass(frozen=True)
class TrainingTopic:
    """`inputs` is what a collection stage would be given; `references` are the summaries that people wrote."""

    corpus: str
    name: str
    inputs: Inputs
    references: tuple[str, ...]
    query: str | None = None


def topic_folders(corpus: Path) -> list[Path]:
    """The folders of the topics that may be trained or tuned on."""
    if corpus.name == "duc2004":
        raise ThemeflowError("duc2004 is the test set: nothing is trained or tuned on it.")
    folders = sorted(corpus.glob("docs/[!.]*/"))
    if corpus.name != "duc2003":
        return folders
    clean = [folder for folder in folders if folder.name.lower() in CLEAN_DUC2003]
    if not clean:
        raise ThemeflowError(f"{corpus / 'docs'} has no folder with the name of a training topic, such as d100a.")
    return clean


def read_training_corpus(path: Path) -> Corpus:
    """A corpus with only its `topic_folders`."""
    names = {folder.name for folder in topic_folders(path)}
    corpus = read_corpus(path)
    return replace(corpus, topics=tuple(topic for topic in corpus.topics if topic.name in names))


@contextmanager
def in_workspace(
    data: Path, corpus: str, stages: Sequence[str], sample: bool = False
) -> Iterator[tuple[Session, list[str]]]:
    """A cached workspace with a collection for each topic, and their names. A sample has two files in five."""
    names = [topic.name for topic in read_training_corpus(data / corpus).topics]
    workspace, entries = Workspace(cache_folder("training") / "workspaces" / (corpus + "-sample" * sample)), []
    for name in names:
        files = enumerate(sorted(find_files(data / corpus / "docs" / name)))
        entries += find_entries([file for place, file in files if not sample or place % 5 in (0, 2)], name)
    workspace.ingest_entries(entries, stages, 1)
    with workspace.ready(stages, names) as (session, _):
        yield session, names


@contextmanager
def opened(data: Path, corpus: str, stages: Sequence[str]) -> Iterator[list[Collection]]:
    """Each topic as a collection, for what reads the stores and not a stage's frames."""
    with in_workspace(data, corpus, stages) as (session, names):
        yield [session.collection(name) for name in names]


def training_topics(
    data: Path, stages: Sequence[str] = ("parse",), corpora: Sequence[str] = TRAINING_CORPORA, fresh: Sequence[str] = ()
) -> Iterator[TrainingTopic]:
    """Each topic of the corpora, with the frames of these stages and of those that they need."""
    for corpus in corpora:
        for topic in read_training_corpus(data / corpus).topics:
            assert isinstance(topic.documents, Path)
            inputs = analysed(topic.name, topic.documents, stages, fresh)
            yield TrainingTopic(corpus, topic.name, inputs, topic.references, topic.query)


def analysed(name: str, folder: Path, stages: Iterable[str], fresh: Sequence[str] = ()) -> Inputs:
    """A folder of articles as one collection, with the frames of these stages and of those that they need."""
    inputs = Inputs(_articles(folder), locate_model(None), name)
    for stage in with_required(stages):
        inputs.frames.update(stage.run(inputs) if stage.name in fresh else _cached(stage, inputs))
    return inputs


def _articles(folder: Path) -> Frames:
    rows: list[tuple[object, ...]] = []
    for file in find_files(folder):
        with suppress(UnusableFileError):
            rows.extend((a.document_id, a.date, a.text, a.title, a.url) for a in read_file(file))
    schema = {"document_id": pl.String, "date": pl.Date} | dict.fromkeys(("text", "title", "url"), pl.String)
    found = pl.DataFrame(rows, schema, orient="row").unique("document_id", keep="first")
    found = found.sort("date", "document_id", nulls_last=True)
    return {"documents": found.drop("title", "url"), "headings": found.drop("date", "text")}


def _cached(stage: Stage, inputs: Inputs) -> Frames:
    key = fingerprint(recipe(stage.name, model_version(None)), inputs.collection, *inputs["documents"]["document_id"])
    folder = cache_folder("training") / stage.name / key
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "complete").exists():
            for table, frame in stage.run(inputs).items():
                frame.write_parquet(folder / f"{table}.parquet")
            (folder / "complete").touch()
    return {table: pl.read_parquet(folder / f"{table}.parquet") for table in stage.tables}
