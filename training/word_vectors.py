"""A vector for each word that can name an event, from MiniLM, so that an ingest need not run the model."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import polars as pl

from themeflow.etl import wordnet
from themeflow.etl.inference import session
from themeflow.etl.topics.concepts.words import Floats
from themeflow.etl.topics.signatures import background
from themeflow.graph.themes.predicates import verb_for
from training.recipes import Content

_MODEL = "Xenova/all-MiniLM-L6-v2"
_DIMENSIONS, _BATCH = 96, 256


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    words = _words()
    vectors = _embedded(words)
    vectors -= vectors.mean(axis=0)
    axes = np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -_DIMENSIONS:]
    vectors = vectors @ (axes * np.sign(axes.sum(axis=0)))
    # Only a vector's direction counts, so each is scaled to fill five bits.
    packed = (15 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).round().astype(np.int8)
    return [pl.DataFrame({"word": words, "vector": packed})]


def _words() -> list[str]:
    """WordNet's verbs and nouns for events, and the words of general news, each as a mention's `event` has it."""
    keys = pl.read_parquet(wordnet.table_path("words"))["key"]
    verbs = keys.str.extract(r"^([a-z]+(?: (?:up|down|in|out|on|off|over|away|back))?):VERB$").drop_nulls()
    nouns = keys.str.extract(r"^([a-z]+):NOUN$").drop_nulls()
    terms = background().filter(pl.col("term").str.contains("^[a-z]+$"))["term"].to_list()
    terms += [noun for noun in nouns if wordnet.noun_class(noun) in ("act", "event", "phenomenon")]
    others = {verb_for(term, pos) for term in terms for pos in ("NOUN", "ADJ") if wordnet.senses(term, pos)}
    return sorted({*verbs, *others})


def _embedded(words: Sequence[str]) -> Floats:
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(_MODEL, "tokenizer.json")).compile()
    model = session(hf_hub_download(_MODEL, "onnx/model.onnx"))
    pieces = [[id for id in tokenizer.encode(word).ids if id] for word in words]
    vectors = np.zeros((len(words), model.get_outputs()[0].shape[-1]))
    for _, alike in groupby(sorted(range(len(words)), key=lambda row: len(pieces[row])), lambda row: len(pieces[row])):
        rows = list(alike)
        for batch in np.array_split(rows, len(rows) // _BATCH + 1):
            ids = np.array([pieces[row] for row in batch], np.int64)
            given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors[batch] = model.run(None, given)[0].mean(axis=1)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
