"""`themeflow ingest`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import themeflow
from themeflow.cli import options
from themeflow.cli.reading import DEFAULTS, Reading, reads_files
from themeflow.progress import notice


@reads_files
def ingest(
    workspace: options.WorkspaceFolder,
    paths: Annotated[list[Path] | None, Argument(help="Files, folders or -. With none, build what is stale.")] = None,
    collection: options.CollectionName = None,
    each: Annotated[bool, Option("--each", help="Make each subfolder a collection of its name.")] = False,
    group: Annotated[bool, Option("--group", help="Sort the articles into stories, each a collection.")] = False,
    prune: Annotated[bool, Option("--prune", help="Remove the articles that these paths no longer hold.")] = False,
    reading: Reading = DEFAULTS,
    for_methods: Annotated[
        list[str] | None,
        Option("--for", metavar="METHOD", help="Also build what this method needs, or `all`, or `questions`."),
    ] = None,
    graph: options.GraphAddress = None,
    model: options.Model = None,
    jobs: options.Jobs = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Analyse on this Dask cluster. Off loopback it needs tls://.")
    ] = None,
) -> None:
    """Read articles into a workspace, and analyse them."""
    report = themeflow.Workspace(workspace, graph, model).ingest(
        paths or [],
        collection,
        each=each,
        group=group,
        prune=prune,
        for_methods=for_methods or [],
        jobs=jobs,
        scheduler=scheduler,
        **asdict(reading),
    )
    names = report.collections
    into = f"the collection {names[0]!r}" if len(names) == 1 else f"{len(names)} collections"
    outcome = f"Read into {into}" if names else "Nothing was read" if paths else "The workspace is up to date"
    skipped = f"; skipped files: {len(report.skips)}" * bool(report.skips)
    notice(f"{outcome}. {report.describe_changes()}{skipped}.")
