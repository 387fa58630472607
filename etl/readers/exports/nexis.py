"""LexisNexis, in two layouts.

The classic one opens each article with "1 of 22 DOCUMENTS", the outlet, the date and the headline, and has labels in
capitals. Nexis Uni opens with the headline, the outlet and the date, marks the "Body", and closes with "End of
Document".
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from themeflow.etl.readers.exports.record import (
    COPYRIGHT,
    Record,
    day_in,
    is_date_line,
    labelled,
    split_trailer,
    without_by,
)

_COUNTER = re.compile(r"(?m)^[ \t]*(?:(?:FOCUS - )?\d+ of \d+ DOCUMENTS?|Do[ck]ument \d+ (?:of|von|de) \d+)$")
_END = re.compile(r"(?mi)^[ \t]*End of Document$")
_BODY = re.compile(r"(?m)^[ \t]*(?:Body$|BODY:)")
_LENGTH = re.compile(r"(?m)^[ \t]*(?:LENGTH|Length): *[\d,]+ words")
_HEAD = "BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|HEADLINE|SOURCE|SHOW|ANCHORS|GUESTS|REPORTERS|SERIES|DISTRIBUTION"
_HEAD_LABEL = re.compile(rf"\s*(?:{_HEAD}|Byline|Section|Length|Dateline|Highlight):")
_SURE = "LOAD-DATE|PUBLICATION-TYPE|DOCUMENT-TYPE|JOURNAL-CODE|CORRECTION-DATE"
_SURE_TRAILER = re.compile(
    rf"(?m)^[ \t]*(?:(?:{_SURE}|{_SURE.title()}|GRAPHIC):|(?:LANGUAGE|Language): *[A-Z]{{4}}"
    r"|(?:Graphic|Classification)$)"
)
_TRAILER = re.compile(
    r"\s*(?:URL|NOTES?|TYPE|SUBJECT|COMPANY|ORGANIZATION|TICKER|INDUSTRY|PERSON|GEOGRAPHIC|COUNTRY|STATE|CITY|CONTACT"
    r"|LANGUAGE|SOURCE):|(?:https?://\S+|Link to (?:Image|PDF)|PDF-file of this document)\s*$"
)
_EDITION = re.compile(
    r"(?:\S+ ){0,4}(?:Edition|EDITION)(?: \d+| - .{1,20})?(?:[;,].{0,40})?|(?i:final|correction appended)"
)
_COVER = re.compile(r"(?m)^\s*(?:Job Number|Client/Matter|Search Terms|Narrowed by|Download Request|Time Of Request)")
_CENTRED = " " * 6
_WRAPPED = range(55, 90)  # the lengths of a line that the next one continues
_HEAD_LINES = 40


def wrote(text: str) -> bool:
    if _COUNTER.search(text):
        return "DOCUMENT" in text or bool(_LENGTH.search(text))
    signs = (_END, _BODY, _LENGTH, _SURE_TRAILER)
    return sum(bool(sign.search(text)) for sign in signs) > 1 and bool(_END.search(text) or _LENGTH.search(text))


def records(text: str) -> Iterator[Record]:
    counted = _COUNTER.split(text)
    for part in counted[1:] or counted:  # a cover page stands above the first counter
        *closed, last = _END.split(part)
        for piece in closed:
            yield _record(piece, closed=True)
        if not closed or any(map(is_date_line, last.split("\n"))):
            yield _record(last, closed=False)


def _record(text: str, closed: bool) -> Record:
    marked = _BODY.search(text)
    modern = (
        marked is not None and marked[0].strip() == "Body" and not re.search(r"(?m)^LENGTH:", text[: marked.start()])
    )
    if marked and (modern or marked[0].endswith(":")):
        head, rest = text[: marked.start()].split("\n"), text[marked.end() :]
    else:
        head, rest = _split_head(text.strip("\n").split("\n"))
    body, trailer = split_trailer(rest, _SURE_TRAILER, _TRAILER)
    measured = next((at for at, line in enumerate(head) if _LENGTH.match(line)), len(head))
    dates = [at for at, line in enumerate(head[:measured]) if is_date_line(line)]
    labels = [at for at, line in enumerate(head) if _HEAD_LABEL.match(line)]
    # A cover page may have dates of its own. With no date, the first label ends the names.
    at = dates[-1 if modern else 0] if dates else labels[0] if labels else len(head)
    above = [line.strip() for line in head[:at] if line and not COPYRIGHT.match(line)]
    first = next((label for label in labels if label >= at), len(head))
    fields = labelled("\n".join([*head[first:], "", trailer]))
    own = {name.upper(): name for name in fields}
    byline, dateline, url, headline = (
        fields.pop(own.get(n, ""), "") for n in ("BYLINE", "DATELINE", "URL", "HEADLINE")
    )
    if modern or (closed and len(above) > 1):
        outlet, title = above[-1:], above[-2:-1] if _COVER.search("\n".join(above)) else above[:-1]
    elif dates:
        outlet, title = above[-1:] if _COVER.search("\n".join(above)) else above[:1], _headline(head[at:])
    else:
        outlet, title = above[:1], above[1:]
    date = day_in(head[at]) if dates else None
    headline = re.sub(r"(?i)^no headline in original$", "", headline or " ".join(title))
    names = (headline, date, " ".join(outlet), without_by(byline), dateline or None, url or None)
    return Record(body, *names, fields=fields, closed=closed or bool(trailer.strip()))


def _continues(previous: str) -> bool:
    """Whether the line below a label's belongs to it."""
    return previous.endswith(":") or (len(previous) in _WRAPPED and not _LENGTH.match(previous))


def _split_head(lines: list[str]) -> tuple[list[str], str]:
    """Where no mark opens the body, it follows the last label of the head, or else the headline."""
    filled = [at for at, line in enumerate(lines) if line][:_HEAD_LINES]
    date = next((at for at in filled if is_date_line(lines[at]) or _HEAD_LABEL.match(lines[at])), -1)
    end, unlabelled, measured = None, 0, False
    for at in (at for at in filled if at >= date):
        if _HEAD_LABEL.match(lines[at]):
            end, unlabelled, measured = at + 1, 0, measured or bool(_LENGTH.match(lines[at]))
        elif end == at and _continues(lines[at - 1]):
            end = at + 1
        elif measured or (unlabelled := unlabelled + 1) > 10:
            break
    if end is None:
        start = next((at for at in filled if at > date and not _is_edition(lines[at])), len(lines))
        end = next((at for at in range(start, len(lines)) if not lines[at]), start + 1) if date >= 0 else 0
    return lines[:end], "\n".join(lines[end:])


def _is_edition(line: str) -> bool:
    return line.startswith(_CENTRED) or bool(_EDITION.fullmatch(line.strip()) or COPYRIGHT.match(line))


def _headline(lines: list[str]) -> list[str]:
    """The first block below the date that is no edition and has no label."""
    found: list[str] = []
    in_label = False
    for previous, line in pairwise(lines):
        in_label = bool(_HEAD_LABEL.match(line)) or (in_label and bool(line) and _continues(previous))
        if found and (in_label or not line):
            break
        if line and not in_label and (found or not _is_edition(line)):
            found.append(line.strip())
    return found
