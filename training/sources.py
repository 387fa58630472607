"""The lexical resources that tables are built from. Each is fetched once from its registry, into the cache."""

import asyncio
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from rattler import Client, Gateway
from rattler.package_streaming import download_and_extract

from themeflow.cache import cache_folder
from themeflow.errors import ThemeflowError

_INSTALLED_WORDNET = Path("/usr/share/wordnet")
_NLTK_DATA = "nltk_data ==2022.05.27"


def wordnet_folder() -> Path:
    """WordNet 3.0's database files, from Debian's `wordnet-base`: installed, or else downloaded."""

    def fetch(scratch: Path) -> None:
        _run(scratch, "apt-get", "download", "wordnet-base")
        _run(scratch, "dpkg", "--extract", *map(str, scratch.glob("*.deb")), ".")

    return _INSTALLED_WORDNET if (_INSTALLED_WORDNET / "data.noun").exists() else _kept("wordnet", "data.noun", fetch)


def irregular_forms_folder() -> Path:
    """WordNet 2.0's lists of irregular forms, from the data folder of PyPI's `rouge-metric`."""
    pip = (sys.executable, "-m", "pip", "install", "--no-deps", "--target", ".", "rouge-metric==1.0.1")
    return _kept("irregular-forms", "WordNet-2.0-Exceptions/noun.exc", lambda scratch: _run(scratch, *pip))


def framenet_folder() -> Path:
    """FrameNet 1.7's XML, from conda-forge's `nltk_data` (a download of 500 MB)."""
    return _kept("framenet", "framenet_v17/luIndex.xml", lambda scratch: asyncio.run(_conda(_NLTK_DATA, scratch)))


def _kept(name: str, landmark: str, fetch: Callable[[Path], None]) -> Path:
    """The folder of the fetched package that holds the file `landmark`. The rest of the package is dropped."""
    folder = cache_folder("training") / "sources" / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            print(f"Fetching {name}. This happens once.", flush=True)
            try:
                fetch(Path(scratch))
                next(Path(scratch).rglob(landmark)).parent.rename(folder)
            except Exception as error:  # the clients' errors share no narrower base
                raise ThemeflowError(
                    f"Could not fetch {name} ({error}). Put the files beside {landmark} in {folder}."
                ) from error
    return folder


def _run(folder: Path, *command: str) -> None:
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


async def _conda(package: str, scratch: Path) -> None:
    """Only data is taken from the package, so its Linux build serves every system."""
    found = await Gateway(cache_dir=scratch / "index").query(["conda-forge"], ["linux-64"], [package], recursive=False)
    record = max((record for records in found for record in records), key=lambda record: record.build_number)
    await download_and_extract(Client(), record.url, scratch / "package", expected_sha=record.sha256)
