"""`themeflow summarize`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Unpack

from typer import Context, Option

import themeflow
from themeflow.cli import options
from themeflow.cli.briefs import emit_brief, format_for
from themeflow.cli.inputs import Inputs
from themeflow.cli.reading import DEFAULTS, Paths, Reading, check_source, reads_files
from themeflow.errors import ThemeflowError, UsageError

if TYPE_CHECKING:
    from themeflow.summarize.method import RequestOptions
    from themeflow.workspace.answers.batch import Summaries

_FOR_SUMMARIES = ("themeflow.workspace.answers.batch", "themeflow.summarize.default.summarizer")


@reads_files
def summarize(
    context: Context,
    paths: Paths = None,
    workspace: options.OptionalWorkspace = None,
    collection: options.CollectionName = None,
    all: Annotated[bool, Option("--all", help="Summarize every collection.")] = False,
    out_dir: Annotated[Path | None, Option(metavar="DIR", help="Write a file for each collection here.")] = None,
    method: Annotated[str | None, Option(metavar="NAME", help="One of `themeflow methods`.")] = None,
    words: options.Words = None,
    bytes: options.Bytes = None,
    sentences: options.Sentences = None,
    query: Annotated[
        str | None, Option(metavar="TEXT", help="Answer this, from -c or else the whole workspace.")
    ] = None,
    since: Annotated[
        str | None, Option(metavar="DATE", help="Tell only what is new from this day (YYYY-MM-DD) on.")
    ] = None,
    known: Annotated[
        list[str] | None, Option(metavar="COLLECTION", help="Tell only what is new to its reader. May be repeated.")
    ] = None,
    verbatim: options.Verbatim = False,
    reading: Reading = DEFAULTS,
    format: Annotated[
        str | None, Option(metavar="F", help="text, plain, json, markdown or html. The default follows -o, or is text.")
    ] = None,
    output: options.Output = None,
    graph: options.GraphAddress = None,
    model: options.Model = None,
    jobs: options.Jobs = None,
) -> None:
    """Summarize some files, or a collection in a workspace."""
    if all:
        from themeflow.workspace.building.pool import spare_process

        context.with_resource(spare_process(jobs, *_FOR_SUMMARIES))
    from themeflow.summarize.output.formats import find_format, render_many

    format = format or format_for(output)
    chosen = find_format(format)
    check_source(paths, workspace, collection, reading)
    for wrong, message in (
        (paths and (all or out_dir), "--all and --out-dir need a workspace."),
        (all and collection, "Give either -c or --all, not both."),
        (all and format == "html" and out_dir is None, "--all makes a report of each collection: add --out-dir."),
        (output and out_dir, "Give either -o or --out-dir, not both."),
    ):
        if wrong:
            raise UsageError(message)
    request: dict[str, Any] = {"method": method, "words": words, "bytes": bytes, "sentences": sentences}
    request |= {"query": query, "since": since, "known": known, "verbatim": verbatim, "report": format == "html"}
    if workspace is not None and out_dir is not None:
        from themeflow.cli.out_dir import OutDir

        stored = themeflow.Workspace(workspace, graph, model)
        folder = OutDir(out_dir, workspace, chosen, index=all and format == "html")
        folder.prepare(collection)
        folder.write(stored.summarize_all(jobs=jobs, **request) if all else _one(stored, collection, **request))
        return
    inputs = Inputs(paths, workspace)
    inputs.check(output)
    if workspace is not None and all:
        summaries = themeflow.Workspace(workspace, graph, model).summarize_all(jobs=jobs, **request)
        good = [own for own in summaries.values() if not isinstance(own, ThemeflowError)]
        if good:
            emit_brief(render_many(good, format), output, inputs)
        for error in (own for own in summaries.values() if isinstance(own, ThemeflowError)):
            raise ThemeflowError(f"Summarized {len(good)} of {len(summaries)} collections. {error}")
        return
    if workspace is None:
        request |= asdict(reading)
        summary = themeflow.summarize(paths or [], graph=graph, model=model, jobs=jobs, **request)
    else:
        summary = themeflow.Workspace(workspace, graph, model).summarize(collection, **request)
    emit_brief(chosen.render(summary), output, inputs)


def _one(
    stored: "themeflow.Workspace", collection: str | None, method: str | None, **options: "Unpack[RequestOptions]"
) -> "Summaries":
    """A batch of one, which tells the collection's own failure from one of the request or of the stores."""
    from themeflow.workspace.answers.batch import summarize_many
    from themeflow.workspace.api import read_request

    chosen, request = read_request(method, options)
    with stored.ready(chosen.needs, [collection, *request.known]) as (session, [name, *_]):
        return summarize_many(session, [name], chosen, request, 1)
