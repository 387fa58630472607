"""The independent articles that state what a summary's sentence states, as `same_facts` has it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from themeflow.etl.language.edits import Edit
from themeflow.graph.story.facts.judge import judge
from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Pick
from themeflow.summarize.repeats import stored_claims

# A method that needs any of these stages has all that is read here.
SUPPORT_STAGES = frozenset(("same_facts", "theme_nodes", "themes", "story"))
# A row of `Collection.sentences`.
Row = dict[str, Any]


def find_support(collection: Collection, picks: Sequence[Pick]) -> dict[str, list[Row]]:
    """For each pick, the best statement of each other source, by date. It has none if its main claim is cut."""
    edits = {pick.sentence_id: pick.edits for pick in picks}
    rows: dict[str, list[int]] = {id: [] for id in edits}
    as_cut = [" ".join(pair) for pair in _supported_as_cut(collection, edits)]
    for id, other, start in collection.sql("facts/support", ids=list(edits), as_cut=as_cut).iter_rows():
        if other in collection.row_of and not _is_cut(start, edits[id]):
            rows[id].append(collection.row_of[other])
    return {id: [collection.sentences.row(row, named=True) for row in sorted(own)] for id, own in rows.items()}


def _supported_as_cut(collection: Collection, edits: Mapping[str, Sequence[Edit]]) -> Iterator[tuple[str, str]]:
    """A figure that the summary leaves out, such as an outdated toll, needs no support and bars none."""
    shorter = {}
    for id, claim in stored_claims(collection, [id for id in edits if edits[id]]).items():
        amounts = [amount for amount in claim.amounts if not _is_cut(amount.start, edits[id])]
        if amounts != claim.amounts:
            events = [event for event in claim.events if not _is_cut(event.start, edits[id])]
            shorter[id] = replace(claim, amounts=amounts, events=events)
    if shorter:
        pairs = collection.sql("facts/unsupporting", ids=list(shorter))
        others = stored_claims(collection, pairs["other_id"].to_list())
        yield from ((id, other) for id, other in pairs.iter_rows() if judge(shorter[id], others[other]).supported)


def _is_cut(offset: int, edits: Sequence[Edit]) -> bool:
    return any(edit.start <= offset < edit.end and not edit.replacement for edit in edits)
