"""Which articles are copies of one another, and which have strayed in from another story.

Articles share an origin when most of the shorter one's runs of three words are in the other, so a new headline or lead
hides no copy. An origin counts once in every statistic. With fewer than three origins none is off topic, since nothing
shows which is the story.
"""

from functools import cache

import numpy as np
import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.etl.topics.concepts.words import Flags, Floats, Indexes, Words, numbers, read_words, totals
from themeflow.etl.topics.signatures import background

# Two articles are versions of one when they share this much of the shorter one's runs of three words.
_COPY = 0.6
_SUSPECTS = 3
# A stray's likeness to the story is below both a fixed level and a share of the typical article's.
_STRAY = 0.12
_STRAY_SHARE = 0.35
_SOME_STORY = 0.06
_FEWEST_TO_JUDGE = 3


def origins(inputs: Inputs) -> Frames:
    ids = inputs["documents"]["document_id"]
    words = inputs.shared(read_words)
    origin = _earliest_versions(words, len(ids))
    columns = {"document_id": ids, "origin_id": ids.gather(origin), "on_topic": _on_topic(words, origin)}
    return {"origins": pl.DataFrame(columns)}


def _earliest_versions(words: Words, size: int) -> Indexes:
    """Each article is compared only with the few in which most of its phrases first appeared."""
    keys, places = words.trigrams()
    article = words.article[places]
    _, first, phrase = np.unique(keys, return_index=True, return_inverse=True)
    phrases = [np.unique(own) for own in np.split(phrase, np.searchsorted(article, np.arange(1, size)))]
    origin = np.arange(size)
    for number, own in enumerate(phrases[:size]):
        owners = article[first[own]]
        earlier, votes = np.unique(owners[owners < number], return_counts=True)
        for other in earlier[np.argsort(-votes, kind="stable")[:_SUSPECTS]]:
            shared = len(np.intersect1d(own, phrases[other], assume_unique=True))
            if shared >= _COPY * min(len(own), len(phrases[other])):
                origin[number] = origin[other]
                break
    return origin


def _on_topic(words: Words, origin: Indexes) -> Flags:
    distinct, voice = np.unique(origin, return_inverse=True)
    if len(distinct) < _FEWEST_TO_JUDGE:
        return np.ones(len(origin), dtype=bool)
    likeness = _story_likeness(words, voice)
    typical = float(np.median(likeness))
    # Where no articles resemble each other, there is no story to stray from.
    return np.asarray(likeness >= min(_STRAY, _STRAY_SHARE * typical) * (typical >= _SOME_STORY))[voice]


def _story_likeness(words: Words, voice: Indexes) -> Floats:
    """The cosine of each origin with the story's core: the more central half of the origins, itself left out.

    Strays that resemble each other are outside the core, and so cannot vouch for each other.
    """
    size = int(voice.max()) + 1
    rarities, unseen = _rarities()
    counts = (
        words.tokens.filter(~pl.col("stop"), pl.col("pos").is_in(["NOUN", "PROPN", "VERB", "ADJ"]))
        .with_columns(voice=pl.lit(pl.Series(voice[numbers(words.sentences["article"])])).gather("sentence"))
        .group_by("voice", "lemma")
        .agg(uses=pl.len() / pl.n_unique("document_id"))
        .join(rarities, "lemma", "left")
        .sort("voice", "lemma")
        .select(
            "voice", term=pl.col("lemma").rank("dense"), weight=pl.col("uses").log1p() * pl.col("idf").fill_null(unseen)
        )
    )
    row, term, weight = numbers(counts["voice"]), numbers(counts["term"]), counts["weight"].to_numpy()
    weight = weight / np.sqrt(totals(row, weight**2, size))[row]
    core = np.ones(size, dtype=bool)
    for _ in range(3):
        centre = totals(term, weight * core[row], 0)
        products = totals(row, weight * centre[term], size)
        likeness: Floats = (products - core) / np.sqrt(np.maximum(centre @ centre - core * (2 * products - 1), 1e-9))
        core = likeness >= np.median(likeness)
    return np.maximum(likeness, 0).round(9)


@cache
def _rarities() -> tuple[pl.DataFrame, float]:
    """The inverse document frequency of each lemma in general news, and that of an unknown one."""
    counts = background().filter(pl.col("length") == 1)
    # Rare words are levelled, since the background's few stories make their counts a matter of luck.
    floor, articles = 20, counts.filter(pl.col("term") == "")["document_count"].item()
    idf = ((articles + floor) / (pl.col("document_count") + floor)).log()
    return counts.select(lemma="term", idf=idf), float(np.log((articles + floor) / floor))
