"""Each sentence's claim, read from the story model: its themes, stances, participants, figures and days."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from sys import intern
from typing import Any, NamedTuple

import polars as pl

from themeflow.etl.annotate.assertions import main_verb
from themeflow.etl.language.clauses import ASIDES, SUBJECTS, first_conjunct, subject_of
from themeflow.etl.language.dates.words import TIME_WORDS
from themeflow.etl.language.keys import rarity
from themeflow.etl.language.numbers import numbers_of
from themeflow.etl.language.speech import speakers
from themeflow.etl.language.syntax import NOMINAL, Sentence, Token
from themeflow.etl.language.verbs import ATTRIBUTING, LIGHT_VERBS
from themeflow.etl.stage import Inputs
from themeflow.graph.story.facts.claim import Amount, Claim, Event, word_key

Rows = list[tuple[Any, ...]]
# A word is half common when this share of the sentences has it. Further sentences pad a small collection.
_COMMON, _PADDING = 0.08, 60
# A name recurs whatever is said of its bearer, and often takes two words, so each counts this much of a word.
_NAME = 0.5
_CORE = ("ARG0", "ARG1")


class _Model(NamedTuple):
    """A sentence's rows of the story model."""

    events: Rows
    roles: Rows
    named: Rows
    figures: Rows
    times: Rows


def read_claims(inputs: Inputs) -> dict[str, Claim]:
    """By sentence id, in the order of the story."""
    dates = {document.id: document.date.toordinal() for document in inputs.documents if document.date}
    models = zip(inputs.sentences, _read_models(inputs), strict=True)
    claims = {s.id: _claim(s, dates.get(s.document_id), model) for s, model in models if s.tokens}
    del models
    uses = Counter(chain.from_iterable(set(map(word_key, claim.words)) for claim in claims.values()))
    half = _COMMON * (len(claims) + _PADDING)
    common = {own: round(count / (count + half), 2) for own, count in uses.items()}
    for own in {word_key(name) for claim in claims.values() for name in claim.names}:
        common[own] = round(1 - _NAME * (1 - common[own]), 2)
    for claim in claims.values():
        claim.commonness.extend(map(common.__getitem__, map(word_key, claim.words)))
    return claims


def _read_models(inputs: Inputs) -> Iterator[_Model]:
    members = inputs.select("theme_members", "sentence_id", "token", "theme_id")
    events = inputs["stances"].join(members, ["sentence_id", "token"], "left")
    core = inputs.select("arguments", "sentence_id", "predicate_id", "role", "head").filter(pl.col("role").is_in(_CORE))
    roles = core.join(inputs.select("predicates", "predicate_id", "token"), "predicate_id")
    named = inputs.select("mentions", "mention_id", "sentence_id", "head").join(inputs["identities"], "mention_id")

    def rows(frame: pl.DataFrame, *columns: str) -> Iterator[Rows]:
        return inputs.by_sentence(frame.sort(columns), *columns)

    return map(
        _Model,
        rows(events, "token", "theme_id", "status", "negated"),
        rows(roles, "token", "role", "head"),
        rows(named, "head", "entity_id", "name"),
        rows(inputs["figures"].filter(stance="report"), "start_char", "end_char", "kind", "measure"),
        rows(inputs["times"], "start_token", "end_token", "first_day", "last_day"),
    )


def _claim(sentence: Sentence, published: int | None, model: _Model) -> Claim:
    tokens, verb, times = sentence.tokens, main_verb(sentence), model.times
    entity = {head: intern(id) for head, id, _ in model.named}
    timed = {i for start, end, _, _ in times for i in range(start, end)}
    clause = _clause(verb)
    source = next((each for each in speakers(sentence) if each.head is not verb), None)
    unsaid = timed | set(_clause(source) if source else ())
    words = {t.i: t.lemma for t in tokens if _is_content(t.lemma, t.pos, t.stop) and t.i not in unsaid}
    for head, _, name in model.named:
        if tokens[head].pos == "PRON" and head not in unsaid:
            words[head] = name.split()[-1].lower()

    def among(places: Iterable[int]) -> list[str]:
        return [words[i] for i in places if i in words]

    def clauses(*deps: str) -> list[str]:
        return [word for part in verb.dependents(*deps) for word in among(_clause(part))]

    def around(word: Token) -> list[str]:
        subject = None if word.child(*SUBJECTS) else subject_of(word)
        places = (clause if word is verb else _clause(word)) + (_clause(subject) if subject else [])
        return list({word_key(words[i]): None for i in places if i in words and i != word.i})

    roles = {(token, role): entity.get(head, "") for token, role, head in model.roles}
    events = {}
    for i, theme, status, negated in model.events:
        agent, patient = roles.get((i, "ARG0"), ""), roles.get((i, "ARG1"), "")
        word, verbal = tokens[i], tokens[i].pos not in NOMINAL
        place = word.start, word.end, around(word) if verbal else []
        events[i] = Event(word.lemma, verbal, intern(theme or ""), intern(status), negated, agent, patient, *place)
    main = events.get(verb.i) or Event(
        verb.lemma, True, "", "asserted", False, "", "", verb.start, verb.end, around(verb)
    )
    if verb.lemma in LIGHT_VERBS and (noun := verb.child("dobj", "attr", "acomp")):
        main = main._replace(word=noun.lemma, theme=events.get(noun.i, main).theme)
    inside = set(clause)
    days = [(start, (first.toordinal(), last.toordinal())) for start, _, first, last in times if first and last]
    return Claim(
        sentence.document_id,
        published,
        sentence.position,
        among(sorted(words)),
        [],
        among(clause),
        among([token.i for token in tokens if token.pos == "PROPN"]),
        clauses(*SUBJECTS),
        clauses("ccomp"),
        [among(_clause(t)) for t in tokens if t.dep == "conj" and t is not verb and first_conjunct(t) is verb],
        main,
        [main, *(event for i, event in events.items() if i != verb.i and i in words)],
        sorted({id for head, id in entity.items() if head not in unsaid}),
        entity.get(source.i, "") if source else "",
        list(_amounts(sentence, model.figures, timed, inside)),
        [span for _, span in days],
        [span for start, span in days if start in inside],
        {},
    )


@lru_cache(maxsize=100_000)
def _is_content(lemma: str, pos: str, stop: bool) -> bool:
    if pos in ("NUM", "PUNCT", "SYM", "AUX") or lemma in ATTRIBUTING or lemma in TIME_WORDS:
        return False
    return (pos == "VERB" or not stop) and rarity(word_key(lemma)) > 0


def _clause(head: Token) -> list[int]:
    """The places of a word and what depends on it, without asides and further clauses."""
    found, places = [head], [head.i]
    for token in found:
        for child in token.children:
            if child.dep not in ASIDES and not (child.dep == "conj" and child.pos == "VERB"):
                found.append(child)
                places.append(child.i)
    places.sort()
    return places


def _is_age(sentence: Sentence, number: Token) -> bool:
    before, after = sentence.word_at(number.i - 1), [sentence.word_at(number.i + step) for step in range(1, 5)]
    return (before == after[0] == ",") or "old" in after


def _amounts(sentence: Sentence, figures: list[tuple[Any, ...]], timed: set[int], inside: set[int]) -> Iterator[Amount]:
    tokens = sentence.tokens
    for number in numbers_of(sentence):
        first, last = tokens[number.first], tokens[number.last]
        figure = next((row[2:] for row in figures if row[0] <= first.start < row[1]), None)
        if figure:
            yield Amount(figure[0], number.value, number.bound, True, figure[1], first.start, last.end)
        elif first.i not in timed and not _is_age(sentence, last) and (last.dep == "nummod" or first.lower != "one"):
            counted = next((t for t in tokens[last.i + 1 : last.i + 5] if t.pos in NOMINAL or t.text == ","), None)
            counted = last.head if last.dep == "nummod" else counted
            unit = word_key(counted.lemma) if counted and counted.pos in NOMINAL else ""
            yield Amount(
                number.currency or unit, number.value, number.bound, first.i in inside, "", first.start, last.end
            )
