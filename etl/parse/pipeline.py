"""The spaCy model, run on sentences whose boundaries are known."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain, pairwise, starmap
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from themeflow.errors import ThemeflowError
from themeflow.etl.parse.lemmas import Lemmas
from themeflow.etl.parse.lexicon import Lexicon
from themeflow.etl.parse.model import locate_model
from themeflow.etl.parse.network import Network
from themeflow.etl.parse.rules import model_rules
from themeflow.etl.parse.tokenizer import Tokenizer, Word

# Remembering words saves spaCy time. Past this many, new ones are forgotten after each batch, to bound memory.
_MAX_VOCABULARY = 50_000


@dataclass(frozen=True)
class Parsed:
    """The tokens in each sentence, and the columns of `tokens` that the model decides, for all of them in turn."""

    lengths: list[int]
    columns: dict[str, Any]


class OwnPipeline:
    """A model built like the default one. It gives the answers that spaCy gives for each sentence, without spaCy."""

    batch_chars = 50_000  # memory follows the characters in a batch, and larger batches are no faster
    keeps_sentences_apart = True

    def __init__(self, folder: Path, rules: dict[str, Any]) -> None:
        self._tokenizer = Tokenizer(*rules["tokenizer"])
        self._lexicon = Lexicon(*rules["lexicon"])
        self._network = Network(folder, *rules["network"])
        self._lemmas = Lemmas(*rules["lemmas"])

    def parse(self, sentences: Sequence[str]) -> Parsed:
        """No sentence may be blank. One that is repeated, as in a wire copy, is parsed once."""
        distinct = list(dict.fromkeys(sentences))
        parsed = self._parse(distinct)
        if len(distinct) == len(sentences):
            return parsed
        places = dict(zip(distinct, starmap(range, pairwise(accumulate(parsed.lengths, initial=0))), strict=True))
        rows = [row for sentence in sentences for row in places[sentence]]
        columns = {
            name: column[rows] if isinstance(column, np.ndarray) else [column[row] for row in rows]
            for name, column in parsed.columns.items()
        }
        return Parsed([len(places[sentence]) for sentence in sentences], columns)

    def _parse(self, sentences: Sequence[str]) -> Parsed:
        split = list(map(self._tokenizer, sentences))
        lengths, words = list(map(len, split)), list(chain.from_iterable(split))
        numbers: dict[Word, int] = {}
        tokens = np.array([numbers.setdefault(word, len(numbers)) for word in words])
        table = np.fromiter(chain.from_iterable(map(self._lexicon.describe, numbers)), np.uint64)
        table = table.reshape(len(numbers), -1)
        stop, sizes = table[tokens, -2:].T.astype(np.intp)
        found = self._network(table, tokens, lengths)
        texts = [text for text, _, _ in words]
        parts, lemmas = self._lemmas.annotate(texts, found.tags, found.deps, lengths)
        firsts = np.repeat(np.cumsum(lengths) - lengths, lengths)
        columns = {
            "position": np.arange(len(words)) - firsts,
            "start_char": _offsets(sentences, lengths, sizes),
            "text": texts,
            "lemma": lemmas,
            "pos": parts,
            "tag": found.tags,
            "dep": found.deps,
            "head": found.heads - firsts,
            "entity": found.entities,
            "entity_start": found.entity_starts,
            "stop": (stop > 0).tolist(),
        }
        return Parsed(lengths, columns)


class SpacyPipeline:
    """Any other model, run by spaCy."""

    batch_chars = 10_000
    keeps_sentences_apart = False  # rounding may differ with the rest of the batch, so that must be one document's

    def __init__(self, folder: Path) -> None:
        import spacy
        from thinc.api import use_ops

        # NumPy's BLAS multiplies these matrices faster than spaCy's default, BLIS.
        with use_ops("numpy", use_blis=False):
            self._nlp = cast(Any, spacy.load(folder, exclude=["senter"]))
        if self._nlp.lang != "en" or not {"tagger", "parser"} <= set(self._nlp.pipe_names):
            raise ThemeflowError(f"The spaCy model in {folder} is not an English model with a tagger and a parser.")
        self._nlp.tokenizer.max_cache_size = 2 * _MAX_VOCABULARY

    def parse(self, sentences: Sequence[str]) -> Parsed:
        """No sentence may be blank. With the boundaries fixed, each gets one tree."""
        with self._nlp.memory_zone() if len(self._nlp.vocab) > _MAX_VOCABULARY else nullcontext():
            # Single spaces make no tokens.
            docs = [self._nlp.tokenizer(" ".join(sentence.split())) for sentence in sentences]
            for doc in docs:
                doc.from_array(["SENT_START"], np.array([1] + [-1] * (len(doc) - 1)).astype(np.uint64))
            docs = list(self._nlp.pipe(docs, batch_size=len(docs)))
            lengths, tokens = list(map(len, docs)), list(chain.from_iterable(docs))
            columns = {
                "position": [token.i for token in tokens],
                "start_char": _offsets(sentences, lengths, np.array(list(map(len, tokens)))),
                "text": [token.text for token in tokens],
                "lemma": [(token.lemma_ or token.text).lower() for token in tokens],
                "pos": [token.pos_ for token in tokens],
                "tag": [token.tag_ for token in tokens],
                "dep": [token.dep_ for token in tokens],
                "head": [token.head.i for token in tokens],
                "entity": [token.ent_type_ for token in tokens],
                "entity_start": [token.ent_iob_ == "B" for token in tokens],
                "stop": [token.is_stop or token.is_punct for token in tokens],
            }
        return Parsed(lengths, columns)


def _offsets(sentences: Sequence[str], lengths: Sequence[int], sizes: NDArray[np.intp]) -> NDArray[np.intp]:
    """Each token's offset in its sentence, given how many characters each has. Only spaces lie between tokens."""
    characters = np.frombuffer("".join(sentences).encode("utf-32-le"), "<U1")
    starts: NDArray[np.intp] = np.flatnonzero(~np.strings.isspace(characters))[np.cumsum(sizes) - sizes]
    starts -= np.repeat(np.cumsum([0, *map(len, sentences[:-1])]), lengths)
    return starts


@cache
def load_pipeline(model: str | None = None) -> OwnPipeline | SpacyPipeline:
    folder = Path(locate_model(model))
    try:
        return OwnPipeline(folder, rules) if (rules := model_rules(folder)) else SpacyPipeline(folder)
    except (OSError, ValueError, KeyError) as error:
        raise ThemeflowError(f"The spaCy model in {folder} does not load. Remove or replace it.") from error
