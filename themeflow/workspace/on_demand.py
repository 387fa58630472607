"""The stages whose results a user's query may read, so that those which `ingest` leaves out are built before it runs.

The queries are not parsed. A doubt counts as a read, since a stage too many costs only time.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise

from themeflow.graph import schema
from themeflow.graph.engines.statement import Statement
from themeflow.store.database import Database
from themeflow.store.reading import sql_tokens
from themeflow.workspace.stages import STAGES, with_required

_NAME = r"(?:\w+|``)"
_TYPES = re.compile(rf"\[\s*{_NAME}?\s*:\s*{_NAME}(\s*\|\s*:?\s*{_NAME})*\s*[\]*{{]")
_NODE = re.compile(rf"(?<![\w`])\(\s*(?>({_NAME})\s*)(?![-+*/%^<>=])(?::\s*(\w+)\s*(?=[){{]))?")
# Every variable, a path, or the server's own list of names.
_ALL_SHOWN = re.compile(r"\b(return|with|distinct) ?\*|\b(match|merge) \S+ ?=|, ?\w+ ?= ?\w* ?\(|\bcall db\.")


def read_by_sql(database: Database, query: str) -> set[str]:
    """Those that fill a table which the query names, itself or through views and macros, the user's included."""
    bodies = defaultdict(list)
    for name, body in database.run("store/definitions").iter_rows():
        bodies[name].append(body)
    named, texts = set[str](), [query]
    for text in texts:
        for name in set(_sql_names(text)) - named:
            named.add(name)
            texts.extend(bodies.get(name, ()))
    return {stage.name for stage in STAGES.values() if stage.scope != "graph" and named.intersection(stage.tables)}


def _sql_names(text: str) -> Iterator[str]:
    """A string is a name after FROM or JOIN, and may hold any in `query()` or `query_table()`."""
    data = text.encode(errors="replace")
    tokens = [(0, ""), *sql_tokens(data.decode())]
    for (_, before), (start, word) in pairwise(tokens):
        if before in ("query", "query_table") and word == "(":
            yield from re.findall(r"\w+", text.lower()) if "$" not in text else _tables()
        elif word == "'" and before in ("from", "join"):
            yield data[start:].split(b"'")[1].decode().lower()
        else:
            yield word


def _tables() -> Iterator[str]:
    return (table for stage in STAGES.values() for table in stage.tables)


def read_by_cypher(query: str) -> set[str]:
    """The layers that the query names a part of. An edge of any type, or a whole node, may show any layer's."""
    statement = Statement.parse(query)
    code = re.sub(r"\b(match|merge|create)\(", r"\1 (", statement.code.lower())
    if _has_open_edge(code) or _ALL_SHOWN.search(code):
        return {layer.name for layer in schema.LAYERS}
    words = {*re.findall(r"\w+", code), *re.findall(r"`(\w+)`", statement.text.lower())}
    whole = set(_whole_labels(code))
    return {
        layer.name
        for layer in schema.LAYERS
        if any(node.name.lower() in words for node in layer.nodes)
        or any(edge.name.lower() in words for edge in layer.edges)
        or any(name in words or not whole.isdisjoint((label.lower(), "")) for label, name in layer.fills)
    }


def _has_open_edge(code: str) -> bool:
    opening = (found.end() - 1 for found in re.finditer(r"- ?\[", code))
    return bool(re.search(r"- ?-", code)) or any(not _TYPES.match(code, start) for start in opening)


def _whole_labels(code: str) -> Iterator[str]:
    """The label, or "", of each node that is used otherwise than in a pattern, for a property or to be counted."""
    labels: dict[str, str] = {}
    for variable, label in _NODE.findall(code):
        labels[variable] = labels.get(variable) or label
    rest = re.sub(rf"\bcount ?\( ?(distinct )?{_NAME} ?\)|{_NAME}(\.{_NAME})+", " ", code)
    used = set(re.findall(_NAME, _NODE.sub(" ", rest)))
    return (label for variable, label in labels.items() if variable in used)


def due(database: Database, read: set[str], of_ingest: Collection[str]) -> set[str]:
    """The stages that must be up to date before a query reads these. What every ingest builds is left to the next."""
    usual = read.intersection(stage.name for stage in with_required(of_ingest))
    return (read - usual).union(database.run("runner/never_built", stages=sorted(usual))["stage"] if usual else ())
