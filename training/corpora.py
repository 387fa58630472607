"""The training corpora, analysed once and kept in the user's cache.

Each stage's frames are cached under its recipe, so a new version of a stage runs alone. While a
stage is changing under the same version, name it in `fresh`.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import polars as pl
from filelock import FileLock

from themeflow.cache import cache_folder
from themeflow.errors import UnusableFileError
from themeflow.etl.parse.model import locate_model, model_version
from themeflow.etl.readers import find_files, read_file
from themeflow.etl.stage import Frames, Inputs, Stage
from themeflow.eval.corpus import Topic, read_corpus
from themeflow.types import fingerprint
from themeflow.workspace.stages import recipe, with_required

TRAINING_CORPORA = ("duc2003", "tac2009", "tac2010")


@dataclass(frozen=True)
class TrainingTopic:
    """`inputs` is what a collection stage would be given; `references` are the summaries that people wrote."""

    corpus: str
    name: str
    inputs: Inputs
    references: tuple[str, ...]
    query: str | None = None


def training_topics(
    data: Path, stages: Iterable[str] = ("parse",), corpora: Sequence[str] = TRAINING_CORPORA, fresh: Sequence[str] = ()
) -> Iterator[TrainingTopic]:
    """Each topic of the corpora, with the frames of these stages and of those that they need."""
    needed = with_required(stages)
    for corpus in corpora:
        if corpus == "duc2004":
            raise ValueError("duc2004 is the test set: nothing is trained or tuned on it.")
        for topic in read_corpus(data / corpus).topics:
            inputs = Inputs({"documents": _documents(topic)}, locate_model(None), topic.name)
            for stage in needed:
                inputs.frames.update(stage.run(inputs) if stage.name in fresh else _cached(stage, inputs))
            yield TrainingTopic(corpus, topic.name, inputs, topic.references, topic.query)


def _documents(topic: Topic) -> pl.DataFrame:
    assert isinstance(topic.documents, Path)
    rows: set[tuple[object, ...]] = set()
    for file in find_files(topic.documents):
        with suppress(UnusableFileError):
            rows.update((article.document_id, article.date, article.text) for article in read_file(file))
    schema = pl.Schema({"document_id": pl.String(), "date": pl.Date(), "text": pl.String()})
    return pl.DataFrame(list(rows), schema, orient="row").sort("date", "document_id", nulls_last=True)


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
