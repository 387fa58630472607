"""What the bounds on a large collection cost: duc2003's stories, joined in three, with and without them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import polars as pl

from benchmarks.bench import Bench, markdown
from themeflow.etl.stage import Inputs
from themeflow.graph.discourse.bounds import BOUNDS, Bounds, Reach
from themeflow.graph.discourse.stage import discourse
from themeflow.graph.themes.candidates import LIMITS, Limits
from themeflow.graph.themes.clustering import cluster, shipped_scorer
from themeflow.graph.themes.propositions import propositions
from training.corpora import TrainingTopic, training_topics

CORPUS = "duc2003"
STORIES = 13
_ANY = 10**9
_LIFTED = Bounds(wide=Reach(_ANY, _ANY, _ANY, _ANY, _ANY), small=_ANY)
_SETTINGS = {
    "lifted": (_LIFTED, Limits(_ANY, _ANY, _ANY)),
    "every sentence prominent": (replace(BOUNDS, small=_ANY), LIMITS),
    "as shipped": (BOUNDS, LIMITS),
}
_KEPT = ("pairs with one tuple", "theme merges")
Pairs = set[tuple[str, str]]


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    topics = list(training_topics(bench.data, ("roles", "times", "mentions", "event_words"), (CORPUS,)))
    found: dict[tuple[str, str], Pairs] = defaultdict(set)
    edges, sentences = dict.fromkeys(_SETTINGS, 0), 0
    for start in range(0, len(topics), STORIES):
        inputs = _joined(topics[start : start + STORIES])
        sentences += len(inputs["sentences"])
        for name, (bounds, limits) in _SETTINGS.items():
            graph = discourse(inputs, bounds)
            edges[name] += len(graph["DISCOURSE"])
            found[_KEPT[0], name] |= set(graph["SAME_TUPLE"].select("source", "target").iter_rows())
            found[_KEPT[1], name] |= _merges(inputs, limits)
    rows = [["discourse edges a sentence", *(f"{count / sentences:.1f}" for count in edges.values())]]
    for measure in _KEPT:
        whole = found[measure, "lifted"]
        shares = (f"{len(whole & found[measure, name]) / len(whole):.0%}" for name in list(_SETTINGS)[1:])
        rows.append([measure, f"{len(whole):,}", *shares])
    yield "pruning", markdown(["", *_SETTINGS], rows)


def _joined(topics: Sequence[TrainingTopic]) -> Inputs:
    tables = topics[0].inputs.frames
    frames = {table: pl.concat(topic.inputs[table] for topic in topics).unique(maintain_order=True) for table in tables}
    return Inputs(frames | {"documents": frames["documents"].sort("date", "document_id", nulls_last=True)})


def _merges(inputs: Inputs, limits: Limits) -> Pairs:
    """The pairs of event mentions that end in one theme."""
    clusters = cluster(inputs.shared(propositions), inputs.documents, shipped_scorer(), limits)
    return {pair for members in clusters for pair in combinations(sorted(each.id for each in members), 2)}
