"""Train the coherence classifiers on GUM's discourse relations."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from themeflow.etl.language.syntax import Document
from themeflow.graph.themes.clauses import Clause, Pair, clause_pairs, find_clauses
from themeflow.graph.themes.coherence import BIAS, DEPENDENT_IS_EFFECT, RELATIONS, Weights
from themeflow.graph.themes.coherence_features import CUE_PREFIX, pair_features
from training.gum import GumDocument, parse_gum, read_gum
from training.recipes import Content

_KINDS = {
    "adversative": "contrast",
    "causal": "cause",
    "explanation": "cause",
    "contingency": "condition",
    "elaboration": "elaboration",
}
_UNIT = re.compile(r"([\w-]+):(\d+)(?:->(\d+))?")
_LEAST_COUNT = 5
_INVERSE_PENALTY = 0.25
# Cue phrases are rare and reliable, so their weights are penalized so many times less.
_CUE_SCALE = 2.5


@dataclass(frozen=True)
class Example:
    """`relation` is None for clauses that GUM does not link, or links by a relation of another kind."""

    document: str
    pair: Pair
    features: frozenset[str]
    relation: str | None
    dependent_is_effect: bool


class GoldUnits:
    """A GUM document's discourse units, each with its relation to the unit that it depends on."""

    def __init__(self, document: GumDocument) -> None:
        self._document = document
        marked = [(token, _UNIT.match(token.notes.get("Discourse", ""))) for token in document.tokens]
        units = [(token, unit) for token, unit in marked if unit]
        self.starts = [token.start for token, _ in units]
        self._sentences = [token.sentence for token, _ in units]
        self._links = [(unit[1], int(unit[3] or 0) - 1) for _, unit in units]

    def unit_at(self, offset: int) -> int:
        return self._whole(bisect_right(self.starts, offset) - 1)

    def unit_of(self, clause: Clause) -> int:
        return self.unit_at(self._document.sentences[clause.sentence.position][0] + clause.verb.start)

    def relation(self, pair: Pair) -> tuple[str, bool]:
        """GUM's name for the direct link between the clauses, if any, and whether the dependent is its satellite."""
        anchor, dependent = self._units(pair.anchor, pair), self._units(pair.dependent, pair)
        for satellites, nuclei in ((dependent, anchor), (anchor, dependent)):
            for unit in satellites:
                name, head = self._links[unit]
                if head >= 0 and self._whole(head) in nuclei:
                    return name, satellites is dependent
        return "", False

    def _units(self, clause: Clause, pair: Pair) -> list[int]:
        """Between sentences, a main clause stands for all of its sentence."""
        if pair.within:
            return [self.unit_of(clause)]
        return [unit for unit, sentence in enumerate(self._sentences) if sentence == clause.sentence.position]

    def _whole(self, unit: int) -> int:
        """The first part of a unit that another interrupts."""
        while self._links[unit][0].startswith("same-unit"):
            unit = self._links[unit][1]
        return unit


def parsed_gum(data: Path) -> list[tuple[GumDocument, Document]]:
    documents = read_gum(data)
    return list(zip(documents, parse_gum(documents).documents, strict=True))


def make_examples(gold: GumDocument, parsed: Document) -> Iterator[Example]:
    """Every pair that the product would consider, from our own parse and segmentation."""
    units, previous = GoldUnits(gold), None
    for sentence in parsed.sentences:
        clauses = find_clauses(sentence)
        for pair in clause_pairs(previous, clauses):
            name, is_satellite = units.relation(pair)
            relation = _KINDS.get(name.partition("-")[0])
            effect = (name == "causal-result") == is_satellite
            yield Example(gold.id, pair, frozenset(pair_features(pair)), relation, effect)
        previous = clauses


def fit(examples: Sequence[Example]) -> Weights:
    counts = Counter(name for example in examples for name in example.features)
    names = sorted(name for name, count in counts.items() if count >= _LEAST_COUNT)
    columns = {name: column for column, name in enumerate(names)}
    scales = np.array([_CUE_SCALE if CUE_PREFIX in name else 1.0 for name in names])
    cells = [(row, columns[name]) for row, each in enumerate(examples) for name in each.features if name in columns]
    places = np.array(sorted(cells), dtype=np.int32).T
    rows = csr_matrix((scales[places[1]], tuple(places)), shape=(len(examples), len(names)))

    def fit_one(chosen: list[int], labels: list[bool]) -> dict[str, float]:
        model = LogisticRegression(C=_INVERSE_PENALTY, l1_ratio=1, solver="liblinear", tol=1e-3, random_state=0)
        model.fit(rows[chosen], labels)
        weights = np.append(model.coef_[0] * scales, model.intercept_).round(3).tolist()
        return {name: weight for name, weight in zip([*names, BIAS], weights, strict=True) if weight}

    every = list(range(len(examples)))
    causal = [row for row in every if examples[row].relation == "cause"]
    weights = {kind: fit_one(every, [example.relation == kind for example in examples]) for kind in RELATIONS}
    return weights | {DEPENDENT_IS_EFFECT: fit_one(causal, [examples[row].dependent_is_effect for row in causal])}


def build(data: Path, _: Sequence[str]) -> list[Content]:
    return [fit([example for documents in parsed_gum(data) for example in make_examples(*documents)])]
