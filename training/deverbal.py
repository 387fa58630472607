"""Score WordNet's verb-noun pairs on the training corpora (G-FLOW, section 3.1)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

import polars as pl

from themeflow.etl.language.syntax import Document
from themeflow.etl.language.verbs import EMPTY_VERBS
from themeflow.graph.discourse.profiles import event_verbs
from training.corpora import training_topics
from training.recipes import Content
from training.sources import wordnet_folder
from training.wordnet import WordNet, read_wordnet

THRESHOLD = 0.02
_LEAST_COUNT = 2
_SENSES = 3
_EVENT_CLASSES = {"act", "event", "process", "phenomenon", "communication"}


def candidate_pairs(wordnet: WordNet) -> dict[tuple[str, str], int]:
    """Each (verb, event noun) with its distance: 0 for a verb's own derived noun, else its path length, 1 or 2."""

    def step(synsets: Iterable[int], symbols: tuple[str, ...]) -> set[int]:
        return {p.target for s in synsets for p in wordnet.synsets[s].pointers if p.symbol in symbols}

    def names_event(noun: str, synset: int) -> bool:
        senses = wordnet.senses.get((noun, "NOUN"), ())
        classes = {wordnet.synsets[sense].lexical_class for sense in (synset, *senses[:1])}
        return " " not in noun and synset in senses[:_SENSES] and classes <= _EVENT_CLASSES

    pairs: dict[tuple[str, str], int] = {}
    for (verb, pos), all_senses in wordnet.senses.items():
        if pos != "VERB" or verb in EMPTY_VERBS or " " in verb:
            continue
        senses = all_senses[:_SENSES]
        near = step(senses, ("+",))
        far = step(near, ("@", "~")) | step(step(senses, ("@", "~")), ("+",))
        for distance, synsets in ((2, far), (1, near)):
            for synset in synsets:
                nouns = (noun for noun in wordnet.synsets[synset].lemmas if names_event(noun, synset))
                pairs.update({(verb, noun): distance for noun in nouns})
        for pointer in (p for sense in senses for p in wordnet.synsets[sense].pointers if p.symbol == "+"):
            noun = pointer.target_lemma or ""
            if pointer.source_lemma == verb and names_event(noun, pointer.target):
                pairs[verb, noun] = 0
    return pairs


def score_pairs(pairs: dict[tuple[str, str], int], documents: Iterable[Document]) -> pl.DataFrame:
    """(c/p) * (c/q): c counts the pair in adjacent sentences, p the verb, and q the verb beside its other nouns."""
    nouns_of = defaultdict(set)
    for verb, noun in pairs:
        nouns_of[verb].add(noun)
    together: Counter[tuple[str, str]] = Counter()
    verb_count: Counter[str] = Counter()
    with_any: Counter[str] = Counter()
    for document in documents:
        for first, second in pairwise(document.sentences):
            nouns = {token.lemma for token in second.tokens if token.pos == "NOUN"}
            for verb in event_verbs(first):
                found = nouns & nouns_of[verb]
                verb_count[verb] += 1
                with_any[verb] += len(found)
                together.update((verb, noun) for noun in found)
    rows = []
    for (verb, noun), distance in sorted(pairs.items()):
        c = together[verb, noun]
        # One is added to q, which is zero for a verb seen with a single noun.
        rows.append((verb, noun, distance, c, c / max(verb_count[verb], 1) * c / (with_any[verb] - c + 1)))
    return pl.DataFrame(rows, schema=["verb", "noun", "distance", "count", "score"], orient="row")


def select_pairs(scored: pl.DataFrame) -> pl.DataFrame:
    """The pairs that pass the threshold. The corpora are too small to attest most, so two kinds need no evidence:
    a verb with its own derived noun, and the mirror of a pair that passes: (attack, bombing) of (bomb, attack)."""
    own = scored.filter(pl.col("distance") == 0).select("verb", "noun")
    passing = scored.filter(pl.col("count") >= _LEAST_COUNT, pl.col("score") >= THRESHOLD).select("verb", "noun")
    crossed = passing.join(own, on="noun", suffix="_mirror").join(own, on="verb", suffix="_mirror")
    mirrors = crossed.select(verb="verb_mirror", noun="noun_mirror")
    return scored.join(pl.concat([own, passing, mirrors]), on=["verb", "noun"], how="semi").sort("verb", "noun")


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    documents = (document for topic in training_topics(data, corpora=corpora) for document in topic.inputs.documents)
    return [select_pairs(score_pairs(candidate_pairs(read_wordnet(wordnet_folder())), documents))]
