"""What holds between two candidates: how well one follows the other, and whether it may."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.summarize.default.material import Material
from themeflow.summarize.default.search import Flags, Indexes
from themeflow.summarize.default.settings import Settings


def previous_rows(sentences: pl.DataFrame) -> Indexes:
    """The row of the sentence before each in its article; past the last row where that is no candidate."""
    places = sentences["document_id", "position"].rows()
    row_at = {place: row for row, place in enumerate(places)}
    return np.array([row_at.get((document, position - 1), len(places)) for document, position in places], np.intp)


def link_values(material: Material, settings: Settings) -> NDArray[np.float64]:
    """`[a, b]` is the value of b straight after a."""
    sentences = material.sentences
    related = _matrix(sentences, material.coherence)
    days = sentences["date"].cast(pl.Float64).to_numpy()
    return np.asarray(
        settings.edge * np.sqrt(_matrix(sentences, material.discourse))
        + settings.relation * np.maximum(related, related.T)
        + settings.neighbour * (np.arange(len(days))[:, None] == previous_rows(sentences))
        + settings.article * same_article(sentences)
        - settings.backward * (days[:, None] > days)
    )


def clashes(material: Material) -> Flags:
    """The pairs that the graph calls redundant, and each sentence with itself."""
    repeats = _matrix(material.sentences, material.redundant) > 0
    return np.asarray(repeats | repeats.T | np.eye(len(repeats), dtype=bool))


def disorder(sentences: pl.DataFrame) -> Flags:
    """Sentences of one article keep their order."""
    return np.tril(same_article(sentences))


def same_article(sentences: pl.DataFrame) -> Flags:
    article = sentences["document_id"].rle_id().to_numpy()
    return np.asarray(article[:, None] == article)


def _matrix(sentences: pl.DataFrame, edges: pl.DataFrame) -> NDArray[np.float64]:
    """The heaviest edge from each candidate to each."""
    row_of = {id: row for row, id in enumerate(sentences["sentence_id"])}
    matrix = np.zeros((len(row_of), len(row_of)))
    for source, target, weight in edges.iter_rows():
        if source in row_of and target in row_of:
            pair = row_of[source], row_of[target]
            matrix[pair] = max(matrix[pair], weight or 0)
    return matrix
