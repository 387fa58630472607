"""Which words of a passage answer a question, if any do: a passage can be on the subject and hold no answer."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from themeflow.etl.meaning.files import READER, locate
from themeflow.etl.meaning.pieces import PASSAGE, QUESTION, Pieces
from themeflow.etl.meaning.transformer import Transformer, spans_of

_LONGEST = 25  # pieces


class Reading(NamedTuple):
    """The likeliest answer, with its log-odds against there being none."""

    words: str
    odds: float


@cache
def _loaded() -> tuple[Pieces, Transformer]:
    folder = locate(READER)
    return Pieces(folder, "<s>", "</s>"), Transformer(folder / "model.safetensors", "roberta", 1e-5)


def read(question: str, passages: Sequence[str]) -> list[Reading]:
    if not passages:
        return []
    pieces, model = _loaded()
    asked = pieces.of(question, QUESTION)
    pairs = [pieces.framed(asked, [], pieces.of(passage, PASSAGE)) for passage in passages]
    edges = model.dense(model.states(pairs, first_place=2), "qa_outputs")
    found, skipped = [], len(asked) + 3
    for pair, (start, end) in zip(pairs, spans_of(pairs), strict=True):
        own = edges[start + skipped : end - 1]
        allowed = np.tril(np.triu(np.ones((len(own), len(own)), bool)), _LONGEST)
        odds = np.where(allowed, own[:, :1] + own[:, 1], -np.inf) - edges[start].sum()
        first, last = np.unravel_index(odds.argmax(), odds.shape)
        found.append(Reading(pieces.text(pair[skipped + first : skipped + last + 1]), round(float(odds.max()), 2)))
    return found
