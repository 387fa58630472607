"""Sorts a collection's figures into series, an article at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from themeflow.etl.annotate.figures.reading import Figure
from themeflow.etl.annotate.figures.revisions import differ
from themeflow.etl.annotate.figures.series import Fit, Series

# A figure is compared with so many of the series that were most recently added to.
_OPEN_SERIES = 30
# A figure's kind, what it counts, and its currency.
Key = tuple[str, str, str]


def find_series(articles: Sequence[Sequence[Figure]]) -> list[Series]:
    """`articles` has each article's figures, in the order of publication."""
    found: list[Series] = []
    recent: dict[Key, list[Series]] = defaultdict(list)
    for article in articles:
        for figure, key, leading in _by_prominence(article):
            series = _best_series(recent[key], figure, leading, article)
            if series is None:
                found.append(series := Series(key[1], minor=_is_minor(figure, article)))
            series.add(figure, leading)
            others = [other for other in recent[key] if other is not series]
            recent[key] = [*others[1 - _OPEN_SERIES :], series]
    return _merge_echoes(found)


def _is_minor(figure: Figure, article: Sequence[Figure]) -> bool:
    """Whether it is marked as a part, or its article has given a greater count of the kind by then."""
    return figure.scope in ("seen", "local") or any(
        other.counted.kind == figure.counted.kind
        and (other.stance, other.setting, other.counted.what) == ("report", figure.setting, figure.counted.what)
        and other.number.value > figure.number.value
        and other.sentence.position <= figure.sentence.position
        for other in article
        if figure.stance == "report"
    )


def _by_prominence(article: Sequence[Figure]) -> Iterator[tuple[Figure, Key, bool]]:
    """Each figure, its key, and whether it is leading: a toll, the first report of its key, or background."""
    led: set[Key] = set()
    for figure in sorted(article, key=_prominence):
        kind = "infected" if figure.counted.kind == "cases" else figure.counted.kind
        key = kind, "" if _stands_for_all(figure, article) else figure.counted.what, figure.number.currency
        current = figure.stance == "report" and not figure.setting and figure.scope in ("whole", "heard")
        yield figure, key, bool(figure.setting) or (current and (key not in led or figure.counted.running))
        if current:
            led.add(key)


def _best_series(recent: Sequence[Series], figure: Figure, leading: bool, article: Sequence[Figure]) -> Series | None:
    """Of those that fit equally well, one that it carries on: told more than once, the highest, and then the latest."""
    rivals = [other for other in article if other.counted.kind == figure.counted.kind and differ(figure, other)]
    fits = {series: series.fit(figure, leading) for series in recent if not series.is_claimed(figure, rivals)}
    fitting = [series for series in reversed(fits) if fits[series]]

    def rank(series: Series) -> tuple[Fit, bool, bool, float, int]:
        carried = figure.number.value >= 0.95 * series.peak and not figure.number.currency
        return fits[series], carried, len(series.told) > 1, carried * series.peak, len(series.told)

    return max(fitting, key=rank, default=None)


def _merge_echoes(found: Sequence[Series]) -> list[Series]:
    """An article may quote a second source's toll beside its own. That is known by its number, which others give."""
    kept: list[Series] = []
    with_value: dict[tuple[str, str, float], Series] = {}
    for series in sorted(found, key=lambda series: -len(series.told)):
        first = series.figures[0]
        keys = [(first.counted.kind, first.number.currency, value) for value in sorted(series.values)]
        host = with_value.get(keys[-1]) if keys else None
        if host and host.echoes(series):
            host.figures += series.figures
            continue
        kept.append(series)
        with_value.update({key: series for key in keys if key not in with_value})
    return kept


def _prominence(figure: Figure) -> tuple[bool, bool, int, float]:
    headline = figure.counted.running and figure.opens
    return figure.stance != "report", not headline, figure.sentence.position, -figure.number.value


def _stands_for_all(figure: Figure, article: Sequence[Figure]) -> bool:
    """In "A blast killed 12 miners", at the head of an article that counts nobody else, the miners are the toll."""
    kind, what = figure.counted.kind, figure.counted.what
    if not what or kind not in ("dead", "injured", "missing", "trapped", "arrested", "rescued", "infected"):
        return False
    alike = [other for other in article if other.counted.kind == kind]
    value = alike[0].number.value
    return (
        alike[0].counted.what == what
        and alike[0].sentence.position == 0
        and not any(t.lemma == what and t.pos == "PROPN" for t in figure.sentence.tokens)
        and all(other.counted.what == what or other.number.value == value for other in alike)
    )
