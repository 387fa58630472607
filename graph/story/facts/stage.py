"""The same_facts stage: each sentence's claim, and the pairs of sentences that state one fact."""

from dataclasses import replace
from functools import lru_cache

import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.story.facts.claim import Claim
from themeflow.graph.story.facts.index import SMALL, close_pairs, note_neighbours
from themeflow.graph.story.facts.judge import POSSIBLE, judge, shared_span
from themeflow.graph.story.facts.likeness import said
from themeflow.graph.story.facts.reading import read_claims
from themeflow.sql import collection_frame

# These changes tell one event again: with a new figure, or once it has come about.
_RETOLD = ("figure", "outcome")
_CLAIMS_IN_USE = 12_000


def compared(inputs: Inputs) -> tuple[dict[str, Claim], list[tuple[str, str, float]]]:
    """The claims, and the pairs that are worth judging."""
    claims = read_claims(inputs)
    pairs = close_pairs(claims, whole=inputs["sentences"].height <= SMALL)
    note_neighbours(claims, pairs)
    return claims, pairs


def same_facts(inputs: Inputs) -> Frames:
    claims, pairs = compared(inputs)
    # A development names the same people as the state that it ends, and is news all the same.
    changes = inputs["theme_changes"].filter(pl.col("relation") == "supersedes", ~pl.col("kind").is_in(_RETOLD))
    successive = set(map(frozenset, changes["sentence_id", "earlier_sentence_id"].iter_rows()))
    # A claim keeps what judging works out, which is several times its size. So of many, only copies are judged.
    many = len(claims) > _CLAIMS_IN_USE
    judged = lru_cache(_CLAIMS_IN_USE)(lambda id: replace(claims[id]) if many else claims[id])
    rows = []
    for id, other, _ in pairs:
        one, two = judged(id), judged(other)
        there, back = said(one, two), said(two, one)
        verdict = judge(one, two, words=(there, back))
        if verdict.score >= POSSIBLE and frozenset((id, other)) not in successive:
            rows.append((id, other, verdict.score, verdict.repeats, verdict.supported, *shared_span(one, two, there)))
            rows.append((other, id, verdict.score, verdict.repeats, verdict.supporting, *shared_span(two, one, back)))
    judged.cache_clear()
    return {
        "claims": collection_frame("claims", ((id, claims[id].main.start, claims.pop(id).dumps()) for id in [*claims])),
        "same_facts": collection_frame("same_facts", rows),
    }
