"""Rank sentences so that any first few of them hold what a summary of that size needs."""

import numpy as np
import polars as pl

from themeflow.etl.topics.concepts.coverage import describe, find_uses
from themeflow.etl.topics.concepts.words import totals

_PAIR = 2.0
# What is left of a term's weight after a sentence with it. Much is left, since the search needs alternatives.
_DISCOUNT = 0.9
_LENGTH_POWER = 0.6
# So many first sentences of articles are ranked in turn with the others, as ways to open.
_OPENERS = 10
_OPENER_EVERY = 4
# Only so many sentences are ranked against each other. The rest follow by their own worth.
_CONTENDERS = 1000
# Past so many places, gains are brought up to date ever less often.
_EXACT = 80


def rank_sentences(sentences: pl.DataFrame, concepts: pl.DataFrame) -> pl.DataFrame:
    """`sentence_id, rank` for rows with `sentence_id, position, text`. Of copies, and in a tie, the first wins."""
    sentences = sentences.unique("text", keep="first", maintain_order=True)
    size, uses = sentences.height, find_uses(sentences["text"].to_list())
    described = describe(uses.terms, concepts)
    scale = np.where(described["term"].str.contains(" ", literal=True).to_numpy(), _PAIR, 1)
    weight = described["chance"].to_numpy() * scale
    cost = (totals(uses.wording, scale[uses.term] == 1, size) + 3) ** _LENGTH_POWER
    telling = (uses.rank == 0) & (weight[uses.term] > 0)
    row, term = uses.wording[telling], uses.term[telling]

    opening = totals(row, (described["opening"].to_numpy() * scale)[term], size) / cost
    leads = np.flatnonzero(sentences["position"].to_numpy() == 0)
    openers = leads[np.argsort(-opening[leads].round(9), kind="stable")[:_OPENERS]].tolist()
    by_worth = np.argsort(-(totals(row, weight[term], size) / cost).round(9), kind="stable")
    waiting = np.isin(np.arange(size), [*by_worth[:_CONTENDERS], *openers])
    row, term = row[waiting[row]], term[waiting[row]]
    bounds = np.searchsorted(row, np.arange(size + 1))
    order: list[int] = []
    while waiting.any():
        if len(order) % (1 + len(order) // _EXACT) ** 2 == 0:
            gains = (totals(row, weight[term], size) / cost).round(9)
        openers = [opener for opener in openers if waiting[opener]]
        opens = openers and len(order) % _OPENER_EVERY == 0
        best = openers[0] if opens else int(np.where(waiting, gains, -1).argmax())
        order.append(best)
        waiting[best] = False
        weight[term[bounds[best] : bounds[best + 1]]] *= _DISCOUNT
    order += by_worth[~np.isin(by_worth, order)].tolist()
    ranks = pl.int_range(1, size + 1, dtype=pl.Int32, eager=True)
    return pl.DataFrame(
        {"sentence_id": sentences["sentence_id"].gather(pl.Series(order, dtype=pl.Int64)), "rank": ranks}
    )
