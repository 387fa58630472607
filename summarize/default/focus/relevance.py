"""How closely each sentence of a story bears on a question that asks for a survey of it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from themeflow.etl.language.questions import Question
from themeflow.etl.meaning.encoder import WIDTH
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.focus.retrieval import read_vectors, vector_of
from themeflow.summarize.default.focus.story import Floats, Story
from themeflow.summarize.default.search import Flags

# A story answers a survey if its closest sentences, so many, have this mean cosine with it.
_CLOSEST, _ANSWERED = 3, 0.45


@dataclass(frozen=True)
class Relevance:
    """Each sentence's cosine with the `whole` question, with the closest of its later parts, and with the story."""

    question: Question
    whole: Floats
    aspect: Floats
    central: Floats

    @property
    def closeness(self) -> float:
        return float(np.sort(self.whole)[-_CLOSEST:].mean())

    @property
    def answered(self) -> bool:
        return self.closeness >= _ANSWERED

    def sentences(self, story: Story) -> Flags:
        """An article that is off the story's topic takes part when it bears on the question."""
        close = np.isin(story.article, story.article[self.whole >= _ANSWERED])
        return np.asarray(story.sentences["on_topic"].to_numpy() | close)


def find_relevance(collection: Collection, story: Story, question: Question) -> Relevance:
    usable = story.sentences["usable"].to_numpy()
    vectors = np.zeros((len(usable), WIDTH))
    vectors[usable] = read_vectors(collection, story.sentences["document_id"].unique().to_list())[1]
    centre = vectors[usable].mean(axis=0)
    parts = np.array([vector_of(part) for part in question.parts[1:] or question.parts])
    cosines = (vectors @ vector_of(question.text), (vectors @ parts.T).max(axis=1), vectors @ centre)
    # What has no vector, such as a heading, counts as a distant sentence.
    filled = np.array([np.where(usable, own, np.quantile(own[usable], 0.1)) for own in cosines], np.float64)
    return Relevance(question, *filled.round(6))


def around(story: Story, values: NDArray[np.generic]) -> Floats:
    """For each sentence, the greater of its neighbours' values in its article."""
    joined = story.article[1:] == story.article[:-1]
    found = np.zeros(values.shape)
    found[1:] = np.where(joined, values[:-1], 0)
    found[:-1] = np.maximum(found[:-1], np.where(joined, values[1:], 0))
    return found
