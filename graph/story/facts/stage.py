"""The same_facts stage: each sentence's claim, and the pairs of sentences that state one fact."""

from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.story.facts.index import SMALL, repeated
from themeflow.graph.story.facts.judge import shared_span
from themeflow.graph.story.facts.reading import read_claims
from themeflow.sql import collection_frame


def same_facts(inputs: Inputs) -> Frames:
    claims = read_claims(inputs)
    rows = []
    for id, other, verdict in repeated(claims, whole=inputs["sentences"].height <= SMALL):
        one, two = claims[id], claims[other]
        rows.append((id, other, verdict.score, verdict.repeats, verdict.supported, *shared_span(one, two)))
        rows.append((other, id, verdict.score, verdict.repeats, verdict.supporting, *shared_span(two, one)))
    return {
        "claims": collection_frame("claims", ((id, claim.main.start, claim.dumps()) for id, claim in claims.items())),
        "same_facts": collection_frame("same_facts", rows),
    }
