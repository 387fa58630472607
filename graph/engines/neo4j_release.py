"""Neo4j's own release, resolved from Maven Central into the user's cache. It is GPL, and none of it is shipped."""

import os
import subprocess
import tempfile
from importlib.resources import files
from pathlib import Path

from filelock import FileLock

from themeflow.cache import cache_folder
from themeflow.errors import ThemeflowError
from themeflow.graph.engines.programs import find_maven, java_home
from themeflow.progress import notice, progress

VERSION = "5.26.30"
IMAGE = f"neo4j:{VERSION}-community"
_COPY_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"


def neo4j_libraries(java: Path) -> Path:
    """The folder of Neo4j's jars, fetched if need be."""
    folder = cache_folder("neo4j").absolute() / VERSION
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "fetch.lock"):
            if not folder.is_dir():
                _fetch(folder, java)
    return folder


def _fetch(folder: Path, java: Path) -> None:
    """Download beside `folder`, then rename: other processes see the whole release or none of it."""
    # Maven's own copies go to the scratch folder, not to ~/.m2. The user's settings there still name the mirrors.
    options = ["--batch-mode", "--strict-checksums", "-Dmaven.repo.local=repository"]
    values = [f"-Dneo4j.version={VERSION}", "-DincludeScope=runtime", "-DoutputDirectory=lib"]
    command = [str(find_maven()), *options, *values, _COPY_GOAL]
    environment = {**os.environ, "JAVA_HOME": java_home(java)}
    log = folder.parent / "maven.log"
    notice(f"Fetching Neo4j {VERSION} (about 125 MB) from Maven Central. This happens once.")
    with (
        progress("Fetching Neo4j"),
        tempfile.TemporaryDirectory(dir=folder.parent) as scratch,
        log.open("wb") as output,
    ):
        Path(scratch, "pom.xml").write_bytes(
            files("themeflow.graph.engines").joinpath("neo4j_release.xml").read_bytes()
        )
        if subprocess.call(
            command, cwd=scratch, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        ):
            raise ThemeflowError(
                f"Maven could not fetch Neo4j. Connect to the network and run this again, or see {log}."
            )
        Path(scratch, "lib").rename(folder)
