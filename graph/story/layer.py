"""The story stage: what `standing` found, as edges between the graph's themes."""

import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.schema import graph_frame
from themeflow.graph.themes.nodes import kept_themes

_EDGES = ("SUPERSEDES", "RETRACTS", "DISPUTES")


def story(inputs: Inputs) -> Frames:
    """One edge of a type for each pair. A theme that holds both a claim and its denial points at itself."""
    nodes = inputs.shared(kept_themes)["theme_id"].implode()
    changes = (
        inputs["theme_changes"]
        .filter(pl.col("theme_id").is_in(nodes), pl.col("earlier_id").is_in(nodes))
        .filter((pl.col("theme_id") != pl.col("earlier_id")) | (pl.col("kind") != "figure"))
        .select("relation", "theme_id", "earlier_id", "kind", "sentence_id", "earlier_sentence_id")
        .sort(pl.all())
        .unique(["relation", "theme_id", "earlier_id"], keep="first", maintain_order=True)
    )
    return {edge: graph_frame(edge, changes.filter(relation=edge.lower()).drop("relation").rows()) for edge in _EDGES}
