"""The themes stage: the selected themes, their sentences and the edges between them, as a layer of the graph."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean
from typing import TypeVar

import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.schema import graph_frame
from themeflow.graph.themes.coherence import Coherence, coherence_edges
from themeflow.graph.themes.cohesion import Cohesion, cohesion_edges
from themeflow.graph.themes.structures import ListScores, list_scores, radix_sort

# The graph keeps so many of the heaviest edges of each type that leave a theme.
MOST_EDGES = 20

Link = TypeVar("Link", Cohesion, Coherence)


@dataclass(frozen=True)
class Relations:
    """All of step 5's edges, and the scores of the selected themes from the most relevant down."""

    cohesion: list[Cohesion]
    coherence: list[Coherence]
    scores: dict[str, ListScores]


def themes(inputs: Inputs) -> Frames:
    relations = inputs.shared(relate_themes)
    places = {theme: place for place, theme in enumerate(radix_sort(relations.scores), 1)}
    columns = ("theme_id", "label", "predicate", "relevance", "frequency", "document_count")
    return {
        "Theme": graph_frame(
            "Theme", ((*row, places[row[0]]) for row in inputs.shared(_selected).select(columns).iter_rows())
        ),
        "EXPRESSES": graph_frame("EXPRESSES", argument_coverage(inputs)),
        "COHESION": graph_frame("COHESION", ((e.source, e.target, e.weight) for e in heaviest(relations.cohesion))),
        "COHERENCE": graph_frame(
            "COHERENCE",
            ((e.source, e.target, e.relation, e.weight, list(e.evidence)) for e in heaviest(relations.coherence)),
        ),
    }


def relate_themes(inputs: Inputs) -> Relations:
    lengths = {document.id: document.sentences[-1].position + 1 for document in inputs.documents if document.sentences}
    sentences = {sentence.id: sentence for document in inputs.documents for sentence in document.sentences}
    places: dict[str, dict[int, str]] = defaultdict(dict)
    themes_at: dict[tuple[str, int], set[str]] = defaultdict(set)
    positions: dict[str, list[float]] = {theme: [] for theme in inputs.shared(_selected)["theme_id"]}
    for theme, sentence_id, token in inputs.shared(_members).iter_rows():
        sentence = sentences[sentence_id]
        places[sentence_id][token] = theme
        themes_at[sentence.document_id, sentence.position].add(theme)
        positions[theme].append((sentence.position + 1) / lengths[sentence.document_id])
    cohesion = cohesion_edges(themes_at, _chains(inputs))
    coherence = coherence_edges(inputs.documents, places)
    means = {theme: fmean(found or [1.0]) for theme, found in positions.items()}
    return Relations(cohesion, coherence, list_scores(means, cohesion, coherence))


def argument_coverage(inputs: Inputs) -> Iterator[tuple[str, str, float]]:
    """For each sentence and theme of it, the sum of W_A = 1 / appearances over the theme's arguments in the sentence."""
    weights: Counter[tuple[str, str]] = Counter()
    arguments = inputs["theme_arguments"].select("sentence_id", "theme_id", "argument", "appearances")
    for sentence, theme, _, appearances in sorted(set(arguments.iter_rows())):
        weights[sentence, theme] += 1 / appearances
    for pair in sorted(set(inputs.shared(_members).select("sentence_id", "theme_id").iter_rows())):
        yield *pair, round(weights[pair], 6)


def heaviest(edges: Sequence[Link], most: int = MOST_EDGES) -> Iterator[Link]:
    """The edges to keep, of those sorted by source."""
    for _, leaving in groupby(edges, lambda edge: edge.source):
        yield from sorted(leaving, key=lambda edge: (-edge.weight, -edge.count))[:most]


def _selected(inputs: Inputs) -> pl.DataFrame:
    chosen = inputs["theme_selection"].filter("selected").select("theme_id", "relevance")
    return chosen.join(inputs["theme_clusters"], on="theme_id").sort("relevance", "theme_id", descending=[True, False])


def _members(inputs: Inputs) -> pl.DataFrame:
    """The theme, sentence and verb of each statement of a selected theme."""
    return (
        inputs["theme_members"]
        .select("theme_id", "predicate_id")
        .join(inputs.shared(_selected), on="theme_id", how="semi")
        .join(inputs["predicates"], on="predicate_id")
        .select("theme_id", "sentence_id", "token")
        .sort(pl.all())
    )


def _chains(inputs: Inputs) -> Iterator[list[str]]:
    """For each coreference chain, the theme of every argument in it."""
    referring = (
        inputs["theme_arguments"]
        .select("theme_id", "sentence_id", "head")
        .join(inputs.shared(_selected), on="theme_id", how="semi")
        .join(inputs["mentions"].select("sentence_id", "head", "chain_id"), on=["sentence_id", "head"])
        .join(inputs["sentences"].select("sentence_id", "position"), on="sentence_id")
        .sort("chain_id", "position", "head", "theme_id")
    )
    for _, chain in groupby(referring.select("chain_id", "theme_id").iter_rows(), lambda row: row[0]):
        yield [theme for _, theme in chain]
