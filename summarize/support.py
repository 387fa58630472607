"""The other articles that state what a summary's sentence states. A doubtful one is left out.

Support is for the main fact, and need not cover each detail. It must come from an independent, on-topic article, give
no other number or date for the same thing, and neither deny nor merely suppose the fact.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from themeflow.etl.language.claims import Claim, Count
from themeflow.etl.language.same_fact import backing, is_copy
from themeflow.summarize.collection import Collection

# A method that needs these stages has all that is read here.
SUPPORT_STAGES = frozenset(("figures", "themes"))
# A row of `Collection.sentences`.
Row = dict[str, Any]


def find_support(collection: Collection, shown: Mapping[str, str]) -> dict[str, list[Row]]:
    """For each chosen sentence, given as it is shown, the best statement of each independent article, by date."""
    ids = list(shown)
    related: dict[str, dict[str, list[str]]] = {id: {} for id in ids}
    for chosen, other in collection.cypher("support/redundant", ids=ids).iter_rows():
        related[chosen][other] = []
    for chosen, other, predicate in collection.cypher("support/themes", ids=ids).iter_rows():
        related[chosen].setdefault(other, []).append(predicate)
    rows = sorted({collection.row_of[id] for own in (ids, *related.values()) for id in own if id in collection.row_of})
    stored = {row["sentence_id"]: row for row in collection.sentences[rows].iter_rows(named=True)}
    counts = defaultdict(list)
    for id, *count in collection.sql("support/figures", ids=list(stored)).iter_rows():
        counts[id].append(Count(*count))
    claims = {id: Claim(row["text"], counts[id]) for id, row in stored.items()}
    origins = dict(collection.sql("support/origins").iter_rows())
    origin = {id: origins.get(row["document_id"]) for id, row in stored.items()}

    found = {}
    for chosen, text in shown.items():
        claim = claims[chosen].worded(text)
        best: dict[str | None, tuple[float, str]] = {}
        for id in stored:
            if id in related[chosen] and origin[id] not in (None, origin[chosen]):
                share = backing(claim, claims[id], related[chosen][id])
                if share > best.get(origin[id], (0, ""))[0]:
                    best[origin[id]] = share, id
        wordings: dict[frozenset[str], str] = {}
        for _, id in best.values():
            if not is_copy(claims[id], claims[chosen]):
                wordings.setdefault(claims[id].stems, id)
        found[chosen] = [stored[id] for id in sorted(wordings.values(), key=collection.row_of.__getitem__)]
    return found
