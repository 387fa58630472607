"""Who or what a clause is about, in a form that can be compared across articles."""

from dataclasses import dataclass

import polars as pl

from themeflow.etl import wordnet
from themeflow.etl.coreference.linking import link_entities
from themeflow.etl.language.entities import PLACE_TYPES
from themeflow.etl.language.numbers import numbers_of
from themeflow.etl.language.syntax import MODIFYING, NOMINAL, Sentence, Token
from themeflow.etl.language.word_lists import word_set
from themeflow.etl.stage import Inputs
from themeflow.graph.story.forms import object_of

_DEFINITE = word_set("the all both these those this that")
# These set a few apart from the rest, or one from another of its kind.
_SOME = word_set("other another some several many most few more second third fourth additional further")
_PEOPLE = word_set("people crew child family")


@dataclass(frozen=True, slots=True)
class Party:
    """`key` is a named entity's id, or else the noun. `words` are the noun and its modifiers, `names` among them.

    A `whole` party is all that the noun stands for in the story: "the sailors", but not "two of the sailors".
    """

    key: str
    named: bool
    person: bool
    whole: bool
    count: float | None
    words: frozenset[str]
    names: frozenset[str]

    def may_be(self, other: "Party") -> bool:
        """The same name, or the same noun with nothing to tell the two apart."""
        if self.key != other.key:
            return False
        return self.named or self.words <= other.words or other.words <= self.words or bool(self.names & other.names)

    def includes(self, other: "Party") -> bool:
        """Whether what happened to this party happened to all of the other."""
        if not self.may_be(other):
            return False
        if self.count and other.count:
            return self.named or self.count == other.count or (self.whole and self.count > other.count)
        return self.whole or (not self.person and not self.count and self.words == other.words)


class Parties:
    """Reads a noun or a pronoun as what its coreference chain stands for."""

    def __init__(self, inputs: Inputs, sentences: dict[str, Sentence]) -> None:
        linked = inputs.shared(link_entities).select("mention_id", "entity_id", "type")
        mentions = inputs.select("mentions", "mention_id", "sentence_id", "head", "kind", "chain_id")
        mentions = mentions.join(linked, "mention_id", "left", maintain_order="left")
        # A description without a name matters here only if a pronoun stands for it.
        chains = (pl.col("kind") == "pronoun").any().over("chain_id")
        mentions = mentions.filter(pl.col("entity_id").is_not_null() | chains)
        self._entities: dict[Token, tuple[str, str | None]] = {}
        self._nouns: dict[Token, tuple[Sentence, Token]] = {}
        self._read: dict[Token, Party | None] = {}
        described: dict[str, tuple[Sentence, Token]] = {}
        columns = ("sentence_id", "head", "kind", "chain_id", "entity_id", "type")
        for id, head, kind, chain, entity, type in mentions.select(columns).iter_rows():
            token = sentences[id].tokens[head]
            if entity:
                self._entities[token] = entity, type
            elif kind != "pronoun":
                described.setdefault(chain, (sentences[id], token))
            elif chain in described:
                self._nouns[token] = described[chain]

    def of(self, sentence: Sentence, token: Token | None) -> Party | None:
        if token is None:
            return None
        if token not in self._read:
            self._read[token] = self._party(sentence, token)
        return self._read[token]

    def _party(self, sentence: Sentence, token: Token) -> Party | None:
        pronoun = token in self._nouns
        sentence, token = self._nouns.get(token, (sentence, token))
        if token.lower in ("all", "both") and (whole_of := object_of(token, "of")):
            return self.of(sentence, whole_of)
        if token not in self._entities:
            token = next((name for name in token.dependents("appos") if name in self._entities), token)
        modifiers = _modifiers(token)
        words = frozenset(word.lemma for word in (token, *modifiers))
        names = frozenset(word.lemma for word in (token, *modifiers) if word.pos == "PROPN" or word.entity == "NORP")
        if token in self._entities and token.entity != "NORP" and not token.child("nummod"):
            entity, type = self._entities[token]
            # The parser often takes an unfamiliar person's name for a company's.
            unfamiliar = type not in PLACE_TYPES and bool(names) and not any(map(wordnet.is_common_noun, names))
            return Party(f"@{entity}", True, type == "PERSON" or unfamiliar, True, None, words, names)
        if token.pos not in NOMINAL or token.lower == "one":
            return None
        count = None
        if number := token.child("nummod"):
            count = next((n.value for n in numbers_of(sentence) if n.first <= number.i <= n.last), None)
        definite = pronoun or any(word.lower in _DEFINITE or word.dep == "poss" for word in token.children)
        whole = (definite or token.tag == "NNP") and not any(word.lower in _SOME for word in token.children)
        person = token.lemma in _PEOPLE or wordnet.noun_class(token.lemma) == "person"
        return Party(token.lemma, False, person, whole, count, words, names)


def _modifiers(noun: Token) -> list[Token]:
    """The nouns and adjectives that say which one it is. A participle ("the missing jet") only tells its fate."""
    found = [noun]
    for token in found:
        for child in token.children:
            if child.dep in (*MODIFYING, "poss") and child.pos in (*NOMINAL, "ADJ") and child.lower != "missing":
                found.append(child)
    return found[1:]
