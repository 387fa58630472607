"""Tells whether a user's SQL statement only reads.

A reader's connection protects the tables and other files. This check gives the plain reason, and covers what the
connection allows: temporary tables, settings, and a COPY onto the database's own files.
"""

import re
from itertools import pairwise

import duckdb

from themeflow.errors import ThemeflowError

_Type = duckdb.StatementType
# What PRAGMA and CALL may name. Many others change a setting.
_DESCRIBING = re.compile(
    r"duckdb_\w+|(pragma_)?(table_info|show|show_tables(_expanded)?|show_databases|database_(list|size)"
    r"|(storage|metadata)_info|version|platform|functions|collations)"
)
# Table functions that act, though a SELECT calls them.
_ACTING = re.compile(r"(force_)?checkpoint|(enable|disable)_(logging|profiling)|truncate_duckdb_logs")
_QUERY_STARTS = ("select", "from", "with", "pivot", "pivot_wider", "(", "describe", "summarize")


def require_reading(connection: duckdb.DuckDBPyConnection, statement: duckdb.Statement) -> None:
    tokens = sql_tokens(statement.query)
    words = [word for _, word in tokens] + [""]  # a statement may be one word
    if words[0] == "explain":  # with ANALYZE it runs the statement
        start = 2 if words[1] in ("analyze", "analyse") else 1
        if words[start] == "(" and words[start + 1] not in _QUERY_STARTS:
            start = words.index(")") + 1
        for inner in connection.extract_statements(statement.query.encode()[tokens[start][0] :].decode()):
            require_reading(connection, inner)
        return
    for word, following in pairwise(words):
        if following == "(" and _ACTING.fullmatch(word):
            raise ThemeflowError(f"{word}() could change something: it needs --write.")
    if statement.type in (_Type.PRAGMA, _Type.CALL):
        reads = bool(_DESCRIBING.fullmatch(words[1]))
    else:  # a PIVOT counts as several statements, since it first lists its columns
        pivots = statement.type == _Type.MULTI and words[0] in _QUERY_STARTS and "into" not in words
        reads = pivots or statement.type == _Type.SELECT
    if not reads:
        raise ThemeflowError(f"This {words[0].upper()} statement could change something: it needs --write.")


def sql_tokens(text: str) -> list[tuple[int, str]]:
    """Each token's offset in bytes, with its first word or sign. A string gives only its quotation mark."""
    data = text.encode()
    starts = (start for start, kind in duckdb.tokenize(text) if kind != duckdb.token_type.comment)
    found = ((start, re.match(rb'"?(\w+)|.', data[start : start + 64], re.DOTALL)) for start in starts)
    return [(start, (word[1] or word[0]).decode("latin-1").lower()) for start, word in found if word]
