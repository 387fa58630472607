"""A hundred articles as one collection, from raw files to a summary, against sumy's LexRank."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import Bench, markdown
from benchmarks.processes import medians, run_themeflow
from benchmarks.samples import sample_articles
from benchmarks.speed import BESIDE_SUMY, beside_sumy, clean_texts, run_sumy
from themeflow.etl.readers import find_files


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    with TemporaryDirectory(dir=bench.work) as scratch:
        heap = sample_articles(bench, 100, Path(scratch, "heap"))
        texts = clean_texts(Path(scratch, "texts"), [find_files(heap)])
        runs = medians(lambda: run_themeflow("summarize", heap), lambda: run_sumy(texts), times=bench.times)
    yield "hundred", markdown(BESIDE_SUMY, [beside_sumy("100 articles as one collection, from raw files", *runs)])
