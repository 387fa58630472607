"""Build the links that topical paths follow."""

import re

import polars as pl
from spacy.lang.en.stop_words import STOP_WORDS

from training.recipes import Content
from training.sources import wordnet_folder
from training.wordnet import Synset, WordNet, read_wordnet

_ENDINGS = {
    "NOUN": (("", ""), ("s", ""), ("es", ""), ("ies", "y")),
    "VERB": (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
}
# Words that glosses use to define, and that say nothing of the subject.
_DEFINING = frozenset(
    re.findall(r"\w+", "act action having make making person quality state thing things use used way cause kind")
)


def gloss_words(gloss: str, wordnet: WordNet) -> list[tuple[str, str]]:
    """The nouns and verbs of a definition, without its examples. A word that can be both is a noun, unless after
    "to"; one that is more often an adjective is neither.
    """
    words = re.findall(r"[a-z]{2,}", gloss.partition('"')[0].lower())
    found = []
    for before, word in zip(["", *words], words, strict=False):
        if word in STOP_WORDS or word in _DEFINING:
            continue
        readings = [
            (lemma, pos)
            for pos in (("VERB", "NOUN") if before == "to" else ("NOUN", "VERB"))
            for ending, replacement in _ENDINGS[pos]
            if word.endswith(ending) and (lemma := word.removesuffix(ending) + replacement, pos) in wordnet.senses
        ]
        if readings and len(wordnet.senses[readings[0]]) >= len(wordnet.senses.get((word, "ADJ"), ())):
            found.append(readings[0])
    return found


def gloss_senses(synset: Synset, wordnet: WordNet, topics: list[set[int]]) -> set[int]:
    """Each word in the sense that the synset points to, or that shares its topic; otherwise in its commonest."""
    near = {pointer.target for pointer in synset.pointers}
    return {
        max(wordnet.senses[word], key=lambda sense: (sense in near, bool(topics[sense] & topics[synset.id])))
        for word in gloss_words(synset.gloss, wordnet)
    }


def build_table(wordnet: WordNet) -> pl.DataFrame:
    """GLOSS and ANTONYM links of nouns and verbs that are not names. The other relations are shipped already."""
    topics = [{pointer.target for pointer in synset.pointers if pointer.symbol == ";c"} for synset in wordnet.synsets]
    rows = []
    for synset in wordnet.synsets:
        symbols = {pointer.symbol for pointer in synset.pointers}
        opposites = {pointer.target for pointer in synset.pointers if pointer.symbol == "!"}
        wanted = synset.pos in _ENDINGS and "@i" not in symbols
        rows.append(sorted((gloss_senses(synset, wordnet, topics) | opposites) - {synset.id}) if wanted else [])
    return pl.DataFrame([pl.Series("links", rows, pl.List(pl.Int32))])


def build(*_: object) -> list[Content]:
    return [build_table(read_wordnet(wordnet_folder()))]
