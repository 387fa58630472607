"""How a sentence stands to the story's last reports: whether they came after it, and take up what it tells."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import log1p

import numpy as np
from numpy.typing import NDArray

from themeflow.etl.language.syntax import Sentence, Token
from themeflow.etl.stage import Inputs
from themeflow.graph.story.fitness.wording import claimed_verb
from themeflow.graph.story.fitness.words import TOP, Row, Vector, merged, norm, word_of

Article = Sequence[tuple[Sentence, Vector]]
_REPORTS = 12  # no more are compared with
_UPPER = 7  # sentences of an article
_LONG_AGO, _LATELY = 30, 2  # days


@dataclass
class _Told:
    """What some reports have: all their numbers and, near their tops, what they count and what has happened."""

    numbers: set[str] = field(default_factory=set)
    counted: set[str] = field(default_factory=set)
    happened: set[str] = field(default_factory=set)

    def read(self, article: Article) -> "_Told":
        for place, (sentence, _) in enumerate(article):
            self.numbers.update([word.lower for word in sentence.tokens if word.tag == "CD"])
            for word in sentence.tokens if place < _UPPER else ():
                if word.dep == "nummod" and word.head:
                    self.counted.add(word_of(word.head))
                elif word.tag in ("VBD", "VBN") and not _is_ahead(word):
                    self.happened.add(word_of(word))
        return self

    @classmethod
    def joined(cls, parts: Sequence["_Told"]) -> "_Told":
        return cls(*(set().union(*(vars(part)[name] for part in parts)) - {""} for name in vars(cls())))


class Timing:
    """`articles` has the usable sentences of each article. One with no date counts as being of the last day."""

    def __init__(self, inputs: Inputs, articles: Mapping[str, Article], story: Sequence[str]) -> None:
        dated = {id: day.toordinal() for id, day in inputs["documents"]["document_id", "date"].iter_rows() if day}
        days = [dated[id] for id in story if id in dated]
        self._first, self._last = min(days, default=0), max(days, default=0)
        self._day = {id: dated.get(id, self._last) for id in articles}
        self._reports = np.array(story[-_REPORTS:])
        self._days = np.array([self._day[id] for id in self._reports])
        self._told = [_Told().read(articles[id]) for id in self._reports]
        texts = [[vector for _, vector in articles[id]] for id in self._reports]
        self._rows = {word: row for row, word in enumerate(merged([merged(own) for own in texts]), 1)}
        # For each word and report: its weight in the lead, near the top and anywhere, and whether it is there at all.
        self._table = np.zeros((len(self._rows) + 1, 4, len(texts)))
        for report, own in enumerate(texts):
            for part, vector in enumerate((own[0], merged(own[:TOP]), merged(own))):
                rows = [self._rows[word] for word in vector]
                self._table[rows, part, report] = np.array([*vector.values()]) / norm(vector)
        self._table[:, 3] = self._table[:, 2] > 0
        self._times = defaultdict(list)
        times = inputs["times"].drop_nulls(["first_day", "last_day"])
        for id, first, last in times["sentence_id", "first_day", "last_day"].iter_rows():
            self._times[id].append((first.toordinal(), last.toordinal()))

    def features(self, id: str, article: Article) -> Iterator[Row]:
        """A row for each of an article's sentences."""
        day, vectors = self._day[id], [vector for _, vector in article]
        others = self._reports != id
        later, beside = self._days > day, others & (self._days == day)
        wholes = [merged(vectors[:TOP]), merged(vectors), *vectors]
        sums = self._sums(wholes)
        lead, top, body = (sums[:, :3] / np.array([norm(own) for own in wholes])[:, None, None]).swapaxes(0, 1)
        within = sums[:, 3] / np.array([[sum(own.values()) or 1] for own in wholes])
        shared = {
            "age": log1p(max(self._last - day, 0)),
            "age in story": max(self._last - day, 0) / max(self._last - self._first, 1),
            "story length": log1p(self._last - self._first),
            "wait": log1p(min(self._days[later] - day, default=0)),
            "followed": later.any(),
            "later reports": log1p(later.sum()),
            "reports beside": log1p(beside.sum()),
            "top followed": (top[0] * later).max(),
            "top followed often": log1p(top[0] @ later),
            "body followed": (body[1] * later).max(),
            "top like tops": top[0] @ others / max(others.sum(), 1),
        }
        measures = {
            "in later top": (top * later).max(axis=1),
            "in top beside": (top * beside).max(axis=1),
            "in later report": (within * later).max(axis=1),
            "like leads": lead @ others / max(others.sum(), 1),
            "like a lead": (lead * others).max(axis=1),
        }
        after, alongside = (_Told.joined([self._told[n] for n in np.flatnonzero(own)]) for own in (later, beside))
        for (sentence, _), values in zip(article, np.column_stack([*measures.values()])[2:].tolist(), strict=True):
            row: Row = shared | dict(zip(measures, values, strict=True))
            awaited = {word_of(word) for word in sentence.tokens if word.tag[0] == "V" and _is_ahead(word)}
            counts = [(word.lower, word_of(word.head)) for word in sentence.tokens if _is_count(word) and word.head]
            for name, told in (("later", after), ("beside", alongside)):
                row[f"happened {name}"] = not awaited.isdisjoint(told.happened)
                row[f"recounted {name}"] = any(of in told.counted and own not in told.numbers for own, of in counts)
            row["count confirmed"] = any(own in after.numbers for own, _ in counts)
            for mark in [*self._marks(sentence, day), *["count"] * bool(counts)]:
                row |= {mark: 1, f"{mark}, followed": shared["followed"], f"{mark}, retold": row["in later top"]}
            yield row

    def _sums(self, vectors: Sequence[Vector]) -> NDArray[np.float64]:
        """The rows of the table for each vector's words, weighted and added up."""
        rows = [self._rows.get(word, 0) for vector in vectors for word in ("", *vector)]
        weights = np.array([weight for vector in vectors for weight in (0, *vector.values())])
        starts = np.cumsum([0, *(len(vector) + 1 for vector in vectors[:-1])])
        return np.asarray(np.add.reduceat(self._table[rows] * weights[:, None, None], starts))

    def _marks(self, sentence: Sentence, day: int) -> list[str]:
        """The times and tenses by which a sentence may be of its day."""
        times, verb = self._times.get(sentence.id, ()), claimed_verb(sentence)
        tags = {word.tag for word in (verb, *verb.dependents("aux", "auxpass"))}
        marks = {
            "due": any(day < first and last <= self._last for first, last in times),
            "not yet due": any(day < first and last > self._last for first, last in times),
            "long ago": any(last < day - _LONG_AGO for _, last in times),
            "just now": any(first == last and 0 <= day - first <= _LATELY for first, last in times),
            "holds now": not tags.isdisjoint(("VBZ", "VBP")),
            "may be": "MD" in tags,
            "goes on": "VBG" in tags,
            "is over": "VBD" in tags and "VBG" not in tags,
            "aims": verb.child("xcomp") is not None,
            "foretells": any(word.lemma in ("will", "would") for word in sentence.tokens),
        }
        return [mark for mark, holds in marks.items() if holds]


def _is_ahead(verb: Token) -> bool:
    return verb.tag in ("VB", "VBG") or any(word.tag in ("MD", "TO") for word in verb.children)


def _is_count(word: Token) -> bool:
    return word.dep == "nummod" and word.entity == "CARDINAL"
