"""`themeflow status`."""

import json

import themeflow
from themeflow.cli import options
from themeflow.cli.options import TableFormat
from themeflow.cli.output import emit, render_frame
from themeflow.progress import notice, one_line


def status(workspace: options.WorkspaceFolder, format: options.RowFormat = TableFormat.TABLE) -> None:
    """Show what a workspace holds, what is out of date and why, and which files were skipped."""
    found = themeflow.Workspace(workspace).status()
    if found.graph_unchecked:
        notice(f"The graph was not checked. {found.graph_unchecked}")
    parts = {"collections": found.collections, "stages": found.stages, "skips": found.skips}
    if format == TableFormat.CSV:
        emit(render_frame(found.collections, format))
    elif format == TableFormat.JSON:
        rows = {name: json.loads(render_frame(frame, format)) for name, frame in parts.items()}
        facts = {"format": found.format, "graph": found.graph, "graph_unchecked": found.graph_unchecked}
        emit(json.dumps(facts | rows, indent=2) + "\n")
    else:
        emit(one_line(f"Workspace {workspace}: format {found.format}, graph {found.graph}") + "\n")
        for name, frame in parts.items():
            if not frame.is_empty():
                emit(f"\n{name.capitalize()}\n{render_frame(frame, format)}")
