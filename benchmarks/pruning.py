"""What the bounds on a large collection cost: duc2003's stories, joined into three collections, with and without them.

A story's summary is made from its own candidates, weights and themes, and from the large collection's discourse
edges. So only the edges differ, and the story's references still apply.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from statistics import fmean

import polars as pl

from benchmarks.bench import Bench, markdown
from themeflow import Workspace
from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.discourse.bounds import BOUNDS, Bounds, Reach
from themeflow.graph.discourse.stage import discourse
from themeflow.graph.themes.clustering import LIMITS, Limits, cluster, shipped_scorer
from themeflow.graph.themes.propositions import propositions
from themeflow.summarize.default.material import read_material
from themeflow.summarize.default.options import list_options
from themeflow.summarize.default.settings import Settings
from themeflow.summarize.registry import find_method
from training.corpora import TrainingTopic, training_topics
from training.default_method import REQUEST, Trial, recalls

CORPUS = "duc2003"
STORIES = 13
_ANY = 10**9
_LIFTED = Bounds(wide=Reach(_ANY, _ANY, _ANY, _ANY, _ANY), small=_ANY)
_SETTINGS = {
    "lifted": (_LIFTED, Limits(_ANY, _ANY, _ANY)),
    "every sentence prominent": (replace(BOUNDS, small=_ANY), LIMITS),
    "as shipped": (BOUNDS, LIMITS),
}
_KEPT = ("discourse edges between candidates", "all redundant pairs", "theme merges")
Pairs = set[tuple[str, str]]


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    topics = list(training_topics(bench.data, ("roles", "times", "mentions", "event_words"), (CORPUS,)))
    trials = _trials(bench, topics)
    found: dict[tuple[str, str], Pairs] = defaultdict(set)
    scores: dict[str, list[list[float]]] = defaultdict(list)
    edges, sentences = dict.fromkeys(_SETTINGS, 0), 0
    for start in range(0, len(topics), STORIES):
        inputs, own = _joined(topics[start : start + STORIES]), trials[start : start + STORIES]
        sentences += len(inputs["sentences"])
        for name, (bounds, limits) in _SETTINGS.items():
            graph = discourse(inputs, bounds)
            linked = [_with_edges(trial, graph) for trial in own]
            edges[name] += len(graph["DISCOURSE"])
            scores[name] += [recalls(trial, trial.summary(Settings())) for trial in linked]
            for measure, pairs in zip(_KEPT, _pairs(linked, graph, _merges(inputs, limits)), strict=True):
                found[measure, name] |= pairs
    rows = [["discourse edges a sentence", *(f"{count / sentences:.1f}" for count in edges.values())]]
    for measure in _KEPT:
        whole = found[measure, "lifted"]
        shares = (f"{len(whole & found[measure, name]) / len(whole):.0%}" for name in list(_SETTINGS)[1:])
        rows.append([measure, f"{len(whole):,}", *shares])
    for place, metric in enumerate(("ROUGE-1", "ROUGE-2", "ROUGE-SU4")):
        rows.append([metric, *(f"{fmean(each[place] for each in scores[name]):.2f}" for name in _SETTINGS)])
    yield "pruning", markdown(["", *_SETTINGS], rows)


def _trials(bench: Bench, topics: Sequence[TrainingTopic]) -> list[Trial]:
    workspace, trials = Workspace(bench.workspace(CORPUS)), []
    if not workspace.folder.exists():
        workspace.ingest(bench.data / CORPUS / "docs", each=True)
    with workspace.ready(find_method("themeflow").needs) as (session, _):
        for topic in topics:
            collection = session.collection(topic.name)
            candidates = collection.sql("default/candidates", most=Settings.candidates)
            material = read_material(collection, candidates, collection.sql("default/concepts"))
            options = list_options(material, REQUEST.budget, verbatim=False)
            trials.append(Trial(CORPUS, topic.name, topic.references, material, options))
    return trials


def _joined(topics: Sequence[TrainingTopic]) -> Inputs:
    tables = topics[0].inputs.frames
    frames = {table: pl.concat(topic.inputs[table] for topic in topics).unique(maintain_order=True) for table in tables}
    return Inputs(frames | {"documents": frames["documents"].sort("date", "document_id", nulls_last=True)})


def _with_edges(trial: Trial, graph: Frames) -> Trial:
    ids = trial.material.sentences["sentence_id"].implode()
    among = pl.col("source").is_in(ids) & pl.col("target").is_in(ids)
    follows = graph["DISCOURSE"].filter(among).select("source", "target", "weight")
    return replace(trial, material=replace(trial.material, discourse=follows))


def _merges(inputs: Inputs, limits: Limits) -> Pairs:
    """The pairs of event mentions that end in one theme."""
    clusters = cluster(inputs.shared(propositions), inputs.documents, shipped_scorer(), limits)
    return {pair for members in clusters for pair in combinations(sorted(each.id for each in members), 2)}


def _pairs(trials: Sequence[Trial], graph: Frames, merges: Pairs) -> list[Pairs]:
    """In the order of `_KEPT`."""
    frames = (
        pl.concat(trial.material.discourse for trial in trials),
        graph["SAME_TUPLE"],
    )
    return [*(set(frame.select("source", "target").iter_rows()) for frame in frames), merges]
