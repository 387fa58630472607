"""The independent articles that state what a summary's sentence states, as `same_facts` has it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from themeflow.etl.language.edits import Edit
from themeflow.graph.story.facts.judge import judge
from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Pick
from themeflow.summarize.repeats import stored_claims

# A method that needs any of these stages has all that is read here.
SUPPORT_STAGES = frozenset(("same_facts", "theme_nodes", "themes", "story"))
# A row of `Collection.sentences`.
Row = dict[str, Any]


class _Source(NamedTuple):
    """A row of `facts/sources.sql`. `start` is that of the sentence's main claim."""

    origin: str
    article: str
    reused: bool
    on_topic: bool
    start: int | None

    def may_support(self, other: "_Source") -> bool:
        return self.on_topic and self.origin not in (other.origin, other.article) and self.article != other.article


def find_support(collection: Collection, picks: Sequence[Pick]) -> dict[str, list[Row]]:
    """For each pick, the best statement of each other source, by date. It has none if its main claim is cut."""
    edits = {pick.sentence_id: pick.edits for pick in picks}
    pairs = collection.about(edits, "facts/pairs")["sentence_id", "other_id", "score", "repeats", "supports"].rows()
    named = collection.about([*edits, *(pair[1] for pair in pairs)], "facts/sources")
    sources = {id: _Source(*rest) for id, *rest in named.iter_rows() if id in collection.row_of}
    scores: dict[str, dict[str, float]] = {id: {} for id in edits}
    doubtful = {}
    for id, other, score, repeats, supports in pairs:
        own, theirs = sources.get(id), sources.get(other)
        if own and theirs and theirs.may_support(own) and own.start is not None and not _is_cut(own.start, edits[id]):
            if supports:
                scores[id][other] = score
            elif repeats and any(not edit.replacement for edit in edits[id]):
                doubtful[id, other] = score
    for id, other in _supported_as_cut(collection, list(doubtful), edits):
        scores[id][other] = doubtful[id, other]
    rows = {id: sorted(collection.row_of[other] for other in _best(own, sources)) for id, own in scores.items()}
    return {id: [collection.sentences.row(row, named=True) for row in own] for id, own in rows.items()}


def _best(scores: Mapping[str, float], sources: Mapping[str, _Source]) -> list[str]:
    """The closest sentence of each source, in its first article if that has one. Of those, one for each article."""
    closest = sorted(scores, key=lambda id: (-scores[id], id))
    of_origin: dict[str, str] = {}
    for id in sorted(closest, key=lambda id: sources[id].reused):
        of_origin.setdefault(sources[id].origin, id)
    of_article: dict[str, str] = {}
    for id in closest:
        if of_origin[sources[id].origin] == id:
            of_article.setdefault(sources[id].article, id)
    return list(of_article.values())


def _supported_as_cut(
    collection: Collection, pairs: Sequence[tuple[str, str]], edits: Mapping[str, Sequence[Edit]]
) -> Iterator[tuple[str, str]]:
    """A figure that the summary leaves out, such as an outdated toll, needs no support and bars none."""
    claims = stored_claims(collection, sorted({id for pair in pairs for id in pair})) if pairs else {}
    for id, other in pairs:
        claim = claims[id]
        amounts = [amount for amount in claim.amounts if not _is_cut(amount.start, edits[id])]
        events = [event for event in claim.events if not _is_cut(event.start, edits[id])]
        if amounts != claim.amounts and judge(replace(claim, amounts=amounts, events=events), claims[other]).supported:
            yield id, other


def _is_cut(offset: int, edits: Sequence[Edit]) -> bool:
    return any(edit.start <= offset < edit.end and not edit.replacement for edit in edits)
