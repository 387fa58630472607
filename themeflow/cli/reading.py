"""The options for reading files, and the choice between files and a workspace, for every command that has them."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from themeflow.errors import UsageError

Paths = Annotated[list[Path] | None, Argument(help="Files, folders or -, taken as one collection.")]


def _for_tables(help: str, metavar: str = "NAME") -> Any:
    return Option(metavar=metavar, help=help, rich_help_panel="Tables")


@dataclass(frozen=True)
class Reading:
    """Named as the keywords of `Workspace.ingest` are."""

    strict: Annotated[bool, Option("--strict", help="Fail if any file is skipped.")] = False
    text_column: Annotated[str | None, _for_tables("The column that holds the text.")] = None
    title_column: Annotated[str | None, _for_tables("The column that holds the title.")] = None
    date_column: Annotated[str | None, _for_tables("The column that holds the date.")] = None
    url_column: Annotated[str | None, _for_tables("The column that holds the URL.")] = None
    collection_column: Annotated[str | None, _for_tables("The column that holds each row's collection.")] = None
    date_order: Annotated[str | None, _for_tables("How to read 04/03/2024: dmy, mdy or ymd.", "ORDER")] = None


DEFAULTS = Reading()


def reads_files(command: Callable[..., None]) -> Callable[..., None]:
    """Offer the fields of `Reading` as options, in the place of the command's parameter `reading`."""
    own, fields = signature(command), signature(Reading).parameters
    parameters = [
        new for old in own.parameters.values() for new in (fields.values() if old.name == "reading" else [old])
    ]

    @wraps(command)
    def with_options(**given: Any) -> None:
        reading = Reading(**{name: given.pop(name) for name in fields})
        command(reading=reading, **given)

    with_options.__signature__ = own.replace(parameters=parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_options


def check_source(
    paths: Sequence[Path] | None, workspace: Path | None, collection: str | None, reading: Reading
) -> None:
    """For a command that takes either paths or a workspace."""
    if bool(paths) == (workspace is not None):
        raise UsageError("Give either paths or a workspace with -w.")
    if paths and collection:
        raise UsageError("-c needs a workspace.")
    if not paths and any(astuple(reading)):
        raise UsageError("--strict and the options for tables go with paths or with `ingest`.")
