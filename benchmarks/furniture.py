"""The furniture classifier on web pages: `python -m benchmarks DATA furniture`.

In `furniture_labels.csv`, `weight` is the number of sentences that a model-labelled one stands for.
"""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from benchmarks.bench import Bench, markdown
from themeflow.etl.language.furniture import LIKELY, furniture_odds
from training.corpora import analysed


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    labels = pl.read_csv(Path(__file__).with_name("furniture_labels.csv"), glob=False)
    scored = []
    for topic in labels["topic"].unique(maintain_order=True):
        inputs = analysed(topic, bench.data / "multinews" / "docs" / topic, ("parse",))
        scored.append(inputs["sentences"].with_columns(odds=furniture_odds(inputs["sentences"], inputs["tokens"])))
    judged = labels.join(pl.concat(scored).unique("sentence_id"), "sentence_id")
    furniture, unusable = judged.filter(furniture=1), ~pl.col("usable")
    rows = []
    for name, bar in (("every method", unusable), ("the default method", unusable | (pl.col("odds") >= LIKELY))):
        found = furniture.filter(bar)
        shares = (sum(found["weight"]) / sum(whole["weight"]) for whole in (judged.filter(bar), furniture))
        rows.append([name, *(f"{share:.0%}" for share in shares), f"{len(found)} of {len(furniture)}"])
    yield "furniture", markdown(("barred from", "precision", "recall", "found"), rows)
