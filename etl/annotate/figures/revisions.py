"""Whether two figures of one quantity agree, and which of several stands at the end."""

from collections.abc import Sequence

from themeflow.etl.annotate.figures.reading import Figure

# Counts that fall as people are found.
UNFOUND = ("missing", "trapped")


def agree(figure: Figure, other: Figure) -> bool:
    """Whether the first is the other's number, or a rounding of it."""
    return figure.number.value == other.number.value or figure.number.covers(other.number.value)


def differ(figure: Figure, other: Figure) -> bool:
    return not (agree(figure, other) or agree(other, figure))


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
    if new.value > old.value or figure.lowered:
        return True
    if new.bound == "vague":
        return False
    if new.currency and figure.counted.kind != "damage":
        return figure.counted.running
    if old.bound == "vague" and figure.counted.running and figure.date != standing.date:
        return True  # the count of a later day, against a guess
    if figure.counted.kind in UNFOUND:
        return True
    # A lower bound does not contradict a higher count, and a figure already passed is a stale one repeated.
    stated = (figure.counted.running or figure.opens) and new.bound in ("exact", "about")
    return stated and new.value not in passed and new.value >= old.value / 2
