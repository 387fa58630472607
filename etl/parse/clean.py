"""Raw article text to clean prose: one spelling of quotes and dashes, whole paragraphs, and no wire furniture."""

import re
import unicodedata
from collections.abc import Iterable
from functools import partial
from itertools import groupby, pairwise

from themeflow.etl.language.dates.words import MONTH_ABBREVIATIONS

_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_LIGATURE = re.compile("[\ufb00-\ufb06\u2011]")
_LOST_SPACE = re.compile(r"""(?<!\w)(?P<before>\w*+[)%”’]?)(?P<mark>[.!?])(?P<close>["”’)]?)(?=(?P<after>["“]?\w+))""")
_NO_NEW_SENTENCE = re.compile(r"Com|COM|Org|ORG|Net|NET|Js|Sc|Phil|Eng|Ed|PDF|TXT")
_SENTENCE_END = re.compile(r"""[.!?…]["'”’)\]]*\s*$""")
_BULLET = re.compile(r"\s*(?:[•▪●◦]|[*-] +[A-Z]|\d\d?[.)] +[A-Z])")
_BEFORE_NUMBER = re.compile(rf"\b(?:{'|'.join(map(str.title, sorted(MONTH_ABBREVIATIONS)))}|Mar|Apr|Sep|No)\.$")
# A line that stops this far short of the margin was ended on purpose.
_FULL_LINE = 0.75
# Before a word in lower case, these have a capital only where a sentence begins.
_OPENING = re.compile(r"\s*(?:The|An|He|She|It|They|We|This|These|There|About|But|After|Some|His|Her|Their) [a-z\d]")
_DANGLING = re.compile(
    r"(?:[^\w.!?%)\"”]|\b(?:an?|the|and|or|but|of|to|in|on|at|by|for|from|with|near|as|that|said|told|is|was))$"
)

_NAME = r"[A-Z][\w.'’-]*"
BYLINE = re.compile(rf"(?:By|BY) {_NAME}(?:,? (?:{_NAME}|and|de|van|von|for|in|the)){{1,11}}(?<![a-z]{{3}}\.)")

_CAPITALS = r"(?:Mc|Mac|De|La|St\. |al-)?[A-ZÀ-Þ][A-ZÀ-Þ.'’-]+(?:[ /][A-ZÀ-Þ][A-ZÀ-Þ.'’-]*){0,4}"
_REGION = rf"(?:, ?(?:the )?(?:{_NAME}|\d{{1,4}})(?: (?:{_NAME}|\d{{1,4}}|and|of|de)){{0,4}}| \([^()]{{2,30}}\)){{0,4}}"
_AGENCY = r"\((?:AP|AFP|Reuters|Xinhua|UPI|CNN|dpa|Bloomberg|Kyodo|CNA)\)?"
_DASH = r"(?: ?(?:--+|[—―]) ?| [-–] ?|[-–] )"
_TOWN_AND_REGION = rf"{_NAME}(?: {_NAME})?, {_NAME}(?: {_NAME})?(?=(?: ?--| ?—| – )(?!.*(?:--|—| – )))"
_DATELINE = re.compile(
    rf"(?:(?P<agency>(?:{_NAME}(?: {_NAME}){{0,3}}{_REGION} ?)?{_AGENCY})(?:{_DASH}|:? |(?<=\)))"
    rf"|(?P<place>{_CAPITALS}{_REGION}|\({_CAPITALS}\)|{_TOWN_AND_REGION}){_DASH})"
    "(?=[\"“'‘(]?[A-ZÀ-Þ0-9$])"
)
# In "NATO -- Orsay's ally -- said", the capitals are the subject and the dashes enclose an aside.
_SUBJECT_AND_ASIDE = re.compile(
    rf"[A-Z.]+{_DASH}(?:(?!--)[^.—]){{1,80}}{_DASH}(?:said|says|is|was|ha[sd]|will|\w+ed)\b"
)
_NOTE_WORDS = (
    r"Eds?\b\.?:|(?i:editors?'?s?'? notes?\b|begin optional|end optional"
    r"|optional (?:trim|add|material)|story can end)"
    r"|EDITORS?:|EDS\b|ATTN\b|ATTENTION EDITORS|For [Uu]se [Bb]y |Distributed by |MORE\)|PICK ?UP\b|Pickup \w+ graf"
    r"|(?:BEGIN|END) (?:ITAL|BOLD)|(?:Additional r|R)eporting [Bb]y [A-Z]"
)
_INLINE_NOTE = re.compile(rf" ?\((?={_NOTE_WORDS})[^()]*\)")
_NOTE = re.compile(
    rf"(?:{_NOTE_WORDS}).*|(?:X+ )?END OF STORY.*|\(?(?:MORE|END|ENDIT|Enditem|nn)\)?|[\W_]+|c\.\d{{4}} .{{0,60}}"
    r"|(?:Story Filed By|UNDATED |Visit .{0,40} (?:online|Web)|NYT-\d\d-\d\d|AP-[A-Z]{2}-\d\d).{0,80}"
    r"|\(?[a-z]{2,4}(?:[/-][a-z]{2,4}){1,5}\)?"
    r"|X(?: ?X)+|\([a-z]{2,4}\)|(?:[A-Z][\w.-]* ){1,5}News Service"
    r"|\(?(?:[A-Z][\w.'-]* ){2,4}(?:writes for|is (?:an? |the )?(?:\w+ )?(?:columnist|writer|editor))"
    r".{0,160}(?:\)|mail.*)"
    r"|(?:[A-Z][\w.'-]* ){2,4}writes for (?:[Tt]he )?[A-Z][^a-z]?[\w .,-]{0,60}"
)
_TRAILER = re.compile(r"On the (?:Net|Web)[:,].*")
_SIGN_OFF = re.compile(r"""(?<=[.!?"]) (?:[Ee]nditem\b.*|MORE|nn|\([a-z]{2,4}(?:[/-][a-z]{2,4}){1,4}\))$""")


def normalize(text: str) -> str:
    """Unify line ends and accents, and drop invisible characters. The layout stays, since it marks paragraphs."""
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]).replace("\u2010", "-"), text)
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line.rstrip()[-8:]))


def unwrap(lines: Iterable[str]) -> str:
    """The lines of one paragraph as one line, with typewriter quotes and dashes respelled."""
    text = "\n".join(" ".join(words) for line in lines if (words := line.split()))
    text = re.sub(r"(?<=\w-)\n(?!(?:and|or|to)\s)", "", text).replace("\n", " ")
    text = text.replace("```", "\"'").replace("``", '"').replace("'''", "'\"").replace("''", '"').replace("`", "'")
    return re.sub(r"(?<!\S)_(?!\S)", "--", text)


def restore_spaces(paragraph: str) -> str:
    """Put back the space after a full stop, but not in initials, numbers or addresses."""
    if not re.search(r"""[.!?]["”’)]?["“]?\w""", paragraph):
        return paragraph
    words, quotes = [], 0
    for word in paragraph.split(" "):
        address = len(word) > 200 or re.search(r"[/@\\]|www\.", word, re.IGNORECASE)
        words.append(word if address else _LOST_SPACE.sub(partial(_spaced, quotes), word))
        quotes += word.count('"')
    return " ".join(words)


def _spaced(quotes: int, match: re.Match[str]) -> str:
    before, after = match["before"], match["after"].lstrip('"“')
    if after[0].isdigit():
        lost = len(before) > 2 and before.isalpha()
    elif len(before) < 2 or before in {"Ph", "PH", "LL"}:
        lost = bool(before) and len(after) > 1 and after.istitle()
    else:
        lost = after[0].isupper()
    if not lost or _NO_NEW_SENTENCE.fullmatch(after):
        return match[0]
    opens = match["close"] == '"' and (quotes + match.string.count('"', 0, match.start("close"))) % 2 == 0
    return f'{before}{match["mark"]} "' if opens else f"{match[0]} "


def paragraphs(text: str) -> list[str]:
    """Split at blank lines, at indents, and at the line ends that are not the work of hard wrapping."""
    lines = [line.rstrip().expandtabs() for line in text.split("\n")]
    margin = _margin(lines)
    groups: list[list[str]] = []
    for block in (list(block) for filled, block in groupby(lines, bool) if filled):
        points = _are_points(block)
        groups.append(block[:1])
        for line in block[1:]:
            if points or _starts_paragraph(groups[-1], line, margin):
                groups.append([])
            groups[-1].append(line)
    return [paragraph for group in groups if (paragraph := unwrap(group))]


def _are_points(lines: list[str]) -> bool:
    """Whether each line is a statement without its full stop. Wrapping would leave some to open in lower case."""
    if len(lines) < 2 or ends_sentence(lines[-1]) or any(_DANGLING.search(line[-12:]) for line in lines):
        return False
    fewest = 3 if len(lines) > 2 else 6  # two short lines may be one headline
    return all(not line.lstrip()[0].islower() and sum(map(str.islower, line.split())) >= fewest for line in lines[1:])


def _margin(lines: list[str]) -> int | None:
    """The width that the text was wrapped at, or None if it has a paragraph on each line."""
    breaks = [(line, following) for line, following in pairwise(lines) if line and following]
    widths = sorted(len(line) for line in lines if line)
    width = widths[len(widths) * 9 // 10] if widths else 0
    forced = sum(_is_full(line, following, width) and not ends_sentence(line) for line, following in breaks)
    return width if 3 * forced > len(breaks) else None


def _is_full(line: str, following: str, margin: int) -> bool:
    return len(line) + 1 + len(following.split()[0]) > _FULL_LINE * margin


def _starts_paragraph(group: list[str], line: str, margin: int | None) -> bool:
    previous = group[-1]
    finished = ends_sentence(previous)
    if line.lstrip()[0].islower() and not finished:
        return False
    if _BEFORE_NUMBER.search(previous[-6:]) and line.lstrip()[0].isdigit():
        return False
    if _OPENING.match(line) and previous[-1].isalnum() and not _DANGLING.search(previous[-12:]):
        return True
    if margin is None or (_BULLET.match(line) and (finished or previous.endswith(":") or _BULLET.match(group[0]))):
        return True
    if _indent(line) > _indent(previous) + 1 and (finished or len(group) > 1):
        return True
    # A short line ends a paragraph if it ends a sentence, or stands alone as a heading does.
    return not _is_full(previous, line, margin) and (finished or len(group) == 1)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def split_dateline(paragraph: str) -> tuple[str | None, str]:
    """The "PLACE (Agency)" that opens a paragraph, if any, and the rest."""
    match = _DATELINE.match(paragraph)
    if match is None or _SUBJECT_AND_ASIDE.match(paragraph):
        return None, paragraph
    return (match["agency"] or match["place"]).strip(), paragraph[match.end() :].strip()


def prose(found: list[str]) -> tuple[str, str | None]:
    """An article's text and dateline, from its paragraphs. Bylines, editors' notes and trailers are left out."""
    kept: list[str] = []
    dateline = None
    for number, paragraph in enumerate(found):
        if _TRAILER.fullmatch(paragraph) and all(len(rest.split()) < 25 for rest in found[number + 1 :]):
            break
        paragraph = _SIGN_OFF.sub("", _INLINE_NOTE.sub("", paragraph).strip())
        if not paragraph or _NOTE.fullmatch(paragraph) or (not kept and BYLINE.fullmatch(paragraph)):
            continue
        # Headings may stand above the dateline, but prose may not.
        if dateline is None and len(kept) < 4 and not any(map(ends_sentence, kept)):
            dateline, paragraph = split_dateline(paragraph)
        kept.append(paragraph)
    return "\n\n".join(filter(None, kept)), dateline
