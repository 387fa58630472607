"""The `themeflow` command: its subcommands, and how failures become one line and an exit code."""

import atexit
import gc
import logging
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Annotated

from themeflow.cli import signals
from themeflow.errors import QueryError, ThemeflowError, UsageError
from themeflow.progress import one_line, printable

if TYPE_CHECKING:
    import typer

_COMMANDS = {
    "summarize": "summarize:summarize",
    "digest": "digest:digest",
    "timeline": "timeline:timeline",
    "ingest": "ingest:ingest",
    "remove": "remove:remove",
    "themes": "themes:themes",
    "analyses": "analyses:analyses",
    "analyze": "analyses:analyze",
    "sql": "query:sql",
    "cypher": "query:cypher",
    "export": "query:export_graph",
    "status": "status:status",
    "methods": "methods:methods",
    "eval": "evaluate:evaluate",
    "score": "evaluate:score",
    "pyramid": "judging:pyramid",
    "pairwise": "judging:pairwise",
    "neo4j": "neo4j:app",
}


def build_app(wanted: str = "") -> "typer.Typer":
    """With only the wanted command, if there is one of that name, since each takes time to load."""
    import typer  # not before the signals are caught

    def show_version(asked: bool) -> None:
        if asked:
            from importlib.metadata import version

            print(f"themeflow {version('themeflow')}")
            raise typer.Exit

    def before(
        version: Annotated[bool, typer.Option("--version", callback=show_version, help="Show the version.")] = False,
    ) -> None:
        """It also keeps a lone command a subcommand."""

    app = typer.Typer(
        callback=before,
        help="Turn related articles into a short, coherent, cited brief.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in [wanted] if wanted in _COMMANDS else _COMMANDS:
        command = resolve_name(f"themeflow.cli.{_COMMANDS[name]}")
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:  # SQL may start with a -- comment
            app.command(name, context_settings={"ignore_unknown_options": name == "sql"})(command)
    return app


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit code."""
    import typer

    arguments = list(arguments) or ["--help"]
    try:
        code = build_app(arguments[0])(arguments, prog_name="themeflow", standalone_mode=False)
    except typer.TyperException as error:
        return _fail(error.format_message(), error.exit_code)
    except QueryError as error:
        return _fail(str(error), 1, printable)
    except ThemeflowError as error:
        return _fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 1)
    return code if isinstance(code, int) else 0


def _fail(message: str, code: int, shown: Callable[[str], str] = one_line) -> int:
    if not signals.exit_code():  # an interrupted query fails too, which is no news
        print(f"themeflow: {shown(message)}", file=sys.stderr)
    return code


def main() -> None:
    # The work is many small products: extra BLAS threads only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    logging.getLogger("themeflow").addHandler(_Notices())
    gc.set_threshold(200_000)  # imports and trees make many objects and little garbage
    finished: list[int] = []
    atexit.register(_leave, finished)  # first, so that it runs after those of the libraries
    try:
        signals.stop_on_signals()
        code = run(sys.argv[1:])
        signals.stop_raising()
    except BaseException:
        if not signals.exit_code():
            raise
    finished.append(signals.exit_code() or code)
    sys.exit(finished[0])


def _leave(finished: list[int]) -> None:
    """Skip Python's freeing of every module, which would add a tenth to a short command. The stores are closed."""
    if finished:
        with suppress(OSError, ValueError, AttributeError):  # Python's own exit then deals with a closed stream
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(finished[0])


class _Notices(logging.Handler):
    """Looks up standard error each time, since a progress bar redirects it to keep lines above itself."""

    def emit(self, record: logging.LogRecord) -> None:
        print(record.getMessage(), file=sys.stderr)
