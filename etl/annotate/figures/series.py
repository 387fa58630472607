"""Which figures measure one quantity."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from themeflow.etl.annotate.figures.reading import Figure
from themeflow.etl.annotate.figures.revisions import UNFOUND, differ

# A figure is compared with so many of the series that were most recently added to.
_OPEN_SERIES = 30
# Smaller counts are often equal by chance.
_TELLING_VALUE = 6
OPENING_SENTENCES = 3
# A figure's kind, and what it counts.
Key = tuple[str, str]


class Fit(IntEnum):
    NONE, WEAK, NEARBY, STRONG, SAME_NUMBER = range(5)


@dataclass(eq=False)
class Series:
    """The figures of one measure. `peaks` has the greatest report of each day, and `told` each article's first."""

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

    def add(self, figure: Figure, leading: bool) -> None:
        self.figures.append(figure)
        self.values.add(figure.number.value)
        self.day, self.storm = self.day or figure.day, self.storm or figure.storm
        self.causes = self.causes or figure.causes
        if figure.place:
            self.places[figure.place] += 1
        if leading:
            self.around |= figure.around
            self.headline |= figure.sentence.position < OPENING_SENTENCES
        if figure.stance == "report":
            self.told.setdefault(figure.sentence.document_id, figure)
            self.peaks[figure.date] = max(self.peaks.get(figure.date, 0), figure.number.value)

    def fit(self, figure: Figure, leading: bool) -> Fit:
        """How good the evidence is that the figure belongs here. A `leading` one is its article's main."""
        if self._is_other_event(figure):
            return Fit.NONE
        if figure.stance != "report":
            return Fit.STRONG if self._has_number(figure) or self._is_at(figure) else self._fit_by_silence(figure)
        if own := self.told.get(figure.sentence.document_id):
            return self._fit_beside(own, figure)
        return Fit.SAME_NUMBER if self._has_number(figure) else self._fit_as_update(figure, leading)

    def echoes(self, other: "Series") -> bool:
        """Whether the other only reports numbers of this one, at its places."""
        return all(place in self.places or place in self.around for place in other.places) and all(
            figure.stance == "report" and self._has_number(figure) and not self._is_other_event(figure)
            for figure in other.figures
        )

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
        """Another setting or storm always shows that; another cause or day, unless the number is the same."""
        other_storm = figure.storm and self.storm and figure.storm != self.storm
        if other_storm or figure.setting != self.figures[0].setting:
            return True
        other_cause = figure.causes and self.causes and figure.causes.isdisjoint(self.causes)
        other_day = figure.day and self.day and abs((figure.day - self.day).days) > 1
        return bool(other_cause or other_day) and not self._has_number(figure)

    def _fit_by_silence(self, figure: Figure) -> Fit:
        """A figure may belong if it names no place that is foreign to the series."""
        return Fit.WEAK if not figure.place or figure.place in self.around else Fit.NONE

    def _fit_beside(self, own: Figure, figure: Figure) -> Fit:
        """One article gives two figures for two things, so a second must agree with its `own` first."""
        if differ(own, figure):
            return Fit.NONE
        return Fit.SAME_NUMBER if self._is_at(figure) or self._has_number(figure) else self._fit_by_silence(figure)

    def _fit_as_update(self, figure: Figure, leading: bool) -> Fit:
        """A new number, from an article that has given none yet."""
        remaining = _counts_the_remaining(figure) and (self._is_at(figure) or not figure.place)
        if not (remaining or figure.counted.running) and self._is_part(figure):
            return Fit.NONE
        if self._is_at(figure):
            return Fit.STRONG
        if remaining:
            return Fit.WEAK if leading else Fit.NONE
        if not leading or _is_incident(figure):
            return Fit.NONE
        if figure.place in self.around or not figure.around.isdisjoint(self.places):
            return Fit.NEARBY
        return Fit.WEAK if not self.places or (self.headline and not figure.place) else Fit.NONE

    def _is_part(self, figure: Figure) -> bool:
        """A count well below that of an earlier day is of something smaller, unless it is given as the toll."""
        earlier = next((peak for day, peak in reversed(self.peaks.items()) if day != figure.date), 0)
        share = 0.5 if figure.sentence.position < OPENING_SENTENCES else 0.8
        return figure.number.bound != "vague" and figure.number.value < share * earlier


def _counts_the_remaining(figure: Figure) -> bool:
    """In "fifteen are still missing" that is the whole count, however far it has fallen."""
    return figure.counted.kind in UNFOUND and any(t.lemma in ("still", "remain") for t in figure.sentence.tokens)


def _is_incident(figure: Figure) -> bool:
    """A small count, late in its article and not given as a toll."""
    late = figure.sentence.position >= OPENING_SENTENCES
    return figure.number.value < _TELLING_VALUE and late and not figure.counted.running


def find_series(articles: Sequence[Sequence[Figure]]) -> list[Series]:
    """`articles` has each article's figures, in the order of publication."""
    found: list[Series] = []
    recent: dict[Key, list[Series]] = defaultdict(list)
    for article in articles:
        for figure, key, leading in _by_prominence(article):
            series = _best_series(recent[key], figure, leading, article)
            if series is None:
                found.append(series := Series(key[1]))
            series.add(figure, leading)
            others = [other for other in recent[key] if other is not series]
            recent[key] = [*others[1 - _OPEN_SERIES :], series]
    return _merge_echoes(found)


def _by_prominence(article: Sequence[Figure]) -> Iterator[tuple[Figure, Key, bool]]:
    """Each figure, its key, and whether it is leading: a toll, the first report of its key, or background."""
    led: set[Key] = set()
    for figure in sorted(article, key=_prominence):
        key = figure.counted.kind, "" if _stands_for_all(figure, article) else figure.counted.what
        current = figure.stance == "report" and not figure.setting
        yield figure, key, bool(figure.setting) or (current and (key not in led or figure.counted.running))
        if current:
            led.add(key)


def _best_series(recent: Sequence[Series], figure: Figure, leading: bool, article: Sequence[Figure]) -> Series | None:
    """Of those that fit equally well, the one that most articles tell, and then the latest."""
    rivals = [other for other in article if other.counted.kind == figure.counted.kind and differ(figure, other)]
    fits = {series: series.fit(figure, leading) for series in recent if not series.is_claimed(figure, rivals)}
    fitting = [series for series in reversed(fits) if fits[series]]
    return max(fitting, key=lambda series: (fits[series], len(series.told)), default=None)


def _merge_echoes(found: Sequence[Series]) -> list[Series]:
    """An article may quote a second source's toll beside its own. That is known by its number, which others give."""
    kept: list[Series] = []
    with_value: dict[tuple[str, str, str, float], Series] = {}
    for series in sorted(found, key=lambda series: -len(series.told)):
        first = series.figures[0]
        keys = [(first.counted.kind, series.what, first.setting, value) for value in sorted(series.values)]
        host = with_value.get(keys[-1])
        if host and host.echoes(series):
            host.figures += series.figures
            continue
        kept.append(series)
        with_value.update({key: series for key in keys if key not in with_value})
    return kept


def _prominence(figure: Figure) -> tuple[bool, bool, int, float]:
    position = figure.sentence.position
    headline = figure.counted.running and position < OPENING_SENTENCES
    return figure.stance != "report", not headline, position, -figure.number.value


def _stands_for_all(figure: Figure, article: Sequence[Figure]) -> bool:
    """In "A blast killed 12 miners", at the head of an article that counts nobody else, the miners are the toll."""
    kind, what = figure.counted.kind, figure.counted.what
    if not what or kind not in ("dead", "injured", "missing", "trapped", "arrested", "rescued"):
        return False
    alike = [other for other in article if other.counted.kind == kind]
    value = alike[0].number.value
    return (
        alike[0].counted.what == what
        and alike[0].sentence.position == 0
        and not any(t.lemma == what and t.pos == "PROPN" for t in figure.sentence.tokens)
        and all(other.counted.what == what or other.number.value == value for other in alike)
    )
