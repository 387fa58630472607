"""Each clause, reduced to what can be set against another article's: who, what, when, and on whose word."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from sys import intern
from typing import Literal, NamedTuple

import polars as pl

from themeflow.etl.language.clauses import ASIDES, auxiliaries, first_conjunct, is_infinitive
from themeflow.etl.language.entities import TIME_TYPES
from themeflow.etl.language.speech import FRAMING
from themeflow.etl.language.stance import FACTUAL
from themeflow.etl.language.syntax import FINITE, Sentence, Token, is_verb, verb_above
from themeflow.etl.language.verbs import ATTRIBUTING, EMPTY_VERBS
from themeflow.etl.language.word_lists import word_set
from themeflow.etl.stage import Inputs
from themeflow.graph.story.forms import AGENT, PATIENT
from themeflow.graph.story.parties import Parties, Party
from themeflow.graph.story.wordings import normal_forms

Days = tuple[datetime.date, datetime.date]
Tense = Literal["past", "perfect", "ongoing", "present", "ahead", "none"]
Relation = Literal["supersedes", "retracts", "disputes"]
# An article gives its news in so many sentences.
OPENING = 3
# Words by which a sentence owns that something else was said before.
CORRECTING = word_set(
    """admit concede acknowledge retract correct correction contrary actually wrongly mistakenly erroneously incorrectly
    initially originally"""
)
# These narrow no statement: "has so far not been found", "no immediate claim".
_IDLE = CORRECTING | word_set("fact far immediately immediate officially formally")
_VAGUE = (EMPTY_VERBS | FRAMING) - word_set("announce begin start")
_ROLES = {"ARG0": AGENT, "ARG1": PATIENT}


class Words(NamedTuple):
    """A stretch of a sentence, in characters."""

    sentence: Sentence
    start: int
    end: int


class Change(NamedTuple):
    """`later` bears on `earlier`, which is `overtaken` if it would now mislead. A past arrest never is."""

    later: Words
    earlier: Words
    relation: Relation
    kind: str
    overtaken: bool


@dataclass(slots=True, eq=False)
class Telling:
    """`token` tells the `word`. `heads` and `parties` are keyed by AGENT, PATIENT or a preposition.

    `date` is the article's, and `when` has the days that the clause itself names. Few tellings are ever compared, so
    the `cast` is asked for their parties only then.
    """

    sentence: Sentence
    verb: Token
    token: Token
    word: str
    heads: Mapping[str, Token]
    cast: Parties
    status: str
    speaker: str | None
    negated: bool
    tense: Tense
    date: datetime.date | None
    when: Days | None
    origin: str
    _parties: dict[str, Party] | None = None

    @property
    def parties(self) -> Mapping[str, Party]:
        if self._parties is None:
            found = ((role, self.cast.of(self.sentence, head)) for role, head in self.heads.items())
            self._parties = {role: party for role, party in found if party}
        return self._parties

    @property
    def words(self) -> Words:
        return Words(self.sentence, self.token.start, self.token.end)

    @property
    def factual(self) -> bool:
        return self.status in FACTUAL

    @property
    def happened(self) -> bool:
        return self.factual and not self.negated and self.tense in ("past", "perfect")

    @property
    def core(self) -> dict[str, Party]:
        return {role: party for role, party in self.parties.items() if role in (AGENT, PATIENT)}

    @property
    def undergoer(self) -> Party | None:
        """The one that it happens to: the subject, of a verb with no object such as "surrender"."""
        return self.parties.get(PATIENT if PATIENT in self.heads else AGENT)

    @property
    def is_vague(self) -> bool:
        """A verb such as "take" or "report" tells an event only with both of its parties."""
        return self.word in ATTRIBUTING or self.word in ("be", "do") or (self.word in _VAGUE and len(self.core) < 2)

    @property
    def is_news(self) -> bool:
        return self.sentence.position < OPENING and is_main(self.verb)

    @property
    def prominence(self) -> tuple[bool, bool, bool, int, datetime.date, str, int]:
        """Sorts first the sentence that tells it as news: whole, in its main clause, and at the head of its article."""
        sentence = self.sentence
        place = min(sentence.position, OPENING)
        date = self.date or datetime.date.max
        return not sentence.usable, self.verb.quoted, not is_main(self.verb), place, date, sentence.id, self.token.i

    def precedes(self, other: "Telling") -> bool:
        """Whether its article is known to be of an earlier day."""
        return bool(self.date and other.date and self.date < other.date)

    def is_at_other_time(self, other: "Telling") -> bool:
        return bool(self.when and other.when and (self.when[1] < other.when[0] or other.when[1] < self.when[0]))


def read_tellings(inputs: Inputs) -> list[Telling]:
    """Those of the articles that are on the topic, in the order of publication."""
    parties = Parties(inputs, {sentence.id: sentence for sentence in inputs.sentences})
    origins = dict(inputs["origins"].filter("on_topic").select("document_id", "origin_id").iter_rows())
    dates = {document.id: document.date for document in inputs.documents}
    predicates = inputs.select("predicates", "sentence_id", "predicate_id", "token", "lemma")
    predicates = predicates.join(inputs["stances"], ["sentence_id", "token"]).sort("token")
    arguments = inputs.select("arguments", "sentence_id", "predicate_id", "role", "head", "preposition")
    arguments = arguments.filter(pl.col("role") != "ARGM-TMP")
    arguments = arguments.with_columns(role=pl.col("role").replace_strict(_ROLES, default=pl.col("preposition")))
    dated = inputs["times"].drop_nulls(["first_day", "last_day"]).sort("start_token")
    tellings = []
    for sentence, verbs, fillers, times in zip(
        inputs.sentences,
        inputs.by_sentence(predicates, "predicate_id", "token", "lemma", "status", "speaker", "negated"),
        inputs.by_sentence(arguments.filter(pl.col("role") != ""), "predicate_id", "role", "head"),
        inputs.by_sentence(dated, "start_token", "first_day", "last_day"),
        strict=True,
    ):
        if (origin := origins.get(sentence.document_id)) is None:
            continue
        found: dict[str, dict[str, Token]] = defaultdict(dict)
        for id, role, head in fillers:
            found[id].setdefault(intern(role), sentence.tokens[head])
        for id, i, lemma, status, speaker, negated in verbs:
            verb = sentence.tokens[i]
            if verb.dep == "amod":
                continue
            tense, when, date = tense_of(verb), _when(verb, sentence, times), dates[sentence.document_id]
            for token, word, heads, turned in normal_forms(verb, intern(lemma), found[id]):
                days = None if token.dep == "pobj" and verb.lemma != "be" else when
                stance = intern(status), speaker, negated != turned
                tellings.append(
                    Telling(sentence, verb, token, word, heads, parties, *stance, tense, date, days, origin)
                )
    return tellings


def tense_of(verb: Token) -> Tense:
    """An infinitive lies `ahead` if what governs it still holds: "plans to sail", but not "planned to sail"."""
    helpers = auxiliaries(verb)
    if is_infinitive(verb) or (helpers and any(helper.tag == "TO" for helper in helpers)):
        governor = first_conjunct(verb).head
        governor = governor if governor is None or is_verb(governor) else verb_above(governor)
        if governor is None or any(helper.lemma == "have" for helper in helpers):
            return "none"
        if any(helper.tag in FINITE for helper in helpers):
            return "ahead"
        tense = tense_of(governor)
        stative = governor.lemma == "be" or governor.lower in ("expected", "scheduled", "set", "slated")
        waiting = tense not in ("past", "none") or (stative and tense == "past")
        return "ahead" if waiting and first_conjunct(verb).dep == "xcomp" else "none"
    first = helpers[0] if helpers else verb
    if first.tag == "MD":
        return "none" if any(helper.lemma == "have" for helper in helpers) else "ahead"
    if first.tag not in FINITE:
        return "past" if verb.tag == "VBN" and verb.dep in ("acl", "conj", "ROOT") else "none"
    if helpers and first.lemma == "have":
        return "past" if first.tag == "VBD" else "perfect"
    if helpers and any(word.tag == "VBG" for word in (*helpers, verb)):
        return "ongoing"
    return "past" if first.tag == "VBD" else "present"


def is_main(verb: Token) -> bool:
    """Whether a clause is what its sentence says, on anyone's word, and not an aside or a setting."""
    while verb.head:
        if verb.dep not in ("conj", "xcomp") and not (verb.dep == "ccomp" and verb.head.lemma in FRAMING):
            return False
        verb = verb.head
    return True


def details(telling: Telling) -> set[str]:
    """The words that narrow a clause, beyond its parties: "in the back" of "was not shot in the back"."""
    verb = telling.verb
    parties = {head for role, head in telling.heads.items() if role in telling.parties or head.lower == "one"}
    found, heads = set(), [verb]
    for head in heads:
        for word in head.children:
            aside = word.dep in (*ASIDES, "conj") and (word.dep != "advcl" or word.i < head.i or word.child("mark"))
            if aside or word.entity in TIME_TYPES or word.lemma in _IDLE:
                continue
            heads.append(word)
            if not (word.stop or word in parties or word is telling.token or (head in parties and word.i < head.i)):
                found.add(word.lemma)
    return found


def proper_names(sentence: Sentence) -> set[str]:
    return {token.lemma for token in sentence.tokens if token.pos == "PROPN" and token.entity not in TIME_TYPES}


def _when(verb: Token, sentence: Sentence, times: Sequence[tuple[int, datetime.date, datetime.date]]) -> Days | None:
    for start, first, last in times:
        if verb_above(sentence.tokens[start]) is verb and sentence.word_at(start - 1) not in ("since", "until"):
            return first, last
    return None
