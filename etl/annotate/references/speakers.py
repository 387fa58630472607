"""Sentences that are not their writer's statement of fact: a turn of a transcript, an opinion, an item of a list."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

import polars as pl

from themeflow.etl.annotate.references.need import Need
from themeflow.etl.language.entities import is_known_place
from themeflow.etl.language.negation import is_negation
from themeflow.etl.language.numbers import NUMBER_WORDS
from themeflow.etl.language.pronouns import PRONOUNS
from themeflow.etl.language.speech import IMPUTING, has_speaker, speakers
from themeflow.etl.language.stance.voices import turn_speakers
from themeflow.etl.language.syntax import FINITE, Document, Sentence
from themeflow.etl.language.word_lists import word_set

_NAMELESS = re.compile(r"(?i).\.?|question|answer|(?:unidentified|unknown|speaker|audience|voice)\b.*")
# Headings under which nothing is a fact.
_UNVOUCHED = word_set(
    """myth rumor rumour claim allegation accusation charge hoax lie falsehood false untrue proposal demand option idea
    plan promise goal risk scenario prediction theory question argument recommendation"""
)
_QUOTABLE = "An opinion piece"
_LONGEST_LIST = 10  # items


def unvouched_kinds(voices: pl.DataFrame, sentences: Mapping[str, Sentence]) -> dict[str, str]:
    """By sentence id: "opinion", or "quotation" for quoted words that have no marks of their own.

    All of an opinion piece is marked, so that no run of its sentences can start from one that cites a source. Where
    there is nothing else to tell, it is quoted.
    """
    kinds, is_all_opinion = {}, voices["opinion"].all()
    columns = ("sentence_id", "status", "attributed", "quoted", "opinion")
    for id, status, attributed, quoted, opinion in voices.select(columns).iter_rows():
        if opinion or (status == "opinion" and not attributed and not quoted):
            kinds[id] = _QUOTABLE if is_all_opinion else "opinion"
        elif quoted and not any(token.quoted for token in sentences[id].tokens):
            kinds[id] = "quotation"
    return kinds


class Voices:
    """Whose words the sentences of one article are. `unvouched` has the kinds that `unvouched_kinds` gives."""

    def __init__(self, document: Document, unvouched: Mapping[str, str]) -> None:
        self._unvouched = unvouched
        self._turns = turn_speakers(document)
        self._items = {sentence.id for sentence in _list_items(document)}

    def excuses(self, sentence: Sentence, fault: str) -> bool:
        """A speaker's label can make a sentence look like furniture, or parse as a fragment."""
        speaker = self._turns.get(sentence.id)
        if speaker is None or _is_nobody(speaker):
            return False
        return fault in ("furniture", "fragment") and sentence.text.startswith(speaker)

    def with_speaker(self, sentence: Sentence, found: list[Need]) -> list[Need]:
        """The sentence's other needs, and the one that keeps it from passing for the writer's fact."""
        whole = 0, len(sentence.text)
        if speaker := self._turns.get(sentence.id):
            return _as_quotation(sentence, speaker, found)
        if (kind := self._unvouched.get(sentence.id)) == _QUOTABLE:
            return _as_quotation(sentence, _QUOTABLE, found)
        if kind:
            return [Need(*whole, kind), *found]
        if sentence.id in self._items:
            return [Need(*whole, "item"), *found]
        if any(token.quoted for token in sentence.tokens) and not has_speaker(sentence):
            return [Need(*whole, "quotation"), *found]
        return found


def _is_nobody(speaker: str) -> bool:
    """A round-up heads each paragraph with a country, which has said nothing."""
    return bool(_NAMELESS.fullmatch(speaker)) or is_known_place(speaker.lower())


def _as_quotation(sentence: Sentence, speaker: str, found: Sequence[Need]) -> list[Need]:
    """A turn is quoted word for word after its speaker's name, which explains its "I" and "we"."""
    text = sentence.text
    opens = text.startswith(speaker) and ": " in text[: len(speaker) + 45]
    if _is_nobody(speaker) or any(token.quoted for token in sentence.tokens):
        return [Need(0, len(text), "quotation"), *found]
    label, _, words = text.partition(": ") if opens else (speaker, "", text)
    name = speaker.title() if speaker.isupper() else speaker
    shown = f'{name}{label[len(speaker) :]} said: "{words}"'
    first = len(text) - len(words)
    others = [
        # What is moved or decided at a meeting is often known only as "the launch", with no sentence to introduce it.
        replace(need, first=None, later=None, clear=need.clear or (need.kind == "description" and bool(need.cues)))
        for need in found
        # A speaker may well begin with "Then" or "But".
        if (need.start > first or (need.start == first and need.kind not in ("adverb", "connective")))
        and PRONOUNS.get(text[need.start : need.end].lower()) not in ("i", "we")
    ]
    return [Need(0, len(text), "speaker", clear=True, first=shown, later=shown), *others]


def _list_items(document: Document) -> Iterator[Sentence]:
    """The paragraphs after a lead-in, whose bullets the readers have taken off.

    A list is taken to run for as many items as its lead-in counts, or else until a paragraph cites a source of its own.
    """
    left, counted, fresh = 0, False, False
    for _, group in groupby(document.sentences, lambda sentence: sentence.paragraph):
        paragraph = list(group)
        if not (counted or fresh) and (len(paragraph) > 3 or any(speakers(paragraph[0]))):
            left = 0
        if left:
            yield from paragraph
            # A lead-in to a quotation has only that to govern, and a list of phrases has no sentences.
            ended = paragraph[0].tokens[0].quoted or not any(token.tag in FINITE for token in paragraph[0].tokens)
            left = 0 if ended and fresh else left - 1
        if fresh := _governs(paragraph[-1]):
            count = _count(paragraph[-1])
            left, counted = count or _LONGEST_LIST, bool(count)


def _governs(lead_in: Sentence) -> bool:
    """Whether it says what the items are. Those under "Key facts:" or "Here is what we know:" are plain statements."""
    tokens = lead_in.tokens
    if not lead_in.text.endswith(":") or tokens[0].tag == "VB":
        return False  # "Listen to her deny it:" points at a recording
    if any(token.lemma in _UNVOUCHED or token.lemma in IMPUTING or is_negation(token) for token in tokens):
        return True
    return any(token.tag in FINITE for token in tokens) and not any(t.lower in ("here", "we", "what") for t in tokens)


def _count(lead_in: Sentence) -> int | None:
    """Of the items, as in "The plan has three steps:"."""
    noun = lead_in.token_at(len(lead_in.tokens) - 2)
    number = noun.child("nummod") if noun else None
    return NUMBER_WORDS.get(number.lower) if number else None
