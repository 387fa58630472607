"""What TR2 and TR3 find on duc2003, and how often EM1, EM2 and EM3 choose different sentences."""

from collections.abc import Iterator
from itertools import combinations

from benchmarks.bench import Bench, markdown
from themeflow import Workspace
from themeflow.eval.corpus import read_corpus
from themeflow.eval.running import summarize_corpus
from themeflow.types import Budget
from training.corpora import training_topics

CORPUS = "duc2003"
METHODS = {"EM1": "mds1", "EM2": "mds3", "EM3": "mds5"}


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    topics = [topic.inputs for topic in training_topics(bench.data, ("segment_labels",), (CORPUS,))]
    totals = {
        "relations": sum(len(topic["topic_relations"]) for topic in topics),
        "of them, syntax-based": sum(len(topic["topic_relations"].filter(kind="syntax")) for topic in topics),
        "sentences": sum(len(topic["sentences"]) for topic in topics),
        "of them, with a relation": sum(topic["relation_instances"]["sentence_id"].n_unique() for topic in topics),
        "segments": sum(topic["segments"].n_unique(["document_id", "segment"]) for topic in topics),
        "distinct labels": sum(topic["segment_labels"]["label"].n_unique() for topic in topics),
    }
    rows = [[name, f"{total / len(topics):.0f}"] for name, total in totals.items()]
    yield "topic-representations", markdown(["", "mean for a topic"], rows)

    corpus, workspace = read_corpus(bench.data / CORPUS), Workspace(bench.workspace(CORPUS))
    systems = summarize_corpus(corpus, list(METHODS.values()), Budget.of(100, None, None), workspace, 1)
    chosen = {name: [set(text.splitlines()) for text in systems[method].values()] for name, method in METHODS.items()}
    rows = [
        [f"{one} and {other}", f"{sum(a != b for a, b in zip(chosen[one], chosen[other], strict=True))}"]
        for one, other in combinations(chosen, 2)
    ]
    yield "extractor-differences", markdown(["extractors", f"topics of {len(topics)} with different sentences"], rows)
