"""`themeflow summarize`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Unpack

from typer import Argument, Option

import themeflow
from themeflow.cli import options
from themeflow.cli.briefs import emit_brief, format_for
from themeflow.cli.inputs import Inputs
from themeflow.errors import ThemeflowError, UsageError

if TYPE_CHECKING:
    from themeflow.summarize.method import RequestOptions
    from themeflow.workspace.answers.batch import Summaries


def summarize(
    paths: Annotated[list[Path] | None, Argument(help="Files, folders or -, taken as one collection.")] = None,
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
    strict: options.Strict = False,
    text_column: options.TextColumn = None,
    title_column: options.TitleColumn = None,
    date_column: options.DateColumn = None,
    url_column: options.UrlColumn = None,
    collection_column: options.CollectionColumn = None,
    date_order: options.DateOrder = None,
    format: Annotated[
        str | None, Option(metavar="F", help="text, plain, json, markdown or html. The default follows -o, or is text.")
    ] = None,
    output: options.Output = None,
    graph: options.GraphAddress = None,
    model: options.Model = None,
    jobs: options.Jobs = None,
) -> None:
    """Summarize some files, or a collection in a workspace."""
    from themeflow.summarize.output.formats import find_format, render_many

    format = format or format_for(output)
    chosen = find_format(format)
    columns = {"text_column": text_column, "title_column": title_column, "date_column": date_column}
    columns |= {"url_column": url_column, "collection_column": collection_column, "date_order": date_order}
    for wrong, message in (
        (bool(paths) == (workspace is not None), "Give either paths to summarize or a workspace with -w."),
        (paths and (collection or all or out_dir), "-c, --all and --out-dir need a workspace."),
        (strict and not paths, "--strict is about reading files, so it goes with paths or with `ingest`."),
        (any(columns.values()) and not paths, "Options for tables go with paths or with `ingest`."),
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
        request |= {"strict": strict, **columns}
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
