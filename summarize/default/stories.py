"""Unrelated stories in one collection: which of them a brief has room for, and what it can say of a further one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from themeflow.etl.language.keys import key, rarity
from themeflow.etl.topics.concepts.coverage import find_uses
from themeflow.progress import notice
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.material import Material, read_material
from themeflow.types import Budget

# A story cannot be told in fewer words than this.
_FEWEST_WORDS = 25
# A further story is told if it has this share of the main one's independent articles.
_LEAST_SHARE = 0.3
_MOST_NAMED = 5


@dataclass(frozen=True)
class Story:
    """A row of `default/stories.sql`."""

    number: int
    reports: int
    heading: str


def read_stories(collection: Collection) -> list[Story]:
    return [Story(*row) for row in collection.sql("default/stories").iter_rows()]


def further_budgets(stories: list[Story], budget: Budget) -> Iterator[tuple[Story, Budget]]:
    """The stories to tell after the main one, each with its share of the budget."""
    told = [story for story in stories if story.reports >= _LEAST_SHARE * stories[0].reports]
    told = told[: max(budget.words // _FEWEST_WORDS, 1)]
    least = _FEWEST_WORDS / budget.words if budget.words else 1
    for story in told[1:]:
        share = min(max(story.reports / sum(own.reports for own in told), 1.4 * least), 1 / len(told))
        yield story, replace(budget, limit=max(int(budget.limit * share), 1))


def further_material(collection: Collection, story: Story) -> Material | None:
    """The stored weights and ratings describe the main story, so this one's come from its articles' openings."""
    candidates = collection.sql("default/further", story=story.number)
    if candidates.is_empty():
        return None
    uses = find_uses(candidates["text"].to_list())
    spread = np.bincount(uses.term[uses.rank == 0]) / candidates.height
    telling = [" " not in term and rarity(key(term)) > 0 for term in uses.terms]
    concepts = pl.DataFrame({"term": uses.terms, "chance": np.sqrt(spread)}).filter(pl.Series(telling))
    material = read_material(collection, candidates, concepts.with_columns(kind=pl.lit("noun"), uses=1.0, opening=0.0))
    nearness = 1 / (1 + pl.col("position"))
    first = pl.col("document_id") == pl.col("document_id").first()
    sentences = material.sentences.with_columns(opener=nearness**3 * (1 + 4 * first) / 5, worth=nearness.sqrt())
    return replace(material, sentences=sentences)


def name_left_out(collection: Collection, stories: list[Story]) -> None:
    if stories:
        named = "; ".join(f"“{story.heading}”" for story in stories[:_MOST_NAMED])
        more = f" and {len(stories) - _MOST_NAMED} more" if len(stories) > _MOST_NAMED else ""
        notice(f"Left out of {collection.name!r}, as another story: {named}{more}. `ingest --group` parts stories.")
