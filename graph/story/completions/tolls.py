"""The latest death toll, for a sentence that tells the deadly event with none, or with an outdated one."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from themeflow.etl.language.clauses import is_passive, subject_of
from themeflow.etl.language.edits import Edit, Origin
from themeflow.etl.language.speech import SPEECH
from themeflow.etl.language.syntax import Token, is_verb, verb_above
from themeflow.etl.language.word_lists import word_set
from themeflow.etl.stage import Inputs
from themeflow.graph.story.completions.statements import Statement, Statements, places

_DEATHS = word_set("kill die dead death toll life casualty fatality body deadly fatal victim perish drown survivor")
# Verbs that say no more than that their subject, a disaster or a blast, came about.
_BEFALLING = word_set("strike hit rock shake jolt rip tear sweep explode occur")
# A toll with one of these beside it is a part of the whole, or is the sum of several events.
_PARTIAL = word_set("alone since total altogether combined each another other more earlier previous")


@dataclass(frozen=True, slots=True)
class _Toll:
    """A statement such as "killed at least 32 people". `victims` are the characters of all but the verb."""

    told: Statement
    victims: tuple[int, int]
    measure: str


class Tolls:
    def __init__(self, inputs: Inputs, statements: Statements) -> None:
        self._statements = statements
        dead = inputs["figures"].filter(kind="dead")
        self._figures = dead["sentence_id", "start_char", "measure", "outdated"].rows_by_key("sentence_id")
        self._cuts = (
            inputs["cuts"].filter(replacement="")["sentence_id", "start_char", "end_char"].rows_by_key("sentence_id")
        )
        disputed = dead.filter("latest", "disputed")["measure"].to_list()
        latest = dead.filter("latest", "central", ~pl.col("measure").is_in(disputed), pl.col("bound") != "vague")
        latest = latest.join(inputs["overtaken"], ["sentence_id", "start_char"], "anti")
        latest = latest.sort("date", "sentence_id", "start_char", descending=True, nulls_last=True)
        found = (self._read(*row) for row in latest["sentence_id", "start_char", "text", "measure"].iter_rows())
        self._latest = [toll for toll in found if toll]

    def _read(self, id: str, start: int, text: str, measure: str) -> _Toll | None:
        sentence = self._statements.sentences[id]
        number = next(token for token in sentence.tokens if token.end > start)
        told = self._statements.at(verb_above(number))
        low = sentence.text.rfind(text, 0, start + len(text))
        if told is None or told.verb.lemma != "kill" or low < 0:
            return None
        victims = told.verb.child("nsubjpass" if is_passive(told.verb) else "dobj")
        if victims is None or victims.pos != "NOUN" or victims.child("conj", "appos", "acl", "relcl", "det", "poss"):
            return None
        if victims.subtree()[0].start != low or any(
            t.quoted or (t.lower in _PARTIAL and not low <= t.start < victims.end) for t in told.words
        ):
            return None
        return (
            _Toll(told, (low, victims.end), measure) if number in victims.subtree() and number.i < victims.i else None
        )

    def toll(self, own: Statement) -> Edit | None:
        for toll in self._latest:
            told, (low, high) = toll.told, toll.victims
            if told.stance == own.stance and (slot := self._slot(own, toll)) and self._is_cause(own, toll, slot):
                victims = told.sentence.text[low:high]
                victims = victims[0].lower() + victims[1:]
                origin = Origin(told.sentence.id, min(low, told.verb.start), max(high, told.verb.end))
                return Edit(*slot, f", killing {victims}", "toll", origin)
        return None

    def _slot(self, own: Statement, toll: _Toll) -> tuple[int, int] | None:
        """The end of a clause on which no other hangs, or the clause that gives its outdated toll."""
        sentence, verb = own.sentence, own.verb
        span = None
        for killing in verb.dependents("advcl", "conj"):
            if killing.lemma == "kill" and killing.i > verb.i and subject_of(killing) is own.subject:
                cuts = ((low, high) for low, high in self._cuts.get(sentence.id, ()) if low <= killing.start < high)
                span = max(cuts, key=lambda cut: (cut[0], cut[1]), default=None)
        figures = self._figures.get(sentence.id, [])
        if bool(span) != bool(figures):
            return None
        if span and not all(
            old and measure == toll.measure and span[0] <= at < span[1] for at, measure, old in figures
        ):
            return None
        kept = [t for t in sentence.tokens if not (span and span[0] <= t.start < span[1])]
        clause = set(verb.subtree())
        tail = [t for t in kept if t.i >= verb.i and t in clause and t.pos != "PUNCT"]
        if any(t.lemma in _DEATHS for t in kept) or any(is_verb(t) or t.quoted for t in tail[1:]):
            return None
        end, rest = tail[-1].end, [t for t in kept if t.i > tail[-1].i]
        attributed = bool(rest) and rest[0].text == "," and sentence.root.lemma in SPEECH and sentence.root in rest
        if not (attributed or [t.text for t in rest] == ["."]) or (span and span[0] != end):
            return None
        return span or (end, end)

    def _is_cause(self, own: Statement, toll: _Toll, slot: tuple[int, int]) -> bool:
        """Whether the toll's own sentence puts it down to this event, at this place and on this day."""
        told = toll.told
        if not places(told.words) <= places(own.sentence.tokens):
            return False
        days = {each.time for each in self._statements.by_theme[own.theme] if each.time and len(each.time) == 10}
        if len(days | {own.time, told.time} - {None}) > 1:
            return False
        retellings = self._statements.retellings(own)
        for cause in _causes(told.verb):
            other = self._statements.at(cause)
            if is_verb(cause):
                if (
                    other in retellings
                    and other.stance == own.stance
                    and places(other.words) <= places(own.sentence.tokens)
                ):
                    return True
            elif own.verb.lemma in _BEFALLING and other and (subject := self._statements.at(own.subject)):
                same = other.theme == subject.theme and cause.tag == subject.verb.tag
                if same and own.time and own.sentence.position == 0:
                    return True
        return False


def _causes(killing: Token) -> Iterator[Token]:
    """The events that a sentence gives for the deaths: "it sank, killing", "killed when it sank", "the fire killed"."""
    head, subject = killing.head, subject_of(killing)
    if is_passive(killing):
        for clause in killing.dependents("advcl"):
            if any(child.lower == "when" for child in clause.children):
                yield clause
        for preposition in killing.dependents("prep", "agent"):
            if preposition.lower in ("in", "by") and (noun := preposition.child("pobj")):
                yield noun
    elif subject:
        if head and killing.dep in ("advcl", "conj") and not killing.child("mark") and subject_of(head) is subject:
            yield head
        yield subject
        yield from (clause for clause in subject.dependents("relcl") if clause is not killing)
