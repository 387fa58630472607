"""`themeflow sql` and `themeflow cypher`."""

from typing import Annotated

from typer import Argument, Option

import themeflow
from themeflow.cli import options
from themeflow.cli.options import TableFormat
from themeflow.cli.output import emit, render_frame

Query = Annotated[str, Argument(help="The query.")]
Write = Annotated[bool, Option("--write", help="Allow the query to change things.")]


def sql(
    query: Query,
    workspace: options.WorkspaceFolder,
    format: options.RowFormat = TableFormat.TABLE,
    output: options.Output = None,
    write: Write = False,
) -> None:
    """Query the workspace's tables."""
    emit(render_frame(themeflow.Workspace(workspace).sql(query, write=write), format), output)


def cypher(
    query: Query,
    workspace: options.WorkspaceFolder,
    format: options.RowFormat = TableFormat.TABLE,
    output: options.Output = None,
    write: Write = False,
    whole_server: Annotated[
        bool, Option("--whole-server", help="Allow --write on a Neo4j that also holds other data.")
    ] = False,
) -> None:
    """Query the workspace's graph."""
    rows = themeflow.Workspace(workspace).cypher(query, write=write, whole_server=whole_server)
    emit(render_frame(rows, format), output)
