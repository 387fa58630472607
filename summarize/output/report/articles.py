"""The articles behind a report: the sentences that it quotes, and the text that those lead to."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

import polars as pl

from themeflow.summarize.collection import Collection
from themeflow.summarize.file_names import short_names

# Articles that nothing quotes are listed only up to this many in all.
MOST_LISTED = 40
# In characters. Past either limit, an article shows only its quoted sentences and their neighbours.
LONGEST_WHOLE, ALL_WHOLE = 25_000, 250_000
_LONGEST_SENTENCE, _LONGEST_NAME = 700, 140
_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f]{1,2000}", re.IGNORECASE)


@dataclass(frozen=True)
class Article:
    """`number` is its place by date, from 1. `file` is a short name, and `link` is a web address or nothing."""

    number: int
    name: str
    file: str
    date: datetime.date | None
    link: str | None
    outlet: str | None = None


@dataclass(frozen=True)
class Quote:
    """A sentence, and the id of its element among the sources if anything leads there."""

    article: Article
    anchor: str | None
    text: str


@dataclass(frozen=True)
class Source:
    """An article's text. A paragraph of None stands for text that is left out."""

    article: Article
    paragraphs: list[list[Quote] | None]
    whole: bool


def shorten(text: str, most: int = _LONGEST_SENTENCE) -> str:
    return text if len(text) <= most else text[:most].rsplit(" ", 1)[0] + " …"


class Library:
    """Hands out quotations and remembers them, so that `sources` has a place for each to lead to."""

    def __init__(self, collection: Collection) -> None:
        self.sentences = collection.sentences
        self.row_of = collection.row_of
        cited = collection.sql("citations").sort("date", "source", "row", nulls_last=True)
        names, rows = short_names(cited["source"]), enumerate(cited.iter_rows(), 1)
        self.articles = {id: _article(number, names[source], *rest) for number, (id, source, *rest) in rows}
        self._quoted: dict[int, str] = {}

    def article_of(self, sentence_id: str) -> Article:
        return self.articles[self.sentences["document_id"][self.row_of[sentence_id]]]

    def quote(self, sentence_id: str) -> Quote:
        row, article = self.row_of[sentence_id], self.article_of(sentence_id)
        self._quoted[row] = f"a{article.number}-{self.sentences['position'][row] + 1}"
        return Quote(article, self._quoted[row], shorten(self.sentences["text"][row]))

    def neighbour(self, sentence_id: str, step: int) -> str:
        """The sentence so many places on in the same article, or nothing."""
        row, documents = self.row_of[sentence_id], self.sentences["document_id"]
        inside = 0 <= row + step < len(documents) and documents[row + step] == documents[row]
        return shorten(self.sentences["text"][row + step]) if inside else ""

    def sources(self) -> list[Source]:
        """Every article that was quoted, and some others. Those quoted first are the first to be shown whole."""
        listed = dict.fromkeys(self.sentences["document_id"][row] for row in self._quoted)
        for id in self.articles:
            if len(listed) < MOST_LISTED:
                listed[id] = None
        rows = self.sentences.with_row_index().filter(pl.col("document_id").is_in(list(listed)))
        by_article = rows.select("document_id", "index", "paragraph", "text").rows_by_key("document_id")
        sources, room = [], ALL_WHOLE
        for id in listed:
            own = by_article.get(id, [])
            length = sum(len(text) for *_, text in own)
            if whole := length <= min(LONGEST_WHOLE, room):
                room -= length
            sources.append(Source(self.articles[id], self._paragraphs(self.articles[id], own, whole), whole))
        return sorted(sources, key=lambda source: source.article.number)

    def _paragraphs(
        self, article: Article, sentences: Iterable[tuple[int, int, str]], whole: bool
    ) -> list[list[Quote] | None]:
        def shown_in(sentence: tuple[int, int, str]) -> int | None:
            row, paragraph, _ = sentence
            return paragraph if whole or any(row + step in self._quoted for step in (-1, 0, 1)) else None

        return [
            None
            if paragraph is None
            else [Quote(article, self._quoted.get(row), text if whole else shorten(text)) for row, _, text in own]
            for paragraph, own in groupby(sentences, shown_in)
        ]


def _article(
    number: int,
    name: str,
    row: int | None,
    title: str | None,
    date: datetime.date | None,
    url: str | None,
    outlet: str | None,
) -> Article:
    file = shorten(name, _LONGEST_NAME) + ("" if row is None else f", row {row}")
    link = url if url and _WEB_ADDRESS.fullmatch(url) else None
    return Article(
        number,
        shorten(title, _LONGEST_NAME) if title else file,
        file,
        date,
        link,
        outlet and shorten(outlet, _LONGEST_NAME),
    )
