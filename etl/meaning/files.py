"""The models' files: in a folder that the user names, or fetched once into the cache. Each is checked before use."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from themeflow.cache import cache_folder
from themeflow.errors import ThemeflowError
from themeflow.progress import notice

FOLDER_VARIABLE = "THEMEFLOW_MODELS"


@dataclass(frozen=True)
class Model:
    """A repository of Hugging Face at one commit, with the SHA-256 of each file that is used."""

    repository: str
    revision: str
    megabytes: int
    files: Mapping[str, str]

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]


ENCODER = Model(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    90,
    {
        "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
        "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
)
RERANKER = Model(
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    90,
    {
        "model.safetensors": "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
        "tokenizer.json": "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
    },
)
READER = Model(
    "deepset/tinyroberta-squad2",
    "12b287c9df677e28b07f0a023850dba68c997dbf",
    330,
    {
        "model.safetensors": "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80",
        "tokenizer.json": "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd",
    },
)
MODELS = (ENCODER, RERANKER, READER)
_SUPPLY = (
    "To supply the models, run these where there is a network, and set "
    f"{FOLDER_VARIABLE} to a copy of the folder `models`: "
    + "; ".join(
        f"hf download {own.repository} {' '.join(own.files)} --revision {own.revision} --local-dir models/{own.name}"
        for own in MODELS
    )
)


def locate(model: Model) -> Path:
    """The model's folder. One that the user names is only read."""
    named = os.environ.get(FOLDER_VARIABLE)
    folder = (Path(named).expanduser() if named else cache_folder("models")) / model.name
    if (faulty := _faulty(model, folder)) and not named:
        _fetch(model, folder, faulty)
        faulty = _faulty(model, folder)
    if faulty:
        path = folder / faulty[0]
        raise ThemeflowError(f"{path} {'has the wrong checksum' if path.is_file() else 'is missing'}. {_SUPPLY}")
    return folder


def _faulty(model: Model, folder: Path) -> list[str]:
    return [name for name, expected in model.files.items() if _checksum(folder / name) != expected]


def _checksum(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _fetch(model: Model, folder: Path, names: list[str]) -> None:
    from huggingface_hub import hf_hub_download

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ThemeflowError(
            f"Cannot keep the models in {folder.parent} ({error.strerror}). "
            "Set THEMEFLOW_CACHE to a folder that you can write to."
        ) from error
    notice(f"Fetching {model.repository} ({model.megabytes} MB) from Hugging Face, for questions. This happens once.")
    try:
        for name in names:
            damaged = (folder / name).exists()
            hf_hub_download(
                model.repository, name, revision=model.revision, local_dir=folder, token=False, force_download=damaged
            )
    except Exception as error:  # the hub's errors, its HTTP client's and the disk's share no narrower base
        raise ThemeflowError(f"Could not fetch {model.repository} ({type(error).__name__}). {_SUPPLY}") from error
