"""Reads just enough of a Cypher statement to find its parameters and to tell whether it only reads.

The engines' own read-only modes protect stored data, but not files, settings or other people's sessions. This
check covers those, and the engines remain the authority on data.
"""

import re
from dataclasses import dataclass
from typing import Self

from themeflow.errors import ThemeflowError, UsageError

_OPAQUE = re.compile(r"""//[^\r\n]*|/\*.*?\*/|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`""", re.DOTALL)
_READING_START = re.compile(r"((EXPLAIN|PROFILE)\s+)?(MATCH|OPTIONAL|WITH|UNWIND|RETURN|CALL|SHOW)\b", re.IGNORECASE)
# A keyword is only a name after `.`, `:`, `$` or AS, and before a colon or a comma.
_CHANGE = re.compile(
    r"(?<![\w.:$])(?<!\bAS )(CREATE|MERGE|INSERT|SET|DELETE|REMOVE|FOREACH|TERMINATE)\b(?! ?([:,.)]|$))"
    r"|LOAD\W+(FROM|CSV|WITH\W+HEADERS)\b|\bIN (\S+ )?(CONCURRENT )?TRANSACTIONS\b",
    re.IGNORECASE,
)
_PROCEDURE = re.compile(r"(?<![A-Za-z_:$])(?<![A-Za-z_]\.)(?<!\bAS )CALL\b[^\w`({,:)]*([\w`][\w`.]*)", re.IGNORECASE)
_READING_PROCEDURES = {
    *("db.labels", "db.relationshiptypes", "db.propertykeys", "db.schema.visualization"),
    *("db.schema.nodetypeproperties", "db.schema.reltypeproperties", "dbms.components"),
    *("show_tables", "table_info", "show_connection", "show_functions", "db_version"),
}
# Neo4j decodes these before it parses, so one could end a string where this module sees none.
_ASCII_ESCAPE = re.compile(r"(?<!\\)(\\\\)*\\u+00[0-7][0-9a-f]", re.IGNORECASE)


@dataclass(frozen=True)
class Statement:
    text: str  # what the engine gets: comments are blanked, since the engines disagree on where one ends
    code: str  # the same with strings and quoted names emptied, and single spaces

    @classmethod
    def parse(cls, text: str) -> Self:
        def without_comment(match: re.Match[str]) -> str:
            return re.sub(r"[^\n]", " ", match[0]) if match[0][0] == "/" else match[0]

        text = _OPAQUE.sub(without_comment, text).rstrip("; \t\r\n")
        code = " ".join(_OPAQUE.sub(lambda match: match[0][0] * 2, text).split())
        if not code:
            raise UsageError("The query is empty.")
        if ";" in code:
            raise UsageError("Give one Cypher statement at a time.")
        if re.search("[\x00\ud800-\udfff]", text):
            raise UsageError("The query holds bytes that are not text.")
        return cls(text, code)

    @property
    def parameters(self) -> set[str]:
        return set(re.findall(r"(?<!\w)\$(\w+)", self.code)) | set(re.findall(r"\$`([^`]+)`", self.text))

    def require_read_only(self) -> None:
        if _ASCII_ESCAPE.search(self.text):
            raise UsageError("Write ASCII characters as they are, not as \\u escapes.")
        if not _READING_START.match(self.code):
            raise ThemeflowError(
                f"A query that only reads starts with MATCH, WITH, UNWIND or RETURN, not {self.code.split()[0][:30]}. "
                "Anything else needs --write."
            )
        if change := _CHANGE.search(self.code):
            raise ThemeflowError(f"{change[0].upper()} needs --write.")
        for name in _PROCEDURE.findall(self.code):
            if name.lower() not in _READING_PROCEDURES:
                raise ThemeflowError(f"CALL {name} needs --write, since it is not known to only read.")
