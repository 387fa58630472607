"""`themeflow analyses` and `themeflow analyze`."""

from typing import Annotated

from typer import Argument, Option

import themeflow
from themeflow.cli import options
from themeflow.cli.export import Export
from themeflow.cli.inputs import Inputs
from themeflow.cli.options import TableFormat
from themeflow.cli.output import emit, emit_frame
from themeflow.cli.parameters import read_parameters
from themeflow.progress import notice
from themeflow.workspace.answers.analyses import find_analysis


def analyses(
    name: Annotated[str | None, Argument(help="Show this analysis: its parameters and its query.")] = None,
    format: options.RowFormat = TableFormat.TABLE,
) -> None:
    """List the ready-made analyses, or show one."""
    if name is not None:
        emit(find_analysis(name).text)
        return
    import polars as pl

    rows = [
        {
            "name": analysis.name,
            "language": analysis.language,
            "description": analysis.description,
            "parameters": ", ".join(parameter.name for parameter in analysis.parameters),
        }
        for analysis in themeflow.analyses()
    ]
    emit_frame(pl.DataFrame(rows), format)


def analyze(
    name: Annotated[str, Argument(help="One of `themeflow analyses`.")],
    workspace: options.WorkspaceFolder,
    collection: options.CollectionName = None,
    param: Annotated[
        list[str] | None, Option("--param", "-p", metavar="NAME=VALUE", help="One of its parameters. Repeatable.")
    ] = None,
    format: options.ResultFormat = None,
    output: options.Output = None,
) -> None:
    """Run a ready-made analysis on one collection."""
    analysis, export = find_analysis(name), Export.of(format, output, Inputs(workspace=workspace))
    rows = themeflow.Workspace(workspace).analyze(name, collection, read_parameters(param, analysis.text))
    export.rows(rows)
    if rows.is_empty():
        notice(f"{name} found nothing.")
