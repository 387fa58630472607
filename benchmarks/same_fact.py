"""The same-fact judgement against its model-labelled pairs, each judged by weights that did not see its topic."""

from collections.abc import Iterator

from sklearn.metrics import precision_score, recall_score

from benchmarks.bench import Bench, markdown
from themeflow.graph.story.facts.judge import judge
from training.recipes import RECIPES
from training.same_fact import fit, labelled_pairs

_FOLDS = 5


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    pairs = labelled_pairs(bench.data, RECIPES["same_fact"].corpora)
    fold = {topic: number % _FOLDS for number, topic in enumerate(sorted({pair.topic for pair in pairs}))}
    models = [fit([pair for pair in pairs if fold[pair.topic] != own]) for own in range(_FOLDS)]
    repeats, supports = [], []
    for pair in pairs:
        verdict = judge(pair.one, pair.other, models[fold[pair.topic]])
        repeats.append((pair.repeats, verdict.repeats))
        supports += [(pair.supported, verdict.supported), (pair.supporting, verdict.supporting)]
    rows = []
    for name, cases in (("repeats", repeats), ("supports", supports)):
        labels, found = zip(*cases, strict=True)
        scores = (f"{score(labels, found):.2f}" for score in (precision_score, recall_score))
        rows.append([f"`{name}`", f"{len(cases):,}", sum(labels), *scores])
    yield "same-fact", markdown(["", "pairs", "labelled yes", "precision", "recall"], rows)
