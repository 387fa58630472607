"""OM2, after Barzilay and Lee (2004): order sentences as the content model (TR4) expects their subtopics."""

from collections.abc import Sequence

import numpy as np

from themeflow.etl.topics.content_model import START
from themeflow.summarize.collection import Collection
from themeflow.summarize.vectors import PLACES, Floats

# A summary passes over most of what an article says. This is the chance that it passes over the next sentence.
SKIP = 0.5


def order_by_content_model(collection: Collection, rows: Sequence[int]) -> list[int]:
    """In descending order of the probability that an account opens with a sentence's state.

    Sentences of one state follow their positions in the articles, and then the dates.
    """
    sentences, opening = collection.sentences, collection.shared(_opening)
    return sorted(
        rows, key=lambda row: (-opening.get(sentences["sentence_id"][row], 0), sentences["position"][row], row)
    )


def _opening(collection: Collection) -> dict[str, float]:
    state, following, probability = (column.to_numpy() for column in collection.sql("topics/content_transitions"))
    transitions = np.zeros((following.max() + 2, following.max() + 1))
    transitions[state, following] = probability
    opening = opening_probabilities(transitions).tolist()
    return {sentence: opening[state] for sentence, state in collection.sql("topics/content_states").iter_rows()}


def opening_probabilities(transitions: Floats) -> Floats:
    """The chance that each state is the first to be kept: (1 - SKIP) start (I - SKIP T)^-1.

    The last row of `transitions` is the start, and the others are T. The paper's rows need not sum to 1; these do.
    """
    steps = transitions / transitions.sum(axis=1, keepdims=True)
    first: Floats = (1 - SKIP) * steps[START] @ np.linalg.inv(np.eye(steps.shape[1]) - SKIP * steps[:START])
    return first.round(PLACES)
