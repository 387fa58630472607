"""The graph's layer of themes as arrays, read once for EM5, EM6, OM3 and OM4."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from themeflow.graph.themes.structures import reputation
from themeflow.summarize.collection import Collection
from themeflow.summarize.vectors import PLACES, Floats, Rows


@dataclass(frozen=True)
class Walk:
    """PageRank follows an edge with probability `damping`, or restarts by a theme's relevance to `relevance_power`."""

    damping: float = 0.6
    relevance_power: float = 0.0


WALK = Walk()


@dataclass(frozen=True)
class ThemeGraph:
    """Themes are numbered in the order of the list, and sentences by their rows in `Collection.sentences`.

    Sentence `rows[i]` covers theme `themes[i]` with `coverage[i]`. An edge runs from `sources[j]` to `targets[j]`.
    """

    sentence_count: int
    relevance: Floats
    list_positions: Floats
    rows: Rows
    themes: Rows
    coverage: Floats
    sources: Rows
    targets: Rows
    weights: Floats

    def reputations(self, walk: Walk = WALK) -> Floats:
        prior = self.relevance**walk.relevance_power
        return reputation(self.sources, self.targets, self.weights, prior, walk.damping).round(PLACES)


def theme_graph(collection: Collection) -> ThemeGraph:
    """Ask through `Collection.shared`. A theme that the tree rejects counts for no sentence."""
    themes, covers, links = (collection.cypher(f"themes/{name}") for name in ("themes", "covers", "links"))
    rejected = collection.sql("themes/rejected")["theme_id"].to_list()
    return make_theme_graph(
        collection.row_of, themes, covers.filter(~pl.col("target").cast(pl.String).is_in(rejected)), links
    )


def make_theme_graph(
    row_of: Mapping[str, int], themes: pl.DataFrame, covers: pl.DataFrame, links: pl.DataFrame
) -> ThemeGraph:
    """From frames as the queries give them. What a user has added without a number counts for nothing."""
    number_of = {theme: number for number, theme in enumerate(themes["id"])}
    rows, stated = _numbers(covers["source"], row_of), _numbers(covers["target"], number_of)
    sources, targets = _numbers(links["source"], number_of), _numbers(links["target"], number_of)
    kept, joined = (rows >= 0) & (stated >= 0), (sources >= 0) & (targets >= 0)
    positions = _amounts(themes["list_position"])
    return ThemeGraph(
        len(row_of),
        _amounts(themes["relevance"]),
        np.where(positions > 0, positions, np.inf),
        rows[kept],
        stated[kept],
        _amounts(covers["coverage"])[kept],
        sources[joined],
        targets[joined],
        _amounts(links["weight"])[joined],
    )


def _numbers(ids: pl.Series, number_of: Mapping[str, int]) -> Rows:
    return np.array([number_of.get(id, -1) for id in ids.to_list()], dtype=np.intp)


def _amounts(values: pl.Series) -> Floats:
    return values.cast(pl.Float64).fill_null(0).clip(0).to_numpy()
