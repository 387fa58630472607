"""Train the decision tree that selects themes.

The paper has people judge relevance. Here a theme is as relevant as the share of its topic's reference
summaries that state it, by the overlap of words.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from themeflow.etl import wordnet
from themeflow.etl.language.stems import stem, stems
from themeflow.etl.language.verbs import EMPTY_VERBS
from themeflow.graph.themes.bags import weight_of
from themeflow.graph.themes.features import FEATURES, theme_features
from themeflow.graph.themes.prominence import prominence
from themeflow.graph.themes.propositions import Proposition, propositions
from themeflow.graph.themes.selector import EVIDENCE, Selector, damped
from themeflow.workspace.stages import STAGES
from training.corpora import TRAINING_CORPORA, TrainingTopic, training_topics
from training.recipes import Content

# The share of its candidates that the paper's tree selects.
_SELECTED = 1 / 3
_DEPTH, _LEAF = 12, 0.01
_WINDOW = 15
_WITH_PREDICATE, _WITHOUT_PREDICATE = 0.25, 0.7
_FEWEST_WORDS = 3


def labelled_themes(data: Path, corpora: Sequence[str] = TRAINING_CORPORA) -> pl.DataFrame:
    """`corpus, topic, theme_id`, the features and `share` for each substantive theme of the training corpora."""
    stages = {*STAGES["theme_relevance"].requires, *STAGES["theme_selection"].requires} - {"theme_relevance"}
    return pl.concat(map(_labelled, training_topics(data, sorted(stages), corpora)))


def _labelled(topic: TrainingTopic) -> pl.DataFrame:
    by_id = {each.id: each for each in propositions(topic.inputs)}
    members = defaultdict(list)
    for theme_id, predicate_id in topic.inputs["theme_members"].select("theme_id", "predicate_id").iter_rows():
        members[theme_id].append(by_id[predicate_id])
    references = [_places(reference) for reference in topic.references]
    features = theme_features(topic.inputs).hstack(prominence(topic.inputs).drop("theme_id"))
    features = features.filter(topic.inputs["theme_clusters"]["substantive"])
    shares = [
        sum(any(states(reference, member) for member in members[theme_id]) for reference in references)
        / len(references)
        for theme_id in features["theme_id"]
    ]
    return features.with_columns(corpus=pl.lit(topic.corpus), topic=pl.lit(topic.name), share=pl.Series(shares))


def _places(reference: str) -> dict[str, list[int]]:
    places = defaultdict(list)
    for place, word in enumerate(stems(reference)):
        places[stem(word)].append(place)
    return dict(places)


def states(reference: dict[str, list[int]], member: Proposition) -> bool:
    """Whether a stretch of the reference has the predicate and some of its participants' words, or most of those."""
    words = frozenset().union(*(each.words for each in member.core)) - {member.event}
    found = {word: reference[stem(word)] for word in words if stem(word) in reference}
    if not found:
        return False

    def share_near(place: int) -> float:
        near = frozenset(word for word, places in found.items() if any(abs(p - place) <= _WINDOW for p in places))
        return weight_of(near) / weight_of(words)

    verb = member.event.partition(" ")[0]
    forms = () if verb in EMPTY_VERBS else (verb, *wordnet.derived_forms(verb, "VERB", "NOUN"))
    if any(share_near(place) >= _WITH_PREDICATE for form in forms for place in reference.get(stem(form), ())):
        return True
    anchors = (place for places in found.values() for place in places)
    return len(found) >= _FEWEST_WORDS and any(share_near(place) >= _WITHOUT_PREDICATE for place in anchors)


def fit(themes: pl.DataFrame) -> Selector:
    """Each theme counts as relevant with the weight of its share, and as irrelevant with the rest."""
    values, share = themes.select(FEATURES).to_numpy(), themes["share"].to_numpy()
    rows, labels = np.vstack([values, values]), np.repeat([1, 0], len(values))
    weights = np.concatenate([share, 1 - share])
    tree = DecisionTreeClassifier(
        criterion="entropy", max_depth=_DEPTH, min_weight_fraction_leaf=_LEAF, random_state=0
    ).fit(rows, labels, weights)
    line = LogisticRegression(max_iter=1000).fit(damped(pl.concat([themes, themes])), labels, weights)
    threshold = np.quantile(tree.predict_proba(values)[:, 1], 1 - _SELECTED, method="higher")
    coefficients = {name: round(float(value), 4) for name, value in zip(EVIDENCE, line.coef_[0], strict=True)}
    return Selector(export(tree.tree_), round(float(threshold), 6), round(float(line.intercept_[0]), 4), coefficients)


def export(tree: Any, node: int = 0) -> dict[str, Any]:
    """scikit-learn's arrays as the nested form that `Selector` reads."""
    if tree.children_left[node] < 0:
        return {"share": round(float(tree.value[node, 0, 1]), 6)}
    return {
        "feature": FEATURES[tree.feature[node]],
        "at_most": float(tree.threshold[node]),
        "yes": export(tree, tree.children_left[node]),
        "no": export(tree, tree.children_right[node]),
    }


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    return [asdict(fit(labelled_themes(data, corpora)))]
