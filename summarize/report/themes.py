"""The top themes: their sentences, the ties between them, and which articles and summary sentences state them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from themeflow.summarize.collection import Collection
from themeflow.summarize.focus.words import content, keys
from themeflow.summarize.report.articles import Article, Library, Quote, shorten
from themeflow.summarize.summary import SummarySentence

MOST_THEMES, MOST_COLUMNS = 10, 12
_MOST_QUOTES, _MOST_COHERENCE, _MOST_COHESION = 4, 6, 8
_LONGEST_LABEL = 150
# A sentence with this share of a label's content words says it, though its verb fell into another theme.
_SAME_WORDS = 0.75


@dataclass(frozen=True)
class Theme:
    """`told_in` numbers a sentence of the summary. `cells` has a quotation or None for each column of the table."""

    number: int
    label: str
    articles: int
    told_in: int | None
    quotes: list[Quote]
    cells: list[Quote | None]


@dataclass(frozen=True)
class Tie:
    """An edge between two themes, by number. `relation` is "cohesion" or that of a coherence edge."""

    source: int
    target: int
    relation: str
    weight: float


@dataclass(frozen=True)
class ThemeMap:
    themes: list[Theme]
    ties: list[Tie]
    columns: list[Article]


def read_theme_map(collection: Collection, library: Library, summary: Sequence[SummarySentence]) -> ThemeMap:
    labels = dict(collection.cypher("themes/ranked")["id", "label"].head(MOST_THEMES).iter_rows())
    if not labels:
        return ThemeMap([], [], [])
    verbs: dict[tuple[str, str], list[int]] = defaultdict(list)
    stating: dict[str, dict[Article, str]] = {id: {} for id in labels}
    for id, sentence_id, start in collection.cypher("report/statements", themes=list(labels)).iter_rows():
        if sentence_id in library.row_of:
            verbs[id, sentence_id].append(start)
            stating[id].setdefault(library.article_of(sentence_id), sentence_id)
    columns = _columns(library, stating)
    themes = []
    for number, (id, label) in enumerate(labels.items(), 1):
        own = stating[id]
        told = (n for n, s in enumerate(summary, 1) if states(s, label or "", verbs[id, s.sentence_id]))
        quotes = [library.quote(own[article]) for article in sorted(own, key=lambda a: a.number)[:_MOST_QUOTES]]
        cells = [library.quote(own[article]) if article in own else None for article in columns]
        themes.append(Theme(number, shorten(label or id, _LONGEST_LABEL), len(own), next(told, None), quotes, cells))
    return ThemeMap(themes, _ties(collection, list(labels)), columns)


def states(sentence: SummarySentence, label: str, verbs: Sequence[int]) -> bool:
    """Whether the sentence, as trimmed, has a verb of the theme (by its offset) or nearly all of its words."""
    if any(all(e.replacement or not e.start <= verb < e.end for e in sentence.edits) for verb in verbs):
        return True
    words = content(keys(label))
    return len(words) > 1 and len(words.intersection(keys(sentence.text))) >= _SAME_WORDS * len(words)


def _columns(library: Library, stating: Mapping[str, Mapping[Article, str]]) -> list[Article]:
    """The articles that state the most themes, by date."""
    counts = Counter(article for own in stating.values() for article in own)
    fullest = sorted(library.articles.values(), key=lambda article: -counts[article])[:MOST_COLUMNS]
    return sorted(fullest, key=lambda article: article.number)


def _ties(collection: Collection, ids: list[str]) -> list[Tie]:
    """The heaviest edges of each type, and of each type no more than one between two themes."""
    number_of = {id: number for number, id in enumerate(ids, 1)}
    edges = collection.cypher("themes/related", themes=ids)["source", "target", "relation", "weight"]
    found = [
        Tie(number_of[source], number_of[target], relation or "cohesion", weight or 0)
        for source, target, relation, weight in edges.iter_rows()
        if target in number_of and target != source
    ]
    cohesion: dict[frozenset[int], Tie] = {}
    coherence: dict[frozenset[int], Tie] = {}
    for tie in sorted(found, key=lambda tie: (-round(tie.weight, 6), tie.source, tie.target, tie.relation)):
        (cohesion if tie.relation == "cohesion" else coherence).setdefault(frozenset((tie.source, tie.target)), tie)
    return [*list(coherence.values())[:_MOST_COHERENCE], *list(cohesion.values())[:_MOST_COHESION]]
