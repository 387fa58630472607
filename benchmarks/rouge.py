"""Compare our ROUGE with Perl ROUGE-1.5.5 on DUC 2004's published systems, for agreement and for speed.

python -m benchmarks.rouge DATA [--referee PROGRAM]

`PROGRAM CORPUS --peers --per-topic` must run the Perl script and print rows like those of rouge155-100words.tsv.
"""

import argparse
import csv
import resource
import subprocess
import time
from collections import defaultdict
from pathlib import Path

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


def agreement(scores: Scores, table: str) -> str:
    gaps = []
    for row in csv.DictReader(table.splitlines(), delimiter="\t"):
        score = scores[row["system"], row["topic"]]["rouge-" + row["metric"].split("-")[0].lower()]
        gaps.append(max(abs(getattr(score, name) - float(row[name])) for name in ("recall", "precision", "f1")))
    return f"{sum(gap <= TOLERANCE for gap in gaps)} of {len(gaps)} rows match; largest difference {max(gaps):.6f}"


def run_referee(program: Path, corpus: Path) -> tuple[str, float]:
    """Its rows, and the CPU seconds that it took."""
    command = [program.resolve(), corpus, "--peers", "--per-topic"]
    table = subprocess.run([str(part) for part in command], check=True, stdout=subprocess.PIPE, text=True).stdout
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return table, usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--referee", type=Path, metavar="PROGRAM")
    arguments = parser.parse_args()
    corpus = arguments.data / "duc2004"
    for name, limit in TABLES.items():
        started = time.process_time()
        scores = score_peers(corpus, limit)
        ours = time.process_time() - started
        print(f"{limit}: {agreement(scores, (corpus / name).read_text())}; {ours:.1f} CPU s", flush=True)
        if arguments.referee and limit.unit == "words":
            table, theirs = run_referee(arguments.referee, corpus)
            print(f"referee: {agreement(scores, table)}; {theirs:.1f} CPU s, {theirs / ours:.1f} times ours")


if __name__ == "__main__":
    main()
