"""`--param name=value`: a command line has only text, so each value is given a type here."""

import datetime
import json
import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from themeflow.errors import UsageError

# Only what reads back as it was typed, so 007, 1e3 and +44 are text. Longer numbers do not fit in 64 bits.
_LOOKS = {
    "int": r"0|-?[1-9][0-9]{0,17}",
    "float": r"-?(0|[1-9][0-9]{0,17})\.[0-9]+",
    "bool": r"true|false",
    "date": r"[0-9]{4}-[0-9]{2}-[0-9]{2}",
    "list": r"\[.*\]",
}
_TEXT_OPERATOR = r"(\b(I?LIKE|GLOB|CONTAINS|(STARTS|ENDS)\s+WITH|(to)?(lower|upper)\s*\()|=~|\|\|)\s*"
_TEXT_FUNCTION = r"\b(contains|starts_with|ends_with|regexp_matches)\s*\([^,]*,\s*"
_COMPARISON = r"(?:\s*(?:<>|[!<>]?=|[<>:])\s*|\s+(?i:(?:NOT\s+)?IN)\s*[(\[][^)\]]*?)"


def read_parameters(pairs: Sequence[str] | None, query: str = "") -> dict[str, object]:
    """The values of `name=value` and `name:type=value`, typed for the query that will use them."""
    values: dict[str, object] = {}
    for pair in pairs or ():
        parts = re.fullmatch(r"\$?(\w+)(?::(\w+))?=(.*)", pair, re.DOTALL)
        if parts is None:
            raise UsageError(f"Write --param as name=value, not {pair!r}.")
        name, kind, text = parts.groups()
        if name in values:
            raise UsageError(f'The parameter {name} is given twice. A list is written {name}=["a","b"].')
        if re.search("[\ud800-\udfff]", text):
            raise UsageError(f"The parameter {name} holds bytes that are not text.")
        if kind is not None:
            values[name] = _declared(name, kind, text)
        else:
            values[name] = text if _used_as_text(name, query) else _by_look(text)
    return values


def _declared(name: str, kind: str, text: str) -> object:
    if kind not in _READERS:
        raise UsageError(f"The parameter {name} has the unknown type {kind}. The types are {', '.join(_READERS)}.")
    try:
        return _READERS[kind](text)
    except ValueError as error:
        raise UsageError(f"The parameter {name} is not a valid {kind}: {text!r}.") from error


def _by_look(text: str) -> object:
    for kind, look in _LOOKS.items():
        if re.fullmatch(look, text, re.DOTALL):
            with suppress(ValueError):
                return _READERS[kind](text)
    return text


def _used_as_text(name: str, query: str) -> bool:
    """Whether the query matches the parameter against text. Neo4j would find no name equal to the number 1984."""
    use = rf"\${name}\b"
    if re.search(rf"({_TEXT_OPERATOR}|{_TEXT_FUNCTION}){use}|{use}\s*\|\|", query, re.IGNORECASE):
        return True
    sides = re.findall(rf'(\w+)["`]?{_COMPARISON}{use}|{use}{_COMPARISON}(?:\w+\.)?["`]?(\w+)', query)
    return any((left or right).lower() in _text_fields() for left, right in sides)


def _text_fields() -> set[str]:
    """The names that always hold text, whether as a column or as a property."""
    import polars as pl

    from themeflow.graph import schema
    from themeflow.sql import table_schemas

    fields = [field for table in table_schemas().values() for field in table.items()]
    fields += [field for name in (*schema.NODES, *schema.EDGES) for field in schema.frame_schema(name).items()]
    fields += [(common.name, schema.DTYPES[common.kind]) for common in schema.COMMON_PROPERTIES]
    return {name for name, _ in fields} - {name for name, kind in fields if kind != pl.String}


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _list(text: str) -> list[object]:
    """A JSON list of one type, since the embedded engine has no other kind."""
    items = json.loads(text)
    kinds = set(map(type, items)) if isinstance(items, list) else {dict}
    if kinds == {int, float}:
        return [float(item) for item in items]
    if len(kinds) > 1 or not kinds <= {str, int, float, bool}:
        raise ValueError(text)
    return list(items)


_READERS: dict[str, Callable[[str], object]] = {
    "text": str,
    "int": int,
    "float": _finite,
    "bool": lambda text: bool(("false", "true").index(text.lower())),
    "date": datetime.date.fromisoformat,
    "list": _list,
}
