"""A collection's ranked themes, as people read them."""

import datetime
from collections import defaultdict
from dataclasses import dataclass

from themeflow.summarize.collection import Collection

THEME_STAGES = ("themes",)
_MOST_COHERENT, _MOST_RELATED = 2, 3


@dataclass(frozen=True)
class ThemeSource:
    """An article that states a theme. `row` is its place in a file of many."""

    source: str
    row: int | None
    title: str | None
    date: datetime.date | None
    outlet: str | None = None


@dataclass(frozen=True)
class RelatedTheme:
    """`relation` is "cohesion", or what the listed theme is to this one: contrast, cause, condition or elaboration."""

    id: str
    label: str
    relation: str
    weight: float


@dataclass(frozen=True)
class Theme:
    """`label` is a clause of `sentence`, which gives it its `status` and `speaker`. `frequency` counts mentions."""

    rank: int
    id: str
    label: str
    predicate: str
    relevance: float
    frequency: int
    time: str | None
    place: str | None
    sentence: str | None
    sources: tuple[ThemeSource, ...]
    related: tuple[RelatedTheme, ...]
    status: str | None = None
    speaker: str | None = None


def read_themes(collection: Collection, top: int) -> list[Theme]:
    """The `top` most relevant themes in the graph."""
    ranked = collection.cypher("themes/ranked").rows()[:top]
    if not (ids := [row[0] for row in ranked]):
        return []
    grounding = {id: rest for id, *rest in collection.sql("themes/grounding", themes=ids).iter_rows()}
    sources, related = _sources(collection, ids), _related(collection, ids)
    themes = []
    for rank, (id, label, predicate, relevance, frequency) in enumerate(ranked, 1):
        time, place, sentence, status, speaker = grounding.get(id, (None,) * 5)
        evidence = (tuple(sources[id]), related.get(id, ()), status, speaker)
        themes.append(Theme(rank, id, label, predicate, relevance, frequency, time, place, sentence, *evidence))
    return themes


def _sources(collection: Collection, ids: list[str]) -> dict[str, list[ThemeSource]]:
    cited = collection.sql("themes/documents", themes=ids).join(collection.sql("citations"), on="document_id")
    found = defaultdict(list)
    rows = cited.sort("date", "source", "row", nulls_last=True)
    for id, *source in rows.select("theme_id", "source", "row", "title", "date", "outlet").iter_rows():
        found[id].append(ThemeSource(*source))
    return found


def _related(collection: Collection, ids: list[str]) -> dict[str, tuple[RelatedTheme, ...]]:
    """Each theme's strongest ties of coherence, then of cohesion. No theme is named twice."""
    coherent: dict[str, list[RelatedTheme]] = defaultdict(list)
    cohesive: dict[str, list[RelatedTheme]] = defaultdict(list)
    for source, target, label, relation, weight, _ in collection.cypher("themes/related", themes=ids).iter_rows():
        edges = coherent if relation else cohesive
        edges[source].append(RelatedTheme(target, label, relation or "cohesion", weight))
    related = {}
    for id in ids:
        distinct: dict[str, RelatedTheme] = {}
        for each in coherent[id][:_MOST_COHERENT] + cohesive[id]:
            distinct.setdefault(each.id, each)
        related[id] = tuple(distinct.values())[:_MOST_RELATED]
    return related
