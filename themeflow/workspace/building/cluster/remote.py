"""What runs in a Dask worker: a check that it would make the writer's rows, and then the task.

Nothing heavy is imported above, since the scheduler loads this module too, and Polars sizes its pool when loaded.
"""

import os
import pickle
import socket
import threading
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.metadata import version

from themeflow.errors import ThemeflowError
from themeflow.workspace.building.pool import ONE_THREAD

MODEL_VARIABLE = "THEMEFLOW_WORKER_MODEL"
_LIBRARIES = ("themeflow", "spacy", "onnxruntime", "polars", "numpy", "scipy")
_ONE_TASK = threading.Lock()  # a spaCy pipeline must not be shared between threads


@cache
def library_versions() -> dict[str, str]:
    return {name: version(name) for name in _LIBRARIES}


def run_packed(versions: Mapping[str, str], model: str, recipes: Mapping[str, str], packed: bytes) -> bytes:
    """Run a pickled task, if this worker has the writer's versions, model and recipes. Only then is it unpickled."""
    with _ONE_TASK:
        _use_one_thread()
        try:
            _check_versions(versions)
            _check_recipes(recipes, model)
            folder = _find_model(model) if "parse" in recipes else None
        except ThemeflowError as error:
            raise ThemeflowError(f"The worker on {socket.gethostname()} is refused. {error}") from None
        from themeflow.workspace.building.workers import run_task

        return pickle.dumps(run_task(replace(pickle.loads(packed), model=folder)))


@cache
def _use_one_thread() -> None:
    from threadpoolctl import threadpool_limits

    os.environ.update(ONE_THREAD)  # for the libraries that are yet to load
    threadpool_limits(1)  # and for those that Dask has loaded


def _check_versions(versions: Mapping[str, str]) -> None:
    for name, own in library_versions().items():
        if own != versions.get(name):
            raise ThemeflowError(f"It has {name} {own}, and the writer has {versions.get(name)}.")


def _check_recipes(recipes: Mapping[str, str], model: str) -> None:
    from themeflow.workspace.stages import STAGES, recipe

    for name, expected in recipes.items():
        if name not in STAGES or recipe(name, model) != expected:
            raise ThemeflowError(f"Its stage {name} has another version or other shipped data than the writer's.")


def _find_model(wanted: str) -> str:
    """This machine's copy of a model, known by its name and version alone. The default one is fetched if need be."""
    from themeflow.etl.parse.model import locate_model, model_version

    package = None if wanted == model_version() else wanted.partition("-")[0]
    named = os.environ.get(MODEL_VARIABLE) or package
    advice = f"Install {wanted} there, or name its folder in {MODEL_VARIABLE}."
    try:
        own = model_version(named)
    except ThemeflowError as error:
        raise ThemeflowError(f"{error} {advice}") from error
    if own != wanted:
        raise ThemeflowError(f"It has the spaCy model {own}. {advice}")
    return locate_model(named)
