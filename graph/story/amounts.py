"""Numbers that a later article gives otherwise: the tolls and sums of `figures`, and any other count or measure."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from themeflow.etl.language.numbers import Number, find_numbers
from themeflow.etl.language.syntax import Sentence
from themeflow.graph.story.tellings import CORRECTING, Change, Telling, Words
from themeflow.graph.story.wordings import AGENT, PATIENT, SOURCE

# Smaller counts are of this or that incident, and often equal by chance.
_TELLING_VALUE = 6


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


def corrected_amounts(tellings: Sequence[Telling], figures: pl.DataFrame) -> Iterator[Change]:
    """A number is corrected by name ("63 minutes, not 47"), or by a later account of the same past event."""
    tracked = set(figures["sentence_id", "start_char"].iter_rows())
    amounts = [
        a for telling in tellings for a in _amounts(telling) if (a.words.sentence.id, a.words.start) not in tracked
    ]
    accounts: dict[tuple[object, ...], list[_Amount]] = defaultdict(list)
    by_value: dict[tuple[str, float], list[_Amount]] = defaultdict(list)
    for amount in amounts:
        by_value[amount.unit, amount.number.value].append(amount)
        if amount.telling.happened and amount.number.value >= _TELLING_VALUE:
            others = frozenset((role, p.key) for role, p in amount.telling.core.items() if role != amount.role)
            accounts[amount.telling.word, amount.role, amount.unit, others].append(amount)
    wrong: dict[tuple[str, float], tuple[_Amount, bool]] = {}
    for amount in amounts:
        for value in _rejected_values(amount):
            wrong[amount.unit, value] = amount, True
    for account in accounts.values():
        last = account[-1]
        if len({(a.telling.sentence.document_id, a.number.value) for a in account}) > len(
            {a.telling.sentence.document_id for a in account}
        ):
            continue  # an article has two such numbers, so they are of two things
        for amount in account:
            if amount.telling.precedes(last.telling) and _revises(last, amount):
                wrong.setdefault((amount.unit, amount.number.value), (last, False))
    for key, (right, named) in wrong.items():
        for amount in by_value[key]:
            one, other = amount.telling, right.telling
            apart = one.sentence.document_id != other.sentence.document_id
            if apart and (not other.precedes(one) if named else one.precedes(other) and _share_a_party(amount, right)):
                if named or right.number.value < amount.number.value:
                    yield Change(right.words, amount.words, "retracts", "correction", True)
                else:
                    yield Change(right.words, amount.words, "supersedes", "figure", True)


def _amounts(telling: Telling) -> Iterator[_Amount]:
    if telling.word == SOURCE:
        return
    nouns = {head: role for role, head in telling.heads.items()}
    for child in telling.verb.children:
        noun = child.child("pobj") if child.dep == "prep" else child if child.dep in ("npadvmod", "attr") else None
        if noun:
            nouns.setdefault(noun, child.lower if child.dep == "prep" else "")
    for noun, role in nouns.items():
        digits = noun.child("nummod")
        if digits and noun.pos == "NOUN":
            for number in find_numbers(telling.sentence.tokens):
                if number.first <= digits.i <= number.last and number.bound != "vague":
                    yield _Amount(telling, role, noun.lemma, number)


def _rejected_values(amount: _Amount) -> Iterator[float]:
    """The numbers that follow it after "not", "rather than" or "instead of", or that it is corrected from."""
    sentence = amount.telling.sentence
    if not amount.telling.factual:
        return
    revising = any(token.lemma in CORRECTING or token.lemma == "revise" for token in sentence.tokens)
    for number in find_numbers(sentence.tokens):
        start = number.opening - (sentence.word_at(number.opening - 1) in ("the", "for", "by"))
        before = sentence.word_at(start - 2), sentence.word_at(start - 1)
        rejected = before[1] == "not" or before in (("rather", "than"), ("instead", "of"))
        if 0 < number.first - amount.number.last <= 10 and (rejected or (revising and before[1] == "from")):
            yield number.value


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
