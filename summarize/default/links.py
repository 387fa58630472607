"""What holds between two candidates: how well one follows the other, and whether it may."""

import numpy as np
import polars as pl

from themeflow.summarize.default.material import Material
from themeflow.summarize.default.plan import Floats, out_of_turn
from themeflow.summarize.default.search import Flags, Indexes
from themeflow.summarize.default.settings import Settings


def previous_rows(sentences: pl.DataFrame) -> Indexes:
    """The row of the sentence before each in its article; past the last row where that is no candidate."""
    places = sentences["document_id", "position"].rows()
    row_at = {place: row for row, place in enumerate(places)}
    return np.array([row_at.get((document, position - 1), len(places)) for document, position in places], np.intp)


def link_values(material: Material, settings: Settings) -> Floats:
    """`[a, b]` is the value of b straight after a."""
    sentences = material.sentences
    days = sentences["date"].cast(pl.Float64).to_numpy()
    neighbours = np.arange(len(days))[:, None] == previous_rows(sentences)
    return np.asarray(
        settings.run * neighbours - settings.backward * (days[:, None] > days) - settings.order * out_of_turn(material)
    )


def disorder(sentences: pl.DataFrame) -> Flags:
    """Sentences of one article keep their order."""
    return np.tril(same_article(sentences))


def same_article(sentences: pl.DataFrame) -> Flags:
    article = sentences["document_id"].rle_id().to_numpy()
    return np.asarray(article[:, None] == article)
