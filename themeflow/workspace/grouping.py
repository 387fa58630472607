"""`ingest --group`: the story that each article just read belongs to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from themeflow.store.database import Database
from themeflow.types import Article

# What a file is meant for when its articles are to be grouped. No user can give a collection this name.
UNSORTED = ""
_MARK_CHARACTERS = 80


def place_in_stories(database: Database, files: Sequence[tuple[str, list[Article]]]) -> list[list[Article]]:
    """The articles of each (source, articles), with a story as their `collection`. Nothing is written."""
    rows = database.run("group/placed", unsorted=UNSORTED).iter_rows()
    placed = [(Article(*row[:-1]), row[-1]) for row in rows]
    by_source = defaultdict(list)
    for article, story in placed:
        by_source[article.source].append((article, story))
    kept = {source: _kept_stories(by_source[source], articles) for source, articles in files}
    stories = {article.document_id: story for article, story in placed}
    for document_id, story in sorted(pair for found in kept.values() for pair in found.items()):
        stories.setdefault(document_id, story)
    if new := [article for _, articles in files for article in articles if article.document_id not in stories]:
        from themeflow.etl.stories.sorting import sort_articles

        stories |= sort_articles(new, placed, database.run("group/taken")["collection"])
    return [
        [replace(a, collection=kept[source].get(a.document_id, stories[a.document_id])) for a in articles]
        for source, articles in files
    ]


def _kept_stories(stored: Sequence[tuple[Article, str]], articles: Sequence[Article]) -> dict[str, str]:
    """The stories, by `document_id`, of the articles that a file held before, edited or not."""
    if len(stored) == len(articles) == 1 and stored[0][0].row is None:
        return {articles[0].document_id: stored[0][1]}
    # Rows move when a feed or an export is saved again, so an article is known by something that it alone had.
    uses = Counter(mark for article, _ in stored for mark in _marks(article))
    present = {article.document_id for article in articles}
    unchanged = {article.document_id: story for article, story in stored if article.document_id in present}
    gone = [(article, story) for article, story in stored if article.document_id not in present]
    marked = {mark: story for article, story in gone for mark in _marks(article) if uses[mark] == 1}
    edited = {a.document_id: marked[mark] for a in articles for mark in reversed(_marks(a)) if mark in marked}
    return edited | unchanged


def _marks(article: Article) -> list[str]:
    """What may outlast an edit, the surest first."""
    marks = (article.url, article.title, article.text[:_MARK_CHARACTERS], article.text[-_MARK_CHARACTERS:])
    return list(dict.fromkeys(filter(None, marks)))
