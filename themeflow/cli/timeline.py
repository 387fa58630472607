"""`themeflow timeline`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import themeflow
from themeflow.cli import options
from themeflow.cli.briefs import emit_brief, format_for
from themeflow.cli.inputs import Inputs
from themeflow.errors import UsageError
from themeflow.progress import notice


def timeline(
    paths: Annotated[list[Path] | None, Argument(help="Files, folders or -, taken as one collection.")] = None,
    workspace: options.OptionalWorkspace = None,
    collection: options.CollectionName = None,
    top: Annotated[int | None, Option(metavar="N", min=1, help="At most N entries. The default is 12.")] = None,
    strict: options.Strict = False,
    text_column: options.TextColumn = None,
    title_column: options.TitleColumn = None,
    date_column: options.DateColumn = None,
    url_column: options.UrlColumn = None,
    date_order: options.DateOrder = None,
    format: Annotated[
        str | None, Option(metavar="F", help="text, markdown, html or json. The default follows -o, or is text.")
    ] = None,
    output: options.Output = None,
    graph: options.GraphAddress = None,
    model: options.Model = None,
    jobs: options.Jobs = None,
) -> None:
    """Tell a story's main events, each on the day that it happened."""
    from themeflow.summarize.timeline.formats import find_format
    from themeflow.workspace.articles.entries import DEFAULT_COLLECTION
    from themeflow.workspace.temporary import temporary_workspace

    format = format or format_for(output)
    find_format(format)
    reading: dict[str, Any] = {"text_column": text_column, "title_column": title_column, "date_column": date_column}
    reading |= {"url_column": url_column, "date_order": date_order, "strict": strict}
    for wrong, message in (
        (bool(paths) == (workspace is not None), "Give either paths or a workspace with -w."),
        (paths and collection, "-c needs a workspace."),
        (any(reading.values()) and not paths, "--strict and the options for tables go with paths or with `ingest`."),
    ):
        if wrong:
            raise UsageError(message)
    inputs = Inputs(paths, workspace)
    inputs.check(output)
    if workspace is not None:
        found = themeflow.Workspace(workspace, graph, model).timeline(collection, top=top)
    else:
        with temporary_workspace(graph, model) as temporary:
            temporary.ingest(paths or [], DEFAULT_COLLECTION, jobs=jobs, **reading)
            found = temporary.timeline(top=top)
    emit_brief(found.render(format), output, inputs)
    if found.reason:
        notice(found.reason)
