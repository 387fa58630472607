"""What stands behind each sentence of a summary: its source, its edits, its support and its reasons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Method, Pick, Reasons
from themeflow.summarize.output.citations import SummarySentence
from themeflow.summarize.output.report.articles import Library, Quote

MOST_SUPPORT = 8
_KINDS = {
    "acronym": "a name’s form",
    "adverb": "a word of time",
    "apposition": "a description",
    "aside": "an aside",
    "attribution": "who reported it",
    "clause": "a clause",
    "conjunct": "a further point",
    "connective": "a link to the article’s sentence before",
    "date": "a relative date",
    "dateline": "the dateline",
    "day": "the event’s day",
    "mend": "a slip of typing, or a wire’s code",
    "modifier": "a modifier",
    "name": "a name’s form",
    "pronoun": "a pronoun",
    "setting": "a circumstance",
    "toll": "the latest toll",
}


@dataclass(frozen=True)
class Piece:
    """A stretch of the source sentence. `replacement` is None where the summary keeps it.

    `origins` are the sentences that the replacement's words come from.
    """

    text: str
    replacement: str | None = None
    kind: str = ""
    origins: tuple[Quote, ...] = ()

    @property
    def is_wording(self) -> bool:
        """Whether more changed than a capital letter or punctuation."""
        old, new = ([c for c in text.lower() if c.isalnum()] for text in (self.text, self.replacement or ""))
        return self.replacement is not None and old != new


@dataclass(frozen=True)
class Evidence:
    """`before` and `after` are the source's neighbours. `more_support` counts the articles that are not shown."""

    number: int
    text: str
    paragraph: int
    source: Quote
    before: str
    after: str
    pieces: list[Piece]
    support: list[Quote]
    more_support: int
    reasons: Reasons

    @property
    def articles(self) -> list[int]:
        """The numbers of the articles whose words it has, its own first."""
        quotes = (self.source, *(origin for piece in self.pieces for origin in piece.origins))
        return list(dict.fromkeys(quote.article.number for quote in quotes))


def read_evidence(
    collection: Collection,
    library: Library,
    sentences: Sequence[SummarySentence],
    picks: Sequence[Pick],
    method: Method,
) -> list[Evidence]:
    outdated = collection.sql("report/outdated", ids=[sentence.sentence_id for sentence in sentences]).rows()
    sources = [library.quote(sentence.sentence_id) for sentence in sentences]
    return [
        Evidence(
            place + 1,
            sentence.text,
            sentence.paragraph,
            sources[place],
            library.neighbour(sentence.sentence_id, -1),
            library.neighbour(sentence.sentence_id, 1),
            list(_pieces(library, sentence, [start for id, start in outdated if id == sentence.sentence_id])),
            [library.quote(other.sentence_id) for other in sentence.support[:MOST_SUPPORT]],
            max(len(sentence.support) - MOST_SUPPORT, 0),
            pick.reasons or _general_reasons(method, sentences[place - 1] if place else None, sentence),
        )
        for place, (sentence, pick) in enumerate(zip(sentences, picks, strict=True))
    ]


def _pieces(library: Library, sentence: SummarySentence, outdated: Sequence[int]) -> Iterator[Piece]:
    """`outdated` are the offsets of figures that other articles replace."""
    done = 0
    for edit in sentence.edits:
        yield Piece(sentence.original[done : edit.start])
        stale = any(edit.start <= start < edit.end for start in outdated)
        kind = "its figure is out of date" if stale else _KINDS.get(edit.kind, "")
        origins = tuple(map(library.quote, dict.fromkeys(origin.sentence_id for origin in edit.origins)))
        yield Piece(sentence.original[edit.start : edit.end], edit.replacement, kind, origins)
        done = edit.end
    yield Piece(sentence.original[done:])


def _general_reasons(method: Method, before: SummarySentence | None, sentence: SummarySentence) -> Reasons:
    """For a method that records no reasons: its rule, and what can be seen of the sentence's place."""
    if before is None:
        seen = "The method put it first."
    elif before.document_id == sentence.document_id:
        order = "later" if sentence.start > before.start else "earlier"
        seen = f"It stands {order} in the same article than the sentence before."
    elif before.date and sentence.date and before.date != sentence.date:
        seen = (
            f"Its article is {'later' if sentence.date > before.date else 'earlier'} than that of the sentence before."
        )
    else:
        seen = "It is from another article than the sentence before."
    rule = f"The method {method.name} records no reasons for single sentences. Its rule: {method.description}"
    return Reasons((rule,), (seen,))
