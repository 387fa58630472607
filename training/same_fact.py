"""The weights of "the same fact", from model-labelled sentences, each given by its corpus, topic and id.

A row of `same_fact_repeats.csv` lists ten of a topic's candidates, and all their pairs are labelled. `repeats` has
groups of places in that list: any two of a group would make a strict editor say that one fact is told twice.
In `same_fact_support.csv`, `supported` says that the second sentence states the first's main claim.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from pathlib import Path

import polars as pl
from sklearn.linear_model import LogisticRegression

from themeflow.graph.story.facts.claim import Claim
from themeflow.graph.story.facts.conflicts import conflict
from themeflow.graph.story.facts.judge import REPEATS, Model, repeat_chance
from themeflow.graph.story.facts.likeness import Features, both_ways, one_way
from themeflow.graph.story.facts.stage import compared
from themeflow.workspace.stages import STAGES
from training.corpora import analysed
from training.recipes import Content

_STRENGTH = 3.0  # the inverse of the penalty on large weights


@dataclass(frozen=True)
class Pair:
    """`close` says that the stage would judge it."""

    topic: str
    one: Claim
    other: Claim
    close: bool
    label: bool


def labelled_pairs(data: Path, corpora: Sequence[str]) -> tuple[list[Pair], list[Pair]]:
    """Those of repeats, and those of support."""
    sheets, citations = (
        pl.read_csv(Path(__file__).with_name(f"same_fact_{name}.csv"), infer_schema=False).fill_null("")
        for name in ("repeats", "support")
    )
    repeats: list[Pair] = []
    supports: list[Pair] = []
    for corpus, topic in sorted({row[:2] for rows in (sheets, citations) for row in rows.rows() if row[0] in corpora}):
        claims, near = compared(analysed(topic, data / corpus / "docs" / topic, STAGES["same_facts"].requires))
        close = {frozenset(pair[:2]) for pair in near}
        retold = [pair for row in sheets.filter(topic=topic).rows() for pair in _sheet(*row[2:])]
        cited = [(one, other, label == "1") for _, _, one, other, label in citations.filter(topic=topic).rows()]
        for pairs, rows in ((repeats, retold), (supports, cited)):
            known = (row for row in rows if row[0] in claims and row[1] in claims)
            pairs += [Pair(topic, claims[a], claims[b], frozenset((a, b)) in close, label) for a, b, label in known]
    return repeats, supports


def _sheet(ids: str, groups: str) -> Iterable[tuple[str, str, bool]]:
    for (i, one), (j, other) in combinations(enumerate(ids.split()), 2):
        yield one, other, any(str(i) in group and str(j) in group for group in groups.split())


def fit(repeats: Sequence[Pair], supports: Sequence[Pair]) -> Model:
    """Each is learned where it is asked: repeats among close pairs, support among repeats without a conflict."""
    weights = _weights([(both_ways(p.one, p.other), p.label) for p in repeats if p.close])
    scored = [(p, repeat_chance(weights, both_ways(p.one, p.other))) for p in supports if not conflict(p.one, p.other)]
    return Model(weights, _weights([(one_way(p.one, p.other, s), p.label) for p, s in scored if s >= REPEATS]))


def _weights(examples: Sequence[tuple[Features, bool]]) -> dict[str, float]:
    features, labels = zip(*examples, strict=True)
    model = LogisticRegression(C=_STRENGTH, max_iter=1000, tol=1e-8).fit([list(f.values()) for f in features], labels)
    weights = zip(("bias", *features[0]), (*model.intercept_, *model.coef_[0]), strict=True)
    return {name: round(float(weight), 2) for name, weight in weights}


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    return [asdict(fit(*labelled_pairs(data, corpora)))]
