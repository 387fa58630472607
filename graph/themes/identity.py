"""What keeps two events of one kind apart, however alike their wording: other people, another day, another place."""

import datetime
from dataclasses import dataclass

from themeflow.graph.themes.nominals import POSSESSOR
from themeflow.graph.themes.propositions import Participant, Proposition

# Time zones and late editions move an event by a day.
_SLACK = datetime.timedelta(days=1)


@dataclass(slots=True)
class Identity:
    """What a group's members say of their event. `agents` and `patients` are the words of named ones, `words` those
    of all arguments, and `known_places` the names in the members' articles."""

    agents: set[str]
    patients: set[str]
    words: set[str]
    days: set[tuple[datetime.date, datetime.date]]
    places: set[str]
    known_places: set[str]

    @classmethod
    def of(cls, mention: Proposition, known_places: set[str]) -> "Identity":
        agents = _names([each for each in mention.participants if each.role == "ARG0"])
        patients = _names([each for each in mention.participants if each.role in ("ARG1", POSSESSOR)])
        days = {(mention.time.first_day, mention.time.last_day)} if mention.time else set()
        places = {mention.place.lemma} & known_places if mention.place else set()
        return cls(agents, patients, set(mention.words), days, places, set(known_places))

    def absorb(self, other: "Identity") -> None:
        for name in self.__slots__:
            getattr(self, name).update(getattr(other, name))

    def excludes(self, other: "Identity") -> bool:
        return (
            _strangers(self.agents, other.words, other.agents, self.words)
            or _strangers(self.patients, other.words, other.patients, self.words)
            or _strangers(self.places, other.known_places, other.places, self.known_places)
            or self._reverses(other)
            or self._at_another_time(other)
        )

    def _reverses(self, other: "Identity") -> bool:
        swapped = self.agents & other.patients and self.patients & other.agents
        return bool(swapped) and self.agents.isdisjoint(other.agents) and self.patients.isdisjoint(other.patients)

    def _at_another_time(self, other: "Identity") -> bool:
        near = (a[0] - b[1] <= _SLACK and b[0] - a[1] <= _SLACK for a in self.days for b in other.days)
        return bool(self.days and other.days) and not any(near)


def _strangers(ours: set[str], known_to_them: set[str], theirs: set[str], known_to_us: set[str]) -> bool:
    return bool(ours and theirs) and ours.isdisjoint(known_to_them) and theirs.isdisjoint(known_to_us)


def _names(participants: list[Participant]) -> set[str]:
    """What is named is known by its name's last word. A place as a participant often stands for its people."""
    named = [each for each in participants if each.referent and each.entity and each.kind in ("person", "group")]
    return {word for each in named if each.referent for word in (each.referent.lemma,)}
