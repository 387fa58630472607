"""How closely each passage bears on a question, by a cross-encoder that reads the two together."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from themeflow.etl.meaning.files import RERANKER, locate
from themeflow.etl.meaning.pieces import PASSAGE, QUESTION, Pieces
from themeflow.etl.meaning.transformer import Transformer, spans_of


@cache
def _loaded() -> tuple[Pieces, Transformer]:
    folder = locate(RERANKER)
    return Pieces(folder), Transformer(folder / "model.safetensors", "bert", 1e-12)


def rerank(question: str, passages: Sequence[str]) -> list[float]:
    """Log-odds, from about -11 for an unrelated passage to 11 for a plain answer."""
    if not passages:
        return []
    pieces, model = _loaded()
    asked = pieces.of(question, QUESTION)
    pairs = [pieces.framed(asked, pieces.of(passage, PASSAGE)) for passage in passages]
    firsts = model.states(pairs, second=len(asked) + 2)[[start for start, _ in spans_of(pairs)]]
    scores = model.dense(np.tanh(model.dense(firsts, "bert.pooler.dense")), "classifier")
    return [round(score, 2) for score in scores[:, 0].tolist()]
