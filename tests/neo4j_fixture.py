"""A real Neo4j for the test session: in a container where Docker runs, otherwise the local server. It never skips."""

import os
import secrets
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from themeflow.graph.engines.local_server import start_server, stop_server
from themeflow.graph.engines.neo4j_release import IMAGE


@dataclass(frozen=True)
class Login:
    address: str
    username: str
    password: str = field(repr=False)


def docker_runs():
    if not (os.environ.get("DOCKER_HOST") or Path("/var/run/docker.sock").exists()):
        return False
    import docker

    try:
        return docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        return False


@pytest.fixture(scope="session")
def server_folder(tmp_path_factory):
    """A folder whose own Neo4j is running. The process that began to start it was killed, as a user's may be."""
    folder = tmp_path_factory.mktemp("neo4j-server") / "my workspace é"
    command = [sys.executable, "-m", "themeflow", "neo4j", "start", "-w", folder]
    try:
        with subprocess.Popen(command) as starter:
            while starter.poll() is None and not (folder / "neo4j/logs").exists():
                time.sleep(0.05)
            starter.kill()
        start_server(folder)
        yield folder
    finally:
        stop_server(folder)


@pytest.fixture(scope="session")
def neo4j_server(request):
    if docker_runs():
        from testcontainers.community.neo4j import Neo4jContainer

        password = secrets.token_hex(16)
        container = Neo4jContainer(IMAGE, username="neo4j", password=password)
        container.with_env("NEO4J_dbms_usage__report_enabled", "false")
        container.ports = {container.port: ("127.0.0.1", None)}  # a free port, on loopback only
        with container:
            yield Login(container.get_connection_url(), "neo4j", password)
        return
    server = start_server(request.getfixturevalue("server_folder"))
    yield Login(server.address, server.username, server.password)
