"""The weights of "the same fact", from model-labelled pairs of sentences in `same_fact_labels.csv`.

A pair is given by its corpus, topic and sentence ids. `repeats` says that a reader of both would feel that one fact is
told twice; `supported` that the second states the first's main claim; `supporting` the reverse.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import polars as pl
from sklearn.linear_model import LogisticRegression

from themeflow.graph.story.facts.claim import Claim
from themeflow.graph.story.facts.judge import Features, Model, both_ways, conflict, one_way
from themeflow.graph.story.facts.reading import read_claims
from themeflow.workspace.stages import STAGES
from training.corpora import analysed
from training.recipes import Content

LABELS = Path(__file__).with_name("same_fact_labels.csv")
_STRENGTH = 3.0  # the inverse of the penalty on large weights


@dataclass(frozen=True)
class Pair:
    topic: str
    one: Claim
    other: Claim
    repeats: bool
    supported: bool
    supporting: bool


def labelled_pairs(data: Path, corpora: Sequence[str]) -> list[Pair]:
    labels = pl.read_csv(LABELS).filter(pl.col("corpus").is_in(corpora))
    pairs = []
    for (corpus, topic), rows in labels.group_by("corpus", "topic", maintain_order=True):
        claims = read_claims(analysed(topic, data / corpus / "docs" / topic, STAGES["same_facts"].requires))
        for _, _, one, other, *verdicts in rows.iter_rows():
            if one in claims and other in claims:
                pairs.append(Pair(topic, claims[one], claims[other], *map(bool, verdicts)))
    return pairs


def fit(pairs: Sequence[Pair]) -> Model:
    """Support is learned where no conflict has settled it."""
    repeats = [(both_ways(p.one, p.other, one_way(p.one, p.other), one_way(p.other, p.one)), p.repeats) for p in pairs]
    ways = [way for p in pairs for way in ((p.one, p.other, p.supported), (p.other, p.one, p.supporting))]
    return Model(_weights(repeats), _weights([(one_way(a, b), label) for a, b, label in ways if not conflict(a, b)]))


def _weights(examples: Sequence[tuple[Features, bool]]) -> dict[str, float]:
    features, labels = zip(*examples, strict=True)
    model = LogisticRegression(C=_STRENGTH, max_iter=1000, tol=1e-8).fit([list(f.values()) for f in features], labels)
    weights = zip(("bias", *features[0]), (*model.intercept_, *model.coef_[0]), strict=True)
    return {name: round(float(weight), 2) for name, weight in weights}


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    return [asdict(fit(labelled_pairs(data, corpora)))]
