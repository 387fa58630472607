"""`ingest --group`: the story that each article just read belongs to."""

from collections.abc import Sequence

from themeflow.store.database import Database
from themeflow.types import Article

# What a file is meant for when its articles are to be grouped. No user can give a collection this name.
UNSORTED = ""


def place_in_stories(database: Database, articles: Sequence[Article]) -> dict[str, str]:
    """The story, by `document_id`, of each article that has no collection yet. A copy goes where its original is."""
    if all(article.collection for article in articles):
        return {}
    rows = database.run("group/placed", unsorted=UNSORTED).iter_rows()
    placed = [(Article(*row[:-1]), row[-1]) for row in rows]
    stories = dict(sorted((article.document_id, article.collection) for article in articles if article.collection))
    stories |= {article.document_id: story for article, story in placed}
    if new := [article for article in articles if article.document_id not in stories]:
        from themeflow.etl.topics.grouping.sorting import sort_articles

        stories |= sort_articles(new, placed, database.run("group/taken")["collection"])
    return stories
