"""The prices that the search trades against each other. `python -m training.joint` chooses among them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """The unit is one expected match of a word with a person's summary."""

    bigram: float = 2.0  # an expected match of two words
    theme: float = 0.5  # stating a theme, times its relevance
    edge: float = 1.0  # a discourse edge between neighbours
    relation: float = 0.5  # a coherence edge between their themes
    neighbour: float = 0.5  # their being neighbours in an article too
    backward: float = 1.5  # a step back in time
    opening: float = 0.5  # an expected match of the first sentence with a person's first sentence
    lead: float = 2.0  # opening with an article's first sentence
    dated: float = 1.0  # a date in the first sentence
    sentence: float = 1.0  # the price of a sentence, which keeps out scraps
    cut: float = 0.15  # the price of a cut, which keeps the source's wording where little is gained
    candidates: int = 60
    width: int = 48
