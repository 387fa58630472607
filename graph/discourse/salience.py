"""The salience stage: the nine features of Table 2, and the linear regression on them (section 4.2).

The target is the mean of a sentence's ROUGE-1 recall with and without function words. Adjectives and numbers count with
the common nouns.
"""

import math
from collections import defaultdict

import polars as pl

from themeflow.etl.language.deverbal import verbs_of
from themeflow.etl.language.syntax import Sentence
from themeflow.etl.language.verbs import EMPTY_VERBS
from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.discourse.profiles import content_words
from themeflow.graph.discourse.weights import Weights, shipped_weights

FEATURES = (
    "position", "first_three", "people", "money", "over_twenty", "length", "verbs", "common_nouns", "proper_nouns",
)  # fmt: skip
_SATURATING_SHARE = 1 / 8
_SCHEMA = pl.Schema({"sentence_id": pl.String()} | dict.fromkeys(FEATURES, pl.Float64()) | {"words": pl.String()})


def salience(inputs: Inputs) -> Frames:
    scored = sentence_features(inputs).with_columns(salience=predicted(shipped_weights()))
    return {
        "salience": scored.select("sentence_id", *FEATURES, "salience", "words"),
        "word_spread": inputs.shared(word_spread),
    }


def predicted(weights: Weights) -> pl.Expr:
    total = sum((pl.col(name) * weights.coefficients[name] for name in FEATURES), pl.lit(weights.intercept))
    return total.round(6)


def sentence_features(inputs: Inputs) -> pl.DataFrame:
    sentences = [sentence for document in inputs.documents for sentence in document.sentences]
    spread = dict(inputs.shared(word_spread).iter_rows())
    rows = []
    for sentence in sentences:
        length = len(sentence.text.split())
        rows.append((
            sentence.id,
            math.log1p(sentence.position),
            float(sentence.position < 3),
            float(sum(token.entity == "PERSON" and token.entity_start for token in sentence.tokens)),
            float(any(token.entity == "MONEY" for token in sentence.tokens)),
            float(length > 20),
            length / 10,
            *(math.fsum(spread[word] for word in kind) for kind in _counted_words(sentence)),
            " ".join(sorted(content_words(sentence))),
        ))  # fmt: skip
    return pl.DataFrame(rows, schema=_SCHEMA, orient="row")


def _counted_words(sentence: Sentence) -> tuple[set[str], set[str], set[str]]:
    """Its verbs, its common nouns with their adjectives and numbers, and its proper nouns, each word once.

    Weekdays and months recur in any news, so they say nothing about a topic.
    """
    tokens = [t for t in sentence.tokens if not t.stop and t.entity != "DATE" and t.lemma not in EMPTY_VERBS]
    proper = {token.lemma for token in tokens if token.pos == "PROPN"}
    common = {token.lemma for token in tokens if token.pos in ("NOUN", "ADJ", "NUM")} - proper
    return {token.lemma for token in tokens if token.pos == "VERB"} - common - proper, common, proper


def word_spread(inputs: Inputs) -> pl.DataFrame:
    """How many sentences each word appears in, on a scale from 0 to 1 whatever the collection's size.

    Early sentences count for more. The count is damped and capped, so that a topic's main name does not
    outweigh all else, and is discounted for a word that few articles use. A verb also appears as its nouns.
    """
    counts: dict[str, float] = defaultdict(float)
    articles = defaultdict(set)
    total = 0.0
    for document in inputs.documents:
        for sentence in document.sentences:
            verbs, common, proper = _counted_words(sentence)
            weight = 1 / (1 + sentence.position)
            total += weight
            for word in verbs.union(common, proper, *map(verbs_of, common)):
                counts[word] += weight
                articles[word].add(document.id)
    rows = [
        (word, math.sqrt(min(count / total / _SATURATING_SHARE, 1)) * len(articles[word]) / len(inputs.documents))
        for word, count in sorted(counts.items())
    ]
    return pl.DataFrame(rows, schema={"word": pl.String, "spread": pl.Float64}, orient="row")
