"""The themes stage: the selected themes, their sentences and the edges between them, as a layer of the graph."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean
from typing import NamedTuple, TypeVar

import polars as pl

from themeflow.etl.language.stance.status import ASSERTED, STATUSES
from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.schema import frame_schema, graph_frame
from themeflow.graph.themes.causes.edges import labelled_causes
from themeflow.graph.themes.coherence import Coherence, coherence_edges
from themeflow.graph.themes.cohesion import Cohesion, cohesion_edges
from themeflow.graph.themes.coverage import argument_coverage
from themeflow.graph.themes.structures import ListScores, list_scores, radix_sort
from themeflow.sql import typed_frame

# The layer holds the most relevant of the selected themes: so many an article, within these limits.
THEMES_AN_ARTICLE = 10
_FEWEST_THEMES, _MOST_THEMES = 50, 2000
# It keeps so many of the heaviest edges of each type that leave a theme.
MOST_EDGES = 20

Link = TypeVar("Link", Cohesion, Coherence)


class Mention(NamedTuple):
    """Of a sentence's mentions of a theme, the one that is nearest to a fact."""

    start: int
    status: str
    negated: bool


@dataclass(frozen=True)
class Relations:
    """Themes from the most relevant down, with their mentions by sentence, their scores, and step 5's edges."""

    themes: pl.DataFrame
    stated_in: dict[str, dict[str, Mention]]
    scores: dict[str, ListScores]
    cohesion: list[Cohesion]
    coherence: list[Coherence]


def themes(inputs: Inputs) -> Frames:
    relations = relate_themes(inputs)
    covers = argument_coverage(inputs, relations.stated_in)
    return {**layer_frames(relations), "COVERS": covers, "REDUNDANT": redundant_edges(inputs)}


def redundant_edges(inputs: Inputs) -> pl.DataFrame:
    pairs = inputs["same_facts"].filter("repeats", pl.col("sentence_id") < pl.col("other_id"))
    return pairs.select(source="sentence_id", target="other_id").sort(pl.all())


def layer_frames(relations: Relations) -> Frames:
    places = {theme: place for place, theme in enumerate(radix_sort(relations.scores), 1)}
    nodes = relations.themes.select("theme_id", "label", "predicate", "relevance", "frequency", "document_count")
    stated = ((id, theme, *each) for theme, mentions in relations.stated_in.items() for id, each in mentions.items())
    coherence = ((e.source, e.target, e.relation, e.weight, list(e.evidence)) for e in heaviest(relations.coherence))
    return {
        "Theme": graph_frame("Theme", ((*row, places[row[0]]) for row in nodes.iter_rows())),
        "EXPRESSES": graph_frame("EXPRESSES", stated),
        "COHESION": graph_frame("COHESION", ((e.source, e.target, e.weight) for e in heaviest(relations.cohesion))),
        "COHERENCE": typed_frame(frame_schema("COHERENCE"), coherence),
    }


def kept_themes(inputs: Inputs, themes_an_article: int = THEMES_AN_ARTICLE) -> pl.DataFrame:
    """The layer's nodes: the most relevant selected themes, as many that replace or are replaced, and as many in
    a causal link."""
    most = min(max(themes_an_article * len(inputs.documents), _FEWEST_THEMES), _MOST_THEMES)
    changes = inputs["theme_changes"]
    changed = pl.col("theme_id").is_in(pl.concat([changes["theme_id"], changes["earlier_id"]]).implode())
    links, labels = inputs.shared(labelled_causes)
    causal = pl.col("theme_id").is_in(pl.concat([links["cause_id"], links["effect_id"]]).implode())
    wanted = (pl.col("selected"), changed & pl.col("substantive"), causal)
    return (
        inputs["theme_selection"]
        .select("theme_id", "relevance", "selected")
        .join(inputs["theme_clusters"], on="theme_id")
        .join(inputs["theme_members"], on="theme_id", how="semi")
        .sort("relevance", "theme_id", descending=[True, False])
        .filter(pl.any_horizontal(kind & (kind.cum_sum() <= most) for kind in wanted))
        .with_columns(label=pl.col("theme_id").replace_strict(labels, default=pl.col("label"), return_dtype=pl.String))
    )


def relate_themes(inputs: Inputs, themes_an_article: int = THEMES_AN_ARTICLE) -> Relations:
    kept = kept_themes(inputs, themes_an_article)
    lengths = {document.id: document.sentences[-1].position + 1 for document in inputs.documents if document.sentences}
    sentences = {sentence.id: sentence for document in inputs.documents for sentence in document.sentences}
    places: dict[str, dict[int, str]] = defaultdict(dict)
    themes_at: dict[tuple[str, int], set[str]] = defaultdict(set)
    statements: dict[str, list[str]] = {theme: [] for theme in kept["theme_id"]}
    stated_in: dict[str, dict[str, Mention]] = {theme: {} for theme in statements}
    for theme, sentence_id, token, status, negated in _members(inputs, kept).iter_rows():
        places[sentence_id][token] = theme
        themes_at[sentences[sentence_id].document_id, sentences[sentence_id].position].add(theme)
        statements[theme].append(sentence_id)
        stated_in[theme].setdefault(sentence_id, Mention(sentences[sentence_id].tokens[token].start, status, negated))
    positions = {
        theme: fmean((sentences[id].position + 1) / lengths[sentences[id].document_id] for id in ids)
        for theme, ids in statements.items()
    }
    cohesion = cohesion_edges(themes_at, _chains(inputs, kept))
    coherence = coherence_edges(inputs.documents, places, inputs.shared(labelled_causes).links)
    return Relations(kept, stated_in, list_scores(positions, cohesion, coherence), cohesion, coherence)


def heaviest(edges: Sequence[Link], most: int = MOST_EDGES) -> Iterator[Link]:
    """The edges to keep, of those sorted by source."""
    for _, leaving in groupby(edges, lambda edge: edge.source):
        yield from sorted(leaving, key=lambda edge: (-edge.weight, -edge.count))[:most]


def _members(inputs: Inputs, kept: pl.DataFrame) -> pl.DataFrame:
    """The theme, sentence, word and stance of each mention of these themes. In a sentence, facts come first."""
    return (
        inputs["theme_members"]
        .join(kept, on="theme_id", how="semi")
        .join(inputs["stances"], on=["sentence_id", "token"], how="left")
        .select(
            "theme_id", "sentence_id", "token", pl.col("status").fill_null(ASSERTED), pl.col("negated").fill_null(False)
        )
        .sort("theme_id", "sentence_id", pl.col("status").cast(pl.Enum(STATUSES)), "negated", "token")
    )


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
