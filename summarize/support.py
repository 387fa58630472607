"""The independent articles that state what a summary's sentence states, as `same_facts` has it."""

from collections.abc import Sequence
from typing import Any

from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Pick

# A method that needs these stages has all that is read here.
SUPPORT_STAGES = frozenset(("figures", "themes"))
# A row of `Collection.sentences`.
Row = dict[str, Any]


def find_support(collection: Collection, picks: Sequence[Pick]) -> dict[str, list[Row]]:
    """For each pick, the best statement of each other source, by date. It has none if its main claim is cut."""
    edits = {pick.sentence_id: pick.edits for pick in picks}
    rows: dict[str, list[int]] = {id: [] for id in edits}
    for id, other, start in collection.sql("facts/support", ids=list(edits)).iter_rows():
        if other in collection.row_of and not any(e.start <= start < e.end and not e.replacement for e in edits[id]):
            rows[id].append(collection.row_of[other])
    return {id: [collection.sentences.row(row, named=True) for row in sorted(own)] for id, own in rows.items()}
