"""Coherence relations between themes (step 5): a maximum-entropy classifier for each of the four kinds.

They are fitted to GUM: its adversative relations count as contrast, causal and explanation as cause, and contingency as
condition. A pair that they take for a cause gets no edge from them: cause edges come from the `causes` table.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import polars as pl

from themeflow.etl.language.syntax import Document
from themeflow.etl.shipped import read_shipped
from themeflow.graph.themes.clauses import Clause, Pair, clause_pairs, find_clauses
from themeflow.graph.themes.coherence_features import pair_features

RELATIONS = ("contrast", "cause", "condition", "elaboration")
# A fifth classifier tells which clause of a causal pair is the effect.
DEPENDENT_IS_EFFECT = "dependent is effect"
BIAS = ""
WEIGHTS_FILE = Path(__file__).parent.parent / "data" / "coherence.json"
# Below this probability there is no relation. F1 peaks lower still, where most causes found are wrong.
THRESHOLD = 0.35
_EVIDENCE = 5

Weights = Mapping[str, Mapping[str, float]]
# For each sentence, the theme of each token that is a theme's predicate.
Places = Mapping[str, Mapping[int, str]]


@dataclass(frozen=True, slots=True)
class Verdict:
    """`backward` when the anchor is the cause. Otherwise the relation runs from the dependent clause to the anchor."""

    relation: str
    probability: float
    backward: bool


class Wording(NamedTuple):
    """A cause as one sentence tells it. The other relations have none."""

    cause: str | None = None
    effect: str | None = None
    speaker: str | None = None
    sentence_id: str | None = None
    fits_labels: bool | None = None


_NO_WORDING = Wording()


@dataclass(frozen=True, slots=True)
class Coherence:
    """`count` pairs of clauses show the relation; `weight` is the best one's probability."""

    source: str
    target: str
    relation: str
    weight: float
    count: int
    evidence: tuple[str, ...]
    wording: Wording = _NO_WORDING


@cache
def shipped_weights() -> Weights:
    weights: Weights = read_shipped(WEIGHTS_FILE)
    return weights


def classify(features: Iterable[str], weights: Weights) -> Verdict | None:
    """The likeliest relation, or None when no classifier accepts the pair."""
    names = (BIAS, *features)

    def probability(label: str) -> float:
        return 1 / (1 + math.exp(-math.fsum(filter(None, map(weights[label].get, names)))))

    best, relation = max((probability(relation), relation) for relation in RELATIONS)
    if best < THRESHOLD:
        return None
    return Verdict(relation, best, relation == "cause" and probability(DEPENDENT_IS_EFFECT) > 0.5)


def coherence_edges(documents: Sequence[Document], places: Places, causes: pl.DataFrame) -> list[Coherence]:
    """One edge for each kind of relation between two themes. A contrast has no direction, so it is kept once.
    A cause is worded by its first row in `causes`."""
    found: dict[tuple[str, str, str], list[tuple[float, tuple[str, ...]]]] = defaultdict(list)
    for pair in _themed_pairs(documents, places):
        anchor, dependent = _theme_of(pair.anchor, places), _theme_of(pair.dependent, places)
        if not anchor or not dependent or anchor == dependent:
            continue
        if (verdict := classify(pair_features(pair), shipped_weights())) and verdict.relation != "cause":
            swapped = verdict.relation == "contrast" and anchor < dependent
            source, target = (anchor, dependent) if swapped else (dependent, anchor)
            sentences = pair.anchor.sentence.id, pair.dependent.sentence.id
            found[source, target, verdict.relation].append((-round(verdict.probability, 4), sentences))
    themes = {theme for each in places.values() for theme in each.values()}
    wordings: dict[tuple[str, str, str], Wording] = {}
    for cause, effect, weight, *words in causes.select("cause_id", "effect_id", "weight", *Wording._fields).rows():
        if cause in themes and effect in themes:
            wording = Wording(*words)
            wordings.setdefault((cause, effect, "cause"), wording)
            found[cause, effect, "cause"].append((-weight, (str(wording.sentence_id),)))
    edges = []
    for key, cases in sorted(found.items()):
        if key not in wordings:
            cases.sort()
        evidence = dict.fromkeys(sentence for _, sentences in cases[:_EVIDENCE] for sentence in sentences)
        edges.append(Coherence(*key, -cases[0][0], len(cases), tuple(evidence), wordings.get(key, _NO_WORDING)))
    return edges


def _themed_pairs(documents: Sequence[Document], places: Places) -> Iterator[Pair]:
    """Only sentences that state a theme are segmented."""
    for document in documents:
        by_position: dict[int, list[Clause]] = {}
        for sentence in document.sentences:
            if sentence.id in places:
                by_position[sentence.position] = clauses = find_clauses(sentence)
                yield from clause_pairs(by_position.get(sentence.position - 1), clauses)


def _theme_of(clause: Clause, places: Places) -> str | None:
    """The theme of a clause's verb or, failing that, of the verb that completes it: "leave" in "agreed to leave"."""
    themes = places[clause.sentence.id]
    verbs = (clause.verb, *clause.verb.dependents("xcomp"))
    return next((themes[verb.i] for verb in verbs if verb.i in themes), None)
