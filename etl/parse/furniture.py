"""The odds that each sentence is furniture, which `parse` finds and later stages ask for again."""

from themeflow.etl.language.furniture import furniture_odds
from themeflow.etl.stage import Inputs


def sentence_odds(inputs: Inputs) -> dict[str, float | None]:
    """Log odds by sentence id; None if its tokens were deleted. Ask through `Inputs.shared`."""
    odds: dict[str, float | None] = {}
    for sentences, tokens in zip(inputs.in_parts("sentences"), inputs.in_parts("tokens"), strict=True):
        odds.update(zip(sentences["sentence_id"], furniture_odds(sentences, tokens), strict=True))
    return odds
