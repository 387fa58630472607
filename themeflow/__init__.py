"""Turn related articles into a short, coherent, cited brief."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any, Unpack

from themeflow.errors import ThemeflowError, UsageError

if TYPE_CHECKING:
    from themeflow.etl.language.edits import Edit
    from themeflow.eval.api import evaluate, score
    from themeflow.summarize.collection import Collection
    from themeflow.summarize.method import Method, Pick, Request, RequestOptions
    from themeflow.summarize.summary import Summary
    from themeflow.workspace.answers.analyses import analyses
    from themeflow.workspace.api import Workspace
    from themeflow.workspace.articles.entries import Source

__all__ = [
    "Collection",
    "Edit",
    "Method",
    "Pick",
    "Request",
    "Summary",
    "ThemeflowError",
    "UsageError",
    "Workspace",
    "analyses",
    "evaluate",
    "score",
    "summarize",
]

_LAZY = {
    "analyses": "themeflow.workspace.answers.analyses",
    "evaluate": "themeflow.eval.api",
    "score": "themeflow.eval.api",
    "Collection": "themeflow.summarize.collection",
    "Edit": "themeflow.etl.language.edits",
    "Method": "themeflow.summarize.method",
    "Pick": "themeflow.summarize.method",
    "Request": "themeflow.summarize.method",
    "Summary": "themeflow.summarize.summary",
    "Workspace": "themeflow.workspace.api",
}

# The function below shares its name with a subpackage. Python binds a subpackage on its first
# import, so that is done now, before the function takes the name for good.
import_module("themeflow.summarize")


def summarize(
    sources: "Source | Iterable[Source]",
    *,
    method: str | None = None,
    strict: bool = False,
    text_column: str | None = None,
    title_column: str | None = None,
    date_column: str | None = None,
    url_column: str | None = None,
    collection_column: str | None = None,
    date_order: str | None = None,
    graph: str | None = None,
    model: str | None = None,
    jobs: int | None = None,
    **options: "Unpack[RequestOptions]",
) -> "Summary":
    """Summarize files, folders, texts or frames as one collection, leaving nothing behind. The default is 100 words."""
    from themeflow.workspace.api import read_request
    from themeflow.workspace.articles.entries import DEFAULT_COLLECTION, list_sources
    from themeflow.workspace.temporary import temporary_workspace

    if options.get("known"):
        raise UsageError("--known names a collection, so it needs a workspace: ingest both, and summarize with -w.")
    read_request(method, options)  # a wrong request fails before any parsing
    with temporary_workspace(graph, model) as workspace:
        if not (sources := list_sources(sources)):
            raise UsageError("There is nothing to summarize: give at least one path or text.")
        workspace.ingest(
            sources,
            DEFAULT_COLLECTION,
            text_column=text_column,
            title_column=title_column,
            date_column=date_column,
            url_column=url_column,
            collection_column=collection_column,
            date_order=date_order,
            for_methods=() if method is None else [method],
            strict=strict,
            jobs=jobs,
        )
        return workspace.summarize(method=method, **options)


def __getattr__(name: str) -> Any:
    """Load the stores' libraries only for programs that use them."""
    if name not in _LAZY:
        raise AttributeError(f"module 'themeflow' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
