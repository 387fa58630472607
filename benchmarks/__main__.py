"""Regenerate the docs' result tables: `python -m benchmarks DATA [NAME ...]`.

A benchmark is a module of this package with `tables(bench)`, which yields (name, Markdown) pairs.
"""

import argparse
import os
import pkgutil
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import Bench, publish


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("names", nargs="*", help="the benchmarks to run; all of them by default")
    parser.add_argument("--work", type=Path, help="keep workspaces here, so that a later run need not parse again")
    parser.add_argument("--times", type=int, default=Bench.times, help="how many runs a timing is the median of")
    arguments = parser.parse_args()
    known = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.name != "__main__"]
    if not arguments.data.is_dir():
        parser.error(f"no such folder: {arguments.data}")
    with TemporaryDirectory() as scratch:
        bench = Bench(arguments.data.resolve(), arguments.work or Path(scratch), arguments.times)
        bench.work.mkdir(parents=True, exist_ok=True)
        for name in arguments.names or known:
            tables = getattr(import_module(f"benchmarks.{name}"), "tables", None) if name in known else None
            if tables is None and arguments.names:
                parser.error(f"no such benchmark: {name}")
            for title, table in tables(bench) if tables else ():
                print(f"{title}\n{table}\n", flush=True)
                publish(title, table)


main()
