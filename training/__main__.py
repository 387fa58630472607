"""Rebuild the shipped tables and weights, each after those that it reads. Named recipes are rebuilt alone."""

import argparse
import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

from themeflow.errors import ThemeflowError
from training.recipes import RECIPES, in_order

# The order of a set, and of a sum that threads share, would otherwise differ between runs.
_REPEATABLE = {"PYTHONHASHSEED": "0", "POLARS_MAX_THREADS": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def train(data: Path, names: list[str], without: str | None = None) -> None:
    recipes = [replace(own, corpora=tuple(c for c in own.corpora if c != without)) for own in in_order(names)]
    if missing := sorted({corpus for recipe in recipes for corpus in recipe.corpora if not (data / corpus).is_dir()}):
        raise ThemeflowError(f"{data} lacks {', '.join(missing)}.")
    os.environ.update(_REPEATABLE)
    for recipe in recipes:
        # A process keeps the shipped files that it has read, so each recipe gets a new one.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            process.submit(recipe.run, data).result()


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("names", nargs="*", metavar="name", help=", ".join(RECIPES))
    parser.add_argument("--without", metavar="CORPUS", help="leave a corpus out, to measure on it")
    arguments = parser.parse_args()
    try:
        train(arguments.data.expanduser().resolve(), arguments.names, arguments.without)
    except ThemeflowError as error:
        sys.exit(str(error))
