"""Finding the spaCy model, and fetching the default one on first use. Nothing here imports spaCy."""

import importlib.util
import json
import shutil
import tempfile
from pathlib import Path

from themeflow.cache import cache_folder
from themeflow.errors import ThemeflowError
from themeflow.progress import notice, progress

DEFAULT_MODEL = "en_core_web_sm"
_VERSION = "3.8.0"
_DEFAULT_NAME = f"{DEFAULT_MODEL}-{_VERSION}"
_CHANNEL = "conda-forge"
_TIMEOUT_SECONDS = 300
_REMEDY = "Check the network and run this again, or give --model the name or folder of an installed English model."


def locate_model(model: str | None = None) -> str:
    """The folder of a model: the default, an installed package, or a folder. The default is fetched if need be."""
    if model is not None and (folder := _named(model)):
        return str(folder)
    folder = cache_folder("models") / _DEFAULT_NAME
    if not folder.is_dir():
        _fetch(folder)
    return str(folder)


def model_version(model: str | None = None) -> str:
    """The model's name and version, for fingerprints. It is the same wherever the model is kept."""
    folder = None if model is None else _named(model)
    if folder is None:
        return _DEFAULT_NAME
    try:
        meta = json.loads((folder / "meta.json").read_bytes())
        return f"{meta['lang']}_{meta['name']}-{meta['version']}"
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ThemeflowError(f"{folder} is not a spaCy model: it has no readable meta.json.") from error


def _named(model: str) -> Path | None:
    """The folder that holds a named model's config.cfg, or None for the default's name when it is not installed."""
    places = [Path(model).expanduser()]
    if model.isidentifier() and (package := importlib.util.find_spec(model)):
        places.extend(map(Path, package.submodule_search_locations or ()))
    for place in places:
        for config in [place / "config.cfg", *sorted(place.glob("*/config.cfg"))]:
            if config.is_file():
                return config.parent.resolve()
    if model == DEFAULT_MODEL:
        return None
    raise ThemeflowError(f"The spaCy model {model} is neither an installed package nor a model's folder.")


def _fetch(folder: Path) -> None:
    """Download beside `folder`, then rename: other processes see the whole model or none of it."""
    from filelock import FileLock

    from themeflow.downloads import download

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "fetch.lock"), tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            if folder.is_dir():
                return
            notice(f"Fetching the spaCy model {DEFAULT_MODEL} from {_CHANNEL}. This happens once.")
            with progress("Fetching the language model"):
                what = f"the spaCy model {DEFAULT_MODEL} from {_CHANNEL}"
                download(lambda: _download(Path(scratch)), what, _REMEDY, _TIMEOUT_SECONDS)
            (Path(scratch) / "package" / "site-packages" / DEFAULT_MODEL / _DEFAULT_NAME).rename(folder)
    except OSError as error:
        raise ThemeflowError(
            f"Cannot keep the spaCy model in {folder.parent} ({error.strerror}). "
            "Set THEMEFLOW_CACHE to a folder that you can write to."
        ) from error


async def _download(scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    shutil.rmtree(scratch / "package", ignore_errors=True)  # what an earlier try left
    wanted = f"spacy-model-{DEFAULT_MODEL} =={_VERSION}"
    found = await Gateway(cache_dir=scratch / "index").query([_CHANNEL], ["noarch"], [wanted], recursive=False)
    if not (builds := [record for records in found for record in records]):
        raise LookupError(f"the channel does not list {wanted}")
    record = max(builds, key=lambda record: record.build_number)
    await download_and_extract(Client(), record.url, scratch / "package", expected_sha=record.sha256)
