"""What the search is given of a collection: candidates and their weights by SQL, themes and edges by Cypher."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from themeflow.etl.language.edits import Edit
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.wordings import Cues, Need, Source
from themeflow.summarize.repeats import Repeats

# The latest figure of a story's main toll, or a development that ends a state, counts as much as so many themes.
_LATEST_RELEVANCE = 16
_UNFIT = ("boilerplate", "caption", "dateline", "fragment", "headline", "note", "question")


@dataclass(frozen=True)
class Material:
    """`sentences` are the candidates in story order, with their main verb's `lemma`.

    `sources` has an entry for each of them. `statements` places each theme and each figure that a candidate states.
    The last three are edges between candidates, by id.
    """

    sentences: pl.DataFrame
    sources: list[Source]
    concepts: pl.DataFrame
    statements: pl.DataFrame
    discourse: pl.DataFrame
    coherence: pl.DataFrame
    redundant: pl.DataFrame


def read_material(collection: Collection, candidates: pl.DataFrame, concepts: pl.DataFrame) -> Material:
    """`candidates` are rows of `joint/candidates.sql`."""
    sentences = candidates.sort("date", "document_id", "position", nulls_last=True)
    ids = sentences["sentence_id"].to_list()
    sentences = sentences.join(
        collection.sql("default/assertions", ids=ids), "sentence_id", "left", maintain_order="left"
    )
    figures = collection.sql("default/figures", ids=ids)
    developments = collection.sql("default/developments", ids=ids)
    themes = collection.cypher("default/themes", ids=ids)
    statements = [
        *((id, start, f"theme {theme}", relevance) for id, start, theme, relevance in themes.iter_rows()),
        *_figure_statements(figures),
        *((id, start, f"development {kind}", _LATEST_RELEVANCE) for id, start, kind in developments.iter_rows()),
    ]
    schema = pl.Schema({"sentence_id": pl.String, "start_char": pl.Int64, "fact": pl.String, "relevance": pl.Float64})
    return Material(
        sentences,
        _sources(sentences, *(collection.sql(f"default/{name}", ids=ids) for name in ("cuts", "needs", "overtaken"))),
        concepts,
        pl.DataFrame(statements, schema, orient="row").sort(pl.all()),
        collection.cypher("default/discourse", ids=ids),
        collection.cypher("default/coherence", ids=ids),
        _redundant(collection, ids),
    )


def _redundant(collection: Collection, ids: list[str]) -> pl.DataFrame:
    repeats = Repeats(collection, ids, collection.cypher("default/redundant", ids=ids))
    pairs = [(id, other, 1) for id in ids for other in sorted(repeats.of(id))]
    return pl.DataFrame(pairs, {"source": pl.String, "target": pl.String, "weight": pl.Int64}, orient="row")


def _figure_statements(figures: pl.DataFrame) -> Iterator[tuple[str, int, str, float]]:
    """Concept weights favour a number that many articles repeat, so the figure that replaces it is rewarded here."""
    for id, start, measure, urgency in figures["sentence_id", "start_char", "measure", "urgency"].iter_rows():
        yield id, start, f"figure {measure}", 0.0
        if urgency:
            yield id, start, f"latest {measure}", _LATEST_RELEVANCE * urgency


def _sources(sentences: pl.DataFrame, cuts: pl.DataFrame, needs: pl.DataFrame, overtaken: pl.DataFrame) -> list[Source]:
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
    return [
        Source(text, edits[id, False], edits[id, True], wanted[id], barred[id])
        for id, text in sentences["sentence_id", "text"].iter_rows()
    ]
