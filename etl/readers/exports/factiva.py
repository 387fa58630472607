"""Factiva, with its field codes (HD, PD, SN, LP, TD) or without. "Document" and a number close each article."""

import re
from collections.abc import Iterator

from themeflow.etl.readers.exports.record import COPYRIGHT, Record, day_in, is_date_line, without_by

_END = re.compile(r"(?m)^[ \t]*(?:AN\s+)?Document +((?=\w*\d{8})\w{18,32})$")
_CODE = re.compile(
    r"\s*(SE|CLM|HD|BY|CR|WC|PD|ET|SN|SC|NGC|GC|ED|PG|VOL|LA|CY|LP|TD|CX|CT|RF|ART|CO|IN|NS|RE|IPC|IPD|PUB|AN)(\s+|$)(.*)"
)
_HAS_CODES = re.compile(r"(?m)^[ \t]*PD\s+(?:\d\d? \w+|\w+ \d\d?,) \d{4}$")
_INDEX_TERMS = re.compile(r"\s*\w+ ?: \S[^|]*(?:\| \w+ ?: [^|]+)*")
_WORDS = re.compile(r"[\d,.]+ words")
_FOOTER = re.compile(r"(?m)^[ \t]*(?:Page \d+ of \d+)?[ \t]*(?:© \d{4} Factiva, Inc\..*)?$")
_NAME = r"[A-Z][\w.'’-]*(?: (?:de|van|von|[A-Z][\w.'’-]*)){1,2}"
_BYLINE = re.compile(rf"(?:By|BY) .*|{_NAME}(?:(?:,| and| &| in|;) [A-Z][\w.'’ -]*)*")
_HEAD_LINES = 10


def wrote(text: str) -> bool:
    if _HAS_CODES.search(text):
        return bool(re.search(r"(?m)^[ \t]*(?:LP|TD)\s", text))
    return bool(_END.search(text) and re.search(rf"(?m)^[ \t]*{_WORDS.pattern}$", text))


def records(text: str) -> Iterator[Record]:
    pieces = _END.split(_FOOTER.sub("", text))
    for piece, number in zip(pieces[::2], [*pieces[1::2], None], strict=True):
        found = list(_coded(piece) if _HAS_CODES.search(piece) else _uncoded(piece))
        if found:
            found[-1].id, found[-1].closed = number, number is not None
        yield from found


def _coded(text: str) -> Iterator[Record]:
    parts: dict[str, str] = {}
    code = ""
    for line in text.split("\n"):
        match = _CODE.match(line)
        if match and (code not in ("LP", "TD") or _ends_prose(match, parts)):
            code, line = match[1], match[3]
            if code in ("SE", "HD") and "PD" in parts:
                yield _from_codes(parts)
                parts = {}
        parts[code] = f"{parts.get(code, '')}{line}\n"
    yield _from_codes(parts)


def _ends_prose(match: re.Match[str], parts: dict[str, str]) -> bool:
    """A paragraph may open with "IN" or "AN" too, but then a single space follows, and no index term."""
    if match[2] != " " or match[1] in ("CT", "RF", "IPC", "IPD", "NS", "CX"):
        return True
    if match[1] in ("PUB", "HD", "SE", "ART"):
        return not re.search(r"[a-z]{4}[.!?][\"”]?$", match[3]) and len(match[3]) < 120
    return "TD" not in parts if match[1] == "TD" else bool(_INDEX_TERMS.fullmatch(match[3]))


def _from_codes(parts: dict[str, str]) -> Record:
    body = f"{parts.pop('LP', '')}\n{parts.pop('TD', '')}"
    fields = {code: " ".join(value.split()) for code, value in parts.items() if code}
    title, date, outlet, byline = (fields.pop(code, "") for code in ("HD", "PD", "SN", "BY"))
    return Record(body, title, day_in(date), outlet, without_by(byline), fields=fields)


def _uncoded(text: str) -> Iterator[Record]:
    """Section, headline and byline; the count of words; date, time, outlet, its code, page, language and copyright."""
    lines = text.split("\n")
    filled = [(at, line.strip()) for at, line in enumerate(lines) if line]
    count = next((n for n, (_, line) in enumerate(filled) if _WORDS.fullmatch(line)), None)
    if count is None:
        return
    above, below = [line for _, line in filled[max(count - 3, 0) : count]], filled[count + 1 : count + 1 + _HEAD_LINES]
    if marked := [n for n, line in enumerate(above) if line.startswith("HD\t")]:
        title, byline = above[marked[-1]][3:], " ".join(above[marked[-1] + 1 :])
    else:
        credited = len(above) > 1 and _BYLINE.fullmatch(above[-1])
        byline = above.pop() if credited and (above[-1][:3] in ("By ", "BY ") or above[-2].count(" ") > 1) else ""
        title = above[-1] if above else ""
    # The head ends with the copyright, or else with the language.
    language = next((n for n, (_, line) in enumerate(below) if line == "English"), None)
    rights = [n for n, (_, line) in enumerate(below) if COPYRIGHT.match(line) or re.match(r"Copyright|©|\(c\)", line)]
    last = (rights[0] if rights else 1) if language is None else language + (language + 1 in rights)
    last += last in rights and last + 1 in rights  # it may be wrapped
    head = [line for _, line in below[: last + 1]]
    names = [line for line in head if not (is_date_line(line) or re.match(r"\d\d?:\d\d", line))]
    prose = lines[below[: last + 1][-1][0] + 1 :] if below else []
    # The publisher's name stands under the prose.
    if len(filled) > count + last + 3 and re.fullmatch(
        r"(?:[A-Z&(]\S*+ ?|of |and ){1,8}(?<![a-z]{4}\.)", filled[-1][1][:80]
    ):
        prose = prose[: filled[-1][0] - len(lines)]
    yield Record("\n".join(prose), title, day_in(" ".join(head[:1])), " ".join(names[:1]), without_by(byline))
