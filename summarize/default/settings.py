"""The prices that the search trades against each other. `python -m training.default_method` compares them."""

from dataclasses import dataclass, fields, replace

from themeflow.types import Budget


@dataclass(frozen=True)
class Settings:
    """The unit is one expected match of a word with a person's summary."""

    # Coverage.
    bigram: float = 2.2  # an expected match of two words
    opening: float = 0.3  # an expected match of the first sentence with a person's first sentence
    repeat: float = 0.5  # the price of using a word again, times how much a reader notices it
    cut: float = 0.25  # the price of a cut, which keeps the source's wording where little is gained
    detail: float = 0.12  # each word of a long summary, whose reader has asked for more than the main points
    refigure: float = 100.0  # the price of a second figure for one measure, which no gain repays

    # The plan: what a brief gains by doing each job.
    theme: float = 0.5  # stating a theme, times its relevance
    central: float = 6.0  # the central figure, as it now stands
    latest: float = 5.0  # a figure that replaces the one that earlier articles open with
    development: float = 10.0  # a development or correction that overtakes earlier articles
    outcome: float = 0.0  # how something awaited turned out; a story of many articles has too many such
    cause: float = 1.0  # why the main event happened
    next: float = 0.5  # what the last articles say comes next
    main: float = 2.0  # the main event in the first sentence
    breaking: float = 6.0  # the lead that broke the story there, if later articles keep coming back to its event
    upfront: float = 1.0  # the central figure there
    placed: float = 0.5  # a place there
    dated: float = 2.0  # a date there
    order: float = 0.1  # the price of a job that comes before its turn
    misplaced: float = 30.0  # the price of entering an article below its lead, after news of weeks away
    timeless: float = 1.5  # and of entering it at a lead with no date
    presuming: float = 9.0  # the price of a definite description with no antecedent

    # The editor's faults. `caution` is the price of a risk: minus the logarithm of the chance that none is found.
    caution: float = 5.0
    # What each risk that a model foresees counts for:
    buried: float = 0.9
    unclear: float = 0.85
    stray: float = 0.45
    retold: float = 0.35
    stale: float = 1.9
    # And those that none does:
    switch: float = 0.16  # a sentence from a further article
    midway: float = 0.1  # more, if it is not that article's lead
    nameless: float = 1.0  # more again, if it shares no name with the text so far
    run: float = 0.14  # what is saved by following the sentence before it in its article
    backward: float = 0.03  # a step back in time
    undated: float = 0.5  # a date dropped after another day's news
    depth: float = 0.0  # a sentence's logarithmic place in its article
    sunk: float = 0.0  # more, for the first sentence
    lost: float = 0.005  # each word that is cut

    candidates: int = 72
    width: int = 40


def _warier(settings: Settings, caution: float) -> Settings:
    """What a brief must tell gains too, or caution would leave it out."""
    if caution <= settings.caution:
        return settings
    gain = (caution / settings.caution) ** 0.7
    vital = {name: gain * getattr(settings, name) for name in ("central", "latest", "development", "breaking", "dated")}
    return replace(settings, caution=caution, switch=0.3, **vital)


CAUTIOUS = replace(_warier(Settings(), 60.0), run=0.1)
# No plan, and no care for faults, beyond what no wording may do.
COVERAGE = replace(
    Settings(**{own.name: 0 for own in fields(Settings) if own.type is float}),
    bigram=3.5,
    cut=0.05,
    **{name: getattr(Settings, name) for name in ("detail", "refigure", "presuming")},
)
_FEW, _WARY = 5, 22.0
USUAL_WORDS = 100


def suited(settings: Settings, reports: int, budget: Budget) -> Settings:
    """A few independent articles agree on too little to show what matters, so a brief keeps to a run from the top."""
    if reports > _FEW:
        return settings
    wary = _warier(settings, _WARY / room(budget))
    return replace(wary, run=wary.run + 0.12, depth=0.22, sunk=0.5, outcome=8.0)


def room(budget: Budget) -> float:
    """How many times a brief of the usual length a budget holds; at least once."""
    return max(budget.words / USUAL_WORDS, 1)
