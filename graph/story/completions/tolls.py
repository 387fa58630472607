"""The latest death toll, for a sentence that tells the deadly event with none, or with an outdated one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from themeflow.etl.language.clauses import NOUN_SUBJECTS, is_passive, subject_of
from themeflow.etl.language.edits import Edit, Origin
from themeflow.etl.language.entities import TIME_TYPES
from themeflow.etl.language.phrases import core
from themeflow.etl.language.speech import SPEECH
from themeflow.etl.language.syntax import NOMINAL, Token, is_verb, verb_above
from themeflow.etl.language.word_lists import word_set
from themeflow.etl.stage import Inputs
from themeflow.graph.story.completions.statements import Statement, Statements, content

_DEATHS = word_set("kill die dead death toll life casualty fatality body deadly fatal victim perish drown survivor")
# What happens at one moment and place, and the verbs that say no more than that it did. A storm hits many places.
_BLOWS = word_set("earthquake quake temblor explosion blast bomb")
_BEFALLING = word_set("strike hit rock shake jolt rip tear explode occur")
# A toll with one of these beside it is a part of the whole, or is the sum of several events.
_PARTIAL = word_set("alone since total altogether combined each another other additional earlier previous")


@dataclass(frozen=True, slots=True)
class _Toll:
    """`text` is the number with its hedge, from `start` in the sentence. `noun` is what it counts, or the "toll"."""

    told: Statement
    start: int
    text: str
    noun: Token
    measure: str


class Tolls:
    def __init__(self, inputs: Inputs, statements: Statements) -> None:
        self._statements = statements
        self._main = set(inputs["main_events"]["theme_id"])
        dead = inputs["figures"].filter(kind="dead")
        self._figures = dead["sentence_id", "start_char", "text", "measure", "outdated"].rows_by_key("sentence_id")
        disputed = pl.col("measure").is_in(dead.filter("latest", "disputed")["measure"].to_list())
        latest = dead.filter("latest", "central", ~disputed, pl.col("bound") != "vague", pl.col("value") > 1)
        latest = latest.join(inputs["overtaken"], ["sentence_id", "start_char"], "anti")
        latest = latest.sort("date", "sentence_id", "start_char", descending=True, nulls_last=True)
        found = (self._read(*row) for row in latest["sentence_id", "start_char", "text", "measure"].iter_rows())
        self._latest = [toll for toll in found if toll]

    def _read(self, id: str, at: int, text: str, measure: str) -> _Toll | None:
        """As in "killed 32 people", "32 people died" and "the death toll rose to 32"."""
        sentence = self._statements.sentences[id]
        number = next(token for token in sentence.tokens if token.end > at)
        told, start = self._statements.at(verb_above(number)), sentence.text.rfind(text, 0, at + len(text))
        if told is None or start < 0 or any(t.quoted or t.lower in _PARTIAL for t in told.words):
            return None
        if told.subject and told.subject.lower == "toll":
            return _Toll(told, start, text, told.subject, measure)
        noun = _victims(told.verb, start, text)
        return _Toll(told, start, text, noun, measure) if noun else None

    def toll(self, own: Statement) -> Edit | None:
        for toll in self._latest:
            if toll.told.stance == own.stance:  # with its speaker: one source is not given another's figure
                edit = self._renewed(own, toll) if own.sentence.id in self._figures else _added(own, toll)
                if edit and self._is_cause(own, toll):
                    return edit
        return None

    def _renewed(self, own: Statement, toll: _Toll) -> Edit | None:
        """The latest number in "sank, killing 12 people", where that clause says nothing else of the deaths."""
        sentence, ((at, text, measure, outdated), *others) = own.sentence, self._figures[own.sentence.id]
        if others or not outdated or measure != toll.measure:
            return None
        killing = verb_above(next(token for token in sentence.tokens if token.end > at))
        if killing is None or killing.lemma != "kill" or own.verb not in _leading_to(killing):
            return None
        start = sentence.text.rfind(text, 0, at + len(text))
        noun = _victims(killing, start, text)
        if noun is None or noun.lower != "people" or toll.noun.lower not in ("people", "toll"):
            return None
        if any(child is not noun and child.dep not in ("punct", "cc", "conj") for child in killing.children):
            return None
        if any(
            t.quoted or t.entity in TIME_TYPES or t.lower in ("including", "them") for t in sentence.tokens[noun.i :]
        ):
            return None
        origin = Origin(toll.told.sentence.id, toll.start, toll.start + len(toll.text))
        return Edit(start, start + len(text), _lowered(toll.text), "toll", origin)

    def _is_cause(self, own: Statement, toll: _Toll) -> bool:
        """Whether the toll's own sentence puts it down to this event, and the event has one day."""
        told, theme = toll.told, self._statements.by_theme[own.theme]
        days = {each.time for each in theme if each.time and len(each.time) == len("2031-03-04")}
        # A running toll's day is that of the count.
        beside = [t for t in told.words if t.entity not in TIME_TYPES] if toll.noun.lower == "toll" else told.words
        if len(days) > 1 or own.subject is None or not _fits(own, told, beside):
            return False
        retellings, subject = self._statements.retellings(own), self._statements.at(own.subject)
        for other in filter(None, map(self._statements.at, _causes(told.verb))):
            cause = other.verb
            if is_verb(cause):
                same = other in retellings and other.stance == own.stance and _fits(own, other, other.words)
            elif cause.tag != "NN" or core(cause)[0].lower != "the" or not _fits(own, other, core(cause)):
                same = False
            elif other.theme == own.theme:  # "the dam collapsed", and "the collapse killed"
                same = self._is_main(own) and (bool(retellings) or own.sentence.position == 0)
            else:  # "a quake struck", and "the quake killed"
                blow = own.subject.lower in _BLOWS and own.verb.lemma in _BEFALLING and own.sentence.position == 0
                same = blow and subject is not None and subject.theme == other.theme and self._is_first(own, other)
            if same:
                return True
        return False

    def _is_main(self, own: Statement) -> bool:
        """Whether it is a main event, or its deaths are one: "the dam collapsed, killing nine people"."""
        killings = (t for t in own.sentence.tokens if t.lemma == "kill" and own.verb in _leading_to(t))
        return any(each and each.theme in self._main for each in (own, *map(self._statements.at, killings)))

    def _is_first(self, own: Statement, cause: Statement) -> bool:
        """Whether it is set on a day before which no article knew of such an event, as an aftershock is not."""
        days = (str(each.published) for each in self._statements.by_theme[cause.theme])
        return own.time is not None and cause.time in (None, own.time) and own.time <= min(days)


def _fits(own: Statement, other: Statement, words: Sequence[Token]) -> bool:
    """Whether these words of the other name no time, place or thing that the sentence lacks: "at a mosque"."""
    if any(t.entity in TIME_TYPES for t in words) and (other.time is None or other.time != own.time):
        return False
    nouns = (t for t in words if t.pos in NOMINAL and t.entity not in TIME_TYPES and t.lemma not in _DEATHS)
    return content(t for t in nouns if t.lower != "people" and not t.child("nummod")) <= content(own.sentence.tokens)


def _victims(verb: Token, start: int, text: str) -> Token | None:
    """The noun of a plain "at least 32 people" whom the verb kills, or who die."""
    if verb.lemma not in ("kill", "die"):
        return None
    noun = verb.child("nsubj" if verb.lemma == "die" else "nsubjpass" if is_passive(verb) else "dobj")
    if noun is None or noun.tag != "NNS" or noun.child("conj", "appos", "acl", "relcl"):
        return None
    if any(preposition.lower != "in" for preposition in noun.dependents("prep")):
        return None
    return noun if noun.subtree()[0].start == start and noun.start == start + len(text) + 1 else None


def _added(own: Statement, toll: _Toll) -> Edit | None:
    """", killing 32 people", at the end of a clause on which no other hangs."""  # fmt: skip
    sentence, told = own.sentence, toll.told
    if told.verb.lemma != "kill" or is_passive(own.verb) or any(t.lemma in _DEATHS for t in sentence.tokens):
        return None
    tail = [token for token in own.verb.subtree() if token.i >= own.verb.i and token.pos != "PUNCT"]
    if any(is_verb(token) or token.quoted for token in tail[1:]):
        return None
    rest = sentence.tokens[tail[-1].i + 1 :]
    attributed = sentence.root in rest and sentence.root.lemma in SPEECH and rest[0].text == ","
    if not attributed and [token.text for token in rest] != ["."]:
        return None
    origin = Origin(told.sentence.id, min(toll.start, told.verb.start), max(toll.noun.end, told.verb.end))
    return Edit(tail[-1].end, tail[-1].end, f", killing {_lowered(toll.text)} {toll.noun.text}", "toll", origin)


def _lowered(text: str) -> str:
    return text[0].lower() + text[1:]


def _leading_to(killing: Token) -> Iterator[Token]:
    """The earlier verbs of its subject: "sank" and "spilling" in "it sank, spilling oil and killing"."""
    verb = killing
    while verb.head and verb.head.i < verb.i and verb.dep in ("advcl", "conj"):
        if verb.child("mark", "aux", *NOUN_SUBJECTS):
            break
        verb = verb.head
        yield verb


def _causes(verb: Token) -> Iterator[Token]:
    """The events that a sentence gives for the deaths: "it sank, killing", "died when it sank", "the fire killed"."""
    subject = subject_of(verb)
    if verb.lemma == "kill" and not is_passive(verb):
        yield from _leading_to(verb)
        if subject:
            yield subject
            # In "the collapse of the dam, which killed", the parser may hang the clause on the dam.
            if verb.dep == "relcl" and subject.head and subject.head.lower == "of" and subject.head.head:
                yield subject.head.head
        return
    yield from (clause for clause in verb.dependents("advcl") if any(t.lower == "when" for t in clause.children))
    for preposition in (*verb.dependents("prep", "agent"), *(subject.dependents("prep") if subject else ())):
        if preposition.lower in ("in", "by", "from"):
            yield from preposition.dependents("pobj")
