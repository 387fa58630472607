"""The spaCy model, run on sentences whose boundaries are known."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any

import numpy as np

from themeflow.errors import ThemeflowError
from themeflow.etl.lemmas import Lemmas, can_replace
from themeflow.etl.model import locate_model

Columns = dict[str, list[Any]]

_ATTRIBUTES = ("TAG", "DEP", "HEAD", "ENT_TYPE", "ENT_IOB", "IS_STOP", "IS_PUNCT")
_ENTITY_BEGINS = 3
# Remembering words saves time. Past this many, new ones are forgotten after each batch, to bound memory.
_MAX_VOCABULARY = 50_000


class Pipeline:
    """A loaded model. It gives the answers that spaCy's own pipeline gives for each sentence, in less time."""

    def __init__(self, folder: str) -> None:
        import spacy
        from thinc.api import use_ops

        try:
            # NumPy's BLAS multiplies these matrices faster than spaCy's default, BLIS.
            with use_ops("numpy", use_blis=False):
                nlp = spacy.load(folder, exclude=["senter"])
        except (OSError, ValueError) as error:
            raise ThemeflowError(f"The spaCy model in {folder} does not load. Remove or replace it.") from error
        self._nlp: Any = nlp
        if self._nlp.lang != "en" or not {"tagger", "parser"} <= set(self._nlp.pipe_names):
            raise ThemeflowError(f"The spaCy model in {folder} is not an English model with a tagger and a parser.")
        self._lemmas = None
        if can_replace(self._nlp):
            self._lemmas = Lemmas(self._nlp.remove_pipe("attribute_ruler")[1], self._nlp.remove_pipe("lemmatizer")[1])
        strings: Any = nlp.vocab.strings
        self._label: Callable[[int], str] = cache(strings.__getitem__)

    def parse(self, sentences: Sequence[str]) -> list[Columns]:
        """For each sentence, the columns of `tokens` that the model decides. No sentence may be blank."""
        with self._nlp.memory_zone() if len(self._nlp.vocab) > _MAX_VOCABULARY else nullcontext():
            docs = self._nlp.pipe(map(self._tokenize, sentences), batch_size=len(sentences))
            return [self._columns(doc, sentence) for doc, sentence in zip(docs, sentences, strict=True)]

    def _tokenize(self, sentence: str) -> Any:
        # Single spaces make no tokens, and with the boundaries fixed the parser builds one tree.
        doc = self._nlp.tokenizer(" ".join(sentence.split()))
        starts = np.full(len(doc), -1)
        starts[0] = 1
        return doc.from_array(["SENT_START"], starts.astype(np.uint64))

    def _columns(self, doc: Any, sentence: str) -> Columns:
        tag, dep, head, entity, boundary, stop, punctuation = doc.to_array(_ATTRIBUTES).T
        words = [token.text for token in doc]
        tags, deps, entities = (list(map(self._label, column.tolist())) for column in (tag, dep, entity))
        if self._lemmas:
            parts, lemmas = self._lemmas.annotate(doc, words, tags, deps)
        else:
            parts, lemmas = [token.pos_ for token in doc], [(token.lemma_ or token.text).lower() for token in doc]
        return {
            "position": list(range(len(words))),
            "start_char": _offsets(words, sentence),
            "text": words,
            "lemma": lemmas,
            "pos": parts,
            "tag": tags,
            "dep": deps,
            "head": (head.astype(np.int64) + np.arange(len(words))).tolist(),
            "entity": entities,
            "entity_start": (boundary == _ENTITY_BEGINS).tolist(),
            "stop": ((stop | punctuation) > 0).tolist(),
        }


def _offsets(words: Sequence[str], sentence: str) -> list[int]:
    offsets, end = [], 0
    for word in words:
        offsets.append(sentence.index(word, end))
        end = offsets[-1] + len(word)
    return offsets


@cache
def load_pipeline(model: str | None = None) -> Pipeline:
    return Pipeline(locate_model(model))
