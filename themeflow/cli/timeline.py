"""`themeflow timeline`."""

from dataclasses import asdict
from typing import Annotated

from typer import Option

import themeflow
from themeflow.cli import options
from themeflow.cli.briefs import emit_brief, format_for
from themeflow.cli.inputs import Inputs
from themeflow.cli.reading import DEFAULTS, Paths, Reading, check_source, reads_files
from themeflow.progress import notice


@reads_files
def timeline(
    paths: Paths = None,
    workspace: options.OptionalWorkspace = None,
    collection: options.CollectionName = None,
    top: Annotated[int | None, Option(metavar="N", min=1, help="At most N entries. The default is 12.")] = None,
    reading: Reading = DEFAULTS,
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
    check_source(paths, workspace, collection, reading)
    inputs = Inputs(paths, workspace)
    inputs.check(output)
    if workspace is not None:
        found = themeflow.Workspace(workspace, graph, model).timeline(collection, top=top)
    else:
        with temporary_workspace(graph, model) as temporary:
            temporary.ingest(paths or [], DEFAULT_COLLECTION, jobs=jobs, **asdict(reading))
            found = temporary.timeline(top=top)
    emit_brief(found.render(format), output, inputs)
    if found.reason:
        notice(found.reason)
