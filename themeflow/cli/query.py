"""`themeflow sql`, `themeflow cypher` and `themeflow export`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import themeflow
from themeflow.cli import options
from themeflow.cli.export import Export
from themeflow.cli.inputs import Inputs
from themeflow.cli.options import ExportFormat
from themeflow.cli.parameters import read_parameters
from themeflow.errors import ThemeflowError, UnusableFileError, UsageError

Query = Annotated[str | None, Argument(help="The query, or - to read it from standard input.")]
QueryFile = Annotated[Path | None, Option("--file", "-f", metavar="FILE", help="Read the query from this file.")]
Write = Annotated[bool, Option("--write", help="Allow the query to change things.")]


def sql(
    workspace: options.WorkspaceFolder,
    query: Query = None,
    file: QueryFile = None,
    param: options.Parameters = None,
    format: options.ResultFormat = None,
    output: options.Output = None,
    write: Write = False,
) -> None:
    """Query the workspace's tables."""
    export, text = Export.of(format, output, _inputs(workspace, query, file)), _read_query(query, file)
    export.rows(themeflow.Workspace(workspace).sql(text, read_parameters(param, text), write=write))


def cypher(
    workspace: options.WorkspaceFolder,
    query: Query = None,
    file: QueryFile = None,
    param: options.Parameters = None,
    format: options.ResultFormat = None,
    output: options.Output = None,
    write: Write = False,
    whole_server: Annotated[
        bool, Option("--whole-server", help="Allow --write on a Neo4j that also holds other data.")
    ] = False,
) -> None:
    """Query the workspace's graph."""
    export, text = Export.of(format, output, _inputs(workspace, query, file), graph=True), _read_query(query, file)
    stored, values = themeflow.Workspace(workspace), read_parameters(param, text)
    if export.format != ExportFormat.GRAPHML:
        export.rows(stored.cypher(text, values, write=write, whole_server=whole_server))
    elif write:
        raise UsageError("GraphML is for queries that only read: make the change first, then export.")
    else:
        export.graph(stored.to_networkx(query=text, parameters=values))


def export_graph(
    workspace: options.WorkspaceFolder, collection: options.CollectionName = None, output: options.Output = None
) -> None:
    """Write a collection's whole graph as GraphML."""
    if output is not None and output.suffix.lower() in (".csv", ".json", ".parquet"):
        raise UsageError("export writes GraphML. For rows, give a query to sql or cypher.")
    export = Export.of(ExportFormat.GRAPHML, output, Inputs(workspace=workspace), graph=True)
    export.graph(themeflow.Workspace(workspace).to_networkx(collection))


def _inputs(workspace: Path, query: str | None, file: Path | None) -> Inputs:
    return Inputs([file] if file else [Path("-")] if query == "-" else [], workspace)


def _read_query(query: str | None, file: Path | None) -> str:
    from themeflow.etl.readers.reader import Content

    if (query is None) == (file is None):
        raise UsageError("Give the query in one way: as an argument, with --file, or as - for standard input.")
    if query is not None and query != "-":
        if query.lower().endswith((".sql", ".cypher", ".cql")) and len(query.split()) == 1:
            raise UsageError(f"To run a file, write --file {query}.")
        return query
    if file is None or str(file) == "-":
        content = Content("Standard input", sys.stdin.buffer.read())
    else:
        content = Content(str(file), file.read_bytes())
    try:
        return content.text.replace("\r\n", "\n")
    except UnusableFileError as error:
        raise ThemeflowError(f"{file or 'Standard input'} holds no query: it is {error}.") from error
