"""The event_words stage: the verbs, nouns and adjectives that name an event, by a logistic regression on each word."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path

import polars as pl

from themeflow.etl import wordnet
from themeflow.etl.language.syntax import Sentence, Token, is_verb
from themeflow.etl.stage import Frames, Inputs
from themeflow.sql import table_schemas, typed_frame

WEIGHTS_FILE = Path(__file__).parents[1] / "data" / "event_words.parquet"
# In log odds. Below an even chance, since a missed mention costs a theme more than a needless one does.
LIKELY = -3.0
_KINDS = {"NOUN": "noun", "PROPN": "noun", "ADJ": "adjective"}
EVENT_CLASSES = frozenset({"act", "event", "phenomenon", "process"})


def event_words(inputs: Inputs, weights: Mapping[str, float] | None = None) -> Frames:
    weights = weights or _shipped_weights()
    rows = []
    for document in inputs.documents:
        for sentence in document.sentences:
            for word, kind in candidates(sentence):
                if kind == "noun" and _is_doer(word.lemma.lower()):
                    continue
                if sum(filter(None, map(weights.get, features(word, sentence)))) >= LIKELY:
                    particle = word.child("prt") if kind == "verb" else None
                    lemma = f"{word.lemma} {particle.lower}" if particle else word.lemma
                    place = (document.id, sentence.id, f"{sentence.id}-{word.i}", word.i, word.start, word.end)
                    rows.append((*place, word.text, lemma, kind))
    return {"event_words": typed_frame(table_schemas()["event_words"], rows)}


def candidates(sentence: Sentence) -> Iterator[tuple[Token, str]]:
    """Each word that could name an event, with its kind."""
    for word in sentence.tokens:
        kind = "verb" if is_verb(word) else _KINDS.get(word.pos)
        if kind and word.dep not in ("aux", "auxpass") and word.text[0].isalpha():
            yield word, kind


def features(word: Token, sentence: Sentence) -> list[str]:
    head, tag = word.head, word.tag
    lexical = _lexical(word.lower if word.pos == "PROPN" else word.lemma, "VERB" if is_verb(word) else word.pos)
    return [
        *lexical,
        f"tag {tag}",
        f"dep {word.pos} {word.dep}",
        f"sort {lexical[0]} {word.dep}",
        f"use {word.lemma} {word.dep}",
        f"entity {word.entity}",
        f"head {word.dep} {head.lemma if head else ''}",
        f"before {sentence.word_at(word.i - 1)}",
        f"after {sentence.word_at(word.i + 1)}",
        *[f"child {tag[:2]} {child.dep}" for child in word.children],
    ]


@lru_cache(1 << 16)
def _lexical(lemma: str, pos: str) -> tuple[str, ...]:
    """What WordNet knows carries over to words never seen. In a headline, any word may be tagged as a name."""
    part = "NOUN" if pos == "PROPN" else pos
    forms = (lemma, lemma.removesuffix("s"), lemma.removesuffix("ed"), lemma[:-1] if lemma.endswith("ed") else lemma)
    known = next((form for form in forms if wordnet.senses(form, part)), lemma)
    senses = wordnet.senses(known, part)
    classes = [wordnet.lexical_class(sense) for sense in senses]
    eventive = round(3 * sum(each in EVENT_CLASSES for each in classes) / max(len(classes), 1))
    verbal = min(max(len(wordnet.senses(form, "VERB")) for form in forms), 3)
    return (
        f"class {part} {classes[0] if classes else ''}",
        "bias",
        f"lemma {known}",
        f"word {known} {part}",
        f"ending {part} {lemma[-3:]}",
        f"eventive {pos} {eventive}",
        f"verbal {pos} {verbal}",
        f"derived {pos} {bool(wordnet.derived_forms(known, part, 'VERB'))}",
        *[f"also {part} {each}" for each in sorted(set(classes[1:4]))],
        *[f"under {above}" for sense in senses[:1] for above in sorted(wordnet.ancestors(sense))],
    )


@lru_cache(1 << 16)
def _is_doer(lemma: str) -> bool:
    """An "operator" or a "government" comes from a verb, and is no event."""
    senses = wordnet.senses(lemma, "NOUN")
    if not senses or wordnet.lexical_class(senses[0]) in EVENT_CLASSES:
        return False
    if wordnet.senses(lemma, "VERB"):
        return False
    people = sum(wordnet.lexical_class(sense) == "person" for sense in senses)
    return 2 * people >= len(senses) or wordnet.senses("organization", "NOUN")[0] in wordnet.ancestors(senses[0])


@cache
def _shipped_weights() -> dict[str, float]:
    return dict(pl.read_parquet(WEIGHTS_FILE, glob=False).iter_rows())
