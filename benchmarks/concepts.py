"""The concept weights and the shortlist: `python -m benchmarks DATA concepts`.

Run `python -m training.concepts DATA` first: the weights measured here are those of its cross-validation.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from benchmarks.bench import Bench, markdown
from themeflow.etl.topics.concepts.coverage import chances_of_use, describe, find_uses
from themeflow.etl.topics.concepts.model import gather_evidence
from themeflow.eval.rouge.scorer import Rouge
from training.concepts import held_out, read_topics
from training.concepts_fit import terms_of
from training.corpora import TrainingTopic

_METRICS = ("rouge-1", "rouge-2", "rouge-su4")
_WORDS = 100
_PAIR = 2.0
_WIDTH = 2


def cover(texts: Sequence[str], concepts: pl.DataFrame) -> list[str]:
    """The whole sentences of most expected matches, by a beam for each length. How they read is ignored."""
    uses = find_uses(texts)
    scale = np.array([_PAIR if " " in term else 1 for term in uses.terms])
    worth = chances_of_use(describe(uses.terms, concepts), _WORDS) * scale[:, None]
    costs = np.array([len(text.split()) for text in texts])
    beams: list[dict[frozenset[int], float]] = [{frozenset(): 0.0}, *({} for _ in range(_WORDS))]
    for length, beam in enumerate(beams):
        for chosen in sorted(beam, key=beam.__getitem__, reverse=True)[:_WIDTH]:
            used = np.bincount(uses.term[np.isin(uses.wording, list(chosen))], minlength=len(worth))
            ranks = np.minimum(used[uses.term] + uses.rank, worth.shape[1] - 1)
            gains = np.bincount(uses.wording, worth[uses.term, ranks], len(texts))
            for row in set(np.flatnonzero(costs <= _WORDS - length).tolist()) - chosen:
                beams[length + costs[row]][chosen | {row}] = beam[chosen] + gains[row]
    best = max((entry for beam in beams for entry in beam.items()), key=lambda entry: entry[1])[0]
    return [texts[row] for row in sorted(best)]


def recalls(topic: TrainingTopic, concepts: pl.DataFrame, candidates: pl.DataFrame) -> list[float]:
    texts = candidates.join(topic.inputs["sentences"], "sentence_id").sort("rank")["text"].to_list()
    rouge = Rouge(metrics=_METRICS)
    scores = rouge.score("\n".join(cover(texts, concepts)), rouge.prepare(topic.references))
    return [100 * scores[name].recall for name in _METRICS]


def log_loss(topic: TrainingTopic, concepts: pl.DataFrame) -> float:
    """In thousandths of a nat, for each term and reference."""
    texts = [set(terms_of(reference)) for reference in topic.references]
    share = np.array([sum(term in text for text in texts) for term in concepts["term"]]) / len(texts)
    chance = concepts["chance"].to_numpy().clip(1e-4, 1 - 1e-4)
    return float(-1000 * np.mean(share * np.log(chance) + (1 - share) * np.log(1 - chance)))


def _by_spread(topic: TrainingTopic) -> pl.DataFrame:
    """The usual weights, for comparison: the share of the articles that have a term."""
    evidence = gather_evidence(topic.inputs)
    assert evidence is not None
    frames = [pl.DataFrame({"term": t.names, "chance": t.features["spread"]}) for t in (evidence.words, evidence.pairs)]
    return pl.concat(frames).with_columns(uses=1.0, opening=0.0)


def _weights_table(topics: Sequence[TrainingTopic]) -> str:
    found: dict[tuple[str, str], list[list[float]]] = {}
    for topic in topics:
        frames, corpus = held_out(topic.corpus, topic.name), topic.corpus.replace("2009", "").replace("2010", "")
        learned, candidates = frames["concepts"], frames["candidates"]
        for name, weights, shortlist in (
            ("share of articles, all sentences", _by_spread(topic), candidates),
            ("learned, all sentences", learned, candidates),
            ("learned, top 60", learned, candidates.head(60)),
        ):
            found.setdefault((corpus, name), []).append([log_loss(topic, weights), *recalls(topic, weights, shortlist)])
    rows = ([*key, *(f"{mean:.2f}" for mean in np.mean(scores, axis=0))] for key, scores in found.items())
    return markdown(("corpus", "weights", "log-loss", "ROUGE-1", "ROUGE-2", "ROUGE-SU4"), rows)


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    topics = read_topics(bench.data)
    yield "concept-weights", _weights_table(topics)
