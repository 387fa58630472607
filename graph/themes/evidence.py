"""What the pair scorer knows of two groups of mentions. A single mention is a group of one."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, count

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from themeflow.etl import wordnet
from themeflow.etl.language.syntax import Document, Sentence, Token
from themeflow.etl.language.verbs import EMPTY_VERBS
from themeflow.etl.topics.concepts.features import Features
from themeflow.etl.topics.concepts.words import Floats, Indexes
from themeflow.etl.topics.signatures import background
from themeflow.graph.themes.nominals import POSSESSOR
from themeflow.graph.themes.propositions import Proposition
from themeflow.graph.themes.relatives import Pair, kinship
from themeflow.graph.themes.vectors import vectors

# A group is known by so many of its members, an article by so many of its words, a word by so many on each side.
_EXEMPLARS, _ARTICLE_WORDS, _WINDOW = 16, 20, 4
_KINSHIP = ("synonyms", "kind_of", "siblings", "spelling")
# These bags are also compared by their words' vectors.
_EMBEDDED = ("event", "arguments", "window")
_MENTIONS_AT_ONCE = 30_000
Groups = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Habits:
    """From training: how much more often than others an event's word recurs for the same event, and how many
    stories use two words for one event."""

    recurring: Mapping[str, float]
    partners: Mapping[Pair, float]


class Evidence:
    """A collection's mentions as bags of words, compared by their cosine, and as traits, given for both sides."""

    def __init__(self, mentions: Sequence[Proposition], documents: Sequence[Document]) -> None:
        self.mentions = mentions
        articles = {document.id: _article_words(document) for document in documents}
        sentences = {mention.sentence.id: mention.sentence for mention in mentions}
        met: dict[str, int] = defaultdict(count().__next__)
        own_bags = _numbered(map(_bags, mentions), met)
        contexts = _numbered((_context(each, articles[each.document_id]) for each in sentences.values()), met)
        words = {word: n for n, word in enumerate(sorted(met))}
        column_of = np.array([words[word] for word in met], np.int32)
        self._rarity = np.array([_rarity(word) for word in words])
        self._own_word = np.array([words.get(mention.verb.lemma, -1) for mention in mentions])
        row_of = {id: row for row, id in enumerate(sentences)}
        self._sentence = np.array([row_of[mention.sentence.id] for mention in mentions])
        self._of_sentences = set(contexts)
        self._words = {
            name: csr_array((np.ones(len(columns), bool), column_of[columns], ends), (len(ends) - 1, len(words)))
            for name, (columns, ends) in (own_bags | contexts).items()
        }
        self._kept = {name: self._bag(name) for name in self._words} if len(mentions) <= _MENTIONS_AT_ONCE else {}
        # Most of the words are ids of sentences, which have no vector and are in none of these bags.
        self._embedded = np.unique(np.concatenate([self._words[name].indices for name in _EMBEDDED]))
        listed = list(words)
        self._vectors = vectors([listed[column] for column in self._embedded.tolist()])
        uses = Counter(each.event for each in mentions)
        spread = Counter(event for event, _ in {(each.event, each.sentence.document_id) for each in mentions})
        traits: dict[str, array[float]] = defaultdict(lambda: array("d"))
        for each in mentions:
            for name, value in _traits(each).items():
                traits[name].append(value)
            traits["spread"].append(spread[each.event] / len(documents))
            traits["repeats"].append(uses[each.event] / spread[each.event])
        self._traits = {name: np.array(values) for name, values in traits.items()}
        self._articles = len(documents)
        for name in ("sentence", "arguments", "syntax"):
            self._traits[f"usual {name}"] = self._usual(name)

    def _bag(self, name: str, numbers: Indexes | slice = slice(None)) -> csr_array:
        """The weighted rows of some mentions. They are many times the size of their words, so few are kept."""
        words = self._words[name][self._sentence[numbers] if name in self._of_sentences else numbers]
        bag = csr_array((self._rarity[words.indices], words.indices.copy(), words.indptr.copy()), words.shape)
        if name == "sentence":
            bag.data[bag.indices == self._own_word[numbers].repeat(np.diff(bag.indptr))] = 0
            bag.eliminate_zeros()
        return _unit(bag)

    def _usual(self, name: str) -> Floats:
        """Each mention's mean cosine with the others of its word: high if the word tells of one event here."""
        words, whole = (self._kept[each] if self._kept else self._bag(each) for each in ("event", name))
        totals, counts = csr_array(words.T @ whole), words @ words.sum(axis=0)
        totals.sort_indices()
        sums = []
        for start in range(0, len(counts), _MENTIONS_AT_ONCE):
            bag = whole if self._kept else whole[start : start + _MENTIONS_AT_ONCE]
            rows = np.repeat(np.arange(bag.shape[0]), np.diff(bag.indptr))
            others = totals[words.indices[start + rows], bag.indices] - bag.data if len(rows) else bag.data
            sums.append(np.bincount(rows, others * bag.data, bag.shape[0]))
        means: Floats = np.concatenate(sums) / np.maximum(counts - 1, 1)
        return means

    def _summed(self, members: csr_array) -> dict[str, csr_array]:
        """Each group's bags, from those of its members."""
        if self._kept:
            return {name: _unit(members @ bag) for name, bag in self._kept.items()}
        used, columns = np.unique(members.indices, return_inverse=True)
        members = csr_array((members.data, columns.astype(np.int32), members.indptr), (members.shape[0], len(used)))
        return {name: _unit(members @ self._bag(name, used)) for name in self._words}

    def compare(self, groups: Groups, left: Indexes, right: Indexes, habits: Habits) -> Features:
        """The features of each pair of groups, whichever comes first."""
        members = _membership([group[:_EXEMPLARS] for group in groups], len(self.mentions))
        bags = self._summed(members)
        found = {name: _cosines(bag[left], bag[right]) for name, bag in bags.items()}
        events = [self.mentions[group[0]].event for group in groups]
        traits = {name: members @ values / members.sum(axis=1) for name, values in self._traits.items()}
        traits["recurring"] = np.array([habits.recurring.get(event, 0.0) for event in events])
        traits["reach"] = np.array([len({self.mentions[i].sentence.document_id for i in each}) for each in groups])
        traits["reach"] = traits["reach"] / self._articles
        traits["size"] = members.sum(axis=1)
        for name, values in traits.items():
            found[f"least {name}"] = np.minimum(values[left], values[right])
            found[f"most {name}"] = np.maximum(values[left], values[right])
        for a, b in (("arguments", "sentence"), ("agent", "patient"), ("event", "window"), ("event", "arguments")):
            there, back = _cosines(bags[a][left], bags[b][right]), _cosines(bags[a][right], bags[b][left])
            found[f"{a} in {b}"] = np.maximum(there, back)
        # Far fewer pairs of words than of groups.
        names, number = np.unique(events, return_inverse=True)
        ends = np.sort([number[left], number[right]], axis=0)
        codes, which = np.unique(ends[0] * len(names) + ends[1], return_inverse=True)
        pairs = list(zip(names[codes // len(names)].tolist(), names[codes % len(names)].tolist(), strict=True))
        found["partners"] = np.array([habits.partners.get(pair, 0.0) for pair in pairs])[which]
        for name in _EMBEDDED:
            meanings = bags[name][:, self._embedded] @ self._vectors
            meanings /= np.maximum(np.linalg.norm(meanings, axis=1, keepdims=True), 1e-9)
            found[f"{name} meaning"] = np.einsum("ij,ij->i", meanings[left], meanings[right])
        found |= dict(zip(_KINSHIP, np.array([kinship(*pair) for pair in pairs])[which].T, strict=True))
        return {name: values.round(5) for name, values in found.items()}


def _context(sentence: Sentence, article: frozenset[str]) -> dict[str, Set[str]]:
    return {
        "sentence": _content(sentence.tokens),
        "names": {token.lemma for token in sentence.tokens if token.pos == "PROPN"},
        "numbers": {token.lower for token in sentence.tokens if token.pos == "NUM"},
        "article": article,
        "same article": {sentence.document_id},
        "same sentence": {sentence.id},
    }


def _bags(mention: Proposition) -> dict[str, Collection[str]]:
    word, sentence = mention.verb, mention.sentence
    roles: dict[str, set[str]] = defaultdict(set)
    for each in mention.participants:
        roles["ARG1" if each.role == POSSESSOR else each.role].update(each.words)
    window = sentence.tokens[max(word.i - _WINDOW, 0) : word.i + _WINDOW + 1]
    spans = [sentence.tokens[each.start : each.end] for each in mention.participants]
    senses = wordnet.senses(word.lemma, "VERB" if mention.kind == "verb" else "NOUN")
    return {
        "event": {mention.event},
        "form": {word.lower},
        "class": {wordnet.lexical_class(sense) for sense in senses[:1]},
        "agent": roles["ARG0"],
        "patient": roles["ARG1"],
        "place": roles["ARGM-LOC"],
        "time": {mention.time.value} if mention.time else roles["ARGM-TMP"],
        "arguments": mention.words,
        "figures": {token.lower for span in spans for token in span if token.pos == "NUM"},
        "syntax": {token.lemma for token in (word.head, *word.children) if token and token.dep != "punct"},
        "window": _content(window) - {word.lemma},
    }


def _traits(mention: Proposition) -> dict[str, float]:
    word = mention.verb
    determiner = word.child("det")
    return {
        "position": min(mention.sentence.position, 12),
        "verb": mention.kind == "verb",
        "plural": word.tag in ("NNS", "NNPS"),
        "indefinite": determiner is not None and determiner.lower not in ("the", "this", "that"),
        "untensed": word.tag in ("VB", "VBG"),
        "bare": not mention.words,
        "depth": len(list(word.ancestors())),
        "empty": mention.event in EMPTY_VERBS,
        "rarity": _rarity(word.lemma),
        "senses": len(wordnet.senses(mention.event, "VERB")),
    }


def _content(tokens: Iterable[Token]) -> set[str]:
    return {token.lemma for token in tokens if not token.stop and token.dep != "punct"}


def _article_words(document: Document) -> frozenset[str]:
    counts = Counter(word for sentence in document.sentences for word in _content(sentence.tokens))
    return frozenset(sorted(counts, key=lambda word: (-counts[word] * _rarity(word), word))[:_ARTICLE_WORDS])


def _numbered(
    rows: Iterable[Mapping[str, Collection[str]]], numbers: Mapping[str, int]
) -> dict[str, tuple[NDArray[np.int32], NDArray[np.int32]]]:
    """For each kind of bag, the numbers of all its words and where each row ends. No bag outlives its row."""
    found: dict[str, tuple[array[int], array[int]]] = defaultdict(lambda: (array("i"), array("i", [0])))
    number = numbers.__getitem__
    for row in rows:
        for name, words in row.items():
            columns, ends = found[name]
            columns.extend(map(number, words))
            ends.append(len(columns))
    return {name: (np.asarray(columns), np.asarray(ends)) for name, (columns, ends) in found.items()}


def _membership(groups: Groups, mentions: int) -> csr_array:
    columns = np.fromiter(chain.from_iterable(groups), np.int32)
    ends = np.cumsum([0, *map(len, groups)], dtype=np.int32)
    return csr_array((np.ones(len(columns)), columns, ends), (len(groups), mentions))


def _unit(bag: csr_array) -> csr_array:
    bag.sort_indices()
    bag.data /= np.repeat(np.sqrt(bag.multiply(bag).sum(axis=1)), np.diff(bag.indptr))
    return bag


def _cosines(a: csr_array, b: csr_array) -> Floats:
    """-1 where either bag is empty, since to say nothing is not to disagree."""
    known = (np.diff(a.indptr) > 0) & (np.diff(b.indptr) > 0)
    return np.where(known, a.multiply(b).sum(axis=1), -1.0)


@cache
def _rarities() -> dict[str, float]:
    """Inverse document frequencies in general news. The empty word has that of a word never seen."""
    words = background().filter(pl.col("length") == 1)
    count = pl.col("document_count")
    rarity = ((count.max() + 1) / pl.when(pl.col("term") == "").then(1).otherwise(count)).log()
    return dict(zip(words["term"].to_list(), words.select(rarity.round(6)).to_series().to_list(), strict=True))


@lru_cache(1 << 16)
def _rarity(word: str) -> float:
    return _rarities().get(word) or _rarities()[""]


def weight_of(words: Iterable[str]) -> float:
    """How much these words tell together: the sum of their inverse document frequencies."""
    return math.fsum(map(_rarity, words))
