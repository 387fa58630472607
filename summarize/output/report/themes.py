"""The top themes: their sentences, the ties between them, and which articles and summary sentences state them.

A theme counts as told if a summary's sentence has its event and enough of its label's words. A passing mention, or a
loose paraphrase, is listed as left out.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from themeflow.etl.language.keys import key, rarity
from themeflow.etl.language.negation import NEGATIONS
from themeflow.etl.language.stems import stems
from themeflow.etl.wordnet import synonymous
from themeflow.summarize.collection import Collection
from themeflow.summarize.output.citations import SummarySentence
from themeflow.summarize.output.report.articles import Article, Library, Quote, shorten

MOST_THEMES, MOST_COLUMNS = 10, 12
_MOST_QUOTES, _MOST_COHERENCE, _MOST_COHESION = 3, 6, 8
_LONGEST_LABEL = 150
# The share of a label's words that a sentence needs: with a verb of the theme, and with a noun or a like verb.
_STATED, _SAME_WORDS = 0.3, 0.75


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
    ranked = collection.cypher("themes/ranked")["id", "label", "predicate"].fill_null("")
    ranked = ranked.unique("label", keep="first", maintain_order=True).head(MOST_THEMES)
    labels = dict(ranked["id", "label"].iter_rows())
    if not labels:
        return ThemeMap([], [], [])
    starts: dict[tuple[str, str], list[int]] = defaultdict(list)
    stating: dict[str, dict[Article, str]] = {id: {} for id in labels}
    for id, sentence_id, start in collection.cypher("report/statements", themes=list(labels)).iter_rows():
        if sentence_id in library.row_of:
            starts[id, sentence_id].append(start)
            stating[id].setdefault(library.article_of(sentence_id), sentence_id)
    columns = _columns(library, stating)
    verbs = _verbs(collection, summary)
    themes = []
    for number, (id, label, predicate) in enumerate(ranked.iter_rows(), 1):
        own = stating[id]
        told = (
            place
            for place, sentence in enumerate(summary, 1)
            if tells(sentence, starts[id, sentence.sentence_id], verbs[sentence.sentence_id], label, predicate)
        )
        quotes = _quotes(library, [own[article] for article in sorted(own, key=lambda article: article.number)])
        cells = [library.quote(own[article]) if article in own else None for article in columns]
        themes.append(Theme(number, shorten(label or id, _LONGEST_LABEL), len(own), next(told, None), quotes, cells))
    return ThemeMap(themes, _ties(collection, list(labels)), columns)


def keeps(sentence: SummarySentence, offset: int) -> bool:
    """Whether the word at this offset of the source sentence survives its cuts."""
    return all(edit.replacement.strip() or not edit.start <= offset < edit.end for edit in sentence.edits)


def tells(
    sentence: SummarySentence, starts: Sequence[int], verbs: Mapping[int, str], label: str, predicate: str
) -> bool:
    """`starts` place the sentence's mentions of the theme. `verbs` are those that it still has, by their places."""
    alike = any(verb == predicate or synonymous(verb, predicate, "VERB") for verb in verbs.values())
    if not alike and not any(keeps(sentence, start) for start in starts):
        return False
    if NEGATIONS.intersection(label.lower().split()) and NEGATIONS.isdisjoint(sentence.text.lower().split()):
        return False
    words = {stem for stem in stems(label) if rarity(key(stem)) > 0}
    shared = words.intersection(stems(f"{sentence.text} {predicate}"))
    return len(shared) >= (_STATED if verbs.keys() & starts else _SAME_WORDS) * len(words) > 0


def _verbs(collection: Collection, summary: Sequence[SummarySentence]) -> dict[str, dict[int, str]]:
    """The verbs that each sentence still has, by their offsets."""
    by_id = {sentence.sentence_id: sentence for sentence in summary}
    verbs: dict[str, dict[int, str]] = defaultdict(dict)
    for id, start, lemma in collection.sql("report/verbs", ids=list(by_id)).iter_rows():
        if keeps(by_id[id], start):
            verbs[id][start] = lemma
    return verbs


def _quotes(library: Library, ids: Sequence[str]) -> list[Quote]:
    """The first few sentences that are not copies of one another."""
    by_text: dict[str, str] = {}
    for id in ids:
        by_text.setdefault(library.sentences["text"][library.row_of[id]], id)
    return [library.quote(id) for id in list(by_text.values())[:_MOST_QUOTES]]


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
