"""Which figures measure one quantity, and which of them is the latest."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from themeflow.etl.annotate.figures.reading import Figure

# A figure is compared with so many of the series that were most recently added to.
_OPEN_SERIES = 30
# Smaller counts are often equal by chance.
_TELLING_VALUE = 6
OPENING_SENTENCES = 3
_SAME_NUMBER = 4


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

    def fit(self, figure: Figure, leading: bool, alone: bool = False) -> int:
        """How good the evidence is that the figure belongs here; 0 for none.

        A `leading` one is its article's main. One taken `alone` is judged without the others of its article.
        """
        number, running = figure.number, figure.counted.running
        same = number.value in self.values and number.value >= _TELLING_VALUE and number.bound != "vague"
        if figure.setting != self.figures[0].setting:
            return 0
        if figure.storm and self.storm and figure.storm != self.storm:
            return 0
        if figure.causes and self.causes and figure.causes.isdisjoint(self.causes) and not same:
            return 0
        if figure.day and self.day and abs((figure.day - self.day).days) > 1 and not same:
            return 0
        here = figure.place in self.places
        if figure.stance != "report":
            return 3 if same or here else int(not figure.place or figure.place in self.around)
        # One article gives two figures for two things.
        own = None if alone else self.told.get(figure.sentence.document_id)
        if own and differ(own, figure):
            return 0
        if same or own:
            return _SAME_NUMBER if here or same else int(not figure.place or figure.place in self.around)
        # "Fifteen are still missing" is the whole count, however far it has fallen.
        remaining = figure.counted.kind in ("missing", "trapped") and (here or not figure.place)
        if remaining and any(token.lemma in ("still", "remain") for token in figure.sentence.tokens):
            return 3 if here else int(leading)
        if not running and self._is_part(figure):
            return 0
        if here:
            return 3
        incident = number.value < _TELLING_VALUE and figure.sentence.position >= OPENING_SENTENCES and not running
        if incident or not leading:
            return 0
        if figure.place in self.around or not figure.around.isdisjoint(self.places):
            return 2
        return int(not self.places or (self.headline and not figure.place))

    def is_claimed(self, figure: Figure, rivals: Sequence[Figure]) -> bool:
        """In "62 died in Europe, 32 of them in Poland", the series for Poland is not for the 62."""
        elsewhere = bool(figure.place) and figure.place not in self.places
        return elsewhere and any(rival.place in self.places for rival in rivals)

    def _is_part(self, figure: Figure) -> bool:
        """A count well below that of an earlier day is of something smaller, unless it is given as the toll."""
        earlier = next((peak for day, peak in reversed(self.peaks.items()) if day != figure.date), 0)
        share = 0.5 if figure.sentence.position < OPENING_SENTENCES else 0.8
        return figure.number.bound != "vague" and figure.number.value < share * earlier


def agree(figure: Figure, other: Figure) -> bool:
    """Whether the first is the other's number, or a rounding of it."""
    return figure.number.value == other.number.value or figure.number.covers(other.number.value)


def differ(figure: Figure, other: Figure) -> bool:
    return not (agree(figure, other) or agree(other, figure))


def find_series(articles: Sequence[Sequence[Figure]]) -> list[Series]:
    """`articles` has each article's figures, in the order of publication."""
    found: list[Series] = []
    recent: dict[tuple[str, str], list[Series]] = defaultdict(list)
    for figures in articles:
        led: set[tuple[str, str]] = set()
        for figure in sorted(figures, key=_prominence):
            key = figure.counted.kind, figure.counted.what
            if _stands_for_all(figure, figures):
                key = key[0], ""
            current = figure.stance == "report" and not figure.setting
            leading = bool(figure.setting) or (current and (key not in led or figure.counted.running))
            if current:
                led.add(key)
            rivals = [other for other in figures if other.counted.kind == key[0] and differ(figure, other)]
            fits = [
                (series.fit(figure, leading), len(series.told), place)
                for place, series in enumerate(recent[key])
                if not series.is_claimed(figure, rivals)
            ]
            fit, _, place = max(fits, default=(0, 0, 0))
            series = recent[key].pop(place) if fit else Series(key[1])
            if not fit:
                found.append(series)
            series.add(figure, leading)
            recent[key] = [*recent[key][1 - _OPEN_SERIES :], series]
    return _merge_echoes(found)


def _merge_echoes(found: Sequence[Series]) -> list[Series]:
    """An article may quote a second source's toll beside its own. That is known by its number, which others give."""
    kept: list[Series] = []
    with_value: dict[tuple[str, str, str, float], Series] = {}
    for series in sorted(found, key=lambda series: -len(series.told)):
        first = series.figures[0]
        keys = [(first.counted.kind, series.what, first.setting, value) for value in sorted(series.values)]
        host = with_value.get(keys[-1])
        near = host and all(place in host.places or place in host.around for place in series.places)
        if host and near and all(host.fit(figure, False, alone=True) == _SAME_NUMBER for figure in series.figures):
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


def latest_of(reports: Sequence[Figure]) -> Figure:
    """The figure that stands at the end. Of one day, the larger is the later, unless one is said to be lowered."""
    if any(figure.date is None for figure in reports):
        ordered = sorted(reports, key=lambda figure: (figure.lowered, figure.number.value))
    else:
        ordered = sorted(reports, key=lambda figure: (figure.date, figure.lowered, figure.number.value))
    latest, passed = ordered[0], set[float]()
    for figure in ordered[1:]:
        if _revises(figure, latest, passed):
            passed.add(latest.number.value)
            latest = figure
    return latest


def _revises(figure: Figure, standing: Figure, passed: set[float]) -> bool:
    new, old = figure.number, standing.number
    if agree(figure, standing):
        return new.value == old.value and new.bound != "vague"
    if new.value > old.value or figure.lowered or figure.counted.kind in ("price", "cost", "bid"):
        return True
    if new.bound == "vague":
        return False
    if figure.counted.kind in ("missing", "trapped"):
        return True
    # A lower bound does not contradict a higher count, and a figure already passed is a stale one repeated.
    return new.bound in ("exact", "about") and new.value not in passed and new.value >= old.value / 2
