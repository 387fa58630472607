"""Which sentences bear on a question, and whether the articles answer it at all.

A word of the question that most articles have names the subject, and the others are aspects. A narrow question is
answered when one passage meets half of it. A survey, which has many aspects, needs less, since no passage holds a whole
one.
"""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from themeflow.etl.language.keys import content, is_stock, keys, rarity, weight
from themeflow.summarize.default.focus.story import Floats, Story
from themeflow.summarize.default.search import Flags

# Words that frame a question, and name nothing that it asks about.
_FRAMING = """describe discuss explain include provide identify summarize summarise summary tell give note list detail
information regarding concerning relate happen latest news update know known please want thing example specific various
involve many much say said anything everything story article mention take taken make made get go going
situation incident event disaster tragedy affair"""
# A word that this share of the articles have names the story's subject. A question's other words are its aspects.
_SUBJECT = 0.6
# A survey of the story has so many aspects, or so many words under a heading. This share of it names the subject.
_SURVEY, _NAMED = 5, 0.12
_HEADING = re.compile(r"(.*?\w\w\)?)[.:]\s+\S")
# How much a word counts for a sentence when it stands in the next or the last one, or elsewhere in the article.
_NEARBY, _ELSEWHERE = 0.8, 0.6
# The share of a question that some sentence must meet. No one passage meets the whole of a survey.
_ANSWERED, _SURVEYED = 0.5, 0.3
# The subject alone is no answer to a question that has an aspect as rare as this.
_SPECIFIC = 2.5
# Outside a survey, a sentence must match this share of what the best one matches.
_RELEVANT = 0.4


@dataclass(frozen=True)
class Match:
    """A question against a story. `has[sentence, word]` is for `words`, the question's keys.

    `emphasis` is how much each word counts in the question, and `met` the share of that around each sentence.
    """

    words: tuple[str, ...]
    emphasis: Floats
    subject: Flags
    has: Flags
    met: Floats
    survey: bool

    @property
    def pointed(self) -> Flags:
        """The words of which an answer must have one: the aspects that the story has, or else any."""
        aspects = ~self.subject & self.has.any(axis=0)
        return np.asarray(aspects if aspects.any() else self.has.any(axis=0))

    @property
    def answered(self) -> bool:
        found = self.has.any(axis=0)
        alone = found.sum() == 1 and len(self.words) > 1 and self.emphasis[found][0] < self.emphasis.max()
        unmet = not (found & ~self.subject).any() and self.emphasis[~self.subject].max(initial=0) >= _SPECIFIC
        return bool(self.met.max() >= (_SURVEYED if self.survey else _ANSWERED) and not alone and not unmet)

    def score(self, counted: Flags | bool = True) -> Floats:
        """How each sentence matches these words, from 0 to 1 for the best. Those that few sentences have count more."""
        scores = self.has @ (counted * self.emphasis * np.log1p(len(self.has) / np.maximum(self.has.sum(axis=0), 1)))
        return np.asarray(np.round(scores / max(scores.max(), 1e-9), 9))

    def among(self, flags: Flags) -> frozenset[str]:
        return frozenset(word for word, flag in zip(self.words, flags, strict=True) if flag)


def asked_words(query: str) -> list[str]:
    """The keys that say what a question is about, as often as it has them."""
    found = keys(query)
    wanted = content(found) - _framing()
    return [word for word in found if word in wanted]


def match_question(story: Story, query: str) -> Match:
    asked = asked_words(query)
    words = tuple(dict.fromkeys(asked))
    emphasis = np.array([rarity(word) * asked.count(word) ** 0.5 for word in words])
    has = np.array([[word in own for word in words] for own in story.words], dtype=bool)
    in_article = np.zeros((story.article[-1] + 1, len(words)), dtype=bool)
    np.logical_or.at(in_article, story.article, has)
    presence = np.maximum.reduce([has, _NEARBY * around(story, has), _ELSEWHERE * in_article[story.article]])
    subject = np.array([story.spread.get(word, 0) >= _SUBJECT and not is_stock(word) for word in words], dtype=bool)
    heading = set(asked_words(found[1])) if (found := _HEADING.match(query)) else set()
    headed = 2 * weight(word for word, own in zip(words, subject, strict=True) if own and word in heading) > weight(
        heading
    )
    survey = (len(words) if headed else (~subject).sum()) >= _SURVEY and emphasis @ subject >= _NAMED * emphasis.sum()
    return Match(words, emphasis, subject, has, np.round(presence @ emphasis / emphasis.sum(), 9), bool(survey))


def relevant_sentences(story: Story, match: Match) -> Flags:
    """An article that is off the story's topic takes part when it matches the question."""
    if match.survey:
        best = np.zeros(story.article[-1] + 1)
        np.maximum.at(best, story.article, match.met)
        return np.asarray(story.sentences["on_topic"].to_numpy() | (best[story.article] >= _RELEVANT * best.max()))
    return np.asarray((match.score(match.pointed) >= _RELEVANT) & (match.met >= _RELEVANT * match.met.max()))


def around(story: Story, values: NDArray[np.generic]) -> Floats:
    """For each sentence, the greater of its neighbours' values in its article."""
    joined = (story.article[1:] == story.article[:-1]).reshape(-1, *[1] * (values.ndim - 1))
    found = np.zeros(values.shape)
    found[1:] = np.where(joined, values[:-1], 0)
    found[:-1] = np.maximum(found[:-1], np.where(joined, values[1:], 0))
    return found


@cache
def _framing() -> frozenset[str]:
    return frozenset(keys(_FRAMING))
