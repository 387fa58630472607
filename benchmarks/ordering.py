"""Kendall's tau between each orderer and the order in which people told the same things.

To measure some orderers without publishing: `python -m benchmarks.ordering DATA WORK --orderer om1 --corpus duc2003`.
"""

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from pkgutil import resolve_name
from statistics import fmean

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.bench import Bench, markdown
from themeflow import Workspace
from themeflow.etl.language.stems import stems
from themeflow.etl.parse.sentences import sentence_spans
from themeflow.eval.reading.order import kendall_tau
from themeflow.eval.significance import bootstrap_interval, paired_test
from themeflow.summarize.collection import Collection
from themeflow.summarize.papers.themes.parts import ORDERERS, Part
from themeflow.workspace.articles.entries import find_entries
from training.corpora import TRAINING_CORPORA, read_training_corpus

CORPORA = ("duc2003", "tac2010")
# A reference's sentence is matched to the nearest sentence of the articles, if their tf-idf cosine reaches this.
LEAST_COSINE = 0.25
FEWEST_SENTENCES = 3
SHUFFLES = 5
RANDOM = "random order"

Orderer = Callable[[Collection, list[int]], Sequence[int]]


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    yield "ordering", _table(bench, ORDERERS, CORPORA)


def aligned_extracts(collection: Collection, references: Sequence[str]) -> list[list[int]]:
    """For each reference, the rows that match its sentences, in its order."""
    usable = np.flatnonzero(collection.sentences["usable"].to_numpy())
    vectorizer = TfidfVectorizer(analyzer=stems, sublinear_tf=True)
    vectors = vectorizer.fit_transform(collection.sentences["text"].gather(usable))
    extracts = []
    for reference in references:
        text = " ".join(reference.split())
        cosines = (vectorizer.transform(text[a:b] for a, b, _ in sentence_spans(text)) @ vectors.T).toarray()
        extracts.append(list(dict.fromkeys(int(usable[row.argmax()]) for row in cosines if row.max() >= LEAST_COSINE)))
    return [rows for rows in extracts if len(rows) >= FEWEST_SENTENCES]


def _mean_tau(collection: Collection, extracts: Sequence[list[int]], order: Orderer) -> float:
    """Every orderer is handed the same shuffles, so the order of its input tells it nothing."""
    shuffler = random.Random(collection.name)
    return fmean(
        kendall_tau(order(collection, shuffler.sample(rows, len(rows))), rows)
        for rows in extracts
        for _ in range(SHUFFLES)
    )


def _taus(bench: Bench, parts: Sequence[Part], corpus: str) -> dict[str, list[float]]:
    """Each orderer's mean tau on each topic."""
    topics = read_training_corpus(bench.data / corpus).topics
    stages = {stage for part in parts for stage in part.stages}
    workspace = Workspace(bench.workspace(corpus))
    workspace.ingest_entries(find_entries(bench.data / corpus / "docs", None, each=True), stages, 1)
    orderers: dict[str, Orderer] = {RANDOM: lambda _, rows: rows}
    orderers |= {f"{part.label.upper()}, {part.description}": resolve_name(part.function) for part in parts}
    taus: dict[str, list[float]] = {name: [] for name in orderers}
    with workspace.ready(stages) as (session, _):
        for topic in topics:
            collection = session.collection(topic.name)
            if extracts := aligned_extracts(collection, topic.references):
                for name, order in orderers.items():
                    taus[name].append(_mean_tau(collection, extracts, order))
    return taus


def _table(bench: Bench, parts: Sequence[Part], corpora: Sequence[str]) -> str:
    by_corpus = [_taus(bench, parts, corpus) for corpus in corpora]
    pooled = {name: [tau for taus in by_corpus for tau in taus[name]] for name in by_corpus[0]}
    rows = [
        [
            name,
            *(f"{fmean(taus[name]):.3f}" for taus in by_corpus),
            "{:.3f} ({:.3f} to {:.3f})".format(fmean(values), *bootstrap_interval(values)),
            "" if name == RANDOM else f"{paired_test(values, pooled[RANDOM]).p_value:.4f}",
        ]
        for name, values in pooled.items()
    ]
    return markdown(["order", *corpora, f"all {len(pooled[RANDOM])} topics (95% interval)", "p against random"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("work", type=Path, help="the folder that keeps a workspace for each corpus")
    parser.add_argument("--orderer", action="append", choices=[part.label for part in ORDERERS])
    parser.add_argument("--corpus", action="append", choices=TRAINING_CORPORA)
    arguments = parser.parse_args()
    parts = [part for part in ORDERERS if not arguments.orderer or part.label in arguments.orderer]
    print(_table(Bench(arguments.data.resolve(), arguments.work), parts, arguments.corpus or CORPORA))


if __name__ == "__main__":
    main()
