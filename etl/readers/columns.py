"""Tables, whatever their format, and which of their columns hold an article's text, title, date and so on."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from themeflow.errors import UnusableFileError
from themeflow.etl.parse.clean import ends_sentence
from themeflow.etl.readers.date_column import holds_dates
from themeflow.types import Columns

# For each role, patterns of its usual names without case or punctuation, the best first.
_TEXT = (
    "text body content article fulltext article(text|body|content) (body|main|plain|content|story|news)text"
    " (text|full)content fullarticle story document paragraphs texts contents"
)
_SUMMARY = "description abstract summary snippet"
_USUAL = {
    "text": f"{_TEXT} (content|body|article)?html contentencoded rawtext {_SUMMARY}",
    "title": "title headline articletitle webtitle heading head subject",
    "date": ".*(published|pub(lish|lishing|lication)?(date|time|day|at|on|ts|utc)|dateof(pub|issue)|datepub).*"
    " (article|story|news|issue|release|print|display)date date(time)?(utc|gmt|local|iso)? (date)?posted.*"
    " post(date|time) timestamp (date)?creat(ed|ion)(at|on|date|time)?(utc)? day time",
    "url": "url link (article|web|canonical|document)url permalink href uri sourceurl",
    "collection": "collection collection(name|id) topic topic(name|id) story cluster clusterid group event",
}
# These may share a column with the collection, and do not make a line of words a table's header.
_CREDITS = {
    "outlet": "outlet(name)? source(name|title) publication(name|title)? newspaper(name)? (news)?source"
    " media(name|outlet) publisher(name|title)? site(name)? provider(name)? paper (source)?domain",
    "author": "authors?(names?)? byline(original)? (dc)?creator writers? reporters? journalists?",
}
_NAMES = _USUAL | _CREDITS | {"summary": _SUMMARY, "id": "articleid documentid docid guid uuid id"}
_RANKS = {r: re.compile("|".join(f"(?P<_{n}>{p})" for n, p in enumerate(s.split(), 1))) for r, s in _NAMES.items()}
_OTHER_DAY = re.compile(
    "updat|modif|edit(?!ion)|chang|crawl|scrap|fetch|load|access|retriev|ingest|collect|import|export|sav|add|insert"
    "|index|archiv|process|review|user|author|birth|death|event|incident|start|end(date|$)|expir|due|deadline|embargo"
)
# Fields that only wrap the article's own. The author's URL and the image's title are not the article's.
_OUTER = re.compile(r"^((_source|article|attributes|content|data|doc|document|fields|item|meta\w*|node|post|story)\.)+")
_INNER = re.compile(r"\.(?:rendered|main|value|text|html|\$date|#text)$")
_EMPTY = re.compile(r"(?i)\s*+(?:null|none|na[nt]?|#?n/a|\\n|-|\[removed\]|only available in [a-z ]+ plans)?\s*")
_LISTED = 30


class Row(NamedTuple):
    """Cells by their column's name, or the `fault` for which a row has none."""

    cells: Mapping[str, object]
    fault: str | None = None
    in_sheet: int = 0  # for CSV, the number that a spreadsheet shows beside it


def distinct(names: Sequence[str]) -> list[str]:
    """A header in which a repeated name is told apart by spaces at its end."""
    return [name + " " * names[:place].count(name) for place, name in enumerate(names)]


def is_empty(cell: object) -> bool:
    """Whether a cell is blank, or holds what exports write in place of nothing."""
    if isinstance(cell, str):
        return bool(_EMPTY.fullmatch(cell))
    return cell is None or (isinstance(cell, float) and cell != cell) or (isinstance(cell, list) and not cell)


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold()) or name.strip()


@lru_cache(maxsize=4096)
def _ranks(name: str) -> dict[str, int]:
    """A name's place, from 1, among those of each role that it fits, as it is or without the fields that wrap it."""
    whole = name.strip().casefold()[:200]
    keys = [_key(own) for own in dict.fromkeys((whole, _OUTER.sub("", whole), _OUTER.sub("", _INNER.sub("", whole))))]
    found = ((role, match) for key in keys[::-1] for role, usual in _RANKS.items() if (match := usual.fullmatch(key)))
    return {r: int(str(m.lastgroup)[1:]) for r, m in found if r != "date" or not _OTHER_DAY.search(m[0])}


def plays(name: str, role: str, columns: Columns) -> bool:
    """Whether a column's name fits a role: the name that the user gave, or else a usual one."""
    named: str | None = getattr(columns, role, None)
    return role in _ranks(name) if named is None else _key(name) == _key(named)


def names_full_text(name: str) -> bool:
    return 0 < _ranks(name).get("text", 0) <= len(_TEXT.split())


def roles_among(names: Sequence[str], columns: Columns) -> set[str]:
    return {role for role in _USUAL for name in names if plays(name, role, columns)}


def find_columns(rows: Sequence[Row], columns: Columns) -> dict[str, list[str]]:
    """Each role's columns. It has several if the rows differ in what they call it."""
    filled: dict[str, dict[int, object]] = {}
    for number, row in enumerate(rows):
        for name, cell in row.cells.items():
            filled.setdefault(name, {}).update({} if is_empty(cell) else {number: cell})
    listed = [repr(name.strip()[:40]) for name in filled if name.strip()]
    more = f" and {len(listed) - _LISTED} more" if len(listed) > _LISTED else ""
    listing = f"Its columns are {', '.join(listed[:_LISTED]) or 'unnamed'}{more}"
    found: dict[str, list[str]] = {}
    taken = {name for name in filled for role in _USUAL if getattr(columns, role) and plays(name, role, columns)}
    for role in _NAMES:
        names = sorted((name for name in filled if plays(name, role, columns)), key=lambda n: _ranks(n).get(role, 0))
        if (named := getattr(columns, role, None)) is None:
            free = {name: cells for name, cells in filled.items() if cells and not (role in _USUAL and name in taken)}
            names = _likeliest(role, [name for name in names if name in free], free, len(rows))
        elif not (names := [name for name in names if name.strip() == named.strip()] or names):
            raise UnusableFileError(f"no column {named!r} for --{role}-column. {listing}")
        taken.update(names)
        # The best column, and those that never contradict it. Two texts, or two columns of one name, are refused.
        kept = found.setdefault(role, [])
        for name in names:
            if all(filled[own].get(number, cell) == cell for own in kept for number, cell in filled[name].items()):
                kept.append(name)
            elif role == "text" or (role in _USUAL and _key(kept[0]) == _key(name)):
                first, second = kept[0].strip(), name.strip()
                remedy = "rename one" if first == second else f"choose one with --{role}-column"
                raise UnusableFileError(f"two {role} columns, {first!r} and {second!r}; {remedy}. {listing}")
    if not found["text"]:
        empty = [name for name, cells in filled.items() if plays(name, "text", columns) and not cells]
        problem = f"the column {empty[0]!r} is empty" if empty else "no text column"
        raise UnusableFileError(f"{problem}; name the one to read with --text-column. {listing}")
    if not found["date"]:
        found["unsure"] = [name for name in filled if name not in taken and holds_dates(filled[name], name)]
    return found


def _likeliest(role: str, names: list[str], filled: Mapping[str, Mapping[int, object]], height: int) -> list[str]:
    """Of the columns whose names fit a role, those whose cells do."""
    if role == "text":
        # A column called article or story may hold numbers or names, and a description yields to the full text.
        names = [name for name in names if any(_is_prose(cell, name) for cell in filled[name].values())] or names
        # One record with a description and no title is some program's settings.
        settings = height == 1 and not any("title" in _ranks(name) for name in filled)
        return [*filter(names_full_text, names)] or [n for n in names if not settings or _key(n) != "description"][:1]
    if role == "date":
        # "Published" may say yes or no. Under any other name, a table's only dates are taken for the articles' own.
        if dated := [name for name in names if holds_dates(filled[name], "date")]:
            return dated
        others = [name for name in filled if not _OTHER_DAY.search(_key(name)) and holds_dates(filled[name], name)]
        return others if len(others) == 1 else names
    if role == "outlet":
        return [name for name in names if not any(re.search(r"://|^/|^\d+$", str(c)) for c in filled[name].values())]
    plain = [name for name in names if all(isinstance(cell, str | int | float) for cell in filled[name].values())]
    return plain if role == "collection" else names


def _is_prose(cell: object, column: str) -> bool:
    if not isinstance(cell, str):
        return isinstance(cell, list | bytes)
    often_labels = _key(column) in {"article", "story", "document"} and not ends_sentence(cell)
    return len(cell.split(maxsplit=20)) > (20 if often_labels else 2)
