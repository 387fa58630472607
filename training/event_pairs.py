"""Learn whether two mentions, or two groups of them, tell of one event, from the clusters of ECB+.

A topic's two stories are also read as one collection, which shows two events of one kind side by side.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby
from pathlib import Path

import numpy as np
import polars as pl
from scipy.special import expit
from sklearn.ensemble import HistGradientBoostingClassifier

from themeflow.etl.language.syntax import Document
from themeflow.etl.topics.concepts.features import Features
from themeflow.etl.topics.concepts.forest import Forest
from themeflow.etl.topics.concepts.words import Floats, Indexes
from themeflow.graph.themes.candidates import candidates
from themeflow.graph.themes.clustering import LIKELY, ROUNDS, Scorer, identities, join
from themeflow.graph.themes.evidence import Evidence, Groups, Habits
from themeflow.graph.themes.propositions import propositions
from training.concepts_fit import fit_forest
from training.ecb import TRAINING_TOPICS, Story, stories
from training.recipes import Content

STAGES = ("roles", "times", "identities", "event_words")
_TREES = {"max_iter": 100, "max_depth": 4, "learning_rate": 0.08, "min_samples_leaf": 30, "max_features": 0.3}
# What a pair weighs when its collection has both stories.
_MIXED = 0.3
# More of a feature never speaks against one event.
_RISING = (
    "event",
    "form",
    "syntax",
    "window",
    "sentence",
    "article",
    "partners",
    "synonyms",
    "kind_of",
    "spelling",
    "event meaning",
    "arguments meaning",
    "window meaning",
)


@dataclass(frozen=True)
class Example:
    """A collection, with the cluster of each mention that people marked."""

    topic: int
    weight: float
    documents: list[Document]
    evidence: Evidence
    clusters: list[str | None]


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    scorer = fit(examples(stories(data / corpora[0], TRAINING_TOPICS, STAGES)))
    trees = [
        each.to_frame().with_columns(round=pl.lit(name)) for name, each in zip(ROUNDS, scorer.forests, strict=True)
    ]
    habits = {(word, word): value for word, value in scorer.habits.recurring.items()} | dict(scorer.habits.partners)
    rows = sorted((*pair, value) for pair, value in habits.items())
    return [pl.concat(trees), pl.DataFrame(rows, ["event", "other", "value"], orient="row")]


def examples(annotated: Iterable[Story]) -> list[Example]:
    found = []
    for topic, pair in groupby(annotated, lambda story: story.topic):
        both = list(pair)
        found += [_example(topic, 1.0, [story]) for story in both] + [_example(topic, _MIXED, both)]
    return found


def _example(topic: int, weight: float, told: list[Story]) -> Example:
    gold = {head: cluster for story in told for (cluster, _), head in zip(story.mentions, story.heads(), strict=True)}
    mentions = [each for story in told for each in story.inputs.shared(propositions)]
    mentions.sort(key=lambda each: each.sentence.position)
    documents = [document for story in told for document in story.inputs.documents]
    clusters = [gold.get((each.sentence.id, each.verb.i)) for each in mentions]
    return Example(topic, weight, documents, Evidence(mentions, documents), clusters)


def fit(seen: Sequence[Example]) -> Scorer:
    """An example's habits come from the other topics, as a new story's will."""
    habits = {topic: _habits([e for e in seen if e.topic != topic]) for topic in {each.topic for each in seen}}
    grouped: list[Groups] = [[[number] for number in range(len(each.clusters))] for each in seen]
    forests: list[Forest] = []
    for number, least in enumerate(LIKELY):
        pairs = [
            candidates(each.evidence.mentions, groups, habits[each.topic] if number else None)
            for each, groups in zip(seen, grouped, strict=True)
        ]
        work = list(zip(seen, grouped, pairs, strict=True))
        features = [each.evidence.compare(groups, *pair, habits[each.topic]) for each, groups, pair in work]
        forests.append(_forest(features, np.hstack([_outcomes(each, groups, *pair) for each, groups, pair in work])))
        if number + 1 < len(LIKELY):
            grouped = [
                join(groups, identities(each.evidence.mentions, groups, each.documents), *pair, expit(scores), least)
                for (each, groups, pair), scores in zip(work, map(forests[-1].predict, features), strict=True)
            ]
    return Scorer(forests, _habits(seen))


def _outcomes(example: Example, groups: Groups, left: Indexes, right: Indexes) -> Floats:
    """For each pair of groups, the weight of its yes and of its no."""
    marked = [Counter(filter(None, (example.clusters[i] for i in group))) for group in groups]
    found = np.zeros((2, len(left)))
    for row, (a, b) in enumerate(zip(left.tolist(), right.tolist(), strict=True)):
        if marked[a] and marked[b]:
            share = sum(count * marked[b][name] for name, count in marked[a].items())
            share /= marked[a].total() * marked[b].total()
            found[:, row] = np.array([share, 1 - share]) * example.weight
    return found


def _forest(features: list[Features], outcomes: Floats) -> Forest:
    no, rows = np.nonzero(outcomes)
    table = {name: np.concatenate([each[name] for each in features])[rows] for name in features[0]}
    rising = [int(name in _RISING) for name in table]
    trees = HistGradientBoostingClassifier(
        **_TREES, monotonic_cst=rising, l2_regularization=5, early_stopping=False, random_state=0
    )
    return fit_forest(trees, table, (1 - no).astype(np.float64), outcomes[no, rows])


def _habits(seen: Sequence[Example]) -> Habits:
    """Each story has one vote."""
    shares, partners = defaultdict(list), Counter[tuple[str, str]]()
    for example in (each for each in seen if each.weight == 1):
        clusters, events = defaultdict(list), defaultdict(set)
        for mention, name in zip(example.evidence.mentions, example.clusters, strict=True):
            if name:
                clusters[mention.event].append(name)
                events[name].add(mention.event)
        for event, names in clusters.items():
            if len(names) > 1:
                shares[event].append(sum(math.comb(n, 2) for n in Counter(names).values()) / math.comb(len(names), 2))
        partners.update({pair for words in events.values() for pair in combinations(sorted(words), 2)})
    usual = np.mean([share for each in shares.values() for share in each])
    recurring = {
        event: round(float(sum(each) - usual * len(each)) / (len(each) + 1), 3) for event, each in shares.items()
    }
    return Habits(recurring, {pair: float(count) for pair, count in partners.items()})
