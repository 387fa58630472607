"""Learn to tell a page's furniture from its prose.

`furniture_labels.csv` has model-labelled sentences of the news corpora, by position: those that patterns or earlier
fits of this model found suspect. The other sentences of their topics are presumed to be prose, and count for less.
Wire copy has little of the web's furniture, so `furniture_sentences/` adds invented sentences of both kinds.
"""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from themeflow.etl.language.furniture import page_features, wording_features
from themeflow.etl.parse.stage import parse_spans
from themeflow.etl.parse.usable import looks_like_prose
from themeflow.etl.stage import Frames
from training.corpora import analysed
from training.recipes import Content

LABELS_FILE = Path(__file__).with_name("furniture_labels.csv")
_SENTENCES = Path(__file__).with_name("furniture_sentences")
# The invented names say nothing of a sentence's kind.
_NAMES = re.compile(
    r"\b(?:velmark|orsay|lenn|alba|orrin|courier|ana|brell|tomas|vey|ines|karl|denn|lena|marsh|jon|pell|ferry)\b"
)
_PRESUMED, _LABELLED, _INVENTED = 0.1, 0.5, 1.0
_FREEDOM, _SMALLEST_WEIGHT = 3.0, 0.03


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    labels = pl.read_csv(LABELS_FILE, glob=False).filter(pl.col("corpus").is_in(corpora))
    topics = labels.select("corpus", "topic").unique(maintain_order=True).iter_rows()
    parsed = [analysed(topic, data / corpus / "docs" / topic, ("parse",)) for corpus, topic in topics]
    news = {table: pl.concat(inputs[table] for inputs in parsed) for table in ("sentences", "tokens")}
    return [fit(*examples(news, labels))]


def examples(news: Frames, labels: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`sentence_id, furniture, importance` for each example, and their features."""
    sentences = news["sentences"].unique("sentence_id", maintain_order=True)
    tokens = news["tokens"].unique(["sentence_id", "position"], maintain_order=True)
    label = pl.col("furniture")
    real = (
        sentences.join(labels, "sentence_id", "left", maintain_order="left")
        .sort(label.is_null(), maintain_order=True)
        .unique("text", keep="first", maintain_order=True)
        .filter(label.is_not_null() | pl.col("text").map_elements(looks_like_prose, pl.Boolean))
        .select(
            "sentence_id",
            furniture=label.fill_null(0) == 1,
            importance=pl.when(label.is_null()).then(_PRESUMED).otherwise(_LABELLED),
        )
    )
    invented, invented_tokens = _invented()
    pages = page_features(sentences, tokens).collect()
    # A page may be too short to have a context, so every third example goes without one. An invented sentence borrows
    # that of a real one of its kind.
    lenders = [real.filter(furniture=kind)["sentence_id"].to_list() for kind in (False, True)]
    borrowed = [lenders[kind][7919 * row % len(lenders[kind])] for row, kind in enumerate(invented["furniture"])]
    rows = pl.concat(
        [real.with_columns(lender="sentence_id"), invented.with_columns(lender=pl.Series(borrowed))]
    ).with_row_index()
    contexts = rows.filter(pl.col("index") % 3 > 0).join(pages, left_on="lender", right_on="sentence_id")
    features = [wording_features(frame).collect() for frame in (tokens, invented_tokens)]
    return rows.drop("index", "lender"), pl.concat([*features, contexts.select(pages.columns)])


def _invented() -> tuple[pl.DataFrame, pl.DataFrame]:
    lines = [
        (f"{name}{number}", line, name == "furniture")
        for name in ("furniture", "prose")
        for number, line in enumerate((_SENTENCES / f"{name}.txt").read_text("utf-8").splitlines())
        if not line.startswith("# ")
    ]
    tokens = parse_spans((id, line, [(0, len(line), 0)]) for id, line, _ in lines)["tokens"]
    rows = [(f"{id}-0", kind, _INVENTED) for id, _, kind in lines]
    return pl.DataFrame(rows, ["sentence_id", "furniture", "importance"], orient="row"), tokens


def fit(rows: pl.DataFrame, features: pl.DataFrame) -> pl.DataFrame:
    """`feature, weight`. A feature is kept if two examples have it, or an invented one."""
    cells = (
        features.join(rows.with_row_index("row"), "sentence_id")
        .filter(~pl.col("feature").str.contains(_NAMES.pattern))
        .filter((pl.len().over("feature") > 1) | (pl.col("importance") == _INVENTED))
        .sort("feature", "row")
    )
    columns = cells["feature"].rle_id().to_numpy().astype(np.int32)
    matrix = csr_array((cells["value"].to_numpy(), (cells["row"].to_numpy().astype(np.int32), columns)))
    model = LogisticRegression(C=_FREEDOM, fit_intercept=False, max_iter=1000, tol=1e-6)
    model.fit(matrix, rows["furniture"].to_numpy(), rows["importance"].to_numpy())
    weights = pl.DataFrame({"feature": cells["feature"].unique(maintain_order=True), "weight": model.coef_[0].round(2)})
    return weights.filter(pl.col("weight").abs() >= _SMALLEST_WEIGHT)
