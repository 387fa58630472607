"""A story's headline: an article's own title that still stands, or else a theme's label."""

import re
from collections.abc import Sequence

from themeflow.etl.language.keys import content, keys, weight
from themeflow.etl.language.negation import NEGATIONS
from themeflow.etl.language.numbers import NUMBER_WORDS
from themeflow.summarize.collection import Collection
from themeflow.summarize.output.citations import SummarySentence

_FEWEST_WORDS, _MOST_WORDS = 3, 20
# A question, or what an agency's desk adds for its clients.
_NO_HEADLINE = re.compile(r"\?|//|\s=|\b(?:URGENT|ATTENTION|ADDS|EMBARGO\w*|Writethru|Ld)\b|\(\w+\)\W*$")
_NUMBER = re.compile(rf"\d(?:[\d,.]*\d)?|\b(?:{'|'.join(NUMBER_WORDS)})\b", re.IGNORECASE)
# The least share of a title's weight that the brief must have, and of a label's.
_LEAST_TOLD, _MOSTLY = 0.2, 0.5


def find_headline(collection: Collection, brief: Sequence[SummarySentence], *, update: bool = False) -> str:
    """The one that is closest to the brief, and to its opening above all. It needs the default method's stages.

    An `update` is headed by its own news if it can be.
    """
    opening, whole = content(keys(brief[0].text)), content(keys(" ".join(sentence.text for sentence in brief)))
    quoted = {sentence.document_id for sentence in brief}
    shaken = [
        (document_id, content(keys(text)), frozenset(keys(words)), by)
        for document_id, text, words, by in collection.sql("headline/shaken").iter_rows()
    ]

    def stands(document_id: str, title: str, text: str) -> bool:
        """Titles are not parsed, so one falls with any overtaken statement whose words it has."""
        said, numbers = frozenset(keys(title)), _numbers(title)
        denies = not NEGATIONS.isdisjoint(title.lower().split())
        return numbers <= _numbers(text) and not any(
            (content(words) & said or _numbers(" ".join(words)) & numbers)
            and (own == document_id or said & sentence - words)
            for own, sentence, words, by in shaken
            if not (by == document_id != own and denies)
        )

    scores: dict[str, float] = {}
    for document_id, title, _, text in collection.sql("headline/titles").iter_rows():
        words = content(keys(title))
        if words and _FEWEST_WORDS <= len(title.split()) <= _MOST_WORDS and not _NO_HEADLINE.search(title):
            told = _share(words, whole)
            if (told >= _LEAST_TOLD or document_id in quoted) and stands(document_id, title, text):
                leading = weight(words & opening) / (weight(words) + 10)
                own = (document_id in quoted) + (document_id == brief[0].document_id)
                scores.setdefault(title, told / 2 + leading + own * (0.5 if update else 0.05) - 0.1 * title.isupper())
    if scores:
        return max(scores, key=scores.__getitem__)
    labels = collection.sql("headline/labels")["label"].to_list()
    short = [label for label in labels if len(label.split()) <= _MOST_WORDS]
    fitting = (label for label in (*short, *labels) if _share(content(keys(label)), whole) >= _MOSTLY)
    label: str = next(fitting, brief[0].text)
    return label[:1].upper() + label[1:] if label.split()[0].islower() else label


def _share(words: frozenset[str], among: frozenset[str]) -> float:
    return weight(words & among) / weight(words) if words else 0


def _numbers(text: str) -> set[str]:
    return {str(NUMBER_WORDS.get(word.lower(), word.replace(",", ""))) for word in _NUMBER.findall(text)}
