"""Extract, compress, then order: the pipeline that all forty methods share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name

import numpy as np
import polars as pl

from themeflow.etl.language.edits import Edit, apply_edits
from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Pick
from themeflow.summarize.papers.themes.parts import Part
from themeflow.summarize.papers.themes.spending import by_untold_themes
from themeflow.summarize.repeats import Repeats
from themeflow.summarize.vectors import PLACES, Floats
from themeflow.types import Budget

Chosen = dict[int, tuple[Edit, ...]]
Compress = Callable[[int, Sequence[int]], Sequence[Edit]]
# Compression is not tried on a sentence that is this many times too long for what is left of the budget.
_HOPELESS = 1.5
# The summary is closed once so many sentences in a row have not fitted.
_PATIENCE = 200
_FEWEST_RANKED = 60


def summarize_in_stages(
    collection: Collection, budget: Budget, extractor: Part, compressor: Part, orderer: Part
) -> list[Pick]:
    chosen = collection.shared(_Selection(extractor, compressor, budget))
    rows = resolve_name(orderer.function)(collection, list(chosen)) if len(chosen) > 1 else chosen
    return [Pick(collection.sentences["sentence_id"][int(row)], chosen[row]) for row in rows]


@dataclass(frozen=True)
class _Selection:
    """Equal selections are one key of `Collection.shared`, so methods that differ only in their orderer share one."""

    extractor: Part
    compressor: Part
    budget: Budget

    def __call__(self, collection: Collection) -> Chosen:
        scores = collection.shared(resolve_name(self.extractor.function))
        sentences, row_of = collection.sentences, collection.row_of
        ranking = rank_rows(scores.sum(axis=1) if self.extractor.themed else scores, sentences)
        ids = sentences["sentence_id"]
        repeats = Repeats(collection, ids.gather(ranking).to_list(), collection.sql("facts/repeats"))
        return fill_budget(
            ranking,
            sentences["text"].to_list(),
            lambda row: (row_of[id] for id in repeats.of(ids[row]) if id in row_of),
            partial(resolve_name(self.compressor.function), collection),
            self.budget,
            by_untold_themes(scores, sentences, ranking) if self.extractor.themed else None,
        )


def rank_rows(scores: Floats, sentences: pl.DataFrame) -> list[int]:
    """The usable rows from the best score down. Those that score nothing are left out, unless nearly all do."""
    ranking = np.lexsort((sentences["position"].to_numpy(), -np.round(scores, PLACES)))
    ranking = ranking[sentences["usable"].to_numpy()[ranking]]
    return [int(row) for row in ranking[: max(np.count_nonzero(scores[ranking] > 0), _FEWEST_RANKED)]]


def fill_budget(
    ranking: Sequence[int],
    texts: Sequence[str],
    repeats_of: Callable[[int], Iterable[int]],
    compress: Compress,
    budget: Budget,
    rerank: Callable[[Sequence[int]], Sequence[int]] | None = None,
) -> Chosen:
    """Go down the ranking, passing over repeats. A sentence is charged as compressed, so saved words get used.

    `rerank` gives the ranking anew, from the rows chosen so far.
    """
    chosen: Chosen = {}
    passed: set[int] = set()
    room, misses = budget.limit, 0
    waiting = iter(rerank([]) if rerank else ranking)
    while room and not (chosen and misses >= _PATIENCE) and (row := next(waiting, None)) is not None:
        if row in passed or any(texts[row] == texts[other] for other in chosen):
            continue
        passed.add(row)
        hopeless = chosen and budget.cost(texts[row]) > _HOPELESS * room
        edits = () if hopeless else tuple(compress(row, list(chosen)))
        cost = budget.cost(apply_edits(texts[row], edits))
        misses = misses + 1 if cost > room else 0
        if cost <= room:
            chosen[row] = edits
            room -= cost
            passed.update(repeats_of(row))
            waiting = iter(rerank(list(chosen))) if rerank else waiting
    return chosen
