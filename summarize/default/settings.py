"""The prices that the search trades against each other. `python -m training.default_method` chooses among them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """The unit is one expected match of a word with a person's summary."""

    bigram: float = 2.8  # an expected match of two words
    theme: float = 0.5  # stating a theme, times its relevance
    edge: float = 1.0  # a discourse edge between neighbours
    relation: float = 0.5  # a coherence edge between their themes
    neighbour: float = 0.5  # their being neighbours in an article too
    backward: float = 1.0  # a step back in time
    opening: float = 1.3  # an expected match of the first sentence with a person's first sentence
    lead: float = 2.5  # opening with an article's first sentence
    dated: float = 2.0  # a date in the first sentence
    sentence: float = 0.5  # the price of a sentence, which keeps out scraps
    cut: float = 0.15  # the price of a cut, which keeps the source's wording where little is gained
    distant: float = 1.0  # a date in a sentence that was written long before or after the rest
    named: float = 3.0  # a name in the first sentence, which says where or who
    event: float = 6.0  # the main event as the first sentence's main verb
    breaking: float = 14.0  # the same, in the lead of the earliest article
    reopening: float = 0.7  # an article's first sentence, or a name, at the start of a later paragraph
    detail: float = 0.12  # each word of a long summary, whose reader has asked for more than the main points
    article: float = 0.5  # neighbours from one article
    depth: float = 0.4  # the price of a sentence's logarithmic place in its article: late ones presume more
    lean: float = 0.4  # the price of a definite description whose antecedent is in another sentence
    repeat: float = 1.0  # the price of using a word again, times how much a reader notices it
    refigure: float = 100.0  # the price of a second figure for one measure, which no gain repays
    candidates: int = 80
    width: int = 100
