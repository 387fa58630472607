"""`themeflow ingest`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import themeflow
from themeflow.cli import options
from themeflow.progress import notice


def ingest(
    workspace: options.WorkspaceFolder,
    paths: Annotated[list[Path] | None, Argument(help="Files and folders. With none, build what is stale.")] = None,
    collection: options.CollectionName = None,
    each: Annotated[bool, Option("--each", help="Make each subfolder a collection of its name.")] = False,
    for_methods: Annotated[
        list[str] | None, Option("--for", metavar="METHOD", help="Also build what this method, or `all`, needs.")
    ] = None,
    graph: options.GraphAddress = None,
    model: options.Model = None,
    jobs: options.Jobs = None,
) -> None:
    """Read articles into a workspace, and analyse them."""
    report = themeflow.Workspace(workspace, graph, model).ingest(
        paths or [], collection, each=each, for_methods=for_methods or [], jobs=jobs
    )
    if report.collections:
        names = report.collections
        into = f"the collection {names[0]!r}" if len(names) == 1 else f"{len(names)} collections"
        notice(f"Read into {into}. Articles: {report.articles}; new or changed files: {report.changed}.")
    else:
        notice("The workspace is up to date.")
