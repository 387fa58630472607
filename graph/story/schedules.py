"""Dates that have been moved: "the launch moves to May 4" replaces "the launch is planned for April 6"."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from themeflow.etl.language.syntax import MODIFYING, Document
from themeflow.etl.language.word_lists import word_set
from themeflow.graph.story.tellings import Change, Words

_SETTING = word_set("plan schedule set slate")
_MOVING = word_set("move delay postpone reschedule push shift defer")


class _Fixture(NamedTuple):
    """An event's day, as an article of the date `told` gives it. `marks` are the words that say which event."""

    words: Words
    marks: frozenset[str]
    day: datetime.date
    told: datetime.date


def moved_dates(documents: Sequence[Document], times: pl.DataFrame) -> Iterator[Change]:
    sentences = {s.id: (s, document.date) for document in documents for s in document.sentences}
    fixed: dict[str, list[_Fixture]] = defaultdict(list)
    moves: list[tuple[str, _Fixture]] = []
    dated = times.drop_nulls("first_day").sort("sentence_id", "start_token")
    for id, start, day in dated["sentence_id", "start_token", "first_day"].iter_rows():
        sentence, told = sentences[id]
        link = sentence.token_at(start - 1)
        verb = link.head if link else None
        if link is None or verb is None or told is None or verb.child("neg", "mark"):
            continue
        event = verb.child("dobj", "nsubjpass") or verb.child("nsubj")
        if event is None or event.pos != "NOUN" or any(c.tag == "MD" and c.lower != "will" for c in verb.children):
            continue
        marks = frozenset(word.lemma for word in event.subtree() if word.dep in (*MODIFYING, "pobj", "poss"))
        fixture = _Fixture(Words(sentence, verb.start, verb.end), marks, day, told)
        if verb.lemma in _MOVING and link.lower in ("to", "until"):
            moves.append((event.lemma, fixture))
            fixed[event.lemma].append(fixture)
        elif verb.lemma in _SETTING and link.lower == "for":
            fixed[event.lemma].append(fixture)
    for noun, move in moves:
        for old in fixed[noun]:
            if old.told < move.told and old.day != move.day and (old.marks <= move.marks or move.marks <= old.marks):
                yield Change(move.words, old.words, "supersedes", "outcome", True)
