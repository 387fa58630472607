"""What keeps two events of one kind apart, however alike their wording: other people, another day, another place."""

import datetime
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from themeflow.graph.themes.nominals import POSSESSOR
from themeflow.graph.themes.propositions import Participant, Proposition

# Time zones and late editions move an event by a day.
_SLACK = datetime.timedelta(days=1)
# Names are compared by so many letters, since their endings are spelled in many ways.
_LETTERS = 4
_WORD = re.compile(r"\w{2,}")
# A company may act through a person, so a name is held only against another of its kind.
_SLOTS = tuple(product(("ARG0", "ARG1"), ("person", "group")))
_PEOPLE = tuple(key for key in _SLOTS if key[1] == "person")
# Where fewer of a group's members than this give a name in some role, or a day, it is as likely to be a misreading.
_TELLING = 0.2


@dataclass(slots=True)
class Identity:
    """What a group's members say of their event. `named` has the last words of names, by role and kind, `words` those
    of all arguments, and `known_places` the names in each of the members' articles. `tellers` counts the members that
    fill each role or give a day."""

    named: dict[tuple[str, str], set[str]]
    words: set[str]
    days: set[tuple[datetime.date, datetime.date]]
    places: set[str]
    known_places: set[frozenset[str]]
    tellers: dict[object, int]
    size: int = 1

    @classmethod
    def of(cls, mention: Proposition, known_places: frozenset[str] = frozenset()) -> "Identity":
        named: dict[tuple[str, str], set[str]] = {}
        words = {word[:_LETTERS] for word in mention.words}
        for each in mention.participants:
            if each.referent and each.referent.entity:
                name, last = _name(each.referent.wording)
                words.update(name)
                key = ("ARG1" if each.role == POSSESSOR else each.role, each.kind or "")
                # A description is too often tied to the wrong name.
                if last and key in _SLOTS and each.head.pos in ("PROPN", "PRON"):
                    named.setdefault(key, set()).add(last)
        found = cls(named, words, set(), set(), {known_places}, dict.fromkeys(named, 1))
        if mention.time:
            found.days.add((mention.time.first_day, mention.time.last_day))
            found.tellers["day"] = 1
        if mention.place and mention.place.lemma in known_places:
            found.places.add(mention.place.lemma)
        return found

    def absorb(self, other: "Identity") -> None:
        for slot, names in other.named.items():
            self.named.setdefault(slot, set()).update(names)
        for key, count in other.tellers.items():
            self.tellers[key] = self.tellers.get(key, 0) + count
        self.words |= other.words
        self.days |= other.days
        self.places |= other.places
        self.known_places |= other.known_places
        self.size += other.size

    def excludes(self, other: "Identity") -> bool:
        if self.places and other.places and not (self._knows(other.places) or other._knows(self.places)):
            return True
        if not (self.tellers and other.tellers):
            return False
        told = [key for key in self.tellers if self._tells(key) and other._tells(key)]
        return (
            any(self._names_another(other, key) for key in self.named if key in told)
            or self._reverses(other)
            or ("day" in told and self._at_another_time(other))
        )

    def names_others(self, other: "Identity") -> bool:
        return any(self._names_another(other, key) for key in _PEOPLE if key in self.named and key in other.named)

    def _names_another(self, other: "Identity", key: tuple[str, str]) -> bool:
        return self.named[key].isdisjoint(other.words) and other.named[key].isdisjoint(self.words)

    def _knows(self, places: set[str]) -> bool:
        return not all(map(places.isdisjoint, self.known_places))

    def _tells(self, key: object) -> bool:
        return self.tellers.get(key, 0) >= _TELLING * self.size

    def _reverses(self, other: "Identity") -> bool:
        if min(len(self.named), len(other.named)) < 2:
            return False
        (we, us), (they, them) = (
            [{*each.named.get((role, "person"), ()), *each.named.get((role, "group"), ())} for role in ("ARG0", "ARG1")]
            for each in (self, other)
        )
        return bool(we & them and us & they) and we.isdisjoint(they) and us.isdisjoint(them)

    def _at_another_time(self, other: "Identity") -> bool:
        near = (a[0] - b[1] <= _SLACK and b[0] - a[1] <= _SLACK for a in self.days for b in other.days)
        return not any(near)


def by_person(mentions: Sequence[Proposition]) -> list[list[Proposition]]:
    """A large group can take in a mention of someone else's like deed. It leaves, so that no label speaks for it."""
    if len(mentions) * _TELLING <= 1:
        return [list(mentions)]
    known = [(each, Identity.of(each)) for each in mentions if any(map(_is_named_person, each.participants))]
    names = {each: {(key, name) for key in _PEOPLE for name in own.named.get(key, ())} for each, own in known}
    uses = Counter(name for own in names.values() for name in own)
    parts: list[Identity] = []
    places: dict[Proposition, int] = {}
    for each, own in sorted(known, key=lambda pair: -min((uses[name] for name in names[pair[0]]), default=0)):
        if names[each]:
            fitting = (number for number, part in enumerate(parts) if not part.names_others(own))
            places[each] = next(fitting, len(parts))
            if places[each] == len(parts):
                parts.append(own)
            else:
                parts[places[each]].absorb(own)
    return [[each for each in mentions if places.get(each, 0) == number] for number in range(max(len(parts), 1))]


def _is_named_person(participant: Participant) -> bool:
    return participant.kind == "person" and participant.entity is not None


@lru_cache(1 << 14)
def _name(wording: str) -> tuple[tuple[str, ...], str | None]:
    """The beginnings of its words, and of its surname."""
    words = tuple(word[:_LETTERS] for word in _WORD.findall(wording.lower()))
    return words, next((word for word in reversed(words) if word not in ("jr", "sr")), None)
