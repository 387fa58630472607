"""Clause segmentation and coherence relations against GUM: `python -m benchmarks DATA coherence`.

Each document is classified with weights that were fitted to the other folds.
"""

from collections.abc import Iterator, Sequence

from benchmarks.bench import Bench, markdown
from themeflow.etl.language.syntax import Document
from themeflow.graph.themes.clauses import find_clauses
from themeflow.graph.themes.coherence import RELATIONS, Verdict, classify
from themeflow.graph.themes.coherence_features import cue_kinds
from training.coherence import Example, GoldUnits, fit, make_examples, parsed_gum
from training.gum import GumDocument

_FOLDS = 5
_PAPER = {"contrast": 0.67, "cause": 0.71, "condition": 0.70, "elaboration": 0.79}


def held_out_verdicts(examples: Sequence[Example]) -> list[Verdict | None]:
    fold = {document: i % _FOLDS for i, document in enumerate(sorted({example.document for example in examples}))}
    weights = [fit([example for example in examples if fold[example.document] != held]) for held in range(_FOLDS)]
    return [classify(example.features, weights[fold[example.document]]) for example in examples]


def _figures(right: int, found: int, wanted: int) -> list[str]:
    return [f"{figure:.2f}" for figure in (right / max(found, 1), right / wanted, 2 * right / (found + wanted))]


def _scores(examples: Sequence[Example], found: Sequence[bool], relation: str) -> list[str]:
    wanted = [example.relation == relation for example in examples]
    return _figures(sum(a and b for a, b in zip(found, wanted, strict=True)), sum(found), sum(wanted))


def relation_table(examples: Sequence[Example], verdicts: Sequence[Verdict | None]) -> str:
    cued = [cue_kinds(example.pair.dependent) for example in examples]
    rows = [
        [
            relation,
            sum(example.relation == relation for example in examples),
            *_scores(examples, [bool(verdict and verdict.relation == relation) for verdict in verdicts], relation),
            *_scores(examples, [relation in kinds for kinds in cued], relation)[::2],
            f"{_PAPER[relation]:.2f}",
        ]
        for relation in RELATIONS
    ]
    return markdown(["relation", "pairs", "precision", "recall", "F1", "cue precision", "cue F1", "paper's F1"], rows)


def other_table(
    documents: Sequence[tuple[GumDocument, Document]], examples: Sequence[Example], verdicts: Sequence[Verdict | None]
) -> str:
    right = found = wanted = 0
    for gold, parsed in documents:
        units = GoldUnits(gold)
        for sentence, (start, end, _) in zip(parsed.sentences, gold.sentences, strict=True):
            clauses = find_clauses(sentence)
            matched = {units.unit_of(clause) for clause in clauses}
            right, found = right + len(matched), found + len(clauses)
            wanted += len({units.unit_at(offset) for offset in units.starts if start <= offset < end} | matched)
    judged = list(zip(examples, verdicts, strict=True))
    unrelated = [verdict is None for example, verdict in judged if example.relation is None]
    directed = [v.backward == e.dependent_is_effect for e, v in judged if v and v.relation == e.relation == "cause"]
    rows = [
        ["Clauses matched one to one with units: precision, recall, F1", ", ".join(_figures(right, found, wanted))],
        ["Pairs with none of the four relations that get none", f"{sum(unrelated) / len(unrelated):.2f}"],
        ["Causes found that point the right way", f"{sum(directed) / len(directed):.2f}"],
    ]
    return markdown(["measure", "figure"], rows)


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    documents = parsed_gum(bench.data)
    examples = [example for pair in documents for example in make_examples(*pair)]
    verdicts = held_out_verdicts(examples)
    yield "coherence", relation_table(examples, verdicts)
    yield "coherence-parts", other_table(documents, examples, verdicts)
