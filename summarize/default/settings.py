"""The prices that the search trades against each other. `python -m training.default_method` compares them."""

from dataclasses import dataclass, fields, replace


@dataclass(frozen=True)
class Settings:
    """The unit is one expected match of a word with a person's summary."""

    # Coverage.
    bigram: float = 2.2  # an expected match of two words
    opening: float = 0.3  # an expected match of the first sentence with a person's first sentence
    repeat: float = 0.5  # the price of using a word again, times how much a reader notices it
    cut: float = 0.4  # the price of a cut, which keeps the source's wording where little is gained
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
    main: float = 0.5  # the main event in the first sentence
    breaking: float = 2.0  # the lead that broke the story there, if later articles keep coming back to its event
    upfront: float = 1.0  # the central figure there
    placed: float = 0.5  # a place there
    dated: float = 2.0  # a date there
    leap: float = 0.5  # the price of a sentence with no date after one from another time
    undated: float = 4.0  # the further price if a date was dropped from it
    order: float = 0.1  # the price of a job that comes before its turn
    depth: float = 0.0  # the price of a sentence's logarithmic place in its article
    run: float = 1.5  # following the sentence before it in its article
    backward: float = 0.3  # the price of a step back in time

    # The editor's faults. These are prices for minus the logarithm of the chance that a sentence is free of one:
    buried: float = 15.0
    unclear: float = 10.0
    stray: float = 7.5
    retold: float = 5.5
    stale: float = 19.0
    switch: float = 1.25  # the price of a sentence from a further article, for the faults that no model foresees
    midway: float = 0.0  # the further price if it is not that article's lead
    sentence: float = 0.0  # the price of any sentence, for the same
    lost: float = 0.12  # the price of each word that is cut
    presuming: float = 9.0  # the price of a definite description with no antecedent

    candidates: int = 90
    width: int = 40


def settings_for(reports: int) -> Settings:
    """A few independent articles agree on too little to show what matters, so a brief keeps to a run from the top."""
    if reports > _FEW:
        return Settings()
    return Settings(depth=3.0, run=2.5, breaking=11.0, buried=5.0, stray=2.5, stale=11.0, outcome=8.0)


_FEW = 5
_COVERING = {"repeat", "detail", "refigure", "theme", "presuming"}
# No plan, and no care for faults, beyond what no wording may do.
COVERAGE = replace(
    Settings(**{own.name: 0 for own in fields(Settings) if own.type is float and own.name not in _COVERING}),
    bigram=2.8,
    cut=0.15,
)
