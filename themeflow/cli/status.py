"""`themeflow status`."""

import json

import themeflow
from themeflow.cli import options
from themeflow.cli.options import TableFormat
from themeflow.cli.output import emit, render_frame
from themeflow.progress import one_line


def status(workspace: options.WorkspaceFolder, format: options.RowFormat = TableFormat.TABLE) -> None:
    """Show what a workspace holds, what is out of date, and which files were skipped."""
    found = themeflow.Workspace(workspace).status()
    parts = {"collections": found.collections, "stages": found.stages, "skips": found.skips}
    if format == TableFormat.CSV:
        emit(render_frame(found.collections, format))
    elif format == TableFormat.JSON:
        rows = {name: json.loads(render_frame(frame, format)) for name, frame in parts.items()}
        emit(json.dumps({"format": found.format, "graph": found.graph, **rows}, indent=2) + "\n")
    else:
        emit(one_line(f"Workspace {workspace}: format {found.format}, graph {found.graph}") + "\n")
        for name, frame in parts.items():
            if not frame.is_empty():
                emit(f"\n{name.capitalize()}\n{render_frame(frame, format)}")
