"""The lead baseline of DUC and TAC: the opening of the latest article."""

import polars as pl

from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Pick, Request


def lead(collection: Collection, request: Request) -> list[Pick]:
    """Take sentences from the top, passing over those that do not fit. Earlier articles follow a short one."""
    newest_first = collection.sentences.filter("usable").sort(
        "date", "document_id", "position", descending=[True, False, False], nulls_last=True
    )
    picks, room = [], request.budget.limit
    for sentence_id, text in (
        newest_first.filter(pl.col("text").is_first_distinct()).select("sentence_id", "text").iter_rows()
    ):
        if (cost := request.budget.cost(text)) <= room:
            picks.append(Pick(sentence_id))
            room -= cost
    return picks
