"""Topic signatures: TR1 of Harabagiu and Lacatusu (2010), section 2.1, after Lin and Hovy (2000).

The background is a fixed table of counts from the training corpora, so one collection never changes another's
signature. Those are news of two decades ago: newer words count as rare, and their own subjects as commoner than they
are.
"""

from functools import cache
from pathlib import Path

import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.sql import table_schemas

BACKGROUND_PATH = Path(__file__).parents[1] / "data" / "background.parquet"
# Chi-squared with one degree of freedom, at p = 0.001.
CUTOFF = 10.83
# So many terms are kept from a collection that is too small for them to reach the cut-off.
FEWEST_TERMS = 10
LENGTHS = (1, 2, 3)
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")


def signatures(inputs: Inputs) -> Frames:
    # A phrase that was seen once is no term, however rare it is in the background.
    terms = (
        weigh_terms(inputs.shared(collection_terms))
        .filter(pl.col("weight") > 0, (pl.col("length") == 1) | (pl.col("count") > 1))
        .sort("weight", "term", "length", descending=[True, False, False])
        .with_row_index("rank", offset=1)
        .filter((pl.col("weight") >= CUTOFF) | (pl.col("rank") <= FEWEST_TERMS))
    )
    columns = [pl.col(name).cast(kind) for name, kind in table_schemas()["signatures"].items() if name != "collection"]
    return {"signatures": terms.select(columns)}


def log_likelihood_ratio(count: pl.Expr, total: pl.Expr, other_count: pl.Expr, other_total: pl.Expr) -> pl.Expr:
    """-2 log lambda for `count` in `total` against `other_count` in `other_total`; negative if the first is rarer.

    The binomial coefficients of L(H1) and L(H2) cancel, which leaves 2 * sum(O * log(O / E)) over the 2-by-2 table.
    """
    k1, n1, k2, n2 = (value.cast(pl.Float64) for value in (count, total, other_count, other_total))
    p = (k1 + k2) / (n1 + n2)
    cells = ((k1, n1 * p), (n1 - k1, n1 * (1 - p)), (k2, n2 * p), (n2 - k2, n2 * (1 - p)))
    terms = (pl.when(seen > 0).then(seen * (seen / expected).log()).otherwise(0.0) for seen, expected in cells)
    return 2 * pl.sum_horizontal(terms) * (k1 * n2 - k2 * n1).sign()


def term_occurrences(tokens: pl.DataFrame) -> pl.DataFrame:
    """`document_id, sentence_id, position, term, length, pos` for each run of one to three content words."""
    content = ~pl.col("stop") & pl.col("pos").is_in(_CONTENT) & pl.col("lemma").str.contains(r"[\p{L}\p{N}]")
    words = (
        tokens.lazy()
        # "Long-term" and "long term" are one term.
        .filter(pl.col("tag") != "HYPH")
        .sort("sentence_id", "position")
        .with_columns(word=pl.when(content).then("lemma"))
    )
    runs = (
        words.select(
            "document_id",
            "sentence_id",
            "position",
            term=pl.when(pl.col("sentence_id") == pl.col("sentence_id").shift(1 - length)).then(
                pl.concat_str([pl.col("word").shift(-offset) for offset in range(length)], separator=" ")
            ),
            length=pl.lit(length, pl.Int32),
            pos=pl.col("pos").shift(1 - length),
        )
        for length in LENGTHS
    )
    return pl.concat(runs).drop_nulls("term").collect(engine="in-memory")


def count_terms(tokens: pl.DataFrame) -> pl.DataFrame:
    """`term, length, pos, count, document_count` for each distinct term."""
    occurrences = term_occurrences(tokens).with_columns(votes=pl.len().over("term", "length", "pos"))
    return (
        occurrences.sort("votes", "pos", descending=[True, False])
        .group_by("term", "length")
        .agg(pl.first("pos"), count=pl.len(), document_count=pl.n_unique("document_id"))
    )


def collection_terms(inputs: Inputs) -> pl.DataFrame:
    return count_terms(inputs["tokens"])


@cache
def background() -> pl.DataFrame:
    """`term, length, count, document_count` in general news. The empty term has the totals for its length."""
    return pl.read_parquet(BACKGROUND_PATH, glob=False)


def weigh_terms(counts: pl.DataFrame, against: pl.DataFrame | None = None) -> pl.DataFrame:
    """Add `background_count` and `weight` to all of a collection's `count_terms`, each among terms of its length."""
    against = background() if against is None else against
    totals = against.filter(pl.col("term") == "").select("length", background_total="count")
    weight = log_likelihood_ratio(
        pl.col("count"), pl.col("total"), pl.col("background_count"), pl.col("background_total")
    )
    known = against.lazy().filter(pl.col("term").is_in(counts["term"].implode()))
    return (
        counts.lazy()
        .join(known.select("term", "length", background_count="count"), on=["term", "length"], how="left")
        .join(totals.lazy(), on="length")
        .with_columns(pl.col("background_count").fill_null(0), total=pl.sum("count").over("length"))
        # Rounded, so that the last bits of a platform's logarithm cannot change the order.
        .with_columns(weight=weight.round(6))
        .drop("total", "background_total")
        .collect(engine="in-memory")
    )
