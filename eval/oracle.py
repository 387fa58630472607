"""The extract that best matches the references: a ceiling for methods that show whole sentences.

It is in no registry. Only evaluation, which holds the references, can make it.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import dok_array

from themeflow.etl.language.stems import stems
from themeflow.eval.rouge.grams import ngrams
from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Method, Pick, Request
from themeflow.types import Budget

# Greedy runs start from each of so many best sentences, under each power of the cost.
_OPENINGS = 12
_COST_POWERS = (0.5, 1.0)


def oracle_method(references: Sequence[str]) -> Method:
    """A method for one topic, which seeks the highest sum of ROUGE-1 and ROUGE-2 recall."""

    def oracle(collection: Collection, request: Request) -> list[Pick]:
        usable = collection.sentences.filter("usable").unique("text", keep="first", maintain_order=True)
        chosen = best_extract(usable["text"].to_list(), references, request.budget)
        return [Pick(usable["sentence_id"][index]) for index in chosen]

    return Method("oracle", "The sentences that best match the reference summaries.", oracle)


def best_extract(texts: Sequence[str], references: Sequence[str], budget: Budget) -> list[int]:
    """Ascending indexes of the best extract that greedy runs find. The true optimum may be a little higher."""
    costs = np.array([budget.cost(text) for text in texts], dtype=np.int64)
    fitting = np.flatnonzero(costs <= budget.limit)
    if not fitting.size:
        return []
    recall = _Recall(texts, references)
    alone = recall.gains(np.zeros_like(recall.wanted[0]))
    runs = []
    for power in _COST_POWERS:
        scale = np.maximum(costs, 1) ** power
        for opening in fitting[np.argsort(-(alone / scale)[fitting], kind="stable")[:_OPENINGS]].tolist():
            chosen = [opening]
            while True:
                gains = recall.gains(recall.found(chosen)) * (costs <= budget.limit - costs[chosen].sum())
                gains[chosen] = 0
                if not gains.any():
                    break
                chosen.append(int((gains / scale).argmax()))
            runs.append(sorted(chosen))
    return max(runs, key=recall.value)


class _Recall:
    """ROUGE-1 plus ROUGE-2 recall of sets of sentences, with matches clipped for each reference."""

    def __init__(self, texts: Sequence[str], references: Sequence[str]) -> None:
        wanted = [_grams(reference) for reference in references]
        columns = {gram: column for column, gram in enumerate(sorted(set().union(*wanted)))}
        self.wanted = np.array([[grams[gram] for gram in columns] for grams in wanted or [Counter()]], dtype=np.int64)
        sizes = np.array([len(gram) for gram in columns], dtype=np.intp)
        self._worth = 1 / np.bincount(sizes, self.wanted.sum(axis=0))[sizes]
        counts = dok_array((len(texts), len(columns)), dtype=np.int64)
        for row, text in enumerate(texts):
            for gram, count in _grams(text).items():
                if gram in columns:
                    counts[row, columns[gram]] = count
        self._counts = counts.tocsr()
        self._rows = np.repeat(np.arange(len(texts)), np.diff(self._counts.indptr))

    def found(self, chosen: list[int]) -> NDArray[np.int64]:
        return np.asarray(self._counts[chosen].sum(axis=0))

    def value(self, chosen: list[int]) -> float:
        return round(float(np.minimum(self.wanted, self.found(chosen)).sum(axis=0) @ self._worth), 9)

    def gains(self, found: NDArray[np.int64]) -> NDArray[np.float64]:
        """What each sentence would add to a summary that has these counts."""
        columns = self._counts.indices
        hits = np.minimum(np.maximum(self.wanted - found, 0)[:, columns], self._counts.data).sum(axis=0)
        return np.bincount(self._rows, hits * self._worth[columns], self._counts.shape[0]).astype(np.float64).round(9)


def _grams(text: str) -> Counter[tuple[str, ...]]:
    tokens = stems(text)
    return ngrams(tokens, 1) + ngrams(tokens, 2)
