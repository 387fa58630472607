"""What a site says to its reader in place of an article: consent forms, paywalls and checks for robots."""

import re

from themeflow.errors import UnusableFileError

_TERMS = re.compile(
    r"(?i)cookie|consent|privacy|personal(?:i[sz]ed| data)|(?:our|its|\d) partners|legitimate interest"
    r"|this (?:web)?site|subscri|\b(?:sign|log)(?:ged|ed)?[ -]?(?:in|up)\b|(?:continue|keep) reading|free articles?"
    r"|(?:unlimited|full|digital) access|an account|cancel any|ad.?block|javascript|are (?:a )?human|not a robot"
    r"|your (?:browser|device|choices|preferences)"
)
_APPEAL = re.compile(r"(?:We|Please|Subscribe|Sign|Log|Register|Already|Become|Get|To (?:continue|read|keep))\b")
_TO_READER = re.compile(r"(?i)\b(?:your?|our|subscribers only)\b")
_REPORTING = re.compile(r"\b(?:said|says|told|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\b")
_NARRATIVE = re.compile(r"\b(?:\w{3,}ed|was|were|had|has|will)\b")
_LONGEST_WALL = 4_000


def without_appeals(found: list[str]) -> list[str]:
    """The paragraphs of a page but those that ask for consent or money. A page that tells little else is refused."""
    terms = [text for text in found if _TERMS.search(text) and not _REPORTING.search(text)]
    appeals = [text for text in terms if _APPEAL.match(text)]
    whole = [text for text in found if text not in terms and not text.endswith(("...", "…"))]
    story = [
        text for text in whole if _REPORTING.search(text) or (_NARRATIVE.search(text) and not _TO_READER.search(text))
    ]
    size = sum(map(len, found))
    asks = appeals or any(map(_TO_READER.search, terms))
    if (
        asks
        and size < _LONGEST_WALL
        and 3 * sum(map(len, terms)) > size
        and 2 * sum(map(len, story)) < sum(map(len, terms))
    ):
        raise UnusableFileError("a consent, sign-in or paywall page: save the article once it shows")
    return [text for text in found if text not in appeals or text not in found[:2] + found[-3:]]
