"""Finding sentences by meaning, from coarse to fine: articles by the signs of their vectors, then their sentences."""

from functools import lru_cache

import numpy as np
import polars as pl

from themeflow.etl.meaning.encoder import WIDTH, Vectors, embed, rough_cosines, unit_vectors
from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Request

_ARTICLES, _STORIES = 40, 4


@lru_cache(maxsize=16)
def vector_of(text: str) -> Vectors:
    return np.asarray(unit_vectors(embed([text]))[0])


def unseen(request: Request) -> dict[str, object]:
    """The parameters of the query `vectors/signs`."""
    return {"since": request.since, "known": list(request.known)}


def nearest_articles(index: pl.DataFrame, question: str) -> dict[str, list[str]]:
    """From the rows of `vectors/signs`, the articles with the closest sentences, by collection, the closest first."""
    if index.is_empty():
        return {}
    counts = index["signs"].bin.size().to_numpy().astype(np.intp) // (WIDTH // 8)
    cosines = rough_cosines(b"".join(index["signs"].to_list()), vector_of(question))
    best = np.round(np.maximum.reduceat(cosines, np.cumsum(counts) - counts), 4)
    ranked = index["collection", "document_id"][np.argsort(-best, kind="stable")]
    ranked = ranked.unique("document_id", keep="first", maintain_order=True)
    stories = ranked["collection"].unique(maintain_order=True).head(_STORIES)
    found: dict[str, list[str]] = {}
    for name, id in ranked.filter(pl.col("collection").is_in(stories.implode())).head(_ARTICLES).iter_rows():
        found.setdefault(name, []).append(id)
    return found


def read_vectors(collection: Collection, articles: list[str]) -> tuple[pl.DataFrame, Vectors]:
    """The articles' usable sentences in story order, with their vectors. One that SQL has changed is embedded now."""
    rows = collection.sql("vectors/of_documents", ids=articles)
    changed = iter(embed(rows.filter(pl.col("vector").is_null())["text"].to_list()))
    return rows.drop("vector"), unit_vectors([stored or next(changed) for stored in rows["vector"]])
