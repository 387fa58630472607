"""Train the paraphrase classifier.

The labels are weak. Two sentences of different articles that share most of their rare words tell the same
thing, so the structures that match best between them are paraphrases and their other pairings are not.
Structures that clustering would compare, from sentences that have little else in common, are not either.
Pairs that these rules would often get wrong stay unlabelled.
"""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from pathlib import Path

from sklearn.linear_model import LogisticRegression

from themeflow.etl import wordnet
from themeflow.etl.language.syntax import Sentence
from themeflow.etl.language.verbs import EMPTY_VERBS
from themeflow.graph.discourse.profiles import content_words
from themeflow.graph.themes.clustering import block_keys
from themeflow.graph.themes.paraphrase import (
    FEATURES,
    ParaphraseModel,
    conflicts,
    pair_features,
    share_sense,
    weight_of,
)
from themeflow.graph.themes.propositions import Proposition, propositions, same_referent
from training.corpora import TRAINING_CORPORA, training_topics
from training.recipes import Content

_SAME_STORY, _COPY, _UNRELATED = 0.4, 0.9, 0.15
_ALIGNED = 0.3
_SYNONYM_TOPICS = 3
_UNRELATED_PAIRS = 150
_LARGEST_BLOCK = 25
Pair = tuple[Proposition, Proposition]


@dataclass(frozen=True)
class Examples:
    """One topic's labelled pairs, and the predicates that it uses for one another."""

    corpus: str
    pairs: list[Pair]
    labels: list[bool]
    synonyms: frozenset[tuple[str, str]]


def overlap(a: frozenset[str], b: frozenset[str]) -> float:
    """The cosine of two sets of words, weighted by rarity."""
    shared = a & b
    return weight_of(shared) / math.sqrt(weight_of(a) * weight_of(b)) if shared else 0.0


def structure_overlap(a: Proposition, b: Proposition) -> float:
    return overlap(a.words | {a.event}, b.words | {b.event})


def weak_examples(data: Path, corpora: Sequence[str] = TRAINING_CORPORA) -> list[Examples]:
    return [_examples(t.corpus, propositions(t.inputs)) for t in training_topics(data, ("roles", "mentions"), corpora)]


def _examples(corpus: str, found: list[Proposition]) -> Examples:
    by_sentence: dict[Sentence, list[Proposition]] = defaultdict(list)
    for each in found:
        if each.substantive:
            by_sentence[each.sentence].append(each)
    words = {sentence: content_words(sentence) for sentence in by_sentence}
    labelled: list[tuple[Pair, bool]] = []
    for s, t in combinations(by_sentence, 2):
        close = s.document_id != t.document_id and len(words[s] & words[t]) > 2
        if close and _SAME_STORY <= overlap(words[s], words[t]) < _COPY:
            labelled += _aligned(by_sentence[s], by_sentence[t])
    compared = _compared([each for group in by_sentence.values() for each in group])
    unrelated = [
        (a, b)
        for a, b in compared
        if overlap(words[a.sentence], words[b.sentence]) < _UNRELATED and not (_akin(a, b) and _same_patient(a, b))
    ]
    labelled += [(pair, False) for pair in random.Random(0).sample(unrelated, min(len(unrelated), _UNRELATED_PAIRS))]
    synonyms = frozenset(
        (min(a.event, b.event), max(a.event, b.event)) for (a, b), same in labelled if same and not _akin(a, b)
    )
    return Examples(corpus, [pair for pair, _ in labelled], [same for _, same in labelled], synonyms)


def _aligned(first: list[Proposition], second: list[Proposition]) -> Iterator[tuple[Pair, bool]]:
    scores = {(a, b): structure_overlap(a, b) + (a.event == b.event) / 2 for a, b in product(first, second)}
    for (a, b), score in scores.items():
        rivals = [scores[a, other] for other in second] + [scores[other, b] for other in first]
        if score < max(_ALIGNED, *rivals) or a.negated != b.negated:
            if not (_akin(a, b) and _same_patient(a, b)) or a.negated != b.negated:
                yield (a, b), False
        elif _akin(a, b) or _interchanged(a, b):
            yield (a, b), True


def _akin(a: Proposition, b: Proposition) -> bool:
    return a.event == b.event or share_sense(a.event, b.event)


def _same_patient(a: Proposition, b: Proposition) -> bool:
    """Or the same agent, when neither has a patient; and nothing else at odds."""
    role = "ARG1" if "ARG1" in a.core or "ARG1" in b.core else "ARG0"
    return role in a.core and role in b.core and same_referent(a.core[role], b.core[role]) and not conflicts(a, b)


def _compared(found: list[Proposition]) -> list[Pair]:
    blocks = defaultdict(list)
    for number, each in enumerate(found):
        for key in block_keys(each, []):
            blocks[key].append(number)
    numbers = sorted({pair for block in blocks.values() for pair in combinations(block[:_LARGEST_BLOCK], 2)})
    return [(found[i], found[j]) for i, j in numbers if found[i].sentence.document_id != found[j].sentence.document_id]


def _interchanged(a: Proposition, b: Proposition) -> bool:
    """Whether each verb stands where the other does, in a sentence that lacks the other."""
    if {a.event, b.event} & EMPTY_VERBS or b.event in wordnet.antonyms(a.event, "VERB"):
        return False
    both = a.verb.lemma in content_words(b.sentence) or b.verb.lemma in content_words(a.sentence)
    return not both and _same_patient(a, b)


def fit(topics: Sequence[Examples]) -> ParaphraseModel:
    """A topic's features use only the synonyms that other topics vouch for, as a new collection's will."""
    votes = Counter(pair for topic in topics for pair in topic.synonyms)
    synonyms = frozenset(pair for pair, count in votes.items() if count >= _SYNONYM_TOPICS)
    rows = []
    for topic in topics:
        others = frozenset(pair for pair in synonyms if votes[pair] - (pair in topic.synonyms) >= _SYNONYM_TOPICS)
        rows += [pair_features(a, b, others) for a, b in topic.pairs]
    labels = [label for topic in topics for label in topic.labels]
    model = LogisticRegression(max_iter=1000).fit(rows, labels)
    coefficients = tuple(round(float(value), 4) for value in model.coef_[0])
    return ParaphraseModel(round(float(model.intercept_[0]), 4), coefficients, synonyms)


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    model = fit(weak_examples(data, corpora))
    saved = {
        "intercept": model.intercept,
        "coefficients": dict(zip(FEATURES, model.coefficients, strict=True)),
        "synonyms": sorted("/".join(pair) for pair in model.synonyms),
    }
    return [saved]
