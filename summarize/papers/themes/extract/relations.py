"""EM2: choose the sentences with the most weight of topic relations."""

from themeflow.summarize.collection import Collection
from themeflow.summarize.papers.themes.extract.signatures import normalized_scores
from themeflow.summarize.vectors import Floats


def by_relations(collection: Collection) -> Floats:
    return normalized_scores(collection, collection.sql("topics/relation_scores"))
