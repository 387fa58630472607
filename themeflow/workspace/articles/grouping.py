"""`ingest --group`: the story that each article just read belongs to."""

from collections.abc import Sequence

import polars as pl

from themeflow.sql import table_schemas
from themeflow.store.database import Database
from themeflow.types import Article

# What a file is meant for when its articles are to be grouped. No user can give a collection this name.
UNSORTED = ""


def place_in_stories(database: Database, articles: Sequence[Article]) -> dict[str, str]:
    """The story, by `document_id`, of each article that has no collection yet. A copy goes where its original is."""
    if all(article.collection for article in articles):
        return {}
    placed = database.run("group/placed", unsorted=UNSORTED)
    stories = dict(sorted((article.document_id, article.collection) for article in articles if article.collection))
    stories |= dict(placed["document_id", "collection"].iter_rows())
    if new := [article for article in articles if article.document_id not in stories]:
        from themeflow.etl.topics.grouping.sorting import describe_articles, sort_articles

        # Only articles that were edited, or that did not come by grouping, have their text read again.
        if unread := placed.filter(~pl.col("described"))["document_id"].to_list():
            rows = database.run("group/texts", ids=unread).iter_rows()
            _keep_words(database, describe_articles([Article(*row) for row in rows]))
        placed = placed.join(database.run("group/words"), "document_id")
        found = sort_articles(new, placed, database.run("group/taken")["collection"])
        _keep_words(database, found)
        stories |= dict(found["document_id", "collection"].iter_rows())
    return stories


def _keep_words(database: Database, described: pl.DataFrame) -> None:
    database.delete("article_words", "document_id", described["document_id"].to_list())
    database.insert("article_words", described.select(list(table_schemas()["article_words"])))
