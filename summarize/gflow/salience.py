"""The salience stage: the nine features of Table 2, and the linear regression on them (section 4.2)."""

import math
from collections import Counter
from collections.abc import Sequence

import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.etl.syntax import Sentence
from themeflow.graph.discourse.deverbal import verbs_of
from themeflow.graph.discourse.profiles import content_words, event_verbs
from themeflow.summarize.gflow.weights import Weights, shipped_weights

FEATURES = (
    "position", "first_three", "people", "money", "over_twenty", "length", "verbs", "common_nouns", "proper_nouns",
)  # fmt: skip
_SCHEMA = pl.Schema({"sentence_id": pl.String()} | dict.fromkeys(FEATURES, pl.Float64()) | {"words": pl.String()})


def salience(inputs: Inputs) -> Frames:
    scored = sentence_features(inputs).with_columns(salience=predicted(shipped_weights()))
    return {"salience": scored.select("sentence_id", *FEATURES, "salience", "words")}


def predicted(weights: Weights) -> pl.Expr:
    total = sum((pl.col(name) * weights.coefficients[name] for name in FEATURES), pl.lit(weights.intercept))
    return total.round(6)


def sentence_features(inputs: Inputs) -> pl.DataFrame:
    sentences = [sentence for document in inputs.documents for sentence in document.sentences]
    verbs = [event_verbs(sentence) for sentence in sentences]
    common = [_lemmas(sentence, "NOUN") for sentence in sentences]
    proper = [_lemmas(sentence, "PROPN") for sentence in sentences]
    any_form = [own.union(*map(verbs_of, nouns)) for own, nouns in zip(verbs, common, strict=True)]
    nouns = [a | b for a, b in zip(common, proper, strict=True)]
    verb_spread, noun_spread = _spread(sentences, any_form), _spread(sentences, nouns)
    rows = []
    for row, sentence in enumerate(sentences):
        length = len(sentence.text.split())
        rows.append((
            sentence.id,
            math.log1p(sentence.position),
            float(sentence.position < 3),
            float(sum(token.entity == "PERSON" and token.entity_start for token in sentence.tokens)),
            float(any(token.entity == "MONEY" for token in sentence.tokens)),
            float(length > 20),
            length / 10,
            math.fsum(verb_spread[verb] for verb in verbs[row]),
            math.fsum(noun_spread[noun] for noun in common[row]),
            math.fsum(noun_spread[noun] for noun in proper[row]),
            " ".join(sorted(content_words(sentence))),
        ))  # fmt: skip
    return pl.DataFrame(rows, schema=_SCHEMA, orient="row")


def _lemmas(sentence: Sentence, pos: str) -> frozenset[str]:
    """Weekdays and months recur in any news, so they say nothing about a topic."""
    return frozenset(t.lemma for t in sentence.tokens if t.pos == pos and not t.stop and t.entity != "DATE")


def _spread(sentences: Sequence[Sentence], words: Sequence[frozenset[str]]) -> dict[str, float]:
    """How many other sentences have each word, on a scale that does not depend on the collection's size.

    The count is damped, so that a topic's main name does not outweigh all else, and is discounted for a word
    that few articles use.
    """
    counts = Counter(word for own in words for word in own)
    uses = {(word, sentence.document_id) for sentence, own in zip(sentences, words, strict=True) for word in own}
    articles = Counter(word for word, _ in uses)
    total = len({sentence.document_id for sentence in sentences})
    return {
        word: math.sqrt(min(10 * (count - 1) / len(sentences), 1) * articles[word] / total)
        for word, count in counts.items()
    }
