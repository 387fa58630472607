"""Numbers that a later article gives otherwise: the tolls and sums of `figures`, and any other count or measure."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import polars as pl

from themeflow.etl.language.numbers import Number, numbers_of
from themeflow.etl.language.speech import SPEECH
from themeflow.etl.language.syntax import NOMINAL, Document, Sentence
from themeflow.graph.story.forms import AGENT, PATIENT, SOURCE
from themeflow.graph.story.tellings import Change, Telling, Words

# Smaller counts are of this or that incident, and often equal by chance.
_TELLING_VALUE = 6
_REJECTING = re.compile(r"\b(?:not|rather than|instead of|revis\w+|correct\w+)\b")
_REJECTED = re.compile(r"\b(?:(?<!if )not|rather than|instead of)(?: for| by)?(?: the)?$")
_NEAR = 8


@dataclass(frozen=True, slots=True, eq=False)
class _Amount:
    telling: Telling
    role: str
    unit: str
    number: Number

    @property
    def words(self) -> Words:
        return _words(self.telling.sentence, self.number)


def revised_figures(
    figures: pl.DataFrame, sentences: Mapping[str, Sentence], origins: pl.DataFrame
) -> Iterator[Change]:
    """An outdated figure gives way to the best report of the latest. Those of one day dispute if they differ."""
    origin = dict(origins.select("document_id", "origin_id").iter_rows())
    for measure in figures.partition_by("measure", maintain_order=True):
        rows = [(Words(sentences[r["sentence_id"]], r["start_char"], r["end_char"]), r) for r in measure.to_dicts()]
        rows.sort(key=lambda row: (not row[0].sentence.usable, row[1]["bound"] == "vague", row[0].sentence.position))
        latest = [(words, row) for words, row in rows if row["latest"]]
        newest = max((row["date"] for _, row in latest if row["date"]), default=None)
        best = next((words for words, row in latest if row["date"] == newest and words.sentence.usable), None)
        best = best or next((words for words, _ in latest), None)
        by_day = defaultdict[object, dict[float, Words]](dict)
        for words, row in rows:
            if row["outdated"] and best:
                yield Change(best, words, "supersedes", "figure", True)
            if row["disputed"]:
                by_day[row["date"]].setdefault(row["value"], words)
        for day in by_day.values():
            *others, highest = (day[value] for value in sorted(day))
            for words in others:
                if origin[words.sentence.document_id] != origin[highest.sentence.document_id]:
                    yield Change(highest, words, "disputes", "figure", False)


def renamed_numbers(documents: Sequence[Document]) -> Iterator[Change]:
    """A number that a sentence corrects by name, "63 minutes, not 47", is wrong wherever else it measures the same."""
    corrected = [
        (document, sentence, right, wrong)
        for document in documents
        for sentence in document.sentences
        if len(numbers_of(sentence)) > 1 and _REJECTING.search(sentence.text)
        for right, wrong in _corrected(sentence)
    ]
    values = {wrong.value: (document, sentence, right, wrong) for document, sentence, right, wrong in corrected}
    correcting = {sentence for _, sentence, _, _ in corrected}
    for earlier in documents if values else ():
        for told, number in ((each, number) for each in earlier.sentences for number in numbers_of(each)):
            if number.value not in values or told in correcting:
                continue
            later, sentence, right, wrong = values[number.value]
            if later is earlier or (later.date and earlier.date and later.date < earlier.date):
                continue
            unit = _unit(sentence, wrong) or _unit(sentence, right)
            shared = _content(sentence) & _content(told)
            if _unit(told, number) == unit and (shared - {unit} or (unit and number.value >= _TELLING_VALUE)):
                yield Change(_words(sentence, right), _words(told, number), "retracts", "correction", True)


def _corrected(sentence: Sentence) -> Iterator[tuple[Number, Number]]:
    """The right number and the wrong one, of "63, not 47", "revised to 63 from 47" and "corrected from 47 to 63"."""
    revising = any(token.lemma in ("revise", "correct") for token in sentence.tokens)
    for first, second in pairwise(numbers_of(sentence)):
        between = [token.lower for token in sentence.tokens[first.last + 1 : second.opening]]
        if len(between) > _NEAR or "vague" in (first.bound, second.bound) or sentence.tokens[first.first].quoted:
            continue
        steps = sentence.word_at(first.opening - 1), sentence.word_at(second.opening - 1)
        if _REJECTED.search(" ".join(between)) or (revising and steps == ("to", "from")):
            yield first, second
        elif revising and steps == ("from", "to"):
            yield second, first


def _unit(sentence: Sentence, number: Number) -> str:
    noun = sentence.tokens[number.last].head
    return noun.lemma if noun and noun.i > number.last and noun.pos == "NOUN" else ""


def _content(sentence: Sentence) -> set[str]:
    return {token.lemma for token in sentence.tokens if token.pos in (*NOMINAL, "VERB") and token.lemma not in SPEECH}


def revised_amounts(tellings: Sequence[Telling], figures: pl.DataFrame) -> Iterator[Change]:
    """A later account of one past event gives another number: "the outage lasted 63 minutes"."""
    tracked = set(figures["sentence_id", "start_char"].iter_rows())
    accounts: dict[tuple[object, ...], list[_Amount]] = defaultdict(list)
    by_value: dict[tuple[str, float], list[_Amount]] = defaultdict(list)
    for amount in (amount for telling in tellings for amount in _amounts(telling)):
        telling = amount.telling
        if (telling.sentence.id, amount.words.start) not in tracked and amount.number.value >= _TELLING_VALUE:
            by_value[amount.unit, amount.number.value].append(amount)
            if telling.happened:
                others = frozenset((role, party.key) for role, party in telling.core.items() if role != amount.role)
                accounts[telling.word, amount.role, amount.unit, others].append(amount)
    wrong: dict[tuple[str, float], _Amount] = {}
    for account in accounts.values():
        told = {(amount.telling.sentence.document_id, amount.number.value) for amount in account}
        if len(told) == len(dict(told)):  # two such numbers in one article are of two things
            last = account[-1]
            revised = (a for a in account if a.telling.precedes(last.telling) and _revises(last, a))
            wrong.update({(amount.unit, amount.number.value): last for amount in revised})
    for key, right in wrong.items():
        for amount in by_value[key]:
            if amount.telling.precedes(right.telling) and _share_a_party(amount, right):
                yield Change(right.words, amount.words, "supersedes", "figure", True)


def _amounts(telling: Telling) -> Iterator[_Amount]:
    if telling.word == SOURCE or not numbers_of(telling.sentence):
        return
    nouns = {head: role for role, head in telling.heads.items()}
    for child in telling.verb.children:
        noun = child.child("pobj") if child.dep == "prep" else child if child.dep in ("npadvmod", "attr") else None
        if noun:
            nouns.setdefault(noun, child.lower if child.dep == "prep" else "")
    for noun, role in nouns.items():
        digits = noun.child("nummod")
        if digits and noun.pos == "NOUN":
            for number in numbers_of(telling.sentence):
                if number.first <= digits.i <= number.last and number.bound != "vague":
                    yield _Amount(telling, role, noun.lemma, number)


def _revises(later: _Amount, earlier: _Amount) -> bool:
    new, old = later.telling, earlier.telling
    if later.number.covers(earlier.number.value) or earlier.number.covers(later.number.value):
        return False
    if new.is_at_other_time(old) or (new.when and old.date and new.when[1] > old.date):
        return False
    if later.number.bound in ("least", "over") and later.number.value < earlier.number.value:
        return False
    shared = [role for role in new.parties if role in old.parties]
    if not all(new.parties[role].may_be(old.parties[role]) for role in shared):
        return False
    return all(role in shared for role in new.parties if role not in (AGENT, PATIENT, later.role))


def _share_a_party(one: _Amount, other: _Amount) -> bool:
    return any(a.key == b.key for a in one.telling.core.values() for b in other.telling.core.values()) or (
        one.telling.word == other.telling.word
    )


def _words(sentence: Sentence, number: Number) -> Words:
    return Words(sentence, sentence.tokens[number.first].start, sentence.tokens[number.last].end)
