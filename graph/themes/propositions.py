"""Step 1 of theme discovery: predicate-argument structures, with what each argument refers to."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from themeflow.etl import wordnet
from themeflow.etl.coreference.linking import link_entities
from themeflow.etl.language.clauses import ASIDES
from themeflow.etl.language.negation import is_denied
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.etl.stage import Inputs
from themeflow.graph.themes.predicates import event_of, is_substantive

CORE_ROLES = ("ARG0", "ARG1", "ARG2")
_NAMED_CLASSES = {"PERSON": "person", "ORG": "group", "NORP": "person", "GPE": "location", "LOC": "location"}
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "NUM"})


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
    words: frozenset[str]

    @property
    def entity(self) -> str | None:
        return self.referent.entity if self.referent else None


@dataclass(slots=True, eq=False)
class Proposition:
    """One structure. `event` is its predicate with idioms undone, and `words` are those of its arguments."""

    id: str
    sentence: Sentence
    verb: Token
    event: str
    passive: bool
    negated: bool
    substantive: bool
    participants: list[Participant]
    core: dict[str, Participant]
    words: frozenset[str]


def propositions(inputs: Inputs) -> list[Proposition]:
    """Every structure of the collection, in the order of its text."""
    referents = _referents(inputs)
    arguments = defaultdict(list)
    rows = inputs["arguments"].sort("start_token", "role", "head")
    for predicate_id, *row in rows.select("predicate_id", "role", "head", "start_token", "end_token").iter_rows():
        arguments[predicate_id].append(row)
    verbs = defaultdict(list)
    columns = ("sentence_id", "predicate_id", "token", "lemma", "passive", "negated")
    for sentence_id, *row in inputs["predicates"].sort("token").select(columns).iter_rows():
        verbs[sentence_id].append(row)
    found = []
    for sentence in (sentence for document in inputs.documents for sentence in document.sentences):
        for predicate_id, position, lemma, passive, negated in verbs[sentence.id]:
            verb = sentence.tokens[position]
            event, noun = event_of(verb, lemma)
            participants = [
                _participant(role, sentence.tokens[head], start, end, referents[sentence.id])
                for role, head, start, end in arguments[predicate_id]
            ]
            proper = [each for each in participants if each.head is not noun]
            core = {each.role: each for each in reversed(proper) if each.role in CORE_ROLES}
            words = frozenset().union(*(each.words for each in participants)) - {noun.lemma if noun else event}
            substantive = is_substantive(verb, event, [each.head for each in core.values()]) and bool(words)
            denied = is_denied(verb, negated)
            found.append(
                Proposition(
                    predicate_id, sentence, verb, event, passive, denied, substantive, participants, core, words
                )
            )
    return found


def same_referent(a: Participant, b: Participant) -> bool:
    """Whether two arguments corefer: by name, or else by head word or WordNet synset."""
    if a.entity and b.entity:
        return a.entity == b.entity or a.lemma == b.lemma
    return not a.keys.isdisjoint(b.keys)


def consistent(a: Participant, b: Participant) -> bool:
    """Whether two arguments can mean the same: they corefer, or overlap, or have one class and not two names."""
    if same_referent(a, b):
        return True
    if a.entity and b.entity:
        return False
    return not a.words.isdisjoint(b.words) or not (a.words and b.words) or (a.kind is not None and a.kind == b.kind)


def _referents(inputs: Inputs) -> dict[str, dict[int, Referent]]:
    """For each sentence, the referent of each mention by the position of its head."""
    mentions = inputs["mentions"].join(inputs.shared(link_entities), on="mention_id", how="left")
    columns = ("sentence_id", "head", "chain_id", "kind", "lemma", "text", "entity_id", "name", "type")
    rows = mentions.sort("mention_id").select(columns).rows()
    chains: dict[str, Referent] = {}
    for _, _, chain, kind, lemma, text, entity, name, entity_type in rows:
        if kind == ("name" if entity else "description") and chain not in chains:
            chains[chain] = Referent(entity, lemma, name or text, entity_type)
    found: dict[str, dict[int, Referent]] = defaultdict(dict)
    for sentence_id, head, chain, _, _, _, _, _, _ in rows:
        if chain in chains:
            found[sentence_id][head] = chains[chain]
    return found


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
    keys: frozenset[str | int] = frozenset()
    kind = None
    if referent and referent.entity:
        words.add(referent.lemma)
        keys, kind = frozenset({referent.entity, referent.lemma, lemma}), _NAMED_CLASSES.get(referent.type or "")
    elif head.pos == "NOUN" or referent:
        keys, kind = _noun_keys(lemma), wordnet.noun_class(lemma)
    elif head.pos != "PRON":
        keys = frozenset({lemma})
    return Participant(role, head, start, end, lemma, referent, keys, kind, frozenset(words))


@lru_cache(1 << 16)
def _noun_keys(lemma: str) -> frozenset[str | int]:
    return frozenset((lemma, *wordnet.senses(lemma, "NOUN")[:1]))
