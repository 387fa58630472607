"""The themes stage: the edges between the graph's themes, their list, and the sentences that cover them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean
from typing import TypeVar

import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.schema import frame_schema, graph_frame
from themeflow.graph.themes.causes.edges import drawn_causes
from themeflow.graph.themes.coherence import Coherence, coherence_edges
from themeflow.graph.themes.cohesion import Cohesion, cohesion_edges
from themeflow.graph.themes.coverage import argument_coverage
from themeflow.graph.themes.nodes import THEMES_AN_ARTICLE, kept_themes, theme_mentions
from themeflow.graph.themes.structures import ListScores, list_scores, radix_sort
from themeflow.sql import typed_frame

# The layer keeps so many of the heaviest edges of each type that leave a theme.
MOST_EDGES = 20

Link = TypeVar("Link", Cohesion, Coherence)


@dataclass(frozen=True)
class Relations:
    """Themes from the most relevant down, with their sentences, their scores, and step 5's edges."""

    themes: pl.DataFrame
    stated_in: dict[str, list[str]]
    scores: dict[str, ListScores]
    cohesion: list[Cohesion]
    coherence: list[Coherence]


def themes(inputs: Inputs) -> Frames:
    relations = relate_themes(inputs)
    covers = argument_coverage(inputs, relations.stated_in)
    return {**layer_frames(relations), "COVERS": covers}


def layer_frames(relations: Relations) -> Frames:
    rejected = set(relations.themes.filter(~pl.col("selected"))["theme_id"])
    # The paper's list has only the themes that the tree selects, so the others follow them.
    listed = sorted(radix_sort(relations.scores), key=rejected.__contains__)
    place = pl.col("theme_id").replace_strict(listed, range(1, len(listed) + 1), return_dtype=pl.Int64)
    coherence = (
        (e.source, e.target, e.relation, e.weight, list(e.evidence), *e.wording) for e in heaviest(relations.coherence)
    )
    return {
        "Theme": relations.themes.select("relevance", id="theme_id", list_position=place),
        "COHESION": graph_frame("COHESION", ((e.source, e.target, e.weight) for e in heaviest(relations.cohesion))),
        "COHERENCE": typed_frame(frame_schema("COHERENCE"), coherence),
    }


def relate_themes(inputs: Inputs, themes_an_article: int = THEMES_AN_ARTICLE) -> Relations:
    verdicts = inputs["theme_selection"].select("theme_id", "selected")
    kept = kept_themes(inputs, themes_an_article).join(verdicts, "theme_id", "left", maintain_order="left")
    lengths = {document.id: document.sentences[-1].position + 1 for document in inputs.documents if document.sentences}
    sentences = {sentence.id: sentence for document in inputs.documents for sentence in document.sentences}
    places: dict[str, dict[int, str]] = defaultdict(dict)
    themes_at: dict[tuple[str, int], set[str]] = defaultdict(set)
    statements: dict[str, list[str]] = {theme: [] for theme in kept["theme_id"]}
    for theme, sentence_id, token, *_ in theme_mentions(inputs, kept).iter_rows():
        places[sentence_id][token] = theme
        themes_at[sentences[sentence_id].document_id, sentences[sentence_id].position].add(theme)
        statements[theme].append(sentence_id)
    positions = {
        theme: fmean((sentences[id].position + 1) / lengths[sentences[id].document_id] for id in ids)
        for theme, ids in statements.items()
    }
    cohesion = cohesion_edges(themes_at, _chains(inputs, kept))
    coherence = coherence_edges(inputs.documents, places, inputs.shared(drawn_causes))
    stated_in = {theme: list(dict.fromkeys(ids)) for theme, ids in statements.items()}
    return Relations(kept, stated_in, list_scores(positions, cohesion, coherence), cohesion, coherence)


def heaviest(edges: Sequence[Link], most: int = MOST_EDGES) -> Iterator[Link]:
    """The edges to keep, of those sorted by source."""
    for _, leaving in groupby(edges, lambda edge: edge.source):
        yield from sorted(leaving, key=lambda edge: (-edge.weight, -edge.count))[:most]


def _chains(inputs: Inputs, kept: pl.DataFrame) -> Iterator[list[str]]:
    """For each coreference chain, the theme of every argument in it."""
    referring = (
        inputs["theme_arguments"]
        .select("theme_id", "sentence_id", "head")
        .join(kept, on="theme_id", how="semi")
        .join(inputs["mentions"].select("sentence_id", "head", "chain_id"), on=["sentence_id", "head"])
        .join(inputs["sentences"].select("sentence_id", "position"), on="sentence_id")
        .sort("chain_id", "position", "head", "theme_id")
    )
    for _, chain in groupby(referring.select("chain_id", "theme_id").iter_rows(), lambda row: row[0]):
        yield [theme for _, theme in chain]
