"""A workspace that leaves nothing behind, even when its process is killed.

A shell waits beside the process, and runs this module if it ends without a word. Should that be killed too, the next
temporary workspace clears away the last.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from themeflow.errors import ThemeflowError
from themeflow.leftovers import abandoned, in_use
from themeflow.workspace.api import Workspace
from themeflow.workspace.session import open_session

_PREFIX = "themeflow-"
_WATCH = 'read -r word || exec "$@"'


@contextmanager
def temporary_workspace(graph: str | None = None, model: str | None = None) -> Iterator[Workspace]:
    for earlier in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        _clear_if_abandoned(earlier, graph)
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX)).absolute()
    with _watched(folder, graph), in_use(_mark(folder)):
        try:
            yield Workspace(folder, graph, model)
        finally:
            _clear(folder, graph)


def _mark(folder: Path) -> Path:
    """The file that says that a folder is temporary. It bears the folder's name, so a renamed copy is not."""
    return folder / f".{folder.name}.temporary"


@contextmanager
def _watched(folder: Path, graph: str | None) -> Iterator[None]:
    command = ["/bin/sh", "-c", _WATCH, "sh", sys.executable, "-P", "-m", __name__, str(folder), graph or "embedded"]
    with ExitStack() as watching:
        with suppress(OSError):  # with no shell, a later run must do
            quiet = subprocess.DEVNULL
            shell = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True)
            watching.callback(lambda: shell.communicate(None if folder.exists() else b"\n"))
        yield


def _clear_if_abandoned(folder: Path, graph: str | None) -> None:
    with suppress(OSError):
        if not folder.is_symlink() and folder.stat().st_uid == os.geteuid():
            with abandoned(_mark(folder)) as free:
                if free:
                    _clear(folder, graph)


def _clear(folder: Path, graph: str | None) -> None:
    """The mark goes last, so that a clearing that is cut short is taken up again."""
    try:
        # A graph that never answered has nothing to clear, and its first error is the one to report.
        with suppress(ThemeflowError):
            _clear_graph(folder, graph)
    finally:
        for path in set(folder.iterdir()) - {_mark(folder)}:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
        shutil.rmtree(folder)


def _clear_graph(folder: Path, graph: str | None) -> None:
    """A server is asked only if it is the `graph` of this run, whose credentials are those at hand."""
    if (folder / "neo4j").exists():
        from themeflow.graph.engines.local_server import stop_server

        stop_server(folder)
    elif graph not in (None, "embedded", "neo4j"):
        with open_session(folder, write=True) as session:
            if session.settings["graph"] == graph:
                session.graph.drop_all()


if __name__ == "__main__":
    _clear_if_abandoned(Path(sys.argv[1]), sys.argv[2])
