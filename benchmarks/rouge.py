"""Our ROUGE against Perl ROUGE-1.5.5 on DUC 2004's published systems, for agreement and for speed.

`ROUGE_REFEREE` names a program: `PROGRAM CORPUS --peers --per-topic` must run the Perl script and print rows like
those of rouge155-100words.tsv. Without one, the speed table is left as it is.
"""

import csv
import os
import resource
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench, markdown
from themeflow.eval.rouge import Rouge, Score
from themeflow.types import Budget

TABLES = {"rouge155-100words.tsv": Budget(100), "rouge155-665bytes.tsv": Budget(665, "bytes")}
TOLERANCE = 0.0001

Scores = dict[tuple[str, str], dict[str, Score]]  # by system and topic


def score_peers(corpus: Path, limit: Budget) -> Scores:
    rouge = Rouge(limit)
    references = defaultdict(list)
    for path in sorted(corpus.glob("models/*")):
        references[path.name.split(".")[0]].append(path.read_bytes().decode())
    scores = {}
    for topic, texts in references.items():
        prepared = rouge.prepare(texts)
        for path in corpus.glob(f"peers/{topic}.*"):
            scores[path.suffix[1:], topic] = rouge.score(path.read_bytes().decode(), prepared)
    return scores


def agreement(scores: Scores, table: str) -> list[str]:
    gaps = []
    for row in csv.DictReader(table.splitlines(), delimiter="\t"):
        score = scores[row["system"], row["topic"]]["rouge-" + row["metric"].split("-")[0].lower()]
        gaps.append(max(abs(getattr(score, name) - float(row[name])) for name in ("recall", "precision", "f1")))
    return [f"{sum(gap <= TOLERANCE for gap in gaps):,} of {len(gaps):,}", f"{max(gaps):.6f}"]


def referee_seconds(program: Path, corpus: Path) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    subprocess.run([program.resolve(), corpus, "--peers", "--per-topic"], check=True, stdout=subprocess.DEVNULL)
    return spent() - before


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    corpus, rows, seconds = bench.data / "duc2004", [], {}
    for name, limit in TABLES.items():
        started = time.process_time()
        scores = score_peers(corpus, limit)
        seconds[limit] = time.process_time() - started
        rows.append([limit, *agreement(scores, (corpus / name).read_text(encoding="utf-8"))])
    yield "rouge-agreement", markdown(["limit", f"rows within {TOLERANCE}", "largest difference"], rows)
    if referee := os.environ.get("ROUGE_REFEREE"):
        ours, theirs = seconds[Budget(100)], referee_seconds(Path(referee), corpus)
        row = [f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.1f}"]
        yield "rouge-speed", markdown(["ours, CPU s", "Perl, CPU s", "times faster"], [row])
