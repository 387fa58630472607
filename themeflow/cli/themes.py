"""`themeflow themes`."""

import json
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import themeflow
from themeflow.cli import options
from themeflow.cli.briefs import emit_brief
from themeflow.cli.inputs import Inputs
from themeflow.errors import UsageError
from themeflow.progress import notice, one_line

if TYPE_CHECKING:
    from themeflow.workspace.answers.themes import Theme

_TIES = {
    "cohesion": "goes with",
    "contrast": "contrasts with",
    "cause": "leads to",
    "condition": "is a condition of",
    "elaboration": "elaborates",
}


class ThemeFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def themes(
    paths: Annotated[list[Path] | None, Argument(help="Files and folders, taken as one collection.")] = None,
    workspace: options.OptionalWorkspace = None,
    collection: options.CollectionName = None,
    top: Annotated[int, Option(metavar="N", min=1, help="How many themes to list.")] = 10,
    format: Annotated[ThemeFormat, Option(help="How to print them.")] = ThemeFormat.TEXT,
    output: options.Output = None,
    graph: options.GraphAddress = None,
    model: options.Model = None,
    jobs: options.Jobs = None,
) -> None:
    """List what some files, or a collection in a workspace, are about."""
    if bool(paths) == (workspace is not None):
        raise UsageError("Give either paths or a workspace with -w.")
    inputs = Inputs(paths, workspace)
    inputs.check(output)
    if workspace is not None:
        found = themeflow.Workspace(workspace, graph, model).themes(collection, top=top)
    elif collection:
        raise UsageError("-c needs a workspace.")
    else:
        from themeflow.workspace.answers.themes import THEME_STAGES
        from themeflow.workspace.articles.entries import DEFAULT_COLLECTION, find_entries
        from themeflow.workspace.temporary import temporary_workspace

        with temporary_workspace(graph, model) as temporary:
            temporary.ingest_entries(find_entries(paths or [], DEFAULT_COLLECTION), THEME_STAGES, jobs)
            found = temporary.themes(top=top)
    if not found:
        notice("The collection has no themes: none of its sentences plainly states an event.")
    if format == ThemeFormat.JSON:
        emit_brief(json.dumps([asdict(theme) for theme in found], indent=2, default=str) + "\n", output, inputs)
    else:
        emit_brief("\n".join(map(_text, found)), output, inputs)


def _text(theme: "Theme") -> str:
    facts = [f"{name}: {value}" for name, value in (("when", theme.time), ("where", theme.place)) if value]
    if theme.status not in (None, "asserted"):
        facts.append(f"status: {theme.status}")
    if theme.speaker:
        facts.append(f"speaker: {theme.speaker}")
    facts.append(f"{len(theme.sources)} {'source' if len(theme.sources) == 1 else 'sources'}")
    details = ["; ".join(facts), *(f"{_TIES.get(tie.relation, tie.relation)}: {tie.label}" for tie in theme.related)]
    return one_line(f"{theme.rank}. {theme.label}") + "\n" + "".join(f"   {one_line(line)}\n" for line in details)
