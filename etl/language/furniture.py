"""How likely a sentence is to be a page's furniture: a notice, a promotion, a caption, a credit or a run-in heading.

It is a logistic regression on wording, grammar and the sentence's place in its article. Nothing outside the article
counts, so a sentence has one score in every collection.
"""

from functools import cache
from pathlib import Path

import polars as pl

from themeflow.etl.language.clauses import SUBJECT_SLOTS
from themeflow.etl.language.syntax import FINITE

WEIGHTS_PATH = Path(__file__).parents[1] / "data" / "furniture.parquet"
# Log odds. From the first, the default method shuns a sentence; from the second, no method may show it.
LIKELY, CERTAIN = 0.0, 1.5
# What a sentence's log odds gain when all the rest of its page is furniture.
_COMPANY = 2.0
# The mean log odds from which a page reads as a notice, though no one sentence need be furniture.
_NOTICE = -2.0
# In an article of fewer sentences, place and shared words mean nothing.
_SHORTEST_PAGE = 5
_TOKENS_AT_ONCE = 100_000  # their features take many times their memory
_SHAPES = (
    (r"^\p{Lu}[\p{Lu}.-]{2,}$", "XX"),
    (r"^(?:The|An?)$", "The"),
    (r"^\p{Lu}", "X"),
    (r"^\p{L}", "x"),
    (r"^\d+:\d", "0:0"),
    (r"^\d{4}$", "0000"),
    (r"^\d", "0"),
    (r"^(?:--+|[—–_])$", "--"),
)


def furniture_odds(sentences: pl.DataFrame, tokens: pl.DataFrame, weights: pl.DataFrame | None = None) -> pl.Series:
    """The log odds for each row of `sentences`, which holds whole articles."""
    if tokens.height <= _TOKENS_AT_ONCE:
        return _odds(sentences, tokens, weights)
    sizes = tokens.group_by("document_id").len().sort("document_id")
    numbered, found = sentences.with_row_index("row"), []
    for part in sizes.with_columns(part=pl.col("len").cum_sum() // _TOKENS_AT_ONCE).partition_by("part"):
        own = pl.col("document_id").is_in(part["document_id"].implode())
        rows = numbered.filter(own)
        found.append(rows.select("row", odds=_odds(rows, tokens.filter(own), weights)))
    return numbered.select("row").join(pl.concat(found), "row", "left", maintain_order="left")["odds"]


def _odds(sentences: pl.DataFrame, tokens: pl.DataFrame, weights: pl.DataFrame | None) -> pl.Series:
    features = pl.concat([wording_features(tokens), page_features(sentences, tokens)])
    weighted = features.join((_shipped() if weights is None else weights).lazy(), "feature")
    # Whole numbers add up to the same in any order.
    parts = (pl.col("value") * pl.col("weight") * 1000).round().cast(pl.Int64)
    scores = weighted.group_by("sentence_id").agg(odds=parts.sum() / 1000)
    own = sentences.lazy().join(scores, "sentence_id", "left", maintain_order="left")
    marked = (pl.col("odds") >= LIKELY).cast(pl.Int64)
    company = (marked.sum().over("document_id") - marked) / (pl.len().over("document_id") - 1).clip(lower_bound=2)
    return own.select(pl.col("odds") + _COMPANY * company).collect(engine="in-memory").to_series()


def notices(sentences: pl.DataFrame, tokens: pl.DataFrame) -> list[str]:
    """The articles that read as a site's notice. It is weak evidence, to be used against a page that stands apart."""
    pages = sentences.with_columns(odds=furniture_odds(sentences, tokens)).group_by("document_id")
    return pages.agg(pl.mean("odds").round(6)).filter(pl.col("odds") >= _NOTICE)["document_id"].sort().to_list()


def wording_features(tokens: pl.DataFrame) -> pl.LazyFrame:
    """`sentence_id, feature, value`. Quoted words are hidden: a speaker may say "you" and "please" in any report."""
    text, tag, dep, word, shape = map(pl.col, ("text", "tag", "dep", "word", "shape"))
    root, subject, first = dep == "ROOT", dep.is_in(list(SUBJECT_SLOTS)), pl.col("position") == 0
    shaped = pl.coalesce(
        *(pl.when(text.str.contains(pattern)).then(pl.lit(name)) for pattern, name in _SHAPES), text.str.head(1)
    )
    plain = pl.when(text.str.contains(r"^[\d@#]")).then(shape).otherwise(text.str.to_lowercase())
    # The tense of the main clause: a caption's is the present, whatever it adds about the past.
    main = root | (dep.str.starts_with("aux") & (pl.col("head") == pl.col("position").filter(root).first()))
    past = (main & (tag == "VBD")).any().over("sentence_id")
    words = (
        tokens.lazy()
        .sort("sentence_id", "position")
        .filter(first | ~(pl.col("quoted") & pl.col("quoted").shift()))
        .join(tokens.lazy().select(text.unique()).with_columns(shape=shaped), "text", maintain_order="left")
        .with_columns(word=plain, tense=pl.when(past).then(pl.lit("past")).otherwise(pl.lit("now")))
        .with_columns(
            before=pl.when(first).then(pl.lit("^")).otherwise(word.shift()),
            shape_before=pl.when(first).then(pl.lit("^")).otherwise(shape.shift()),
            shapes=pl.concat_str(shape.shift(2), shape.shift(), shape, separator=" "),
            # A long sentence has more words, and no more evidence.
            value=(9 / pl.len().over("sentence_id")).sqrt().clip(upper_bound=1),
        )
        .collect(engine="in-memory")  # streaming takes twice as long on so few rows
        .lazy()
    )
    position, one = pl.col("position"), pl.lit(1.0)

    def named(kind: str, where: pl.Expr, value: pl.Expr, *parts: str | pl.Expr) -> pl.LazyFrame:
        feature = pl.concat_str(pl.lit(kind), *parts, separator=" ")
        return words.filter(where).select("sentence_id", feature=feature, value=value)

    every, scaled = position >= 0, pl.col("value")
    personal = word.is_in(["you", "your", "we", "our", "us", "i", "my", "please"]) & (text != "US")
    kinds = (
        named("bias", first, one),
        named("tense", first, one, "tense"),
        named("word", every, scaled, "word"),
        named("now", pl.col("tense") == "now", scaled, "lemma"),
        named("pair", every, scaled, "before", "word"),
        named("shape", (shape != "x") & (position > 0), scaled, "shape_before", "shape"),
        named("shapes", (shape != "x") & (position > 2), scaled, "tense", "shapes"),
        named("opening", position == 2, one, "shapes"),
        named("first", first, one, "tag"),
        named("opener", position < 2, one, "tense", "before", "word"),
        named("closing", (position > 1) & (position == position.max().over("sentence_id") - 1), one, "tense", "shapes"),
        named("root", root, one, "tag"),
        named("verb", root, one, "tense", "lemma"),
        named("subject", subject, scaled, "tense", "word"),
        named("finite", tag.is_in(list(FINITE)), scaled, "tag"),
        named("person", personal, one, "tense"),
        named("entity", pl.col("entity_start"), scaled, "tense", "entity"),
    )
    return pl.concat(kinds).unique(["sentence_id", "feature"])


def page_features(sentences: pl.DataFrame, tokens: pl.DataFrame) -> pl.LazyFrame:
    """Where a sentence stands, and how many of its content words the rest of its article has."""
    content = tokens.lazy().filter(~pl.col("stop")).select("document_id", "sentence_id", "lemma").unique()
    echoed = content.with_columns(shared=pl.len().over("document_id", "lemma") > 1)
    quarters = echoed.group_by("sentence_id").agg(shared=(4 * pl.sum("shared")) // pl.len())
    position, size = pl.col("position"), pl.len().over("document_id")
    place = pl.when(position == 0).then(pl.lit("first")).when(position >= size - 2).then(pl.lit("last"))
    placed = sentences.lazy().with_columns(place=place.otherwise(pl.lit("within"))).filter(size >= _SHORTEST_PAGE)
    return pl.concat(
        placed.join(quarters, "sentence_id").select(
            "sentence_id", feature=pl.format(f"{column} {{}}", column), value=pl.lit(1.0)
        )
        for column in ("place", "shared")
    )


@cache
def _shipped() -> pl.DataFrame:
    return pl.read_parquet(WEIGHTS_PATH, glob=False)
