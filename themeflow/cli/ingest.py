"""`themeflow ingest`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import themeflow
from themeflow.cli import options
from themeflow.progress import notice


def ingest(
    workspace: options.WorkspaceFolder,
    paths: Annotated[list[Path] | None, Argument(help="Files, folders or -. With none, build what is stale.")] = None,
    collection: options.CollectionName = None,
    each: Annotated[bool, Option("--each", help="Make each subfolder a collection of its name.")] = False,
    group: Annotated[bool, Option("--group", help="Sort the articles into stories, each a collection.")] = False,
    prune: Annotated[bool, Option("--prune", help="Remove the articles that these paths no longer hold.")] = False,
    strict: options.Strict = False,
    text_column: options.TextColumn = None,
    title_column: options.TitleColumn = None,
    date_column: options.DateColumn = None,
    url_column: options.UrlColumn = None,
    collection_column: options.CollectionColumn = None,
    date_order: options.DateOrder = None,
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
        strict=strict,
        text_column=text_column,
        title_column=title_column,
        date_column=date_column,
        url_column=url_column,
        collection_column=collection_column,
        date_order=date_order,
        for_methods=for_methods or [],
        jobs=jobs,
        scheduler=scheduler,
    )
    names = report.collections
    into = f"the collection {names[0]!r}" if len(names) == 1 else f"{len(names)} collections"
    outcome = f"Read into {into}" if names else "Nothing was read" if paths else "The workspace is up to date"
    skipped = f"; skipped files: {len(report.skips)}" * bool(report.skips)
    notice(f"{outcome}. {report.describe_changes()}{skipped}.")
