"""ProQuest: a rule of underscores between records, and a label before each part of one."""

import re
from collections.abc import Iterator

from themeflow.etl.readers.exports.record import Record, day_in, labelled, split_trailer, without_by

_RULE = re.compile(r"(?m)^[ \t]*(?:_{20,}|Document \d+ of \d+)$")
_LAST_LINE = re.compile(r"(?m)^Database:\s+.*")
_OPENING = re.compile(r"(?m)^(?:Publication info:|Full [Tt]ext:|FULL TEXT$|Abstract(?: \(\w+\))?:|ABSTRACT\b)")
_FULL_TEXT = re.compile(r"(?m)^(?:Full [Tt]ext:|FULL TEXT$)")
_ABSTRACT = re.compile(r"(?m)^(?:Abstract(?: \(\w+\))?:|ABSTRACT(?: \(\w+\))?$)")
_SURE_TRAILER = re.compile(
    r"(?m)^(?:(?:Publication (?:title|date|year)|ProQuest document ID|Document URL|Source type):|DETAILS$)"
)
_TRAILER = re.compile(
    r"(?:Subjects?|Business indexing term|Location|People|Company(?: / organization)?|Title|Authors?|Credit|CREDIT"
    r"|Links|Classification|Identifier / keyword|Product name|Ethnicity|Illustration|Caption|URL|Publication info"
    r"|MeSH|Copyright|Database|Last updated):|(?:Illustration|Photograph)\s*$"
)
_AFTER_HEADLINE = re.compile(r"\n(?=\n|(?:Authors?|Publication info):)")
_NOTHING = re.compile(r"\s*(?:(?:None|Not) available\.?)?\s*")


def wrote(text: str) -> bool:
    ours = re.search(r"(?m)^(?:ProQuest document (?:ID:|link$)|Publication (?:info|title):)", text)
    return bool(ours and (_OPENING.search(text) or _RULE.search(text)))


def records(text: str) -> Iterator[Record]:
    pieces: list[str] = []
    for piece in _RULE.split(text if _RULE.search(text) else _LAST_LINE.sub(rf"\g<0>\n{'_' * 20}", text)):
        unfinished = pieces and not _SURE_TRAILER.search(pieces[-1])
        if _OPENING.search(piece) or (_SURE_TRAILER.search(piece) and not unfinished):
            pieces.append(piece)
        elif unfinished and not re.match(r"\s*(?:Contact ProQuest|Bibliography)", piece):
            pieces[-1] += piece  # an article may have a rule of its own
    return map(_record, pieces)


def _record(text: str) -> Record:
    marked = _FULL_TEXT.search(text) or _ABSTRACT.search(text)
    head, rest = (text[: marked.start()], text[marked.end() :]) if marked else (text, "")
    body, trailer = split_trailer(rest, _SURE_TRAILER, _TRAILER)
    if _NOTHING.fullmatch(body) and (abstract := _ABSTRACT.search(head)):
        body = split_trailer(head[abstract.end() :], _SURE_TRAILER, _TRAILER)[0]
    headline, below, *_ = *_AFTER_HEADLINE.split(head.strip(), maxsplit=1), ""
    fields = labelled(f"{below}\n\n{trailer}")
    for name in [name for name in fields if _ABSTRACT.match(f"{name}:") or name == "Links"]:
        del fields[name]
    info = fields.pop("Publication info", "")
    address = re.search(r"(?m)^https?://\S+$", head)
    return Record(
        "" if _NOTHING.fullmatch(body) else body,
        title=fields.pop("Title", "") or (None if _TRAILER.match(headline) else headline),
        date=day_in(fields.pop("Publication date", "")) or day_in(info),
        outlet=re.split(r" ?;| ,| \[", fields.pop("Publication title", "") or info)[0].strip(),
        author=without_by(fields.pop("Author", "") or fields.pop("Authors", "") or fields.pop("Credit", "")),
        url=fields.pop("Document URL", "") or (address[0] if address else None),
        id=fields.get("ProQuest document ID"),
        fields=fields,
        closed=bool(trailer.strip()),
    )
