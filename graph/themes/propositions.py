"""Step 1 of theme discovery: event mentions as predicate-argument structures, with what each argument refers to."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from sys import intern
from typing import NamedTuple

import polars as pl

from themeflow.etl import wordnet
from themeflow.etl.coreference.linking import link_entities
from themeflow.etl.language.clauses import ASIDES
from themeflow.etl.language.entities import PLACE_TYPES
from themeflow.etl.language.negation import is_denied
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.etl.stage import Inputs
from themeflow.graph.themes.nominals import Argument, nominal_arguments
from themeflow.graph.themes.predicates import event_of, is_substantive, verb_for

CORE_ROLES = ("ARG0", "ARG1", "ARG2")
_NAMED_CLASSES = {"PERSON": "person", "ORG": "group", "NORP": "person", "GPE": "location", "LOC": "location"}
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "NUM"})
# "Since 2030" does not say when something happened.
_BOUNDS = frozenset({"since", "until", "till", "before", "after", "by", "for", "from", "through"})


class Time(NamedTuple):
    value: str
    first_day: datetime.date
    last_day: datetime.date


class Referent(NamedTuple):
    """What a coreference chain stands for. `wording` is its name, or else its first description."""

    entity: str | None
    lemma: str
    wording: str
    type: str | None


@dataclass(slots=True, eq=False)
class Participant:
    """An argument. Two with one of `keys` in common mean the same; `kind` is its semantic class, when known."""

    role: str
    head: Token
    start: int
    end: int
    lemma: str
    referent: Referent | None
    keys: frozenset[str | int]
    kind: str | None
    words: tuple[str, ...]

    @property
    def entity(self) -> str | None:
        return self.referent.entity if self.referent else None


@dataclass(slots=True, eq=False)
class Proposition:
    """One event mention. `verb` is the word that names it, of any `kind`, and `words` its arguments', unordered.

    `event` is its predicate with idioms undone and, for a noun or an adjective, the verb that it comes from.
    `idiom` is the noun that names it in "carry out an attack".
    """

    sentence: Sentence
    verb: Token
    event: str
    kind: str
    negated: bool
    idiom: Token | None
    substantive: bool = False
    participants: tuple[Participant, ...] = ()
    words: tuple[str, ...] = ()
    time: Time | None = None
    place: Participant | None = None

    @property
    def id(self) -> str:
        return f"{self.sentence.id}-{self.verb.i}"

    @property
    def core(self) -> list[Participant]:
        """The first in each of the core roles."""
        proper = [each for each in self.participants if each.role in CORE_ROLES and each.head is not self.idiom]
        return list({each.role: each for each in reversed(proper)}.values()) if proper[1:] else proper


def propositions(inputs: Inputs) -> list[Proposition]:
    """Every event mention of the collection, in the order of its text."""
    # A verb comes first, since it may lend its arguments to a noun.
    words = inputs.select("event_words", "sentence_id", "token", "lemma", "kind").sort(
        pl.col("kind") != "verb", "token"
    )
    columns = ("predicate_id", "role", "head", "start_token", "end_token")
    arguments = inputs.select("arguments", "sentence_id", *columns).sort("start_token", "role", "head")
    rows = zip(
        inputs.sentences,
        inputs.by_sentence(words, "token", "lemma", "kind"),
        inputs.by_sentence(inputs.select("predicates", "sentence_id", "token", "negated"), "token", "negated"),
        inputs.by_sentence(arguments, *columns),
        _referents(inputs),
        strict=True,
    )
    times = _times(inputs)
    found: list[Proposition] = []
    for sentence, named, verbs, given, meant in rows:
        of_verbs: dict[str, list[Argument]] = defaultdict(list)
        for id, role, head, start, end in given:
            of_verbs[id].append((intern(role), head, start, end))
        negated, tokens, dates, told = dict(verbs), sentence.tokens, times.get(sentence.id), []
        idioms: dict[Token, list[Argument]] = {}
        for position, lemma, kind in named:
            word, verbal = tokens[position], position in negated
            event, noun = event_of(word, lemma) if kind == "verb" else (verb_for(lemma, word.pos), None)
            denied = is_denied(word, negated[position]) if verbal else word.has("no")
            mention = Proposition(sentence, word, intern(event), intern(kind), denied, noun)
            own = of_verbs[mention.id] if verbal else nominal_arguments(word) + idioms.get(word, [])
            if noun:
                idioms[noun] = [argument for argument in own if argument[1] != noun.i]
            if own:
                taking_part = [_participant(role, tokens[head], start, end, meant) for role, head, start, end in own]
                _add_participants(mention, taking_part, verbal)
                mention.time = _time(sentence, taking_part, dates) if dates else None
            told.append(mention)
        found += sorted(told, key=attrgetter("verb.i"))
    return found


def _add_participants(mention: Proposition, participants: list[Participant], verbal: bool) -> None:
    words: set[str] = set()
    for each in reversed(participants):
        words.update(each.words)
        if each.role == "ARGM-LOC" and _names_place(mention.sentence, each):
            mention.place = each
    words.discard(mention.idiom.lemma if mention.idiom else mention.event)
    mention.participants, mention.words = tuple(participants), _listed(*sorted(words))
    heads = [each.head for each in (mention.core if verbal else participants) if each.head is not mention.idiom]
    mention.substantive = bool(words) and is_substantive(mention.verb, mention.event, heads)


def _times(inputs: Inputs) -> dict[str, list[tuple[int, Time]]]:
    times = defaultdict(list)
    resolved = inputs["times"].drop_nulls(["value", "first_day", "last_day"]).sort("start_token")
    for id, start, value, *days in resolved.select(
        "sentence_id", "start_token", "value", "first_day", "last_day"
    ).rows():
        times[id].append((start, Time(value.partition("T")[0], *days)))
    return times


def _time(sentence: Sentence, participants: list[Participant], times: list[tuple[int, Time]]) -> Time | None:
    for each in participants:
        if each.role == "ARGM-TMP" and each.head.pos != "VERB" and sentence.word_at(each.start) not in _BOUNDS:
            for start, time in times:
                if each.start <= start < each.end and abs(start - each.head.i) <= 2:
                    return time
    return None


def _names_place(sentence: Sentence, argument: Participant) -> bool:
    words = sentence.tokens[argument.start : argument.head.i + 1]
    return any(word.entity in PLACE_TYPES for word in words)


def same_referent(a: Participant, b: Participant) -> bool:
    """Whether two arguments corefer: by name, or else by head word or WordNet synset."""
    if a.entity and b.entity:
        return a.entity == b.entity or a.lemma == b.lemma
    return not a.keys.isdisjoint(b.keys)


def _referents(inputs: Inputs) -> Iterator[dict[int, Referent]]:
    """For each sentence in turn, the referent of each mention by the position of its head."""
    mentions = inputs.select("mentions", "mention_id", "sentence_id", "head", "chain_id", "kind", "lemma", "text")
    mentions = mentions.join(inputs.shared(link_entities), on="mention_id", how="left").sort("mention_id")
    naming = pl.col("kind") == pl.when(pl.col("entity_id").is_null()).then(pl.lit("description")).otherwise(
        pl.lit("name")
    )
    firsts = mentions.filter(naming).unique("chain_id", keep="first")
    meanings = firsts.select("chain_id", "entity_id", "lemma", pl.coalesce("name", "text"), "type")
    chains = {
        id: Referent(entity, intern(lemma), intern(wording), kind)
        for id, entity, lemma, wording, kind in meanings.iter_rows()
    }
    rows = inputs.by_sentence(mentions, "head", "chain_id")
    return ({head: chains[chain] for head, chain in own if chain in chains} for own in rows)


def _participant(role: str, head: Token, start: int, end: int, referents: dict[int, Referent]) -> Participant:
    referent = referents.get(head.i)
    lemma = referent.lemma if referent and head.pos == "PRON" else head.lemma
    phrase, words = [head], set()
    for token in phrase:
        if token.pos in _CONTENT and not token.stop:
            words.add(token.lemma)
        elif token.pos == "PRON" and token.i in referents:
            words.add(referents[token.i].lemma)
        for child in token.children:
            if start <= child.i < end and child.dep not in ASIDES:
                phrase.append(child)
    keys = _keys()
    kind = None
    if referent and referent.entity:
        words.add(referent.lemma)
        keys, kind = _keys(referent.entity, referent.lemma, lemma), _NAMED_CLASSES.get(referent.type or "")
    elif head.pos == "NOUN" or referent:
        keys, kind = _noun_keys(lemma), wordnet.noun_class(lemma)
    elif head.pos != "PRON":
        keys = _keys(lemma)
    return Participant(role, head, start, end, lemma, referent, keys, kind, _listed(*sorted(words)))


@lru_cache(1 << 14)
def _listed(*words: str) -> tuple[str, ...]:
    """One object for all that have these."""
    return words


@lru_cache(1 << 16)
def _keys(*names: str) -> frozenset[str | int]:
    """One object for all the arguments that have these."""
    return frozenset(names)


@lru_cache(1 << 16)
def _noun_keys(lemma: str) -> frozenset[str | int]:
    return frozenset((lemma, *wordnet.senses(lemma, "NOUN")[:1]))
