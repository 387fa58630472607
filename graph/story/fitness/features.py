"""One row of numbers for each usable sentence of a collection."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
import polars as pl

from themeflow.etl.stage import Inputs
from themeflow.graph.story.fitness.story import story_features
from themeflow.graph.story.fitness.timing import Timing
from themeflow.graph.story.fitness.wording import plain_words, wording_features
from themeflow.graph.story.fitness.words import Row, read_usage, vectors, word_features

# These are also given as a share of the collection's highest, since a loose subject has low values throughout.
_COMPARED = (
    "like lead", "like body", "like leads", "article lead", "article", "top like tops",
    "chance", "opening", "mean chance", "mean opening", "relevance",
)  # fmt: skip
_ROWS_AT_ONCE = 5000


def read_features(inputs: Inputs) -> pl.DataFrame:
    """`sentence_id`, its `words`, and a column for each feature that some sentence has. A row for each usable one."""
    on_topic = set(inputs["origins"].filter("on_topic")["document_id"])
    articles = {document.id: own for document in inputs.documents if (own := vectors(document))}
    if not articles:
        return pl.DataFrame(schema={"sentence_id": pl.String, "words": pl.List(pl.String)})
    story = [id for id in articles if id in on_topic] or list(articles)
    words = {id: [vector for _, vector in own] for id, own in articles.items()}
    usage, timing = read_usage([words[id] for id in story]), Timing(inputs, articles, story)

    def rows() -> Iterator[Row]:
        for id, article in articles.items():
            said: set[str] = set()
            described = zip(article, word_features(words[id], usage), timing.features(id, article), strict=True)
            for (sentence, vector), row, timed in described:
                yield row | timed | wording_features(sentence, usage, said)
                said.update(vector)

    sentences = [sentence for article in articles.values() for sentence, _ in article]
    table = _table(rows()).with_columns(sentence_id=pl.Series([sentence.id for sentence in sentences]))
    parts = (
        table.select("sentence_id").join(own, "sentence_id", "left", maintain_order="left")
        for own in story_features(inputs)
    )
    numbers = pl.exclude("sentence_id").cast(pl.Float64).fill_null(0)
    table = table.hstack([column for part in parts for column in part.select(numbers)])
    return table.with_columns(
        *((pl.col(name) / pl.col(name).max()).fill_nan(0).alias(f"relative {name}") for name in _COMPARED),
        pl.col("like lead").max().alias("focus"),
        words=pl.Series(["\n".join(plain_words(sentence)) for sentence in sentences]).str.split("\n"),
    )


def _table(rows: Iterator[Row]) -> pl.DataFrame:
    """A column for each name, in their order; 0 where a row lacks it."""
    parts = []
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        names = sorted(set().union(*some))
        columns = {name: column for column, name in enumerate(names)}
        values = np.zeros((len(some), len(names)))
        values[
            np.arange(len(some)).repeat([len(row) for row in some]),
            np.fromiter(map(columns.__getitem__, chain.from_iterable(some)), np.intp),
        ] = np.fromiter(chain.from_iterable(row.values() for row in some), np.float64)
        parts.append(pl.DataFrame(values, names, orient="row"))
    if len(parts) == 1:
        return parts[0]
    table = pl.concat(parts, how="diagonal").fill_null(0)
    return table.select(sorted(table.columns))
