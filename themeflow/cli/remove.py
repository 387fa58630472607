"""`themeflow remove`."""

from typing import Annotated

from typer import Argument

import themeflow
from themeflow.cli import options
from themeflow.progress import notice


def remove(
    workspace: options.WorkspaceFolder,
    names: Annotated[
        list[str] | None, Argument(help="Files, folders and document ids. With none, the whole collection of -c.")
    ] = None,
    collection: options.CollectionName = None,
    jobs: options.Jobs = None,
) -> None:
    """Take articles out of a workspace. The files themselves are not touched."""
    removal = themeflow.Workspace(workspace).remove(names or [], collection, jobs=jobs)
    losers = removal.collections
    origin = f" from the collection {losers[0]!r}" if len(losers) == 1 else f" from {len(losers)} collections"
    notice(f"Removed{origin if losers else ''}. Articles: {removal.articles}; skipped files: {removal.skips}.")
