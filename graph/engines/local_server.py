"""Starts, finds and stops the Neo4j that belongs to a workspace.

No file says which process or port is ours, since it could be stale or someone else's. The operating system is
asked for this user's server in this folder, and for the port that it listens on.
"""

import os
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from filelock import FileLock

from themeflow.errors import ThemeflowError
from themeflow.graph.engines.neo4j_release import neo4j_libraries
from themeflow.graph.engines.programs import find_java
from themeflow.graph.engines.server_home import USERNAME, ServerHome
from themeflow.progress import notice, progress

_MARK = "-Dthemeflow.server=true"
_JAVA_OPTIONS = (
    *("-Xms512m", "-Xmn256m", "-Xmx1g", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError", "-XX:-UsePerfData"),
    "-XX:TieredStopAtLevel=1",  # the optimizing compiler costs more than it saves in sessions of minutes
    *("-Djava.net.preferIPv4Stack=true", "-Dfile.encoding=UTF-8"),
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")),
)
_START_SECONDS = 300
_STOP_SECONDS = 60


@dataclass(frozen=True)
class Server:
    address: str
    username: str
    password: str = field(repr=False)
    pid: int


def find_server(folder: Path) -> Server | None:
    """The workspace's server, if it is running and ready."""
    home = ServerHome(folder)
    with _reporting():
        process = _find_process(home)
        password = process and home.password()
        return _listening(process, password) if process and password else None


def start_server(folder: Path, *, quietly: bool = False, wanted_password: str | None = None) -> Server:
    """The workspace's server, started if need be. It outlives this process."""
    if server := find_server(folder):
        return server
    home = ServerHome(folder)
    with _reporting():
        java = find_java()
        libraries = neo4j_libraries(java)
        home.create()
        with FileLock(home.path / "start.lock"), progress("Starting Neo4j"):
            process, password = _find_process(home), home.password()
            if process is None or password is None:
                if process:  # the workspace was moved under it, or its password was lost
                    _end(process)
                stop_server(home.draft)
                if not quietly:
                    notice(f"Starting the workspace's Neo4j. It runs until `themeflow neo4j stop -w {folder}`.")
                password = home.prepare(wanted_password)
                process = _launch(home, java, libraries)
            return _await(process, password, home)


def stop_server(folder: Path) -> bool:
    """Stop the workspace's server, and say whether it was running."""
    with _reporting():
        home = ServerHome(folder)
        if home.draft.is_dir() and not home.draft.is_symlink():  # a kill can leave the draft's server running
            stop_server(home.draft)
        process = _find_process(home)
        if process:
            _end(process)
        return process is not None


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        yield
    except (OSError, psutil.Error) as error:
        raise ThemeflowError(f"Cannot manage the workspace's Neo4j: {error}") from error


def _find_process(home: ServerHome) -> psutil.Process | None:
    if not home.path.is_dir() or home.path.is_symlink():
        return None
    user = psutil.Process().username()
    for process in map(_process, psutil.pids()):
        with suppress(psutil.Error, OSError):
            if (
                process
                and _MARK in process.cmdline()
                and process.username() == user
                and home.path.samefile(process.cwd())
            ):
                return process
    return None


def _process(pid: int) -> psutil.Process | None:
    try:
        return psutil.Process(pid)
    except psutil.Error:
        return None


def _launch(home: ServerHome, java: Path, libraries: Path) -> psutil.Process:
    entry = ["org.neo4j.server.CommunityEntryPoint", f"--home-dir={home.path}", f"--config-dir={home.path / 'conf'}"]
    with home.log.open("wb") as log:
        child = subprocess.Popen(
            [str(java), _MARK, *_JAVA_OPTIONS, "-cp", str(libraries / "*"), *entry],
            cwd=home.path,
            env={name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    process = psutil.Process(child.pid)
    threading.Thread(target=child.wait, daemon=True).start()  # so that a long-lived program keeps no zombie
    return process


def _listening(process: psutil.Process, password: str) -> Server | None:
    with suppress(psutil.NoSuchProcess):
        for socket in process.net_connections("tcp4"):
            if socket.status == psutil.CONN_LISTEN and socket.laddr.ip == "127.0.0.1":
                return Server(f"bolt://127.0.0.1:{socket.laddr.port}", USERNAME, password, process.pid)
    return None


def _await(process: psutil.Process, password: str, home: ServerHome) -> Server:
    deadline = time.monotonic() + _START_SECONDS
    while _alive(process) and time.monotonic() < deadline:
        if server := _listening(process, password):
            return server
        time.sleep(0.1)
    _end(process)
    raise ThemeflowError(f"Neo4j did not start: see {home.log}. If you delete its folder, the graph will be rebuilt.")


def _alive(process: psutil.Process) -> bool:
    try:
        # A dying Java is a zombie while its last threads still hold the store's lock.
        return process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1)
    except psutil.NoSuchProcess:
        return False


def _end(process: psutil.Process) -> None:
    """Ask, then insist. psutil checks that the pid has not passed to another process."""
    for signal in (process.terminate, process.kill):
        with suppress(psutil.NoSuchProcess):
            signal()
        deadline = time.monotonic() + _STOP_SECONDS
        while time.monotonic() < deadline:
            if not _alive(process):
                return
            time.sleep(0.05)
    raise ThemeflowError(f"Neo4j (process {process.pid}) does not stop.")
