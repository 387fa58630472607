"""`themeflow digest`."""

from typing import Annotated

from typer import Option

import themeflow
from themeflow.cli import options
from themeflow.cli.briefs import emit_brief, format_for
from themeflow.cli.inputs import Inputs
from themeflow.cli.output import make_durable
from themeflow.progress import notice


def digest(
    workspace: options.WorkspaceFolder,
    mark_read: Annotated[bool, Option("--mark-read", help="Once it is written, remember what it showed.")] = False,
    top: Annotated[int, Option(metavar="N", min=1, help="At most N stories.")] = 10,
    words: Annotated[int, Option(metavar="N", min=1, help="At most N words for each story.")] = 100,
    format: Annotated[
        str | None, Option(metavar="F", help="text, markdown, html or json. The default follows -o, or is text.")
    ] = None,
    output: options.Output = None,
) -> None:
    """Tell the stories that have news: new ones whole, and the others by what has changed."""
    from themeflow.summarize.digest.formats import find_format

    format = format or format_for(output)
    find_format(format)
    inputs = Inputs(workspace=workspace)
    inputs.check(output)
    stored = themeflow.Workspace(workspace)
    found = stored.digest(top=top, words=words)
    emit_brief(found.render(format), output, inputs)
    if not found:
        notice("Nothing is new.")
    if mark_read:
        make_durable(output)
        stored.mark_read(found)
