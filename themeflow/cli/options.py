"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option


class TableFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


class ExportFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    PARQUET = "parquet"
    GRAPHML = "graphml"


_WORKSPACE = Option("--workspace", "-w", metavar="DIR", help="The workspace folder.")

WorkspaceFolder = Annotated[Path, _WORKSPACE]
OptionalWorkspace = Annotated[Path | None, _WORKSPACE]
CollectionName = Annotated[str | None, Option("--collection", "-c", metavar="NAME", help="The collection.")]
GraphAddress = Annotated[
    str | None,
    Option("--graph", metavar="G", help="embedded (the default), neo4j (a local server), or a bolt:// address."),
]
Model = Annotated[str | None, Option("--model", metavar="NAME", help="An installed spaCy model, or its folder.")]
Jobs = Annotated[int | None, Option("--jobs", metavar="N", min=1, help="Worker processes. The default is all cores.")]
Words = Annotated[int | None, Option("--words", metavar="N", help="At most N words. The default is 100.")]
Bytes = Annotated[int | None, Option("--bytes", metavar="N", help="At most N bytes.")]
Sentences = Annotated[int | None, Option("--sentences", metavar="N", help="At most N sentences.")]
Verbatim = Annotated[bool, Option("--verbatim", help="Show sentences as their articles have them, with no edit.")]
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")]
RowFormat = Annotated[TableFormat, Option("--format", help="How to print the rows.")]
ResultFormat = Annotated[
    ExportFormat | None, Option("--format", help="The default follows the suffix of -o, or is a table.")
]
Parameters = Annotated[
    list[str] | None,
    Option("--param", "-p", metavar="NAME=VALUE", help="A value for $NAME; NAME:text=VALUE sets its type. Repeatable."),
]
