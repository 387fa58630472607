"""Programs that the local server needs: the user's own where they will do, otherwise conda-forge's."""

import re
import shutil
import subprocess
from pathlib import Path

from filelock import FileLock

from themeflow.cache import cache_folder
from themeflow.downloads import download
from themeflow.errors import ThemeflowError
from themeflow.progress import notice, progress

_OLDEST_JAVA = 17
_TIMEOUT_SECONDS = 1800
_REMEDY = "Check the network and run this again, or install it yourself and put it on the PATH."


def find_java() -> Path:
    if found := shutil.which("java"):
        answer = subprocess.run([found, "-version"], capture_output=True, text=True, errors="replace", check=False)
        version = re.search(r'version "(\d+)', answer.stderr)
        if version and int(version[1]) >= _OLDEST_JAVA:
            return Path(found).absolute()
    return conda_program("java", "openjdk", "21.*")


def java_home(java: Path) -> str:
    """Asked of Java itself, since the program on the PATH is often a link or a wrapper."""
    command = [str(java), "-XshowSettings:properties", "-version"]
    answer = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if home := re.search(r"java\.home = (.+)", answer.stderr):
        return home[1].strip()
    raise ThemeflowError(f"{java} does not run: install Java {_OLDEST_JAVA} or later.")


def find_maven() -> Path:
    found = shutil.which("mvn")
    # Its one dependency is Java, which we have by now.
    return Path(found).absolute() if found else conda_program("mvn", "maven", "3.*", dependencies=False)


def conda_program(program: str, package: str, version: str = "*", *, dependencies: bool = True) -> Path:
    """A program from a conda-forge package, installed in the user's cache on first use."""
    prefix = cache_folder("programs").absolute() / package
    complete = prefix / "themeflow-complete"  # an environment cannot be renamed into place: it holds its own path
    if not complete.exists():
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(prefix.parent / "fetch.lock"):
            if not complete.exists():
                notice(f"Fetching {package} from conda-forge. This happens once.")
                with progress(f"Fetching {package}"):
                    what = f"{package} from conda-forge"
                    download(lambda: _install(package, version, prefix, dependencies), what, _REMEDY, _TIMEOUT_SECONDS)
                complete.touch()
    for folder in ("bin", "Library/bin", "Library/lib/jvm/bin"):
        if found := shutil.which(program, path=prefix / folder):
            return Path(found)
    raise ThemeflowError(f"{program} is missing from {prefix}: delete that folder and run this again.")


async def _install(package: str, version: str, prefix: Path, dependencies: bool) -> None:
    import rattler

    shutil.rmtree(prefix, ignore_errors=True)  # what an earlier try left
    records = await rattler.solve(
        ["conda-forge"],
        [f"{package} {version}"],
        gateway=rattler.Gateway(cache_dir=prefix.parent / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    wanted = [record for record in records if dependencies or record.name.normalized == package]
    await rattler.install(wanted, prefix, cache_dir=prefix.parent / "packages", show_progress=False)
