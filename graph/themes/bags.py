"""The words in and around each event mention, sorted into bags and weighed by their rarity."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, count
from operator import attrgetter

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from themeflow.etl import wordnet
from themeflow.etl.language.syntax import Document
from themeflow.etl.topics.concepts.words import Indexes
from themeflow.etl.topics.signatures import background
from themeflow.graph.themes.nominals import POSSESSOR
from themeflow.graph.themes.propositions import Proposition
from themeflow.graph.themes.runs import distinct, owners, ranges, ranks

_OWN = ("event", "form", "class", "agent", "patient", "place", "time", "arguments", "figures", "syntax", "window")
_OF_SENTENCES = ("sentence", "names", "numbers", "article", "same article", "same sentence")
BAGS = (*_OWN, *_OF_SENTENCES)
_ROLES = {"ARG0": "agent", "ARG1": "patient", POSSESSOR: "patient", "ARGM-LOC": "place", "ARGM-TMP": "time"}
# An article is known by so many of its words, a word by so many on each side.
_ARTICLE_WORDS, _WINDOW = 20, 4
# A bag's name, and the row and the number of each word in it.
_Filling = tuple[str, Indexes, Indexes]


class Bags:
    """A row for each mention, in which each of `BAGS` in turn has `width` columns, the first for the `words`."""

    def __init__(self, mentions: Sequence[Proposition], documents: Sequence[Document]) -> None:
        text = _Text(mentions, documents)
        own = {name: _rows(rows, words, len(mentions)) for name, rows, words in text.of_mentions()}
        shared = {name: _rows(rows, words, len(text.article)) for name, rows, words in text.of_sentences()}
        self.words = list(text.numbers)
        self.width = max(len(self.words), len(text.article), len(documents))
        self.sentence = text.sentence[text.verb]
        self.article = text.article[self.sentence]
        self._own, self._shared = self._abreast(own, _OWN), self._abreast(shared, _OF_SENTENCES)
        self._own_word = BAGS.index("sentence") * self.width + text.lemma[text.verb]
        self._rarity = np.ones(self.width)
        self._rarity[: len(self.words)] = list(map(rarity, self.words))

    def _abreast(self, bags: dict[str, tuple[NDArray[np.int32], NDArray[np.int32]]], names: Sequence[str]) -> csr_array:
        parts = [
            csr_array((np.ones(len(columns), bool), columns, ends), (len(ends) - 1, self.width))
            for columns, ends in map(bags.pop, names)
        ]
        return csr_array(hstack(parts, "csr"))

    def weighted(self, mentions: Indexes) -> csr_array:
        """The rows of some mentions. They are many times the size of their words, so few should be kept."""
        words = hstack([self._own[mentions], self._shared[self.sentence[mentions]]], "csr")
        weights = self._rarity[words.indices % self.width]
        weights[words.indices == self._own_word[mentions].repeat(np.diff(words.indptr))] = 0
        rows = csr_array((weights, words.indices, words.indptr), words.shape)
        rows.eliminate_zeros()
        return self.unit(rows)

    def unit(self, rows: csr_array) -> csr_array:
        """Scale each bag of each row to length 1, in place."""
        rows.sort_indices()
        cells = self.cells(rows)
        rows.data /= np.sqrt(np.bincount(cells, rows.data**2))[cells]
        return rows

    def cells(self, rows: csr_array) -> Indexes:
        """Where each stored value belongs in a table with a column for each bag."""
        bags = rows.shape[1] // self.width
        cells: Indexes = (np.arange(rows.shape[0]) * bags).repeat(np.diff(rows.indptr)) + rows.indices // self.width
        return cells

    def part(self, rows: csr_array, name: str) -> csr_array:
        start = BAGS.index(name) * self.width
        return rows[:, start : start + self.width]


class _Text:
    """The documents' tokens end to end. `verb` is each mention's token, and `article` each sentence's."""

    def __init__(self, mentions: Sequence[Proposition], documents: Sequence[Document]) -> None:
        self.mentions = mentions
        self.numbers: dict[str, int] = defaultdict(count().__next__)
        sentences = [sentence for document in documents for sentence in document.sentences]
        self.tokens = tokens = [token for sentence in sentences for token in sentence.tokens]
        self.article = owners([document.sentences for document in documents])
        self.sentence = owners([sentence.tokens for sentence in sentences])
        self.starts = np.searchsorted(self.sentence, np.arange(len(sentences) + 1))
        start_of = dict(zip(sentences, self.starts.tolist(), strict=False))
        self.verb = np.array([start_of[each.sentence] + each.verb.i for each in mentions], np.intp)
        self.lemma = self._numbered(map(attrgetter("lemma"), tokens))
        self.content = np.flatnonzero([not token.stop and token.dep != "punct" for token in tokens])
        self.figure_at = np.flatnonzero([token.pos == "NUM" for token in tokens])
        self.figure = self._numbered(tokens[place].lower for place in self.figure_at.tolist())

    def _numbered(self, words: Iterable[str]) -> Indexes:
        return np.fromiter(map(self.numbers.__getitem__, words), np.intp)

    def _listed(self, lists: Sequence[Sequence[str]]) -> tuple[Indexes, Indexes]:
        return owners(lists), self._numbered(chain.from_iterable(lists))

    def of_mentions(self) -> Iterator[_Filling]:
        mentions, every = self.mentions, np.arange(len(self.mentions))
        yield "event", every, self._numbered([each.event for each in mentions])
        yield "form", every, self._numbered([each.verb.lower for each in mentions])
        yield "class", *self._listed([_class(each.verb.lemma, each.kind == "verb") for each in mentions])
        yield from self._of_participants()
        yield "arguments", *self._listed([each.words for each in mentions])
        linked = [(word.head or word, *word.children) for word in map(attrgetter("verb"), mentions)]
        rows, first = owners(linked), self.starts[self.sentence[self.verb]]
        places = np.array([-1 if token.dep == "punct" else token.i for own in linked for token in own], np.intp)
        kept = (places >= 0) & (first[rows] + places != self.verb[rows])
        yield "syntax", rows[kept], self.lemma[first[rows] + places][kept]
        beyond = self.starts[self.sentence[self.verb] + 1]
        limits = np.maximum(self.verb - _WINDOW, first), np.minimum(self.verb + _WINDOW + 1, beyond)
        rows, near = ranges(*np.searchsorted(self.content, limits))
        words = self.lemma[self.content[near]]
        kept = words != self.lemma[self.verb][rows]
        yield "window", rows[kept], words[kept]

    def _of_participants(self) -> Iterator[_Filling]:
        participants = [each for mention in self.mentions for each in mention.participants]
        mention = owners([each.participants for each in self.mentions])
        owner, words = self._listed([each.words for each in participants])
        role, rows = self._numbered([_ROLES.get(each.role, "") for each in participants])[owner], mention[owner]
        for name in ("agent", "patient", "place"):
            yield name, rows[role == self.numbers[name]], words[role == self.numbers[name]]
        dated, days = self._listed([(each.time.value,) if each.time else () for each in self.mentions])
        worded = (role == self.numbers["time"]) & ~np.isin(rows, dated)
        yield "time", np.append(dated, rows[worded]), np.append(days, words[worded])
        spans = np.array([[each.start for each in participants], [each.end for each in participants]], np.intp)
        owner, found = ranges(*np.searchsorted(self.figure_at, spans + self.starts[self.sentence[self.verb[mention]]]))
        yield "figures", mention[owner], self.figure[found]

    def of_sentences(self) -> Iterator[_Filling]:
        every, names = np.arange(len(self.article)), np.flatnonzero([token.pos == "PROPN" for token in self.tokens])
        yield "sentence", self.sentence[self.content], self.lemma[self.content]
        yield "names", self.sentence[names], self.lemma[names]
        yield "numbers", self.sentence[self.figure_at], self.figure
        article, words = self._article_words()
        rows, own = ranges(*np.searchsorted(article, [self.article, self.article + 1]))
        yield "article", rows, words[own]
        yield "same article", every, self.article
        yield "same sentence", every, every

    def _article_words(self) -> tuple[Indexes, Indexes]:
        """Those that weigh most, by their rarity and the sentences that have them. Ties go by the alphabet."""
        size = len(self.numbers)
        sentence, word = np.divmod(distinct(self.sentence[self.content] * size + self.lemma[self.content]), size)
        codes, counts = np.unique(self.article[sentence] * size + word, return_counts=True)
        article, word = np.divmod(codes, size)
        weight = counts * np.array(list(map(rarity, self.numbers)))[word]
        order = np.lexsort((pl.Series(list(self.numbers)).rank("ordinal").to_numpy()[word], -weight, article))
        best = order[ranks(article) < _ARTICLE_WORDS]
        return article[best], word[best]


def _rows(rows: Indexes, words: Indexes, count: int) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The distinct words of each row in order, and where each row ends."""
    codes = distinct(rows << 32 | words)
    return codes.astype(np.int32), np.searchsorted(codes, np.arange(count + 1) << 32).astype(np.int32)


@lru_cache(1 << 16)
def _class(lemma: str, verb: bool) -> tuple[str, ...]:
    return tuple(map(wordnet.lexical_class, wordnet.senses(lemma, "VERB" if verb else "NOUN")[:1]))


@cache
def _rarities() -> dict[str, float]:
    """The empty word has that of a word never seen."""
    words = background().filter(pl.col("length") == 1)
    count = pl.col("document_count")
    rarity = ((count.max() + 1) / pl.when(pl.col("term") == "").then(1).otherwise(count)).log()
    return dict(zip(words["term"].to_list(), words.select(rarity.round(6)).to_series().to_list(), strict=True))


@lru_cache(1 << 16)
def rarity(word: str) -> float:
    """Its inverse document frequency in general news."""
    return _rarities().get(word) or _rarities()[""]


def weight_of(words: Iterable[str]) -> float:
    """How much these words tell together."""
    return math.fsum(map(rarity, words))
