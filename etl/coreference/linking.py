"""Link names across the documents of a collection.

A short name joins a longer one only if no other fits, and their genders and offices agree. Two people with the same
full name are taken for one.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import polars as pl

from themeflow.etl import wordnet
from themeflow.etl.language import names
from themeflow.etl.language.entities import PLACE_TYPES
from themeflow.etl.language.names import Key
from themeflow.etl.language.pronouns import FEMALE, MALE
from themeflow.etl.language.titles import GIVEN_NAME_GENDERS
from themeflow.etl.stage import Frames, Inputs

_SCHEMA = dict.fromkeys(("chain_id", "entity_id", "name", "type"), pl.String)


@dataclass(eq=False)
class _Entity:
    """Chains that bear one name, with their documents and their votes for its spelling, type and gender."""

    key: Key
    chains: list[str] = field(default_factory=list)
    documents: set[str] = field(default_factory=set)
    spellings: Counter[str] = field(default_factory=Counter)
    types: Counter[str] = field(default_factory=Counter)
    titles: set[str] = field(default_factory=set)
    femininity: int = 0

    @property
    def gender(self) -> str | None:
        if self.femininity:
            return FEMALE if self.femininity > 0 else MALE
        return GIVEN_NAME_GENDERS.get(self.key[0]) if len(self.key) > 1 else None

    @property
    def name(self) -> str:
        return max(sorted(self.spellings), key=lambda name: (names.fullness(name), self.spellings[name]))

    @property
    def type(self) -> str | None:
        return max(sorted(self.types), key=self.types.__getitem__, default=None)


def identities(inputs: Inputs) -> Frames:
    return {"identities": _link(inputs)}


def link_entities(inputs: Inputs) -> pl.DataFrame:
    """`mention_id, entity_id, name, type` for each mention in a chain that has a name: as stored, if they are."""
    found = inputs.frames if "identities" in inputs.frames else identities(inputs)
    return found["identities"].select("mention_id", "entity_id", "name", "type")


def _link(inputs: Inputs) -> pl.DataFrame:
    """`mention_id, entity_id, name, type` for each mention in a chain that has a name.

    A short name joins a longer one when no other in the collection fits. `entity_id` is the fullest name,
    normalized, so it depends on neither file names nor order.
    """
    mentions = inputs["mentions"].filter(pl.col("entity").is_not_null())
    chains = mentions.group_by("chain_id", "document_id", "entity", "entity_type").agg(
        pl.len(),
        wordings=pl.col("text").filter(pl.col("kind") == "name").unique(),
        married=pl.col("text").str.contains(r"\bMrs\b").any(),
        male=pl.col("text").str.contains(r"(?i)^(he|him|his)$|\bMr\b").any(),
        female=pl.col("text").str.contains(r"(?i)^(she|her)$|\bMr?s\b").any(),
    )
    entities: dict[tuple[Key, bool], _Entity] = {}
    for chain_id, document_id, name, kind, count, wordings, married, male, female in chains.sort(
        "chain_id"
    ).iter_rows():
        key = names.name_key(name)
        entity = entities.setdefault((key, married and len(key) == 1), _Entity(key))
        entity.chains.append(chain_id)
        entity.documents.add(document_id)
        entity.spellings[name] += count
        entity.femininity += female - male
        entity.titles.update(word for wording in wordings for word in names.name_key(wording) if word not in key)
        if kind:
            entity.types[kind] += count
    longer: dict[Key, list[_Entity]] = defaultdict(list)
    rows: list[tuple[str | None, ...]] = []
    for (key, married), entity in sorted(entities.items(), key=lambda item: (-len(item[0][0]), item[0])):
        fitting = [] if married else [full for full in dict.fromkeys(longer[key]) if _may_shorten(full, entity)]
        full = fitting[0] if len(fitting) == 1 and not _kept_apart(fitting[0], entity) else entity
        for form in _short_forms(entity):
            longer[form].append(full)
        label = ("-".join(("mrs", *key) if married else full.key), full.name, full.type)
        rows.extend((chain_id, *label) for chain_id in entity.chains)
    linked = mentions.join(pl.DataFrame(rows, schema=_SCHEMA, orient="row"), on="chain_id")
    return linked.select("mention_id", "entity_id", "name", "type").sort("mention_id")


def _short_forms(entity: _Entity) -> set[Key]:
    if entity.type == "PERSON" and names.looks_personal(entity.name):
        return names.personal_short_forms(entity.key)
    return (names.acronyms(entity.key) | {names.without_company_ending(entity.key)}) - {entity.key}


def _kept_apart(full: _Entity, short: _Entity) -> bool:
    """A document that has both of a person's supposed names, and did not join them, had a reason."""
    return full.type == "PERSON" and not full.documents.isdisjoint(short.documents)


def _may_shorten(full: _Entity, short: _Entity) -> bool:
    if short.key in names.acronyms(full.key) and full.type != "PERSON":
        # Two initials fit too many names to be trusted, unless WordNet has them.
        sure = len(short.key[0]) > 2 or wordnet.synonymous(short.name.lower(), " ".join(full.key), "NOUN")
        return sure and names.is_acronym(short.name)
    if full.type != "PERSON":
        return short.type not in PLACE_TYPES
    if {full.gender, short.gender} == {MALE, FEMALE} or names.offices_differ(full.titles, short.titles):
        return False
    if len(short.key) > 1:
        return short.type == "PERSON" and full.key[:-1] != short.key
    return short.type == "PERSON" or not wordnet.senses(short.key[0], "NOUN")
