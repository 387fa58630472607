import json
import os
import shutil
import socket
import subprocess
from pathlib import Path

import psutil
import pytest
from typer.testing import CliRunner

from themeflow.cli.neo4j import app
from themeflow.errors import ThemeflowError
from themeflow.graph.engines import Build, open_graph
from themeflow.graph.engines.local_server import find_server, start_server, stop_server
from themeflow.graph.engines.neo4j_release import IMAGE, neo4j_libraries
from themeflow.graph.engines.programs import conda_program, find_java, find_maven


def command(*words):
    return CliRunner().invoke(app, [str(word) for word in words], catch_exceptions=False).stdout


def test_a_private_server_and_a_copy_of_its_workspace(server_folder, tmp_path, monkeypatch):
    mine, copy = server_folder, tmp_path / "copy"
    try:
        started = command("start", "-w", mine)
        server = find_server(mine)
        process = psutil.Process(server.pid)
        assert server.address in started
        assert server.password not in started + command("status", "-w", mine) + " ".join(process.cmdline())
        assert server.password in command("status", "-w", mine, "--show-password")
        assert (mine / "neo4j/login.json").stat().st_mode & 0o777 == 0o600
        assert {connection.laddr.ip for connection in process.net_connections()} == {"127.0.0.1"}
        monkeypatch.delenv("NEO4J_USERNAME", raising=False)
        for password in ("", "neo4j"):
            monkeypatch.setenv("NEO4J_PASSWORD", password)
            with pytest.raises(ThemeflowError, match="refused the login"):
                open_graph(server.address, mine, "w", write=False)
        monkeypatch.setenv("NEO4J_DATABASE", "meant-for-another-server")
        with open_graph("neo4j", mine, "w", write=True) as graph:
            graph.load("sentence_nodes", [Build("flood", "one", {})])
            edit = "MATCH (b:Build {workspace: $workspace}) SET b.fingerprint = 'edited'"
            graph.query(edit, write=True, whole_server=True)

        shutil.copytree(mine, copy)
        assert (find_server(copy), stop_server(copy), find_server(mine)) == (None, False, server)
        with open_graph("neo4j", copy, "w", write=False) as graph:
            assert graph.builds() == {("flood", "sentence_nodes"): "edited"}
        assert find_server(copy).password != server.password
        assert "stopped" in command("stop", "-w", copy)
        assert "not running" in command("status", "-w", copy)
    finally:
        stop_server(copy)


def test_links_in_the_servers_folder_are_refused(tmp_path):
    (tmp_path / "neo4j").mkdir()
    (tmp_path / "neo4j/data").symlink_to(tmp_path)
    with pytest.raises(ThemeflowError, match="symbolic link"):
        start_server(tmp_path)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_server_that_is_down(tmp_path, monkeypatch, scheme):
    monkeypatch.delenv("NEO4J_PASSWORD", raising=False)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(ThemeflowError, match=r"\ACannot reach Neo4j[^\n]+\Z"):
            open_graph(f"{scheme}://127.0.0.1:{reserved.getsockname()[1]}", tmp_path, "w", write=True)
    assert not list(tmp_path.iterdir())


def test_maven_reads_the_users_settings_and_stores_nothing_beside_them(tmp_path, monkeypatch):
    java, maven = find_java(), find_maven()
    settings = tmp_path / ".m2/settings.xml"
    settings.parent.mkdir()
    mirror = f"<id>empty</id><mirrorOf>*</mirrorOf><url>{(tmp_path / 'mirror').as_uri()}</url>"
    settings.write_text(f"<settings><mirrors><mirror>{mirror}</mirror></mirrors></settings>")
    monkeypatch.setenv("MAVEN_OPTS", f"-Duser.home={tmp_path}")
    monkeypatch.setenv("THEMEFLOW_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("themeflow.graph.engines.neo4j_release.find_maven", lambda: maven)
    with pytest.raises(ThemeflowError, match="Maven could not fetch"):
        neo4j_libraries(java)
    assert "from empty" in (tmp_path / "cache/neo4j/maven.log").read_text()
    assert list(settings.parent.iterdir()) == [settings]


def test_compose_accepts_the_file_only_with_a_password():
    compose = shutil.which("docker-compose") or conda_program("docker-compose", "docker-compose")
    file = Path(__file__).parents[2] / "docker-compose.yml"

    def config(password):
        words = [compose, "-f", file, "config", "--format", "json"]
        return subprocess.run(words, env={**os.environ, "NEO4J_PASSWORD": password}, capture_output=True, text=True)

    assert "set NEO4J_PASSWORD" in config("").stderr
    services = json.loads(config("for-this-test").stdout)["services"]
    service, check = services["neo4j"], services["password-check"]
    assert service["image"] == check["image"] == IMAGE
    assert service["depends_on"]["password-check"]["condition"] == "service_completed_successfully"
    assert check["environment"] == {"PASSWORD": "for-this-test"}
    script = [word.replace("$$", "$") for word in check["entrypoint"]]
    for password, code in {
        "8-or more": 0,
        "12345678": 0,
        "-leading-hyphen": 1,
        "with/a-slash": 1,
        "1234567": 1,
    }.items():
        ran = subprocess.run(script, env={**os.environ, "PASSWORD": password}, capture_output=True, text=True)
        assert (ran.returncode, "NEO4J_PASSWORD" in ran.stderr) == (code, bool(code))
    assert {port["host_ip"] for port in service["ports"]} == {"127.0.0.1"}
    assert service["healthcheck"]["test"] and service["volumes"][0]["target"] == "/data"
