"""Learn which words name events, from the sentences of ECB+ that people annotated."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import polars as pl
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from themeflow.etl.annotate.event_words import candidates, features
from training.ecb import TRAINING_TOPICS, Story, stories
from training.recipes import Content

_FREEDOM, _SMALLEST_WEIGHT = 1.0, 0.02


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    weights = fit(stories(data / corpora[0], TRAINING_TOPICS, ("parse",)))
    return [pl.DataFrame({"feature": list(weights), "weight": list(weights.values())})]


def fit(annotated: Iterable[Story]) -> dict[str, float]:
    """A mention of several words is named by its head, and its other words teach nothing."""
    rows, labels, weights = [], [], []
    for story in annotated:
        marked = {place for _, places in story.mentions for place in places}
        heads = set(story.heads())
        words = [
            (word, sentence)
            for document in story.inputs.documents
            for sentence in document.sentences
            for word, _ in candidates(sentence)
            if (place := (sentence.id, word.i)) in story.annotated and (place in heads or place not in marked)
        ]
        # A story repeats its own few words, which would otherwise be learned by heart.
        uses = Counter(word.lemma for word, _ in words)
        rows += [Counter(features(word, sentence)) for word, sentence in words]
        labels += [(sentence.id, word.i) in heads for word, sentence in words]
        weights += [uses[word.lemma] ** -0.5 for word, _ in words]
    names = DictVectorizer()
    model = LogisticRegression(C=_FREEDOM, fit_intercept=False, max_iter=1000, tol=1e-6)
    model.fit(names.fit_transform(rows), labels, weights)
    learned = zip(names.feature_names_, model.coef_[0].round(2).tolist(), strict=True)
    return {name: weight for name, weight in learned if abs(weight) >= _SMALLEST_WEIGHT}
