"""`themeflow summarize`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import themeflow
from themeflow.cli import options
from themeflow.cli.output import emit, file_name
from themeflow.errors import ThemeflowError, UsageError
from themeflow.progress import notice

if TYPE_CHECKING:
    from themeflow.summarize.formats import Format

_INDEX = "index.html"
_FORMATS = {".html": "html", ".htm": "html", ".json": "json", ".md": "markdown"}


def summarize(
    paths: Annotated[list[Path] | None, Argument(help="Files, folders or -, taken as one collection.")] = None,
    workspace: options.OptionalWorkspace = None,
    collection: options.CollectionName = None,
    all: Annotated[bool, Option("--all", help="Summarize every collection, into --out-dir.")] = False,
    out_dir: Annotated[Path | None, Option(metavar="DIR", help="Write a file for each collection here.")] = None,
    method: Annotated[str | None, Option(metavar="NAME", help="One of `themeflow methods`.")] = None,
    words: options.Words = None,
    bytes: options.Bytes = None,
    sentences: options.Sentences = None,
    query: Annotated[str | None, Option(metavar="TEXT", help="Tell only what bears on this question.")] = None,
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
    from themeflow.summarize.formats import find_format

    format = format or _FORMATS.get(output.suffix.lower() if output else "", "text")
    chosen = find_format(format)
    columns = {"text_column": text_column, "title_column": title_column, "date_column": date_column}
    columns |= {"url_column": url_column, "collection_column": collection_column, "date_order": date_order}
    for wrong, message in (
        (bool(paths) == (workspace is not None), "Give either paths to summarize or a workspace with -w."),
        (paths and (collection or all or out_dir), "-c, --all and --out-dir need a workspace."),
        (strict and not paths, "--strict is about reading files, so it goes with paths or with `ingest`."),
        (any(columns.values()) and not paths, "Options for tables go with paths or with `ingest`."),
        (all and collection, "Give either -c or --all, not both."),
        (all and out_dir is None, "--all needs --out-dir."),
        (output and out_dir, "Give either -o or --out-dir, not both."),
    ):
        if wrong:
            raise UsageError(message)
    request: dict[str, Any] = {"method": method, "words": words, "bytes": bytes, "sentences": sentences}
    request |= {"query": query, "since": since, "known": known, "verbatim": verbatim, "report": format == "html"}
    if workspace is None:
        request |= {"strict": strict, **columns}
        emit(chosen.render(themeflow.summarize(paths or [], graph=graph, model=model, jobs=jobs, **request)), output)
        return
    stored = themeflow.Workspace(workspace, graph, model)
    if out_dir is None:
        emit(chosen.render(stored.summarize(collection, **request)), output)
    elif all:
        _write_folder(stored.summarize_all(jobs=jobs, **request), chosen, out_dir, index=format == "html")
    else:
        summary = stored.summarize(collection, **request)
        _write_folder({summary.collection: summary}, chosen, out_dir)


def _write_folder(
    summaries: "dict[str, themeflow.Summary | ThemeflowError]", format: "Format", folder: Path, index: bool = False
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    files = {name: file_name(name) + format.suffix for name in summaries}
    # A collection may be called "index", and some file systems ignore case.
    files |= {name: f"%{ord(file[0]):02X}{file[1:]}" for name, file in files.items() if file.lower() == _INDEX}
    failures = []
    for name, summary in summaries.items():
        if isinstance(summary, ThemeflowError):
            failures.append(str(summary))
        else:
            emit(format.render(summary), folder / files[name])
    if index:
        from themeflow.summarize.report.story import render_index

        emit(render_index(summaries, files), folder / _INDEX)
    if failures:
        more = f" {len(failures) - 1} more collections failed too." if len(failures) > 1 else ""
        raise ThemeflowError(
            f"Wrote {len(summaries) - len(failures)} of {len(summaries)} summaries. {failures[0]}{more}"
        )
    notice(f"Wrote {len(summaries)} {'summary' if len(summaries) == 1 else 'summaries'} to {folder}.")
