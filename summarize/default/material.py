"""What the search is given of a collection: candidates and the story's verdicts by SQL, themes and edges by Cypher."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from themeflow.etl.language.edits import Edit, Origin
from themeflow.sql import typed_frame
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.wordings import Cues, Need, Source
from themeflow.summarize.repeats import Repeats

_UNFIT = ("fragment", "furniture", "question")
_UNRATED = 0.2  # for a sentence that was made usable by hand
_STATEMENT = pl.Schema(
    {"sentence_id": pl.String, "start_char": pl.Int64, "job": pl.String, "fact": pl.String, "weight": pl.Float64}
)
_RETELLING = pl.Schema(
    {"sentence_id": pl.String, "other_id": pl.String, "chance": pl.Float64, "start": pl.Int64, "end": pl.Int64}
)


@dataclass(frozen=True)
class Material:
    """`sentences` are the candidates in story order, with their `fitness`, and `sources` has an entry for each.

    `statements` places each word by which a candidate does a job of the plan. `retellings` has the span of a candidate
    that another may tell too.
    """

    sentences: pl.DataFrame
    sources: list[Source]
    concepts: pl.DataFrame
    statements: pl.DataFrame
    retellings: pl.DataFrame

    @cached_property
    def row_of(self) -> dict[str, int]:
        """Each candidate's row in `sentences`."""
        return {id: row for row, id in enumerate(self.sentences["sentence_id"].to_list())}


def read_material(collection: Collection, candidates: pl.DataFrame, concepts: pl.DataFrame) -> Material:
    """`candidates` have the columns of `default/candidates.sql`."""
    sentences = candidates.sort("date", "document_id", "position", nulls_last=True)
    ids = sentences["sentence_id"].to_list()
    sentences = sentences.join(collection.sql("default/fitness"), "sentence_id", "left", maintain_order="left")
    sentences = sentences.with_columns(
        pl.col("opener", "alone", "worth").fill_null(_UNRATED), pl.col("current").fill_null(1)
    )
    tables = [collection.about(ids, f"default/{name}") for name in ("cuts", "needs", "overtaken", "completions")]
    # A completion does the jobs of the words that it brings in.
    jobs = collection.about([*ids, *tables[-1]["from_sentence_id"]], "default/jobs")
    statements = [*collection.cypher("default/themes", ids=ids).rows(), *jobs.rows()]
    return Material(
        sentences,
        _sources(sentences, *tables),
        concepts,
        typed_frame(_STATEMENT, statements).sort(pl.all()),
        _retellings(collection, ids),
    )


def _retellings(collection: Collection, ids: list[str]) -> pl.DataFrame:
    """A pair that the graph calls redundant is certain. With no span, no cut can part the two."""
    pairs, among = collection.about(ids, "facts/pairs").drop("repeats", "supports").rows(), set(ids)
    judged = {pair[:2]: pair[2:] for pair in pairs if pair[1] in among}
    repeats = Repeats(collection, ids, collection.cypher("default/redundant", ids=ids))
    for id in ids:
        for other in repeats.of(id):
            judged[id, other] = (1.0, *judged.get((id, other), (0, -1, -1))[1:])
    return typed_frame(_RETELLING, (pair + judged[pair] for pair in sorted(judged)))


def _sources(
    sentences: pl.DataFrame, cuts: pl.DataFrame, needs: pl.DataFrame, overtaken: pl.DataFrame, completions: pl.DataFrame
) -> list[Source]:
    edits: dict[tuple[str, bool], list[Edit]] = defaultdict(list)
    barred: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for id, start, end, replacement, kind, required in cuts.iter_rows():
        if replacement is None:
            barred[id].append((start, end))
        else:
            edits[id, required].append(Edit(start, end, replacement, kind))
    article_of = dict(sentences["sentence_id", "document_id"].iter_rows())
    wanted: dict[str, list[Need]] = defaultdict(list)
    for id, start, end, kind, cues, clear, first, later in needs.iter_rows():
        if kind in _UNFIT:
            barred[id].append((-1, -1))  # no cut reaches it
        # A name means the same in every article. "The outbreak" may be another one in another article.
        scope = article_of[id] if kind == "description" else None
        wanted[id].append(Need(start, end, kind, Cues(frozenset(cues), scope), clear, first, later))
    for id, start, end in overtaken.iter_rows():
        barred[id].append((start, end))
    added: dict[str, list[Edit]] = defaultdict(list)
    for id, start, end, replacement, kind, *origin in completions.iter_rows():
        added[id].append(Edit(start, end, replacement, kind, Origin(*origin)))
    return [
        Source(text, edits[id, False], edits[id, True], wanted[id], barred[id], added[id])
        for id, text in sentences["sentence_id", "text"].iter_rows()
    ]
