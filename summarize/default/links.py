"""What holds between two candidates: how well one follows the other, and whether it may."""

import numpy as np
import polars as pl

from themeflow.summarize.default.material import Material
from themeflow.summarize.default.options import SAME_EVENTS, Options
from themeflow.summarize.default.plan import Floats, out_of_turn
from themeflow.summarize.default.search import Flags, Indexes
from themeflow.summarize.default.settings import Settings


def previous_rows(sentences: pl.DataFrame) -> Indexes:
    """The row of the sentence before each in its article; past the last row where that is no candidate."""
    places = sentences["document_id", "position"].rows()
    row_at = {place: row for row, place in enumerate(places)}
    return np.array([row_at.get((document, position - 1), len(places)) for document, position in places], np.intp)


def link_values(material: Material, options: Options, settings: Settings) -> Floats:
    """`[a, b]` is the value of b straight after a."""
    sentences = material.sentences
    neighbours, days = np.arange(sentences.height)[:, None] == previous_rows(sentences), _days_on(sentences)
    safety = settings.run * neighbours - settings.backward * (days < 0)
    # After news of weeks away, a sentence is read as part of that, unless it sets its own scene and day.
    datable = options.datable(sentences.height)
    misread = np.where(sentences["position"].to_numpy() > 0, settings.misplaced, settings.timeless * ~datable)
    return np.asarray(
        settings.caution * safety - misread * (np.abs(days) > SAME_EVENTS) - settings.order * out_of_turn(material)
    )


def leaps(sentences: pl.DataFrame) -> Flags:
    """With no date of its own, a sentence is taken to be of the same day as the one before it."""
    return np.asarray(np.abs(_days_on(sentences)) > 0)


def _days_on(sentences: pl.DataFrame) -> Floats:
    days = sentences["date"].cast(pl.Float64).to_numpy()
    return np.asarray(days - days[:, None])


def disorder(sentences: pl.DataFrame) -> Flags:
    """Sentences of one article keep their order."""
    return np.tril(same_article(sentences))


def same_article(sentences: pl.DataFrame) -> Flags:
    article = sentences["document_id"].rle_id().to_numpy()
    return np.asarray(article[:, None] == article)
