"""Tables, whatever their format, and which of their columns hold an article's text, title, date, URL and collection."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from themeflow.errors import UnusableFileError
from themeflow.etl.parse.clean import ends_sentence
from themeflow.types import Columns

# For each role, its usual names without case or punctuation, the best first.
_TEXT = (
    "text body content article fulltext articletext articlebody articlecontent bodytext maintext plaintext contenttext"
    " textcontent fullcontent fullarticle storytext newstext story document paragraphs texts contents"
)
_LESSER_TEXT = "contenthtml bodyhtml articlehtml html contentencoded rawtext description abstract summary snippet"
_USUAL = {
    "text": f"{_TEXT} {_LESSER_TEXT}",
    "title": "title headline articletitle webtitle heading head subject",
    "date": "publishedat published datepublished publisheddate publishdate publicationdate pubdate datepublish"
    " publishedon publishedtime publishtime webpublicationdate articledate date datetime posted postedat postdate"
    " timestamp createdat created createdutc day time",
    "url": "url link articleurl weburl canonicalurl permalink href uri sourceurl",
    "outlet": "outlet sourcename publication publicationname publicationtitle newspaper sourcetitle publisher source",
    "author": "author authors byline",
    "collection": "collection collectionname collectionid topic topicname topicid story cluster clusterid group event",
}
_IDS = ("articleid", "documentid", "docid", "guid", "uuid", "id")
_RANKS = {role: {name: rank for rank, name in enumerate(names.split())} for role, names in _USUAL.items()}
_FULL_TEXTS = len(_TEXT.split())
# Fields that only wrap the article's own. The author's URL and the image's title are not the article's.
_OUTER = re.compile(
    r"^(?:(?:_source|article|attributes|content|data|doc|document|fields|item|meta\w*|node|post|story)\.)+"
)
_INNER = re.compile(r"\.(?:rendered|main|value|text|html|\$date|#text)$")
_OFTEN_LABELS = {"article", "story", "document"}
_EMPTY = {"", "null", "none", "nan", "nat", "n/a", "#n/a", "na", "\\n", "-"}
_LISTED = 30


@dataclass(frozen=True)
class Row:
    """`number` counts the rows that are not blank, from 1. `fault` says why one could not be split into cells."""

    number: int
    cells: Mapping[int, object]
    fault: str | None = None
    in_sheet: int = 0  # for CSV, the number that a spreadsheet shows beside it


@dataclass(frozen=True)
class Table:
    """A row's cells are keyed by their place in `header`, which may repeat a name."""

    header: Sequence[str]
    rows: Sequence[Row]


def is_empty(cell: object) -> bool:
    """Whether a cell is blank, or holds what exports write in place of nothing."""
    if isinstance(cell, str):
        return cell.strip().lower() in _EMPTY
    return cell is None or (isinstance(cell, float) and cell != cell) or (isinstance(cell, list) and not cell)


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold()) or name.strip()


@lru_cache(maxsize=4096)
def _keys(name: str) -> tuple[str, ...]:
    """A name as it stands, and without the fields that wrap it."""
    whole = name.strip().casefold()
    return tuple(map(_key, dict.fromkeys((whole, _OUTER.sub("", whole), _OUTER.sub("", _INNER.sub("", whole))))))


def _rank(name: str, role: str) -> int | None:
    return next((_RANKS[role][key] for key in _keys(name) if key in _RANKS[role]), None)


def plays(name: str, role: str, columns: Columns) -> bool:
    """Whether a column's name fits a role: the name that the user gave, or else a usual one."""
    named: str | None = getattr(columns, role, None)
    return _rank(name, role) is not None if named is None else _key(name) == _key(named)


def names_full_text(name: str) -> bool:
    rank = _rank(name, "text")
    return rank is not None and rank < _FULL_TEXTS


def roles_among(names: Sequence[str], columns: Columns) -> set[str]:
    return {role for role in _USUAL for name in names if plays(name, role, columns)}


def find_columns(table: Table, columns: Columns) -> dict[str, list[int]]:
    """The places of each role's columns. It has several if the rows differ in what they call it."""
    found: dict[str, list[int]] = {}
    taken = {place for role in _USUAL if getattr(columns, role, None) for place in _candidates(table, role, columns)}
    for role in _USUAL:
        places = _candidates(table, role, columns)
        if getattr(columns, role, None) is None:
            places = [place for place in places if place not in taken and _filled(table, place)]
            if role == "text":
                places = _likeliest_texts(table, places)
            if role == "collection":
                places = [place for place in places if _holds_names(table, place)]
        found[role] = _without_rivals(table, places, role)
        taken.update(places)
    if not found["text"]:
        empty = [place for place in _candidates(table, "text", columns) if not _filled(table, place)]
        problem = f"the column {table.header[empty[0]]!r} is empty" if empty else "no text column"
        raise _refusal(table, f"{problem}; name the one to read with --text-column")
    return found


def id_columns(table: Table) -> list[int]:
    """The places of the columns that may hold each row's own id, the likeliest first."""
    return [place for id in _IDS for place, name in enumerate(table.header) if id in _keys(name)]


def _candidates(table: Table, role: str, columns: Columns) -> list[int]:
    places = [place for place, name in enumerate(table.header) if plays(name, role, columns)]
    if (named := getattr(columns, role, None)) is None:
        return sorted(places, key=lambda place: _rank(table.header[place], role) or 0)
    if not places:
        raise _refusal(table, f"no column {named!r} for --{role}-column")
    return [place for place in places if table.header[place].strip() == named.strip()] or places


def _filled(table: Table, place: int) -> dict[int, object]:
    return {row.number: cell for row in table.rows if not is_empty(cell := row.cells.get(place))}


def _likeliest_texts(table: Table, places: list[int]) -> list[int]:
    """A column called article or story may hold numbers or names, and a description yields to the full text."""
    places = [
        p for p in places if any(_is_prose(cell, table.header[p]) for cell in _filled(table, p).values())
    ] or places
    if full := [place for place in places if names_full_text(table.header[place])]:
        return full
    # One record with a description and no title is some program's settings.
    settings = len(table.rows) == 1 and not any(_rank(name, "title") is not None for name in table.header)
    return [place for place in places if not (settings and _key(table.header[place]) == "description")][:1]


def _is_prose(cell: object, column: str) -> bool:
    if isinstance(cell, str):
        words = len(cell.split(maxsplit=20))
        return words > 20 or (words > 2 and (ends_sentence(cell) or _key(column) not in _OFTEN_LABELS))
    return isinstance(cell, list | bytes)


def _holds_names(table: Table, place: int) -> bool:
    return all(isinstance(cell, str | int | float) for cell in _filled(table, place).values())


def _without_rivals(table: Table, places: list[int], role: str) -> list[int]:
    """The best column, and those that never contradict it. Two texts, or two columns of one name, are refused."""
    kept: list[int] = []
    values: dict[int, object] = {}
    for place in places:
        filled = _filled(table, place)
        if all(values.get(number, cell) == cell for number, cell in filled.items()):
            kept.append(place)
            values |= filled
            continue
        first, second = table.header[kept[0]].strip(), table.header[place].strip()
        if role == "text" or _key(first) == _key(second):
            remedy = "rename one" if first == second else f"choose one with --{role}-column"
            raise _refusal(table, f"two {role} columns, {first!r} and {second!r}; {remedy}")
    return kept


def _refusal(table: Table, problem: str) -> UnusableFileError:
    names = [repr(name.strip()[:40]) for name in table.header if name.strip()]
    more = f" and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return UnusableFileError(f"{problem}. Its columns are {', '.join(names[:_LISTED]) or 'unnamed'}{more}")
