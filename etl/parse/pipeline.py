"""The spaCy model, run on sentences whose boundaries are known."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.attrs import IDS
from thinc.api import use_ops

from themeflow.errors import ThemeflowError
from themeflow.etl.parse.lemmas import Lemmas, can_replace
from themeflow.etl.parse.model import locate_model
from themeflow.etl.parse.network import COMPONENTS, FEATURES, Annotations, Network, is_known

_ATTRIBUTES = [IDS[name] for name in (*FEATURES, "IS_STOP", "IS_PUNCT", "LENGTH")]
# Remembering words saves time. Past this many, new ones are forgotten after each batch, to bound memory.
_MAX_VOCABULARY = 50_000


@dataclass(frozen=True)
class Parsed:
    """The tokens in each sentence, and the columns of `tokens` that the model decides, for all of them in turn."""

    lengths: list[int]
    columns: dict[str, list[Any]]


class Pipeline:
    """A loaded model. It gives the answers that spaCy's own pipeline gives for each sentence, in less time."""

    def __init__(self, folder: str) -> None:
        try:
            self._nlp, self._network = _load(Path(folder))
        except (OSError, ValueError, KeyError) as error:
            raise ThemeflowError(f"The spaCy model in {folder} does not load. Remove or replace it.") from error
        if self._nlp.lang != "en" or not (self._network or {"tagger", "parser"} <= set(self._nlp.pipe_names)):
            raise ThemeflowError(f"The spaCy model in {folder} is not an English model with a tagger and a parser.")
        self._nlp.tokenizer.max_cache_size = 2 * _MAX_VOCABULARY
        self._lemmas = None
        if can_replace(self._nlp):
            self._lemmas = Lemmas(self._nlp.remove_pipe("attribute_ruler")[1], self._nlp.remove_pipe("lemmatizer")[1])

    def parse(self, sentences: Sequence[str]) -> Parsed:
        """No sentence may be blank."""
        with self._nlp.memory_zone() if len(self._nlp.vocab) > _MAX_VOCABULARY else nullcontext():
            # Single spaces make no tokens.
            docs = [self._nlp.tokenizer(" ".join(sentence.split())) for sentence in sentences]
            lengths = list(map(len, docs))
            table = np.concatenate([doc.to_array(_ATTRIBUTES) for doc in docs])
            stop, punctuation, sizes = table[:, len(FEATURES) :].T
            words, offsets = _words(sentences, lengths, sizes.tolist())
            found = self._network(table[:, : len(FEATURES)], lengths) if self._network else self._run_spacy(docs)
            if self._lemmas:
                parts, lemmas = self._lemmas.annotate(docs, words, found.tags, found.deps)
            else:
                parts = [token.pos_ for doc in docs for token in doc]
                lemmas = [(token.lemma_ or token.text).lower() for doc in docs for token in doc]
        firsts = np.repeat(np.cumsum(lengths) - lengths, lengths)
        columns = {
            "position": (np.arange(len(words)) - firsts).tolist(),
            "start_char": offsets,
            "text": words,
            "lemma": lemmas,
            "pos": parts,
            "tag": found.tags,
            "dep": found.deps,
            "head": (found.heads - firsts).tolist(),
            "entity": found.entities,
            "entity_start": found.entity_starts,
            "stop": ((stop | punctuation) > 0).tolist(),
        }
        return Parsed(lengths, columns)

    def _run_spacy(self, docs: list[Any]) -> Annotations:
        """Annotate `docs` with the model's own components. With the boundaries fixed, each gets one tree."""
        for doc in docs:
            doc.from_array(["SENT_START"], np.array([1] + [-1] * (len(doc) - 1)).astype(np.uint64))
        docs[:] = self._nlp.pipe(docs, batch_size=len(docs))
        tokens = [token for doc in docs for token in doc]
        return Annotations(
            [token.tag_ for token in tokens],
            [place + token.head.i - token.i for place, token in enumerate(tokens)],
            [token.dep_ for token in tokens],
            [token.ent_type_ for token in tokens],
            [token.ent_iob_ == "B" for token in tokens],
        )


def _load(folder: Path) -> tuple[Any, Network | None]:
    """spaCy's pipeline, without the components that a `Network` can stand in for."""
    if is_known(spacy.util.load_config(folder / "config.cfg")):
        nlp = spacy.load(folder, exclude=["senter", "strings", *COMPONENTS])
        if can_replace(nlp):
            return nlp, Network(folder)
    # NumPy's BLAS multiplies these matrices faster than spaCy's default, BLIS.
    with use_ops("numpy", use_blis=False):
        return spacy.load(folder, exclude=["senter"]), None


def _words(sentences: Sequence[str], lengths: Sequence[int], sizes: Sequence[int]) -> tuple[list[str], list[int]]:
    """Each token's text and its offset in its sentence, given how many characters each has."""
    words, offsets = [], []
    for sentence, length, last in zip(sentences, lengths, accumulate(lengths), strict=True):
        start = 0
        for size in sizes[last - length : last]:
            while sentence[start].isspace():
                start += 1
            offsets.append(start)
            words.append(sentence[start : start + size])
            start += size
    return words, offsets


@cache
def load_pipeline(model: str | None = None) -> Pipeline:
    return Pipeline(locate_model(model))
