"""Who and what each word of a collection refers to, from `mentions` and the links across documents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from sys import intern
from typing import NamedTuple

import polars as pl

from themeflow.etl import wordnet
from themeflow.etl.annotate.references.namings import Naming, find_naming, is_role
from themeflow.etl.annotate.references.people import Person, describe_people
from themeflow.etl.coreference.linking import link_entities, stored
from themeflow.etl.language.names import looks_personal, name_key
from themeflow.etl.language.syntax import Sentence, Token, bare
from themeflow.etl.language.titles import COURTESIES, TITLES
from themeflow.etl.stage import Inputs

_FAR_MORE = 5
_COLUMNS = ("sentence_id", "mention_id", "head", "end_token", "kind", "chain_id", "entity_type", "entity")


class Referent(NamedTuple):
    """What a mention means. `entity` is the id of a named one, and `name` its fullest name in the article."""

    kind: str
    chain: str
    type: str | None
    name: str | None
    entity: str | None
    article: str


@dataclass(frozen=True)
class Cast:
    """Both `referents` and `namings` go by a mention's head word, and `people` by entity and then by article."""

    referents: dict[Token, Referent]
    namings: dict[Token, Naming]
    people: dict[str, dict[str, Person]]

    @cached_property
    def surnames(self) -> dict[str, Person]:
        """The people whom one word can name, apart from those whose name is an ordinary noun too."""
        each = (next(iter(own.values())) for own in self.people.values())
        several = [person for person in each if " " in person.full]
        bearers = {person.full.split()[-1]: person for person in several} | {person.short: person for person in several}
        return {name: person for name, person in bearers.items() if not wordnet.senses(name.lower(), "NOUN")}

    def corefer(self, first: Token, second: Token) -> bool:
        one, other = self.referents.get(first), self.referents.get(second)
        return one is not None and other is not None and one.chain == other.chain

    def person(self, token: Token) -> Person | None:
        referent = self.referents.get(token)
        return self.people.get(referent.entity or "", {}).get(referent.article) if referent else None


def read_cast(inputs: Inputs, sentences: dict[str, Sentence], not_people: frozenset[str]) -> Cast:
    """`not_people` are names that only look like a person's, such as a storm's."""
    mentions = inputs.select("mentions", *_COLUMNS).join(
        inputs.shared(link_entities), "mention_id", "left", maintain_order="left"
    )
    referents, namings = {}, {}
    by_entity: dict[str, list[Naming]] = defaultdict(list)
    for sentence_id, _, head, end, kind, chain, type, own_name, entity, name, linked_type in mentions.iter_rows():
        sentence = sentences[sentence_id]
        type = linked_type or type
        referents[sentence.tokens[head]] = Referent(
            intern(kind), intern(chain), type and intern(type), own_name, entity or None, sentence.document_id
        )
        if kind != "name" or linked_type != "PERSON" or not looks_personal(name) or not name_key(name):
            continue
        if name.split()[-1] in not_people or name_key(name)[-1] in TITLES - {"king", "pope", "bishop", "sen"}:
            continue
        if naming := find_naming(sentence, head, end, f"{name} {own_name}"):
            namings[naming.head] = naming
            by_entity[entity].append(naming)
    doubtful = {*_doubtful(by_entity), *_shared_with_stranger(by_entity, sentences.values())}
    chains = {referents[head].chain for head in doubtful}
    for head, referent in referents.items():
        if head in doubtful or (referent.kind != "name" and referent.chain in chains):
            referents[head] = referent._replace(entity=None, name=None)
    sure = {id: kept for id, own in by_entity.items() if (kept := [n for n in own if n.head not in doubtful])}
    profiles = stored(inputs)["entity_profiles"].filter("whole", pl.col("name_id").is_duplicated())
    return Cast(referents, namings, describe_people(sure, set(profiles["entity_id"])))


def _doubtful(by_entity: dict[str, list[Naming]]) -> Iterator[Token]:
    """Bare surnames that several people bear, unless the article named just this one, or this one is far ahead."""
    bearers: dict[str, dict[str, int]] = defaultdict(dict)
    named: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for id, own in by_entity.items():
        for naming in own:
            if len(key := name_key(naming.name)) > 1:
                bearers[key[-1]][id] = bearers[key[-1]].get(id, 0) + 1
                first = named[naming.sentence.document_id, key[-1]]
                first[id] = min(first.get(id, naming.sentence.position), naming.sentence.position)
    for id, own in by_entity.items():
        for naming in own:
            key = name_key(naming.name)
            counts = bearers.get(key[0], {})
            if len(key) == 1 and len(counts) > 1:
                given = named[naming.sentence.document_id, key[0]]
                met = [other for other, place in given.items() if place <= naming.sentence.position]
                rivals = (count for other, count in counts.items() if other != id)
                if met != [id] and counts.get(id, 0) < _FAR_MORE * max(rivals):
                    yield naming.head


def _shared_with_stranger(by_entity: dict[str, list[Naming]], sentences: Iterable[Sentence]) -> Iterator[Token]:
    """Short names that their article also puts after another first name, which the recognizer may have missed."""
    given: dict[tuple[str, str], set[str]] = defaultdict(set)
    for sentence in sentences:
        for before, token in pairwise(sentence.tokens):
            named = before.pos == token.pos == "PROPN" and before.entity not in ("DATE", "GPE", "NORP")
            if named and before.text.istitle() and bare(before) not in COURTESIES and not is_role(before):
                given[sentence.document_id, token.lower].add(bare(before))
    for own in by_entity.values():
        longest = max((naming.name for naming in own), key=len).lower()
        usual = {naming.name.lower().split()[0].rstrip(".") for naming in own} | set(longest.replace(".", "").split())
        for naming in own:
            name = naming.name.lower()
            if longest.endswith(f" {name}") and given[naming.sentence.document_id, name.split()[0]] - usual:
                yield naming.head
