"""What is news to someone who has read other sentences, and what the news is worth.

A sentence is judged against the closest that the reader has seen. It is news if none states the same fact with the same
figures and stance, or if those that do leave much of it unsaid.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl

from themeflow.etl.language.keys import key, rarity
from themeflow.etl.topics.concepts.coverage import describe
from themeflow.graph.story.facts.claim import Claim
from themeflow.graph.story.facts.index import Index
from themeflow.graph.story.facts.judge import novelty
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.focus.story import Story
from themeflow.summarize.default.search import Flags
from themeflow.summarize.repeats import stored_claims

# An article brings news when this share of one of its sentences is new. Its other sentences
# need less, since a good lead sets the news in what is known.
_NEWS, _NOT_RETOLD = 0.5, 0.2
# A term's chance is multiplied by the first if no old article has it, and by the second if all do.
_UNTOLD, _RETOLD = 1.5, 1.0
# The least chance of a term that no old article has, and that every new one opens with.
_FRESH = 0.25


class Reader:
    """What someone has read: `sentences`, each with the name of its `collection`."""

    def __init__(self, collection: Collection, sentences: pl.DataFrame) -> None:
        self.story = Story(sentences.select("document_id", "text"))
        self._texts = set(sentences["text"])
        self._read = Index(whole=False)
        distinct = sentences.unique("text", keep="first", maintain_order=True)
        for (name,), own in distinct.group_by("collection", maintain_order=True):
            for claim in stored_claims(collection.other(name), own["sentence_id"].to_list()).values():
                self._read.add(claim)

    @classmethod
    def of(cls, collection: Collection, read: frozenset[str]) -> "Reader":
        """Someone who has read these sentences of the collection itself."""
        sentences = collection.sentences.filter(pl.col("sentence_id").is_in(read))
        return cls(collection, sentences.with_columns(collection=pl.lit(collection.name)))

    def news(self, collection: Collection, ids: Sequence[str], least: float = _NEWS) -> frozenset[str]:
        """Those of the sentences of which more than this share is new."""
        claims = stored_claims(collection, ids)
        return frozenset(id for id, claim in claims.items() if self.novelty(collection.text_of(id), claim) > least)

    def novelty(self, text: str, claim: Claim) -> float:
        """From 0 for a repetition to 1 for certain news."""
        return 0 if text in self._texts else novelty(claim, [self._read.claims[at] for at in self._read.near(claim)])


def new_sentences(collection: Collection, story: Story, reader: Reader, among: Flags, *, strict: bool = False) -> Flags:
    """If `strict`, only an article's lead may set a little news in much that is known."""
    claims = stored_claims(collection, story.sentences["sentence_id"].filter(among).to_list())
    rows = story.sentences["sentence_id", "text"].iter_rows()
    new = np.array([reader.novelty(text, claims[id]) if id in claims else 0 for id, text in rows])
    least = np.where(strict & (story.sentences["position"].to_numpy() > 0), _NEWS, _NOT_RETOLD)
    return np.isin(story.article, story.article[new > _NEWS]) & (new > least)


def weigh_news(story: Story, concepts: pl.DataFrame, reader: Reader, unread: Flags) -> pl.DataFrame:
    """Rows of `concepts` for an update. They describe the whole story, of which only the `unread` part is told."""
    terms, old = story.uses.terms, reader.story
    described = describe(terms, concepts)
    told = dict(zip(old.uses.terms, _article_shares(old, np.ones(len(old.article))).tolist(), strict=True))
    before = np.array([told.get(term, 0) for term in terms])
    lasting = _article_shares(story, unread.astype(np.float64)) / _article_shares(story, np.ones(len(unread)))
    prominent = _article_shares(story, unread / np.sqrt(1 + story.sentences["position"].to_numpy()))
    telling = np.array([[rarity(key(term.split()[end])) > 0 for end in (0, -1)] for term in terms])
    factor = np.minimum(lasting, 1) * (_UNTOLD + (_RETOLD - _UNTOLD) * before)
    chance = described["chance"].to_numpy() * np.where(telling.any(axis=1), factor, 1)
    fresh = _FRESH * prominent * (before == 0) * telling.all(axis=1)
    return described.with_columns(chance=np.round(np.clip(chance, fresh, 0.999), 5))


def _article_shares(story: Story, values: np.ndarray) -> np.ndarray:
    """For each term, the mean of its best sentence's value over the articles that have any value."""
    return story.by_article(values, story.article) / max(len(np.unique(story.article[values > 0])), 1)
