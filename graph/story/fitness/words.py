"""What a collection's words say of each sentence: how central it is, and how much of it an opening would explain."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import repeat
from math import hypot, sqrt
from operator import mul

from themeflow.etl.language.keys import key, rarity
from themeflow.etl.language.stems import stems
from themeflow.etl.language.syntax import Document, Sentence, Token

Row = dict[str, float]
Vector = dict[str, float]
TOP = 3  # sentences of an article
_MAIN_WORDS = 5
_LOCAL = 0.2  # of the articles


@lru_cache(maxsize=100_000)
def _key(lemma: str) -> str:
    word = key(own[-1]) if (own := stems(lemma)) else ""
    return word if word and rarity(word) > 0 else ""


def word_of(token: Token) -> str:
    """Its key, or '' if it has no content."""
    return "" if token.stop else _key(token.lemma)


class Centre:
    """The words that the story's articles share, each weighed by its rarity in other news."""

    def __init__(self, shares: Mapping[str, float]) -> None:
        self._weights = {word: share * rarity(word) for word, share in shares.items()}
        self._norm = norm(self._weights)
        self._main = sorted(shares, key=lambda word: (-self._weights[word], word))[:_MAIN_WORDS]
        self._main_weight = sum(self._weights[word] for word in self._main) or 1

    def likeness(self, vector: Vector) -> float:
        shared = sum(map(mul, vector.values(), values_in(self._weights, vector)))
        return shared / (self._norm * norm(vector))

    def named(self, vector: Vector) -> float:
        """The share of the main words' weight that the sentence has."""
        return sum([self._weights[word] for word in self._main if word in vector]) / self._main_weight


@dataclass(frozen=True)
class Usage:
    """For each word, the share of the story's articles that have it: in their lead, near their top, and anywhere."""

    lead: Vector
    top: Vector
    body: Vector

    @cached_property
    def centres(self) -> dict[str, Centre]:
        return {"lead": Centre(self.lead), "body": Centre(self.body)}

    def strangeness(self, token: Token) -> float:
        """From 0 to 1: how likely a reader of only another article's lead is not to have met the word."""
        return 1 - sqrt(self.lead.get(word_of(token), 0))


def read_usage(articles: Sequence[Sequence[Vector]]) -> Usage:
    def shares(end: int | None) -> Vector:
        counts = Counter(word for article in articles for word in merged(article[:end]))
        return {word: count / len(articles) for word, count in counts.items()}

    return Usage(shares(1), shares(TOP), shares(None))


def vectors(document: Document) -> list[tuple[Sentence, Vector]]:
    """Each usable sentence, with its words."""
    usable = (sentence for sentence in document.sentences if sentence.usable)
    return [(sentence, vector_of(sentence.tokens)) for sentence in usable]


def vector_of(tokens: Iterable[Token]) -> Vector:
    """The rarity of each of their words."""
    return {word: rarity(word) for token in tokens if not token.stop and (word := _key(token.lemma))}


def values_in(table: Vector, words: Iterable[str]) -> Iterator[float]:
    """0 for a word that the table lacks."""
    return map(table.get, words, repeat(0))


def word_features(article: Sequence[Vector], usage: Usage) -> list[Row]:
    """A row for each usable sentence of one article."""
    centres = usage.centres
    said: set[str] = set()
    previous: Vector = {}
    whole = {
        "article lead": centres["lead"].likeness(article[0]),
        "article": centres["body"].likeness(merged(article)),
    }
    rows = []
    for place, vector in enumerate(article):
        size = len(vector) or 1
        # What its own article has brought in, and another would not have.
        private = {word: 1 - usage.top.get(word, 0) for word in vector if word in said}
        row = {
            **whole,
            "lead": place == 0,
            "second": place == 1,
            "nearness to top": 1 / sqrt(place + 1),
            "place": place / len(article),
            "article brevity": 1 / sqrt(len(article)),
            "new words": 1 - len(private) / size,
            "private words": sum(private.values()) / size,
            "words of previous": sum(share for word, share in private.items() if word in previous) / size,
            "side matter": sum([weight for word, weight in vector.items() if usage.body.get(word, 0) <= _LOCAL]) / 10,
            "mean rarity": sum(vector.values()) / size,
            "mean spread": sum(values_in(usage.body, vector)) / size,
            "mean lead spread": sum(values_in(usage.lead, vector)) / size,
        }
        for name, centre in centres.items():
            row[f"like {name}"], row[f"names {name}"] = centre.likeness(vector), centre.named(vector)
        rows.append(row)
        said.update(vector)
        previous = vector
    return rows


def merged(sentences: Sequence[Vector]) -> Vector:
    return {word: weight for vector in sentences for word, weight in vector.items()}


def norm(vector: Vector) -> float:
    return hypot(*vector.values()) or 1
