"""Semantic templates: TR5 of Harabagiu and Lacatusu (2010), section 2.5.

Templates grow from the common nouns of the collection's name, or else from the signature's best. Words are not
disambiguated, so one in a rare sense fills the slots of its usual sense, and pronouns fill slots without their
antecedents.
"""

import re
from collections.abc import Collection, Sequence

import polars as pl

from themeflow.etl import wordnet
from themeflow.etl.stage import Frames, Inputs
from themeflow.etl.topics.templates.ad_hoc import ad_hoc_fills
from themeflow.etl.topics.templates.framenet import noun_elements, topic_units, verb_elements
from themeflow.sql import collection_frame

# A topic without a name starts from so many nouns of its signature.
STARTING_NOUNS = 5
# Nouns that name a heap of text and not its subject.
_CONTAINERS = frozenset(("article", "collection", "data", "default", "document", "file", "news", "story", "text"))


def templates(inputs: Inputs) -> Frames:
    terms = inputs["signatures"].filter(pl.col("length") == 1).sort("rank").select("term", "pos", "weight").rows()
    written = _written_nouns(inputs)
    whole = {lemma for _, lemma in written}
    common = {term: weight for term, pos, weight in terms if pos == "NOUN" and term in whole and _is_concept(term)}
    nouns = starting_nouns(inputs.collection or "", list(common), written)
    units = topic_units(nouns, {term: weight for term, pos, weight in terms if pos in ("NOUN", "VERB")})
    sentences = {sentence.id: sentence for document in inputs.documents for sentence in document.sentences}
    fills = {
        *verb_elements(inputs, sentences, units),
        *(each for sentence in sentences.values() for each in noun_elements(sentence, units)),
        *ad_hoc_fills(nouns, common, sentences.values()),
    }
    table = collection_frame("frame_fills", fills)
    return {"frame_fills": table.sort("frame", "sentence_id", "target", "head", "slot")}


def starting_nouns(name: str, signature: Sequence[str], written: Collection[tuple[str, str]]) -> list[str]:
    """The nouns of the topic's name, or else the first of its `signature`'s common nouns.

    A word of the name counts if the articles use it as a common noun: `written` has their (text, lemma) pairs.
    """
    words = set(re.findall(r"(?<![^\W_])[^\W\d_]{3,}(?![^\W_])", name.lower()))
    named = {lemma for text, lemma in written if words & {text, lemma} and _is_concept(lemma)} - _CONTAINERS
    return sorted(named) or list(signature[:STARTING_NOUNS])


def _written_nouns(inputs: Inputs) -> list[tuple[str, str]]:
    """The common nouns that stand as words, as the "liner" of "hard-liner" does not."""
    tokens = inputs["tokens"].select("sentence_id", "position", "text", "lemma", "pos", "tag")
    after_hyphen = pl.col("tag").shift(fill_value="") == "HYPH"
    nouns = tokens.sort("sentence_id", "position").filter(pl.col("pos") == "NOUN", ~after_hyphen)
    return nouns.select(pl.col("text").str.to_lowercase(), "lemma").unique().rows()


def _is_concept(noun: str) -> bool:
    """A common noun that can be the subject of a story, as "year" and "percent" cannot."""
    return wordnet.is_common_noun(noun) and wordnet.noun_class(noun) not in ("time", "quantity", "relation")
