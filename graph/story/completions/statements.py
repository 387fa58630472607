"""The verbs that state a theme as a fact, and the test of whether two of them surely tell one occurrence."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from themeflow.etl.language.clauses import NOUN_SUBJECTS, is_passive, subject_of
from themeflow.etl.language.phrases import core
from themeflow.etl.language.speech import FRAMING
from themeflow.etl.language.stance.status import FACTUAL, Stance
from themeflow.etl.language.stems import stem
from themeflow.etl.language.syntax import NOMINAL, Sentence, Token, is_verb, verb_above
from themeflow.etl.language.word_lists import word_set
from themeflow.etl.stage import Inputs

# With one of these, the clause may tell another occurrence than its theme's, or one of many.
_RECURRING = word_set(
    """again another other also second third fourth fresh new earlier later previously previous then once twice often
    repeatedly separate separately similar meanwhile elsewhere first last latest next nearly almost never only"""
)
_STATES = word_set("be have do remain include become stay keep continue want need live work serve hold face")


@dataclass(slots=True, eq=False)
class Statement:
    """`witness` is its article, or the one of which that is a copy. `time` is as in `theme_members`."""

    sentence: Sentence
    verb: Token
    theme: str
    stance: Stance
    time: str | None
    witness: str
    published: datetime.date | None

    @property
    def subject(self) -> Token | None:
        return subject_of(self.verb)

    @property
    def words(self) -> list[Token]:
        """Its clause, without those that hang on it."""
        return [t for t in self.verb.subtree() if t is self.verb or (not is_verb(t) and verb_above(t) is self.verb)]

    @property
    def is_past(self) -> bool:
        """In the simple past. "Has struck" takes no day, and "was striking" is no one occurrence."""
        helpers = [helper.lower for helper in self.verb.dependents("aux", "auxpass")]
        return self.verb.tag == "VBN" if helpers in (["was"], ["were"]) else self.verb.tag == "VBD" and not helpers

    @property
    def is_open(self) -> bool:
        """Whether it plainly tells one past event, outside any quotation, so that a phrase may be added to it."""
        verb, subject = self.verb, self.verb.child(*NOUN_SUBJECTS)
        if not self.is_past or verb.lemma in _STATES | FRAMING or subject is None or subject.i > verb.i:
            return False
        return subject.pos in NOMINAL and not any(t.quoted or t.lower in _RECURRING for t in self.words)


class Statements:
    """Those of a collection's articles that are on its topic, for the themes that the sentences `about` tell.

    None is negated.
    """

    def __init__(self, inputs: Inputs, about: list[str]) -> None:
        self._witnesses = dict(inputs["origins"].filter("on_topic").select("document_id", "origin_id").iter_rows())
        self._dates = {document.id: document.date for document in inputs.documents}
        self.sentences = {s.id: s for d in inputs.documents if d.id in self._witnesses for s in d.sentences}
        named = inputs.select("mentions", "mention_id", "sentence_id", "head")
        named = named.join(inputs["identities"], "mention_id").filter(type="PERSON")
        self._people = {(id, head): who for id, head, who in named["sentence_id", "head", "entity_id"].iter_rows()}
        members = inputs.select("theme_members", "sentence_id", "token", "theme_id", "time")
        members = members.filter(pl.col("sentence_id").is_in(about).any().over("theme_id"))
        members = members.join(inputs["stances"], ["sentence_id", "token"]).sort("sentence_id", "token")
        rows = members.filter(pl.col("status").is_in(FACTUAL), ~pl.col("negated"))
        self._by_word: dict[Token, Statement] = {}
        self.by_theme: dict[str, list[Statement]] = defaultdict(list)
        for id, i, theme, status, speaker, time in rows[
            "sentence_id", "token", "theme_id", "status", "speaker", "time"
        ].iter_rows():
            if sentence := self.sentences.get(id):
                article = self._witnesses[sentence.document_id], self._dates[sentence.document_id]
                own = Statement(sentence, sentence.tokens[i], theme, Stance(status, speaker, False), time, *article)
                self._by_word[own.verb] = own
                self.by_theme[theme].append(own)

    def at(self, word: Token | None) -> Statement | None:
        return self._by_word.get(word) if word else None

    def retellings(self, own: Statement) -> list[Statement]:
        """The other sentences' statements of its theme that have its participants."""
        others = (other for other in self.by_theme[own.theme] if other.sentence is not own.sentence)
        plain = (o for o in others if is_verb(o.verb) and not any(t.quoted or t.lower in _RECURRING for t in o.words))
        return [other for other in plain if self._same_participants(own, other)]

    def _same_participants(self, own: Statement, other: Statement) -> bool:
        """A passive may leave its doer out, and those who seize a named person may be "gunmen" or "rebels"."""

        def same(one: Token | None, another: Token | None) -> bool:
            if one is None or another is None:
                return one is another
            who = self._people.get((own.sentence.id, one.i)), self._people.get((other.sentence.id, another.i))
            return who[0] == who[1] if all(who) else _is_same_thing(one, another)

        (doer, done), (other_doer, other_done) = _roles(own), _roles(other)
        named = done is not None and (own.sentence.id, done.i) in self._people
        unnamed = named and not all(one and one.pos == "PROPN" for one in (doer, other_doer))
        unnamed |= done is not None and (doer is None or other_doer is None)
        return same(done, other_done) and (unnamed or same(doer, other_doer))


def _roles(statement: Statement) -> tuple[Token | None, Token | None]:
    verb = statement.verb
    if is_passive(verb):
        agent = verb.child("agent")
        return agent.child("pobj") if agent else None, statement.subject
    return statement.subject, verb.child("dobj")


def _is_same_thing(one: Token, other: Token) -> bool:
    """The same noun in the same number, where one has all the names, nouns and numbers of the other."""
    marks = [{t.lower for t in core(noun) if t.pos in (*NOMINAL, "NUM") or t.entity == "NORP"} for noun in (one, other)]
    return one.pos in NOMINAL and one.lower == other.lower and (marks[0] <= marks[1] or marks[1] <= marks[0])


def content(tokens: Iterable[Token]) -> set[str]:
    return {stem(token.text) for token in tokens if not token.stop}
