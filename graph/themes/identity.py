"""What keeps two events of one kind apart, however alike their wording: other people, another day, another place."""

import datetime
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from themeflow.graph.themes.nominals import POSSESSOR
from themeflow.graph.themes.propositions import Proposition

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
    of all arguments, and `known_places` the names in the members' articles. `tellers` counts the members that fill
    each role or give a day."""

    named: dict[tuple[str, str], set[str]]
    words: set[str]
    days: set[tuple[datetime.date, datetime.date]]
    places: set[str]
    known_places: set[str]
    tellers: Counter[object]
    size: int = 1

    @classmethod
    def of(cls, mention: Proposition, known_places: set[str]) -> "Identity":
        named: dict[tuple[str, str], set[str]] = {key: set() for key in _SLOTS}
        words = {word[:_LETTERS] for word in mention.words}
        for each in mention.participants:
            key = ("ARG1" if each.role == POSSESSOR else each.role, each.kind or "")
            if each.referent and each.entity:
                name = [word[:_LETTERS] for word in _WORD.findall(each.referent.wording.lower())]
                words.update(name)
                # A description is too often tied to the wrong name.
                if key in named and each.head.pos in ("PROPN", "PRON"):
                    named[key].update([word for word in name if word not in ("jr", "sr")][-1:])
        days = {(mention.time.first_day, mention.time.last_day)} if mention.time else set()
        places = {mention.place.lemma} & known_places if mention.place else set()
        tellers = Counter[object]([key for key, given in (*named.items(), ("day", days)) if given])
        return cls(named, words, days, places, set(known_places), tellers)

    def absorb(self, other: "Identity") -> None:
        for key, names in other.named.items():
            self.named[key] |= names
        self.words |= other.words
        self.days |= other.days
        self.places |= other.places
        self.known_places |= other.known_places
        self.tellers.update(other.tellers)
        self.size += other.size

    def excludes(self, other: "Identity") -> bool:
        told = [key for key in self.tellers if self._tells(key) and other._tells(key)]
        roles = (key for key in _SLOTS if key in told)
        return (
            any(_strangers(self.named[key], other.words, other.named[key], self.words) for key in roles)
            or _strangers(self.places, other.known_places, other.places, self.known_places)
            or self._reverses(other)
            or ("day" in told and self._at_another_time(other))
        )

    def names_others(self, other: "Identity") -> bool:
        return any(_strangers(self.named[key], other.words, other.named[key], self.words) for key in _PEOPLE)

    def _tells(self, key: object) -> bool:
        return self.tellers[key] >= _TELLING * self.size

    def _reverses(self, other: "Identity") -> bool:
        (we, us), (they, them) = (
            [each.named[role, "person"] | each.named[role, "group"] for role in ("ARG0", "ARG1")]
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
    known = [(each, Identity.of(each, set())) for each in mentions]
    names = {each: {(key, name) for key in _PEOPLE for name in own.named[key]} for each, own in known}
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


def _strangers(ours: set[str], known_to_them: set[str], theirs: set[str], known_to_us: set[str]) -> bool:
    return bool(ours and theirs) and ours.isdisjoint(known_to_them) and theirs.isdisjoint(known_to_us)
