"""The other articles that state what a summary's sentence states. A doubtful one is left out.

Support is for the main fact, and need not cover each detail. It must come from an independent, on-topic article, give
no other number or date for the same thing, and neither deny nor merely suppose the fact.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from themeflow.etl.language.claims import Claim, Count
from themeflow.etl.language.same_fact import backing, is_copy
from themeflow.summarize.collection import Collection

# A method that needs these stages has all that is read here.
SUPPORT_STAGES = frozenset(("figures", "themes"))


@dataclass(frozen=True)
class Statement:
    """A sentence that may support another."""

    id: str
    document_id: str
    start: int
    end: int


def find_support(collection: Collection, shown: Mapping[str, str]) -> dict[str, list[Statement]]:
    """For each chosen sentence, given as it is shown, the best statement of each independent article, by date."""
    ids = list(shown)
    related: dict[str, dict[str, list[str]]] = {id: {} for id in ids}
    for chosen, other in collection.cypher("support/redundant", ids=ids).iter_rows():
        related[chosen][other] = []
    for chosen, other, predicate in collection.cypher("support/themes", ids=ids).iter_rows():
        related[chosen].setdefault(other, []).append(predicate)
    rows = sorted({collection.row_of[id] for own in (ids, *related.values()) for id in own if id in collection.row_of})
    stored = collection.sentences[rows].select("sentence_id", "document_id", "start_char", "end_char", "text").rows()
    counts = defaultdict(list)
    for id, *count in collection.sql("support/figures", ids=[row[0] for row in stored]).iter_rows():
        counts[id].append(Count(*count))
    statements = {row[0]: Statement(*row[:4]) for row in stored}
    claims = {id: Claim(text, counts[id]) for id, *_, text in stored}
    origins = dict(collection.sql("support/origins").iter_rows())

    found = {}
    for chosen, text in shown.items():
        claim = claims[chosen].worded(text)
        own = origins.get(statements[chosen].document_id)
        best: dict[str, tuple[float, str]] = {}
        for id in sorted(related[chosen].keys() & statements.keys(), key=collection.row_of.__getitem__):
            origin = origins.get(statements[id].document_id)
            if origin is not None and origin != own:
                share = backing(claim, claims[id], related[chosen][id])
                if share > best.get(origin, (0, ""))[0]:
                    best[origin] = share, id
        wordings: dict[frozenset[str], Statement] = {}
        for _, id in best.values():
            if not is_copy(claims[id], claims[chosen]):
                wordings.setdefault(claims[id].stems, statements[id])
        found[chosen] = sorted(wordings.values(), key=lambda statement: collection.row_of[statement.id])
    return found
