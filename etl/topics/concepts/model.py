"""Predict how a person's summary of 100 words would use each word and each pair of words of a collection.

A term is a stem or two adjacent stems, function words included. Boosted trees give its `chance` of being in the
summary, its `uses` if it is, and its chance of being in the `opening` sentence. Headlines are not used.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from themeflow.etl.stage import Inputs
from themeflow.etl.topics.concepts.features import Features, Terms, describe_words, pair_features, word_features
from themeflow.etl.topics.concepts.forest import Forest, named_forests
from themeflow.etl.topics.concepts.occurrences import read_text
from themeflow.etl.topics.concepts.words import Floats, Indexes
from themeflow.sql import table_schemas

TREES_PATH = Path(__file__).parents[2] / "data" / "concept_trees.parquet"
HABITS_PATH = TREES_PATH.with_name("concept_habits.parquet")
MOST_WORDS = 2500
MOST_PAIRS = 3000
# Below this chance a term is taken to be used once, and to open a summary no more often than by luck.
LIKELY = 0.04
_OPENING_SHARE = 0.15
_KINDS = ("function", "number", "name", "verb", "noun")
_INHERITED = ("chance", "rate", "spread", "habit", "topics", "function")


@dataclass(frozen=True)
class Evidence:
    """What a collection shows of its terms. `parts` has the rows in `words` of each pair's two words."""

    words: Terms
    pairs: Terms
    parts: Indexes


@dataclass(frozen=True)
class Model:
    """`forests` are named for their terms and their target: `word chance`, `pair opening`.

    `habits` has, for each term, sums over the training topics that have it: `topics` counts them, `seen` adds
    its spread in their articles, and `chosen`, `used` and `opened` add what their references did with it.
    """

    forests: Mapping[str, Forest]
    habits: pl.DataFrame


def weigh(inputs: Inputs, model: Model | None = None) -> pl.DataFrame:
    """The rows of `concepts` for the articles in `documents`. It reads `sentences`, `tokens`, `times` and `origins`."""
    evidence = gather_evidence(inputs)
    if evidence is None:
        return pl.DataFrame(schema=table_schemas()["concepts"]).drop("collection")
    return predict(evidence, model or shipped_model())


def gather_evidence(inputs: Inputs) -> Evidence | None:
    """None for a collection without a word."""
    text = read_text(inputs)
    if not len(text.singles.key):
        return None
    context = describe_words(text)
    words, pairs = word_features(text, context), pair_features(text, context)
    words = take(words, _best(words.features["upper"], MOST_WORDS))
    row_of = np.full(len(text.vocabulary), -1)
    row_of[words.keys] = np.arange(len(words.keys))
    parts = row_of[np.column_stack(np.divmod(pairs.keys, len(text.vocabulary)))]
    # Most pairs are hopeless: seen once, deep in an article, and made of words that are rare there.
    promise = pairs.features["upper"] * words.features["upper"][parts].prod(axis=1) ** 0.5 * (parts >= 0).all(axis=1)
    kept = _best(promise, MOST_PAIRS)
    return Evidence(words, take(pairs, kept), parts[kept])


def _best(scores: Floats, most: int) -> Indexes:
    return np.sort(np.argsort(-scores.round(12), kind="stable")[: min(most, int((scores > 0).sum()))])


def take(terms: Terms, rows: Indexes) -> Terms:
    return Terms([terms.names[row] for row in rows.tolist()], terms.keys[rows], select(terms.features, rows))


def select(features: Features, rows: Indexes) -> Features:
    return {name: values[rows] for name, values in features.items()}


def look_up(names: list[str], habits: pl.DataFrame) -> Features:
    """Each term's row of `habits`, which is sorted by term; zeros where it has none."""
    terms = pl.Series(names, dtype=pl.String)
    rows = habits[habits["term"].search_sorted(terms).clip(upper_bound=habits.height - 1)]
    found = (rows["term"] == terms).to_numpy()
    return {column.name: column.to_numpy().astype(np.float64) * found for column in rows.drop("term")}


def with_habits(features: Features, sums: Features) -> Features:
    """Add what summaries of other stories did with each term. A term of one topic alone counts as unknown."""
    known = sums["topics"] > 1
    topics, seen, chosen, used, opened = (sums[name] * known for name in ("topics", "seen", "chosen", "used", "opened"))
    habit = (chosen + 0.3) / (seen + 1.5)
    return features | {
        "topics": topics,
        "habit": habit,
        "usual_chance": chosen / (topics + 2),
        "usual_uses": (used + 1) / (chosen + 1),
        "usual_opening": (opened + 0.25) / (chosen + 1),
        "expected": habit * features["spread"],
        "expected_top": habit * features["top"],
        "surprise": features["spread"] / (seen + 0.5),
    }


def with_parts(pairs: Features, words: Features, parts: Indexes) -> Features:
    """Add to each pair what is known and predicted of its two words."""
    first, second = ({name: words[name][rows] for name in _INHERITED} for rows in parts.T)
    forward, backward = (pairs["even_rate"] / words["even_rate"][rows] for rows in parts.T)
    return {
        **pairs,
        **{f"first_{name}": values for name, values in first.items()},
        **{f"second_{name}": values for name, values in second.items()},
        "forward": forward,
        "backward": backward,
        "both": first["chance"] * second["chance"],
        "weaker": np.minimum(first["chance"], second["chance"]),
        "from_first": first["chance"] * forward,
        "from_second": second["chance"] * backward,
        "from_both": first["chance"] * second["chance"] * np.sqrt(forward * backward),
    }


def with_chance(features: Features, forest: Forest) -> Features:
    return features | {"chance": _logistic(forest.predict(features))}


def _logistic(scores: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-scores)))


def predict(evidence: Evidence, model: Model) -> pl.DataFrame:
    words, pairs = (with_habits(t.features, look_up(t.names, model.habits)) for t in (evidence.words, evidence.pairs))
    words = with_chance(words, model.forests["word chance"])
    pairs = with_chance(with_parts(pairs, words, evidence.parts), model.forests["pair chance"])
    kinds = np.select([words[kind] >= 0.5 for kind in _KINDS], _KINDS, "other")
    parts = kinds[evidence.parts]
    named = (parts == "name").all(axis=1) | (pairs["one_name"] * np.maximum(pairs["name"], pairs["then_name"]) >= 0.5)
    phrase = (parts != "function").all(axis=1) & ~named
    frames = [
        _rows(evidence.words.names, kinds.tolist(), words, model, "word"),
        _rows(evidence.pairs.names, np.where(phrase, "phrase", "pair").tolist(), pairs, model, "pair"),
    ]
    return pl.concat(frames).with_columns(pl.col(pl.Float64).round(5)).sort("term")


def _rows(names: list[str], kinds: list[str], features: Features, model: Model, size: str) -> pl.DataFrame:
    chance = features["chance"]
    rows = np.flatnonzero(chance >= LIKELY)
    likely = select(features, rows)
    uses, opening = np.ones(len(names)), np.full(len(names), _OPENING_SHARE)
    uses[rows] += np.exp(model.forests[f"{size} uses"].predict(likely))
    opening[rows] = _logistic(model.forests[f"{size} opening"].predict(likely))
    columns = {"term": names, "kind": kinds, "chance": chance, "uses": uses, "opening": chance * opening}
    return pl.DataFrame(columns, schema_overrides={"term": pl.String, "kind": pl.String})


@cache
def shipped_model() -> Model:
    trees = pl.read_parquet(TREES_PATH, glob=False)
    return Model(named_forests(trees), pl.read_parquet(HABITS_PATH, glob=False))
