"""What the pair scorer knows of two groups of mentions. A single mention is a group of one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.sparse import csr_array, hstack

from themeflow.etl import wordnet
from themeflow.etl.language.syntax import Document, Token
from themeflow.etl.language.verbs import EMPTY_VERBS
from themeflow.etl.topics.concepts.features import Features
from themeflow.etl.topics.concepts.words import Floats, Indexes
from themeflow.graph.themes.bags import BAGS, Bags, rarity
from themeflow.graph.themes.propositions import Proposition
from themeflow.graph.themes.relatives import Pair, kinship
from themeflow.graph.themes.runs import distinct, owners, ranks
from themeflow.graph.themes.vectors import vectors

# A group is known by so many of its members.
_EXEMPLARS = 16
_KINSHIP = ("synonyms", "kind_of", "siblings", "spelling")
# One side's first bag is also compared with the other's second.
_CROSSED = (("arguments", "sentence"), ("agent", "patient"), ("event", "window"), ("event", "arguments"))
_USUAL = ("sentence", "arguments", "syntax")
_DIGITS = 5
_MENTIONS_AT_ONCE = 20_000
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
        self.mentions, self._articles = mentions, len(documents)
        self._bags = Bags(mentions, documents)
        self._events = sorted({each.event for each in mentions})
        number = {event: place for place, event in enumerate(self._events)}
        self._event = np.array([number[each.event] for each in mentions])
        self._kept = self._bags.weighted(np.arange(len(mentions))) if len(mentions) <= _MENTIONS_AT_ONCE else None
        self._event_vectors = vectors(self._events)
        uses, spread = np.bincount(self._event), self._reach(self._event, np.arange(len(mentions)))
        of_events = {
            "senses": np.array([len(wordnet.senses(event, "VERB")) for event in self._events]),
            "spread": spread / len(documents),
            "repeats": uses / spread,
        }
        traits = _traits(mentions) | {name: values[self._event] for name, values in of_events.items()} | self._usual()
        self._trait_names, self._traits = list(traits), np.array(list(traits.values()), np.float64).T.copy()

    def _reach(self, group: Indexes, mention: Indexes) -> Indexes:
        """How many articles each group's mentions come from."""
        return np.bincount(distinct(group * self._articles + self._bags.article[mention]) // self._articles)

    def _rows(self, mentions: Indexes) -> csr_array:
        return self._bags.weighted(mentions) if self._kept is None else self._kept[mentions]

    def _usual(self) -> Features:
        """Each mention's mean cosine with the others of its word: high if the word tells of one event here."""
        order = np.argsort(self._event, kind="stable")
        firsts = np.searchsorted(self._event[order], self._event[order][_MENTIONS_AT_ONCE::_MENTIONS_AT_ONCE])
        sums = {name: np.zeros(len(order)) for name in _USUAL}
        for batch in np.split(order, firsts):
            rows = self._rows(batch)
            for name, found in sums.items():
                bag = self._bags.part(rows, name)
                row = np.arange(len(batch)).repeat(np.diff(bag.indptr))
                cell = np.unique(self._event[batch][row] * self._bags.width + bag.indices, return_inverse=True)[1]
                found[batch] = np.bincount(row, (np.bincount(cell, bag.data)[cell] - bag.data) * bag.data, len(batch))
        others = np.maximum(np.bincount(self._event) - 1, 1)[self._event]
        return {f"usual {name}": found / others for name, found in sums.items()}

    def compare(self, groups: Groups, left: Indexes, right: Indexes, habits: Habits) -> Features:
        """The features of each pair of groups, whichever comes first. A group's mentions have one word.

        Training samples the features by their order.
        """
        used, ends = np.unique(np.append(left, right), return_inverse=True)
        groups, left, right = [groups[number] for number in used.tolist()], ends[: len(left)], ends[len(left) :]
        group, mention = owners(groups), np.fromiter(chain.from_iterable(groups), np.intp)
        event = self._event[mention[ranks(group) == 0]]
        known_by = ranks(group) < _EXEMPLARS
        exemplars, size = mention[known_by], np.bincount(group[known_by])
        columns, ends = np.arange(len(exemplars), dtype=np.int32), np.append(0, size.cumsum()).astype(np.int32)
        members = csr_array((np.ones(len(exemplars)), columns, ends), (len(groups), len(exemplars)))
        rows = self._rows(exemplars)
        rows = rows if len(exemplars) == len(groups) else self._bags.unit(members @ rows)
        traits = dict(zip(self._trait_names, (members @ self._traits[exemplars]).T / size, strict=True))
        traits["recurring"] = np.array([habits.recurring.get(self._events[each], 0.0) for each in event.tolist()])
        traits["reach"], traits["size"] = self._reach(group, mention) / self._articles, size
        table = np.array(list(traits.values())).round(_DIGITS)
        sides = table.take(left, axis=1), table.take(right, axis=1)
        found = dict(zip(BAGS, self._cosines(rows, left, rows, right).round(_DIGITS), strict=True))
        for name, least, most in zip(traits, np.minimum(*sides), np.maximum(*sides), strict=True):
            found[f"least {name}"], found[f"most {name}"] = least, most
        parts = {name: self._bags.part(rows, name) for name in set(chain(*_CROSSED))}
        of_words = self._of_words(event[left], event[right], habits)
        others = self._crossed(parts, left, right) | {
            name: of_words.pop(name) for name in ("partners", "event meaning")
        }
        others |= self._meanings(parts, left, right) | of_words
        return found | {name: values.round(_DIGITS) for name, values in others.items()}

    def _crossed(self, parts: Mapping[str, csr_array], left: Indexes, right: Indexes) -> Features:
        ours, theirs = (hstack([parts[name] for name in side], "csr") for side in zip(*_CROSSED, strict=True))
        crossed = np.maximum(self._cosines(ours, left, theirs, right), self._cosines(ours, right, theirs, left))
        return {f"{a} in {b}": values for (a, b), values in zip(_CROSSED, crossed, strict=True)}

    def _meanings(self, parts: Mapping[str, csr_array], left: Indexes, right: Indexes) -> Features:
        """The cosines of the sums of the words' vectors."""
        found = {}
        embedded = distinct(np.append(parts["arguments"].indices, parts["window"].indices))
        table = vectors([self._bags.words[column] for column in embedded.tolist()])
        for name in ("arguments", "window"):
            meanings = parts[name][:, embedded] @ table
            lengths = np.maximum(np.sqrt(np.einsum("ij,ij->i", meanings, meanings)), 1e-9)
            found[f"{name} meaning"] = _dots(meanings, left, right) / (lengths[left] * lengths[right])
        return found

    def _cosines(self, a: csr_array, left: Indexes, b: csr_array, right: Indexes) -> Floats:
        """By bag and pair. -1 where either bag is empty, since to say nothing is not to disagree."""
        bags, cells = a.shape[1] // self._bags.width, self._bags.cells
        ours, theirs = (np.bincount(cells(x), None, x.shape[0] * bags).reshape(-1, bags) > 0 for x in (a, b))
        shared = a[left].multiply(b[right])
        sums = np.bincount(cells(shared), shared.data, len(left) * bags).reshape(-1, bags)
        return np.where(ours[left] & theirs[right], sums, -1.0).T

    def _of_words(self, left: Indexes, right: Indexes, habits: Habits) -> Features:
        """There are far fewer pairs of words than of groups."""
        events = self._events
        codes, which = np.unique(np.minimum(left, right) * len(events) + np.maximum(left, right), return_inverse=True)
        first, second = np.divmod(codes, len(events))
        pairs = [(events[a], events[b]) for a, b in zip(first.tolist(), second.tolist(), strict=True)]
        found = {
            "partners": np.array([habits.partners.get(pair, 0.0) for pair in pairs]),
            "event meaning": _dots(self._event_vectors, first, second),
            **dict(zip(_KINSHIP, np.array([kinship(*pair) for pair in pairs]).T, strict=True)),
        }
        return {name: values[which] for name, values in found.items()}


def _dots(rows: Floats, left: Indexes, right: Indexes) -> Floats:
    """A few hundred pairs at a time, which stay in the processor's cache."""
    batches = (slice(start, start + 256) for start in range(0, len(left), 256))
    return np.concatenate([np.einsum("ij,ij->i", rows[left[own]], rows[right[own]]) for own in batches])


def _traits(mentions: Sequence[Proposition]) -> dict[str, Sequence[float]]:
    words = [each.verb for each in mentions]
    determiners = [word.child("det") for word in words]
    return {
        "position": [min(each.sentence.position, 12) for each in mentions],
        "verb": [each.kind == "verb" for each in mentions],
        "plural": [word.tag in ("NNS", "NNPS") for word in words],
        "indefinite": [each is not None and each.lower not in ("the", "this", "that") for each in determiners],
        "untensed": [word.tag in ("VB", "VBG") for word in words],
        "bare": [not each.words for each in mentions],
        "depth": list(map(_depth, words)),
        "empty": [each.event in EMPTY_VERBS for each in mentions],
        "rarity": [rarity(word.lemma) for word in words],
    }


def _depth(word: Token) -> int:
    depth = 0
    while word.head:
        word, depth = word.head, depth + 1
    return depth
