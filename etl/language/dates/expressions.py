"""Finding time expressions in a sentence.

Each token gets a one-letter class, and regular expressions over those letters propose spans. A resolver then
accepts a span, with or without a value, or turns it down.
"""

import re
from collections.abc import Callable
from datetime import date

from themeflow.etl.language.dates import resolvers
from themeflow.etl.language.dates.resolvers import Expression, Phrase
from themeflow.etl.language.dates.words import word_class
from themeflow.etl.language.syntax import Sentence

# The letters are explained in `words`. Where several patterns fit, the first that its resolver accepts wins.
_PATTERNS: tuple[tuple[re.Pattern[str], Callable[[Phrase], Expression | None]], ...] = tuple(
    (re.compile(pattern), resolver)
    for pattern, resolver in (
        ("I", resolvers.numeric_date),
        ("Y-d-d", resolvers.numeric_date),
        (r"(W,?)?(M\.?t?[do]|t?oOM|[do]M),?LU", resolvers.day_of_near_year),
        (r"L?(W,?)?(M\.?t?[do]|t?oOM|[do]M)((,|O)?Y|OLU)?", resolvers.month_and_day),
        (r"M\.?[,O]?Y|MO?LU|L?M", resolvers.month),
        ("LUS?W|WO?LU|L?WP?", resolvers.weekday),
        ("tU[BF]R|RP?|LP", resolvers.near_day),
        ("L?H[UE]?(,?Y)?", resolvers.holiday),
        ("[dn]U[AF]", resolvers.offset),
        ("LU", resolvers.near_period),
        ("Y", resolvers.year),
    )
)
_FIRST = re.compile("[IYWMLRHtdno]")
_NEEDED = re.compile("[IYWMRHUP]")


def expressions(sentence: Sentence, today: date | None) -> list[Expression]:
    """The sentence's time expressions, in order and without overlap. `today` is the date of its document."""
    classes = "".join([word_class(token.text) for token in sentence.tokens])
    found: list[Expression] = []
    if not _NEEDED.search(classes):
        return found
    for candidate in _FIRST.finditer(classes):
        start = candidate.start()
        if found and start < found[-1].end:
            continue
        for pattern, resolver in _PATTERNS:
            match = pattern.match(classes, start)
            if match and (expression := resolver(Phrase(sentence.tokens, classes, start, match.end(), today))):
                found.append(expression)
                break
    return found
