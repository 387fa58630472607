"""The theme_nodes stage: the themes that the graph holds, their sentences, and the sentences that repeat a fact."""

import polars as pl

from themeflow.etl.language.stance.status import ASSERTED, STATUSES
from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.themes.causes.edges import drawn_causes

# The graph holds so many themes an article, within these limits.
THEMES_AN_ARTICLE = 10
_FEWEST_THEMES, _MOST_THEMES = 50, 2000


def theme_nodes(inputs: Inputs) -> Frames:
    kept = inputs.shared(kept_themes)
    # Of a sentence's mentions of a theme, the one that is nearest to a fact.
    stated = theme_mentions(inputs, kept).unique(["theme_id", "sentence_id"], keep="first", maintain_order=True)
    tokens = {sentence.id: sentence.tokens for sentence in inputs.sentences}
    starts = [tokens[id][token].start for id, token in stated["sentence_id", "token"].iter_rows()]
    stated = stated.with_columns(start_char=pl.Series(starts, dtype=pl.Int32))
    pairs = inputs["same_facts"].filter("repeats", pl.col("sentence_id") < pl.col("other_id"))
    properties = ("label", "predicate", "relevance", "frequency", "document_count")
    return {
        "Theme": kept.select(pl.col("theme_id").alias("id"), *properties, list_position=None),
        "EXPRESSES": stated.rename({"sentence_id": "source", "theme_id": "target"}).drop("token"),
        "REDUNDANT": pairs.select(source="sentence_id", target="other_id").sort(pl.all()),
    }


def kept_themes(inputs: Inputs, themes_an_article: int = THEMES_AN_ARTICLE) -> pl.DataFrame:
    """The most relevant themes, as many that replace or are replaced, and as many in a causal link."""
    most = min(max(themes_an_article * len(inputs.documents), _FEWEST_THEMES), _MOST_THEMES)
    changes = inputs["theme_changes"]
    changed = pl.col("theme_id").is_in(pl.concat([changes["theme_id"], changes["earlier_id"]]).implode())
    links = inputs.shared(drawn_causes)
    causal = pl.col("theme_id").is_in(pl.concat([links["cause_id"], links["effect_id"]]).implode())
    wanted = (pl.col("substantive"), changed & pl.col("substantive"), causal)
    return (
        inputs["theme_relevance"]
        .join(inputs["theme_clusters"], on="theme_id")
        .join(inputs.select("theme_members", "theme_id"), on="theme_id", how="semi")
        .sort("relevance", "theme_id", descending=[True, False])
        .filter(pl.any_horizontal(kind & (kind.cum_sum() <= most) for kind in wanted))
    )


def theme_mentions(inputs: Inputs, kept: pl.DataFrame) -> pl.DataFrame:
    """The theme, sentence, word and stance of each mention of these themes. In a sentence, facts come first."""
    return (
        inputs.select("theme_members", "theme_id", "sentence_id", "token")
        .join(kept, on="theme_id", how="semi")
        .join(
            inputs.select("stances", "sentence_id", "token", "status", "negated"),
            on=["sentence_id", "token"],
            how="left",
        )
        .select(
            "theme_id", "sentence_id", "token", pl.col("status").fill_null(ASSERTED), pl.col("negated").fill_null(False)
        )
        .sort("theme_id", "sentence_id", pl.col("status").cast(pl.Enum(STATUSES)), "negated", "token")
    )
