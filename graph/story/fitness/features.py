"""One row of numbers for each usable sentence of a collection."""

import numpy as np
import polars as pl

from themeflow.etl.stage import Inputs
from themeflow.graph.story.fitness.story import story_features
from themeflow.graph.story.fitness.wording import wording_features
from themeflow.graph.story.fitness.words import Row, read_usage, vectors, word_features

# These are also given as a share of the collection's highest, since a loose subject has low values throughout.
_COMPARED = (
    "like lead", "like body", "article lead", "article", "chance", "opening", "mean chance", "mean opening", "relevance"
)  # fmt: skip


def read_features(inputs: Inputs) -> pl.DataFrame:
    """`sentence_id`, and a column for each feature that some sentence has. No rows if no sentence is usable."""
    articles = {document.id: own for document in inputs.documents if (own := vectors(document))}
    if not articles:
        return pl.DataFrame(schema={"sentence_id": pl.String})
    words = {id: [vector for _, vector in own] for id, own in articles.items()}
    on_topic = set(inputs["origins"].filter("on_topic")["document_id"])
    usage = read_usage([own for id, own in words.items() if id in on_topic] or list(words.values()))
    ids: list[str] = []
    rows: list[Row] = []
    for id, article in articles.items():
        said: set[str] = set()
        for (sentence, vector), row in zip(article, word_features(words[id], usage), strict=True):
            ids.append(sentence.id)
            rows.append(row | wording_features(sentence, usage, said))
            said.update(vector)
    names = sorted(set().union(*rows))
    values = np.array([[row.get(name, 0) for name in names] for row in rows], dtype=np.float64)
    table = pl.DataFrame(values, names, orient="row").with_columns(sentence_id=pl.Series(ids))
    parts = (
        table.select("sentence_id").join(own, "sentence_id", "left", maintain_order="left")
        for own in story_features(inputs)
    )
    table = table.hstack(
        [column.cast(pl.Float64).fill_null(0) for part in parts for column in part.drop("sentence_id")]
    )
    return table.with_columns(
        *((pl.col(name) / pl.col(name).max()).fill_nan(0).alias(f"relative {name}") for name in _COMPARED),
        pl.col("like lead").max().alias("focus"),
    )
