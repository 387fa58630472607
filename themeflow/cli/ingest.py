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
    prune: Annotated[bool, Option("--prune", help="Remove articles whose files have gone from these paths.")] = False,
    strict: options.Strict = False,
    for_methods: Annotated[
        list[str] | None, Option("--for", metavar="METHOD", help="Also build what this method, or `all`, needs.")
    ] = None,
    graph: options.GraphAddress = None,
    model: options.Model = None,
    jobs: options.Jobs = None,
) -> None:
    """Read articles into a workspace, and analyse them."""
    report = themeflow.Workspace(workspace, graph, model).ingest(
        paths or [], collection, each=each, prune=prune, strict=strict, for_methods=for_methods or [], jobs=jobs
    )
    if report.collections:
        names = report.collections
        into = f"the collection {names[0]!r}" if len(names) == 1 else f"{len(names)} collections"
        rest = f"; skipped files: {len(report.skips)}" * bool(report.skips) + f"; pruned: {report.removed}" * prune
        notice(f"Read into {into}. Articles: {report.articles}; new or changed files: {report.changed}{rest}.")
    elif report.skips:
        notice(f"Nothing was added. Skipped files: {len(report.skips)}.")
    else:
        notice("The workspace is up to date.")
