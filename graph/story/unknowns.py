"""What first reports do not know yet: "no word of casualties", "no one has claimed", "the cause is unknown".

These name no party, so they are answered by the news at the head of a later article about the same place.
"""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import polars as pl

from themeflow.etl.language.entities import PLACE_TYPES
from themeflow.etl.language.syntax import Document, Sentence, Token
from themeflow.etl.language.word_lists import word_set
from themeflow.graph.story.forms import AGENT, CAUSE, DEAD, PATIENT, object_of
from themeflow.graph.story.tellings import OPENING, Change, Telling, Words

# For each word, what would answer it: a kind of figure, an arrest or a claim of responsibility.
_ANSWERS = {
    **dict.fromkeys(word_set("casualty"), ("dead", "injured")),
    **dict.fromkeys(word_set("death fatality kill die"), ("dead",)),
    **dict.fromkeys(word_set("injury injure hurt wound"), ("injured", "dead")),
    **dict.fromkeys(word_set("arrest detain"), ("arrest",)),
    "claim": ("claim",),
}
_TELLING = word_set("be have make report confirm know give receive announce")
_NEWS = word_set("word report information detail news")
_KNOWING = word_set("know known clear determine establish identify")
_UNKNOWN = word_set("unknown unclear undetermined in_investigation investigate mystery")
# For how many days an answer is looked for, and among how many of each day's.
_DAYS = {"dead": 7, "injured": 7, "arrest": 15, "claim": 15}
_COMPARED = 20


def unknowns(tellings: Sequence[Telling], figures: pl.DataFrame, documents: Sequence[Document]) -> Iterator[Change]:
    sentences = {sentence.id: sentence for document in documents for sentence in document.sentences}
    leads = {document.id: document.sentences[:OPENING] for document in documents if document.sentences}
    reported = figures.filter(pl.col("stance") == "report")["kind", "date", "sentence_id", "start_char", "end_char"]
    found = [(kind, date, Words(sentences[id], start, end)) for kind, date, id, start, end in reported.iter_rows()]
    found += [("arrest", t.date, t.words) for t in tellings if t.happened and t.word in ("arrest", "detain")]
    found += [("claim", t.date, t.words) for t in tellings if t.happened and _is_of_responsibility(t)]
    known = {(kind, words.sentence.document_id) for kind, _, words in found}
    news: dict[tuple[str, datetime.date | None], list[Words]] = defaultdict(list)
    for kind, date, words in found:
        if words.sentence.position < OPENING or kind == "claim":
            news[kind, date].append(words)
    for telling in tellings:
        if (word := _unknown(telling)) is None:
            continue
        kinds, sentence, date = _ANSWERS[word.lemma], telling.sentence, telling.date
        if any((kind, sentence.document_id) in known for kind in kinds):
            continue  # its article has the answer, so this is of another incident
        places = _places([sentence]) or _places(leads[sentence.document_id])
        days = (
            (kind, date and date + datetime.timedelta(n)) for kind in kinds for n in range(_DAYS[kind] if date else 1)
        )
        for answer in (words for day in days for words in news[day][:_COMPARED]):
            there = _places([answer.sentence]) or _places(leads[answer.sentence.document_id])
            if not places or not there or places & there:
                kind = "figure" if kinds[0] in ("dead", "injured") else "outcome"
                yield Change(answer, Words(sentence, word.start, word.end), "supersedes", kind, True)
                break
    yield from _causes_found(tellings)
    yield from _missing_counted(figures, sentences)


def _missing_counted(figures: pl.DataFrame, sentences: Mapping[str, Sentence]) -> Iterator[Change]:
    """When the story's death toll has since risen, a count of the missing no longer holds."""

    def words(row: Mapping[str, Any]) -> Words:
        return Words(sentences[row["sentence_id"]], row["start_char"], row["end_char"])

    tolls = figures.filter("central", kind="dead").sort("date", "sentence_id")
    risen = tolls.filter("outdated")["date"].max()
    if risen is not None and (latest := tolls.filter("latest", pl.col("date") > risen).to_dicts()):
        for row in figures.filter("latest", pl.col("date") <= risen, kind="missing").to_dicts():
            yield Change(words(latest[0]), words(row), "supersedes", "figure", True)


def _is_of_responsibility(telling: Telling) -> bool:
    return telling.word == "claim" and PATIENT in telling.heads and telling.heads[PATIENT].lemma == "responsibility"


def _places(sentences: Sequence[Sentence]) -> set[str]:
    """The parser knows few small places, so any name after "in" or "near" counts."""
    named = (token for sentence in sentences for token in sentence.tokens if token.pos == "PROPN")
    return {t.lemma for t in named if t.entity in PLACE_TYPES or (t.head and t.head.lower in ("in", "near"))}


def _unknown(telling: Telling) -> Token | None:
    """The telling word of "no word of casualties", "no injuries were reported" or "nobody was hurt"."""
    verb = telling.verb
    open_question = telling.status == "question" and verb.dep != "ROOT"
    if not ((telling.negated and telling.factual) or open_question) or telling.tense == "ahead":
        return None
    if telling.word == "claim":
        return telling.token if _is_of_responsibility(telling) else None
    if verb.lemma in _ANSWERS:
        anyone = telling.heads.get(PATIENT)
        return verb if anyone and anyone.lower in ("one", "nobody", "anyone", "anybody") else None
    nouns = verb.dependents("attr", "dobj", "nsubjpass") if verb.lemma in _TELLING and telling.word != DEAD else []
    below = (word for noun in nouns for word in (noun.subtree() if noun.lemma in _NEWS else [noun]))
    word = next(
        (word for word in below if word.lemma in _ANSWERS and word.lemma != "claim" and word.pos == "NOUN"), None
    )
    narrowed = word and (word.child("compound") or any(w.lower != "immediate" for w in word.dependents("amod")))
    return None if narrowed or object_of(verb, "among") or (word and object_of(word, "among", "to")) else word


def _causes_found(tellings: Sequence[Telling]) -> Iterator[Change]:
    found: dict[str, Telling] = {}
    for telling in tellings:
        stated = telling.word == CAUSE and telling.happened and telling.is_news and AGENT in telling.parties
        if stated and (effect := telling.parties.get(PATIENT)) and effect.whole:
            found[effect.key] = telling
    for telling in tellings:
        cause = telling.heads.get(PATIENT)
        if cause and cause.lemma == "cause" and telling.word in (_KNOWING if telling.negated else _UNKNOWN):
            answer = (what := object_of(cause, "of")) and found.get(what.lemma)
            if answer and telling.precedes(answer):
                yield Change(answer.words, telling.words, "supersedes", "outcome", True)
