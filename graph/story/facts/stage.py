"""The same_facts stage: each sentence's claim, and the pairs of sentences that state one fact."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.story.facts.claim import Claim
from themeflow.graph.story.facts.index import SMALL, close_pairs, note_neighbours
from themeflow.graph.story.facts.judge import POSSIBLE, judge, shared_span
from themeflow.graph.story.facts.reading import read_claims
from themeflow.sql import collection_frame

# These changes tell one event again: with a new figure, or once it has come about.
_RETOLD = ("figure", "outcome")
_CLAIMS_IN_USE = 6_000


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
    if len(claims) > _CLAIMS_IN_USE:
        claims = {id: replace(claims.pop(id)) for id in [*claims]}  # without the weights that the index asked for
    facts = collection_frame("same_facts", _rows(claims, pairs, successive))
    del pairs
    return {
        "claims": collection_frame("claims", ((id, claims[id].main.start, claims.pop(id).dumps()) for id in [*claims])),
        "same_facts": facts,
    }


def _rows(
    claims: Mapping[str, Claim], pairs: list[tuple[str, str, float]], successive: set[frozenset[str]]
) -> Iterator[tuple[object, ...]]:
    # A claim keeps its `terms`, which are several times its size. So of many, only copies are judged.
    many = len(claims) > _CLAIMS_IN_USE
    judged = lru_cache(_CLAIMS_IN_USE)(lambda id: replace(claims[id])) if many else claims.__getitem__
    for id, other, _ in pairs:
        one, two = judged(id), judged(other)
        score, repeats, supported, supporting = judge(one, two)
        if score >= POSSIBLE and frozenset((id, other)) not in successive:
            yield id, other, score, repeats, supported, *shared_span(one, two)
            yield other, id, score, repeats, supporting, *shared_span(two, one)
