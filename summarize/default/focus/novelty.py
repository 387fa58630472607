"""What is news to someone who has read other sentences, and what the news is worth.

A sentence is compared with the closest that the reader has seen. It is news if it has a number or negation that they
lack, or a main verb that the reader has never met, or if they leave much of it unsaid. A free retelling can pass for
news.
"""

from collections import Counter, defaultdict

import numpy as np
import polars as pl

from themeflow.etl.language.keys import key, rarity
from themeflow.etl.language.same_fact import news, telling_keys
from themeflow.etl.topics.concepts.coverage import describe
from themeflow.summarize.default.focus.story import Story
from themeflow.summarize.default.search import Flags

# A sentence is compared with the latest old ones that have its rarest words.
_RAREST_WORDS, _LATEST, _COMPARED = 6, 30, 8
# An article brings news when the two closest leave this share of one of its sentences unsaid. Its other sentences
# need less, since a good lead sets the news in what is known.
_NEWS, _NOT_RETOLD = 0.5, 0.2
# A term's chance is multiplied by the first if no old article has it, and by the second if all do.
_UNTOLD, _RETOLD = 1.5, 1.0
# The least chance of a term that no old article has, and that every new one opens with.
_FRESH = 0.25


class Reader:
    """What someone has read, as sets of keys."""

    def __init__(self, sentences: pl.DataFrame) -> None:
        self.story = Story(sentences.select("document_id", "text", referents=pl.lit("")))
        self._read = list(dict.fromkeys(map(telling_keys, sentences["text"])))
        self._exact = set(self._read)
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, claim in enumerate(self._read):
            for word in claim:
                self._places[word].append(place)

    def knows(self, word: str) -> bool:
        return word in self._places

    def novelty(self, text: str, verb: str) -> float:
        """From 0 for a repetition to 1 for certain news. `verb` is the sentence's main verb."""
        claim = telling_keys(text)
        if not claim or claim in self._exact:
            return 0
        rarest = sorted(filter(self.knows, claim), key=lambda word: (len(self._places[word]), word))[:_RAREST_WORDS]
        votes = Counter(place for word in rarest for place in self._places[word][-_LATEST:])
        return news(claim, [self._read[place] for place, _ in votes.most_common(_COMPARED)], self.knows, verb)


def new_sentences(story: Story, reader: Reader, among: Flags) -> Flags:
    rows = zip(among, story.sentences["text"], story.sentences["verb"], strict=True)
    novelty = np.array([reader.novelty(text, verb) if wanted else 0 for wanted, text, verb in rows])
    return np.isin(story.article, story.article[novelty > _NEWS]) & (novelty > _NOT_RETOLD)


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
