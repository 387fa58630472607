"""`themeflow neo4j`: the local server that belongs to a workspace."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from themeflow.cli.options import WorkspaceFolder
from themeflow.errors import ThemeflowError

if TYPE_CHECKING:
    from themeflow.graph.engines.local_server import Server

app = typer.Typer(help="Run a workspace's own Neo4j, without Docker.", no_args_is_help=True)

ShowPassword = Annotated[bool, typer.Option("--show-password", help="Also print the generated password.")]


@app.command()
def start(workspace: WorkspaceFolder, show_password: ShowPassword = False) -> None:
    """Start the server on loopback, fetching Neo4j on first use."""
    from themeflow.graph.engines.local_server import start_server

    try:
        workspace.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ThemeflowError(f"Cannot use {workspace} as a workspace: {error.strerror}.") from error
    _describe(start_server(workspace), show_password)


@app.command()
def stop(workspace: WorkspaceFolder) -> None:
    """Stop the server. Its data stays in the workspace."""
    from themeflow.graph.engines.local_server import stop_server

    print("Neo4j has stopped." if stop_server(_existing(workspace)) else "Neo4j is not running.")


@app.command()
def status(workspace: WorkspaceFolder, show_password: ShowPassword = False) -> None:
    """Say whether the server is running, and where."""
    from themeflow.graph.engines.local_server import find_server

    if server := find_server(_existing(workspace)):
        _describe(server, show_password)
    else:
        print("Neo4j is not running.")


def _existing(workspace: Path) -> Path:
    if not workspace.is_dir():
        raise ThemeflowError(f"There is no workspace at {workspace}.")
    return workspace


def _describe(server: "Server", show_password: bool) -> None:
    print(f"Neo4j is running.\naddress: {server.address}\nprocess: {server.pid}\nusername: {server.username}")
    if show_password:
        print(f"password: {server.password}")
