"""The figures of one quantity, and how well another figure fits among them."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from themeflow.etl.annotate.figures.reading import Figure
from themeflow.etl.annotate.figures.revisions import UNFOUND, differ
from themeflow.etl.annotate.figures.scope import are_apart
from themeflow.etl.annotate.figures.sums import SINGLE_SUMS
from themeflow.etl.language.entities import TIME_TYPES

# Smaller counts are often equal by chance.
_TELLING_VALUE = 6
# Above this, two equal counts that are not round are one count, whatever their clauses say.
_DISTINCTIVE_VALUE = 50
# A count so many times the highest so far needs prominence to be believed of the same event.
_LEAP = 8
_LONG_AFTER = datetime.timedelta(days=30)


class Fit(IntEnum):
    NONE, WEAK, NEARBY, STRONG, SAME_NUMBER = range(5)


@dataclass(eq=False)
class Series:
    """The figures of one measure. `peaks` has the greatest report of each day, and `told` each article's first.

    A `minor` one began as a part of something larger, so only its place or its number shows what else belongs to it.
    """

    what: str
    figures: list[Figure] = field(default_factory=list)
    places: Counter[str] = field(default_factory=Counter)
    around: set[str] = field(default_factory=set)
    values: set[float] = field(default_factory=set)
    told: dict[str, Figure] = field(default_factory=dict)
    peaks: dict[datetime.date | None, float] = field(default_factory=dict)
    day: datetime.date | None = None
    storm: str = ""
    causes: frozenset[str] = frozenset()
    headline: bool = False
    minor: bool = False
    complete: bool = False

    @property
    def peak(self) -> float:
        return max(self.peaks.values(), default=0)

    def add(self, figure: Figure, leading: bool) -> None:
        self.figures.append(figure)
        if figure.number.bound != "vague":
            self.values.add(figure.number.value)
        self.day, self.storm = self.day or figure.day, self.storm or figure.storm
        self.causes = self.causes or figure.causes
        self.complete |= figure.complete
        if figure.place and figure.stance == "report":
            self.places[figure.place] += 1
        if leading:
            self.around |= figure.around
            self.headline |= figure.opens
        if figure.stance == "report":
            self.told.setdefault(figure.sentence.document_id, figure)
            self.peaks[figure.date] = max(self.peaks.get(figure.date, 0), figure.number.value)

    def fit(self, figure: Figure, leading: bool) -> Fit:
        """How good the evidence is that the figure belongs here. A `leading` one is its article's main."""
        if self._is_other_event(figure):
            return Fit.NONE
        if "seen" in (figure.scope, self.figures[0].scope) or (self.complete and not figure.counted.running):
            return Fit.SAME_NUMBER if self._has_number(figure) else self._fit_to_complete(figure)
        if figure.scope == "heard" and any(told.scope != "heard" for told in self.told.values()):
            return Fit.SAME_NUMBER if self._has_number(figure) else Fit.NONE
        if figure.stance != "report":
            return Fit.STRONG if self._has_number(figure) or self._is_at(figure) else self._fit_by_silence(figure)
        if self._has_number(figure) and _is_distinctive(figure):
            return Fit.SAME_NUMBER
        if own := self.told.get(figure.sentence.document_id):
            return self._fit_beside(own, figure)
        return Fit.SAME_NUMBER if self._has_number(figure) else self._fit_as_update(figure, leading)

    def echoes(self, other: "Series") -> bool:
        """Whether the other only reports numbers of this one: at its places, or too odd to be equal by chance."""
        if not all(figure.stance == "report" and self._has_number(figure) for figure in other.figures):
            return False
        if all(map(_is_distinctive, other.figures)):
            return True
        here = all(place in self.places or place in self.around for place in other.places)
        return here and other.what == self.what and not any(map(self._is_other_event, other.figures))

    def is_claimed(self, figure: Figure, rivals: Sequence[Figure]) -> bool:
        """In "62 died in Europe, 32 of them in Poland", the series for Poland is not for the 62."""
        elsewhere = bool(figure.place) and not self._is_at(figure)
        return elsewhere and any(map(self._is_at, rivals))

    def _is_at(self, figure: Figure) -> bool:
        return figure.place in self.places

    def _has_number(self, figure: Figure) -> bool:
        number = figure.number
        return number.value in self.values and number.value >= _TELLING_VALUE and number.bound != "vague"

    def _is_other_event(self, figure: Figure) -> bool:
        """Another setting or storm shows that; so does another country, cause or day, unless the number is the same."""
        other_storm = figure.storm and self.storm and figure.storm != self.storm
        if self._has_number(figure) and _is_distinctive(figure):
            return False
        if other_storm or figure.setting != self.figures[0].setting:
            return True
        if not self._is_at(figure) and any(are_apart(figure.place, place) for place in self.places):
            return not self._has_number(figure)
        other_cause = figure.causes and self.causes and figure.causes.isdisjoint(self.causes)
        other_day = figure.day and self.day and abs((figure.day - self.day).days) > 1
        return bool(other_cause or other_day) and not self._has_number(figure)

    def _fit_to_complete(self, figure: Figure) -> Fit:
        """The first reports of a crash fall short of "all 121 on board". A higher count is of something more."""
        short = figure.number.value < self.peak and figure.date in self.peaks
        early = self.complete and short and figure.scope == "whole" and figure.opens and not figure.bodies
        return self._fit_by_silence(figure) if early else Fit.NONE

    def _fit_by_silence(self, figure: Figure) -> Fit:
        """A figure may belong if it names no place that is foreign to the series."""
        here = figure.scope == "whole" and (not figure.place or figure.place in self.around)
        return Fit.WEAK if here else Fit.NONE

    def _fit_beside(self, own: Figure, figure: Figure) -> Fit:
        """One article gives two figures for two things, so a second must agree with its `own` first."""
        if differ(own, figure):
            # Unless it quotes a higher toll for the same event from another source.
            rival = figure.counted.running and own.number.value < figure.number.value <= 2 * own.number.value
            same = own.counted.running and not figure.place and not self.minor and not figure.number.currency
            return self._fit_by_silence(figure) if rival and same else Fit.NONE
        rounded = "vague" not in (own.number.bound, figure.number.bound) and own.number.value >= _TELLING_VALUE
        return (
            Fit.SAME_NUMBER
            if rounded or self._is_at(figure) or self._has_number(figure)
            else self._fit_by_silence(figure)
        )

    def _fit_as_update(self, figure: Figure, leading: bool) -> Fit:
        """A new number, from an article that has given none yet."""
        remaining = _counts_the_remaining(figure) and (self._is_at(figure) or not figure.place)
        if figure.number.currency and not (figure.counted.running and self._has_party(figure)):
            return Fit.NONE
        if (not remaining and self._is_part(figure)) or self._is_remote(figure):
            return Fit.NONE
        if self._is_at(figure) and (figure.scope == "whole" or not self.headline or len(self.places) == 1):
            return Fit.STRONG
        if remaining:
            return Fit.WEAK if leading else Fit.NONE
        if not leading or figure.scope == "local" or _is_incident(figure):
            return Fit.NONE
        if self.minor or (self.places and not self.headline and _is_incident(self.figures[0])):
            return Fit.NONE if figure.place or figure.around.isdisjoint(self.places) else Fit.WEAK
        if figure.place in self.around or not figure.around.isdisjoint(self.places):
            return Fit.NEARBY
        foreign = figure.place and not self.storm and self.around and figure.around.isdisjoint(self.around)
        return Fit.WEAK if (not self.places and not foreign) or (self.headline and not figure.place) else Fit.NONE

    def _has_party(self, figure: Figure) -> bool:
        """One firm's fine or bid does not revise another's."""
        names, own = _names(figure), _names(self.figures[0])
        return figure.counted.kind in SINGLE_SUMS or bool(self.what) or not (names and own and names.isdisjoint(own))

    def _is_part(self, figure: Figure) -> bool:
        """A count below that of an earlier day is of something smaller, unless it is given as the same toll."""
        earlier = next((peak for day, peak in reversed(self.peaks.items()) if day != figure.date), 0)
        if figure.number.bound == "vague" or figure.lowered:
            return False
        elsewhere = bool(figure.place and self.places) and not self._is_at(figure) and figure.place not in self.around
        group = figure.counted.what not in ("", self.figures[0].counted.what)
        quoted = figure.sentence.tokens[figure.number.first].quoted and not figure.counted.running
        if elsewhere or group or quoted or figure.bodies:
            return figure.number.value < earlier
        if figure.counted.running:
            return False
        return figure.number.value < (0.5 * earlier if figure.opens else max(0.8 * earlier, 0.6 * self.peak))

    def _is_remote(self, figure: Figure) -> bool:
        """A count told in passing is of something else if it is far greater, or comes long after a little-told one."""
        running, leaps = figure.counted.running, 0 < self.peak < figure.number.value / _LEAP
        last = self.figures[-1].date
        if last and figure.date and figure.date - last > _LONG_AFTER:
            known = len(self.told) > 1 or (figure.opens and self._is_at(figure))
            return not (self.headline and (running or (known and not leaps)))
        return leaps and not (figure.opens or running)


def _names(figure: Figure) -> set[str]:
    return {token.text for token in figure.sentence.tokens if token.pos == "PROPN" and token.entity not in TIME_TYPES}


def _is_distinctive(figure: Figure) -> bool:
    return figure.number.value > _DISTINCTIVE_VALUE and figure.number.value % 10 != 0


def _counts_the_remaining(figure: Figure) -> bool:
    """In "fifteen are still missing" that is the whole count, however far it has fallen."""
    return figure.counted.kind in UNFOUND and any(t.lemma in ("still", "remain") for t in figure.sentence.tokens)


def _is_incident(figure: Figure) -> bool:
    """A small count, late in its article and not given as a toll."""
    return figure.number.value < _TELLING_VALUE and not figure.opens and not figure.counted.running
