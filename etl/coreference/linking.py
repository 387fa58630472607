"""The identities stage: which names, across the articles of a collection, are of one person, body or place.

The spellings of a name are one identity, until their descriptions conflict. A short name joins a longer one only if
no other fits. Whoever could be either of two namesakes is taken for neither.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

import polars as pl

from themeflow.etl import wordnet
from themeflow.etl.coreference.bearers import ANY_POST, Bearer, Traits, aspects, conflict, read_bearers
from themeflow.etl.language import names, spellings
from themeflow.etl.language.entities import PLACE_TYPES, is_known_place
from themeflow.etl.language.names import Key
from themeflow.etl.language.titles import GIVEN_NAME_GENDERS
from themeflow.etl.stage import Frames, Inputs
from themeflow.sql import collection_frame

_TELLING = {"work", "office", "born", "age", "middle"}  # aspects that few people share
_OUTWEIGHS = 4
_SHORTEST_NICKNAME = 3


@dataclass(eq=False)
class _Entity:
    """`key` is the same for every spelling of the name, and for namesakes."""

    key: Key
    personal: bool
    bearers: list[Bearer]
    traits: Traits

    def take(self, other: "_Entity") -> None:
        self.bearers += other.bearers
        self.traits = _pooled(self.traits, other.traits)

    @property
    def name(self) -> str:
        articles = Counter(bearer.name for bearer in self.bearers)
        return max(sorted(articles), key=lambda name: (not name.isupper(), *_fullness(name), articles[name]))

    @property
    def type(self) -> str | None:
        votes = Counter(bearer.type for bearer in self.bearers if bearer.type for _ in bearer.mentions)
        return "PERSON" if self.personal else max(sorted(votes), key=votes.__getitem__, default=None)

    @property
    def description(self) -> str | None:
        roles = Counter(role for bearer in self.bearers for role in bearer.roles)
        if _is_whole(self):
            # A title that only ever stands before the surname may be a relative's.
            weak = Counter(title for bearer in self.bearers for title in bearer.surname_titles)
            roles = Counter({role: count for role, count in roles.items() if count > weak[role]})
        return min(roles, key=lambda role: (-roles[role] * (1 + (" " in role)), role), default=None)


def _fullness(name: str) -> tuple[int, int]:
    key = set(names.name_key(name))
    return sum(len(word) > 1 for word in key), len(key)


def identities(inputs: Inputs) -> Frames:
    by_name: dict[tuple[Key, bool, bool, bool], list[Bearer]] = defaultdict(list)
    bearers = read_bearers(inputs)
    firms = {spellings.thing_key(bearer.name) for bearer in bearers if spellings.has_company_ending(bearer.name)}
    for bearer in bearers:
        personal = bearer.type == "PERSON" and names.looks_personal(bearer.name)
        key = _key(bearer.name, personal)
        # A company that is called after a place is not the place.
        place = key in firms and bearer.type in PLACE_TYPES and not spellings.has_company_ending(bearer.name)
        by_name[key, personal, bearer.married, place].append(bearer)
    found = [
        entity for (key, personal, *_), own in sorted(by_name.items()) for entity in _told_apart(key, personal, own)
    ]
    kept = _with_short_names(found)
    ids = dict(_ids(kept))
    return {
        "identities": collection_frame(
            "identities",
            sorted(
                (id, *label)
                for e in kept
                for label in [(ids[e], e.name, e.type)]
                for b in e.bearers
                for id in b.mentions
            ),
        ),
        "entity_profiles": collection_frame(
            "entity_profiles",
            sorted((ids[e], e.name, e.type, e.description, _name_id(e), _is_whole(e), sorted(e.traits)) for e in kept),
        ),
    }


def link_entities(inputs: Inputs) -> pl.DataFrame:
    """`mention_id, entity_id, name, type` for each mention in a chain that has a name.

    `entity_id` is the fullest name, normalized, and numbered among namesakes. File names and order do not change it.
    """
    return stored(inputs)["identities"]


def stored(inputs: Inputs) -> Inputs | Frames:
    """Frames that include this stage's, which are made now if the caller has none."""
    return inputs if "identities" in inputs else inputs.shared(identities)


def _key(name: str, personal: bool) -> Key:
    return spellings.person_key(name) if personal else spellings.thing_key(name)


def _pooled(first: Traits, second: Traits) -> Traits:
    """What two accounts of one person allow. A post that fits many lines of work adds none to a known one."""
    for vague, other in ((first, second), (second, first)):
        if vague >= ANY_POST and other & ANY_POST:
            return (vague - ANY_POST) | other
    return first | second


def _told_apart(key: Key, personal: bool, bearers: list[Bearer]) -> list[_Entity]:
    """The people who bear one name. Accounts that share a telling trait are joined first."""
    if not personal or len(bearers) == 1:
        return [_Entity(key, personal, bearers, bearers[0].traits)]
    groups: list[_Entity] = []
    for own in _accounts(key, bearers):
        alike = [g for g in groups if g.traits == own.traits or _shares_telling(g.traits, own.traits)]
        alike = [group for group in alike if not conflict(group.traits, own.traits)]
        if same := [group for group in alike if group.traits == own.traits] or (alike if len(alike) == 1 else []):
            same[0].take(own)
        else:
            groups.append(own)
    people: list[_Entity] = []
    unsure: list[_Entity] = []
    fits = {group: [other for other in groups if not conflict(group.traits, other.traits)] for group in groups}
    doubted = {group for group in groups if any(conflict(a.traits, b.traits) for a, b in combinations(fits[group], 2))}
    for group in groups:
        if group in doubted:
            unsure += [_Entity(key, True, [bearer], group.traits) for bearer in group.bearers]
        elif person := next((person for person in people if person in fits[group]), None):
            person.take(group)
        else:
            people.append(group)
    return people + _placed(unsure, people)


def _shares_telling(first: Traits, second: Traits) -> bool:
    return not aspects(first & second).isdisjoint(_TELLING)


def _accounts(key: Key, bearers: list[Bearer]) -> list[_Entity]:
    """One for each bearer, the best described first, with the traits that show only beside the others."""
    genders = Counter(trait for bearer in bearers for trait in bearer.traits if trait.startswith("gender"))
    # One article's "she" against many a "he" is likelier a pronoun that was resolved wrongly.
    stray = {gender for gender, count in genders.items() if count * _OUTWEIGHS <= genders.total() - count}
    roles = [{noun for bearer in bearers if gender in bearer.traits for noun in _marks(bearer)} for gender in genders]
    # So is one against the given name, or against an article that gives the same role or age.
    given = len(key) > 1 and any(spellings.personal_words(bearer.name)[0] in GIVEN_NAME_GENDERS for bearer in bearers)
    if given or (len(roles) > 1 and set.intersection(*roles)):
        stray = set(genders)
    # An article that gives one person two lines of work, or two offices, shows that these do not conflict.
    held = {_of(bearer.traits, aspect) for bearer in bearers for aspect in ("work", "office")}
    # So does one age for both.
    by_age: dict[Traits, Traits] = defaultdict(frozenset)
    for bearer in bearers:
        if age := _of(bearer.traits, "born") | _of(bearer.traits, "age"):
            by_age[age] |= _of(bearer.traits, "work")
    together = [own for own in (*held, *by_age.values()) if not own >= ANY_POST]
    warned = any(bearer.has_namesake for bearer in bearers)
    accounts = []
    for bearer in bearers:
        traits = bearer.traits - stray if bearer.gender_by_pronoun else bearer.traits
        if warned:  # then any other role is another person's
            traits |= {f"role:{noun}" for noun in _role_nouns(bearer)}
        elif not traits >= ANY_POST:
            traits = traits.union(*(own for own in together if own & traits))
        accounts.append(_Entity(key, True, [bearer], traits))
    return sorted(accounts, key=lambda each: (-len(aspects(each.traits)), len(each.traits), sorted(each.traits)))


def _of(traits: Traits, aspect: str) -> Traits:
    return frozenset(trait for trait in traits if trait.startswith(f"{aspect}:"))


def _role_nouns(bearer: Bearer) -> set[str]:
    return {names.name_key(role)[-1] for role in bearer.roles if names.name_key(role)}


def _marks(bearer: Bearer) -> set[str]:
    return _role_nouns(bearer) | {trait for aspect in ("born", "age", "middle") for trait in _of(bearer.traits, aspect)}


def _placed(unsure: list[_Entity], people: list[_Entity]) -> list[_Entity]:
    """Give each to the namesake whose role names what it owns, as "his truck" does a truck driver. Returns the rest."""
    words = {
        person: {w for b in person.bearers for role in b.roles for w in role.lower().split()[:-1]} for person in people
    }
    left: dict[Traits, _Entity] = {}
    for own in unsure:
        owners = [p for p in people if words[p] & own.bearers[0].possessions and not conflict(p.traits, own.traits)]
        if len(owners) == 1:
            owners[0].take(own)
        elif left.setdefault(own.traits, own) is not own:
            left[own.traits].take(own)
    return list(left.values())


def _with_short_names(entities: list[_Entity]) -> list[_Entity]:
    """Those that remain when each short name has joined the only longer one that fits."""
    longer: dict[tuple[bool, Key], list[_Entity]] = defaultdict(list)
    kept = []
    for entity in sorted(entities, key=lambda entity: (-len(names.name_key(entity.name)), -len(entity.name))):
        forms, words = _short_forms(entity), spellings.personal_words(entity.name)
        written = [(True, tuple(map(spellings.sound, words))), (False, words)]
        rivals = dict.fromkeys(full for form in written for full in longer[form])
        fitting = [full for full in rivals if _may_shorten(full, entity)]
        if len(fitting) == 1 and not _kept_apart(fitting[0], entity):
            fitting[0].take(entity)
            entity = fitting[0]
        else:
            kept.append(entity)
        for form in forms:
            longer[entity.personal, form].append(entity)
    return kept


def _short_forms(entity: _Entity) -> set[Key]:
    forms: set[Key] = set()
    for name in {bearer.name for bearer in entity.bearers}:
        if not entity.personal:
            key = spellings.unaccented(names.name_key(name))
            forms |= names.acronyms(key) | ({entity.key} if spellings.has_company_ending(name) else set())
            if key[-1:] and key[-1].endswith("s") and entity.type == "ORG" and is_known_place(" ".join(key[:-1])):
                forms.add(key[-1:])  # a team or a paper, without its town
        elif len(words := spellings.personal_words(name)) > 1:
            own = names.personal_short_forms(words)
            # An initial, or the start of the given name: "K. Vey", "Chris Vey". Paul is not short for Paula.
            own |= {(words[0][:n], words[-1]) for n in (1, *range(_SHORTEST_NICKNAME, len(words[0]) - 2))}
            forms |= {tuple(map(spellings.sound, form)) for form in own}
    return forms


def _kept_apart(full: _Entity, short: _Entity) -> bool:
    """An article that has both of a person's supposed names, spelled alike, and did not join them, had a reason."""
    if len(short.key) == 1 and _offices(short):
        return False  # another article has shown that the full name goes with that office
    own = {(bearer.document, names.name_key(bearer.name)[-1:]) for bearer in short.bearers}
    return full.personal and any((bearer.document, names.name_key(bearer.name)[-1:]) in own for bearer in full.bearers)


def _offices(entity: _Entity) -> set[str]:
    """A former president is not the president. Only its titles count for a name of one word."""
    roles = (role for b in entity.bearers for role in (b.roles if len(entity.key) > 1 else b.surname_titles))
    keys = {names.name_key(role) for role in roles}
    return {"former " * ("former" in key) + office for key in keys for office in names.offices(key[-1:])}


def _may_shorten(full: _Entity, short: _Entity) -> bool:
    key = names.name_key(short.name)
    if not full.personal:
        if spellings.unaccented(key) in (full.key, full.key[-1:]):
            return short.type not in PLACE_TYPES
        # Two initials fit too many names to be trusted, unless one article has both.
        together = not {b.document for b in full.bearers}.isdisjoint(b.document for b in short.bearers)
        return names.is_acronym(short.name) and (len(key[0]) > 2 or (together and short.type == full.type == "ORG"))
    if short.bearers[0].married or conflict(full.traits, short.traits):
        return False
    if len(key) > 1:
        return short.personal and short.key not in (full.key, full.key[:-1])
    if not _offices(short) <= _offices(full):
        return False  # "President Vey" is not just any Vey
    return short.personal or not wordnet.senses(key[0], "NOUN")


def _is_whole(entity: _Entity) -> bool:
    """Whether the name can identify its bearer outside the collection, as a surname alone cannot."""
    return not entity.personal or len(entity.key) > 1


def _name_id(entity: _Entity) -> str:
    kind = (
        "person"
        if entity.personal
        else "place"
        if entity.type in PLACE_TYPES or is_known_place(entity.name.lower())
        else "body"
    )
    return f"{kind}:{'-'.join(entity.key)}"


def _ids(entities: Iterable[_Entity]) -> Iterator[tuple[_Entity, str]]:
    taken: Counter[str] = Counter()
    for entity in sorted(entities, key=lambda entity: (not entity.traits, sorted(entity.traits), entity.name)):
        id = "-".join(("mrs",) * entity.bearers[0].married + spellings.unaccented(names.name_key(entity.name)))
        taken[id] += 1
        yield entity, id if taken[id] == 1 else f"{id} {taken[id]}"
