"""Which sentences tell the story's main event."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl.language.stems import stem
from themeflow.etl.topics.concepts.coverage import describe
from themeflow.summarize.default.material import Material
from themeflow.summarize.default.settings import Settings

# A story whose best verb or theme weighs less than this has no one main event.
_CLEAR_EVENT = 0.5


def event_values(material: Material, settings: Settings) -> NDArray[np.float64]:
    """What each sentence is worth as the first, by its main verb: as a word that people open with, and as a theme.

    The lead that broke the story gains more, if its verb is the one that later articles keep coming back to.
    """
    sentences = material.sentences
    described = describe([stem(lemma or "") for lemma in sentences["lemma"]], material.concepts)
    telling = (described["kind"] != "function").fill_null(False).to_numpy()
    verbs = _relative(telling * (described["opening"] + described["chance"] / 2).to_numpy())
    relevance = {(id, start): own for id, start, fact, own in material.statements.rows() if fact.startswith("theme")}
    themes = _relative(np.array([relevance.get(place, 0.0) for place in sentences["sentence_id", "verb_start"].rows()]))
    earliest = (pl.col("date") == pl.col("date").min()).fill_null(pl.col("date").is_null().all())
    broke = sentences.select(earliest & (pl.col("position") == 0)).to_series().to_numpy()
    return np.asarray(settings.event * (verbs + themes) / 2 + settings.breaking * broke * verbs**2)


def _relative(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(weights / max(weights.max(), _CLEAR_EVENT))
