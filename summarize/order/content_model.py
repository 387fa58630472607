"""OM2, after Barzilay and Lee (2004): order sentences as the content model (TR4) expects their subtopics."""

from collections.abc import Sequence

import numpy as np

from themeflow.etl.content_model import START
from themeflow.etl.content_model.hmm import ETCETERA
from themeflow.summarize.collection import Collection
from themeflow.summarize.vectors import PLACES, Floats

# A summary passes over most of what an article says. This is the chance that it passes over the next sentence.
SKIP = 0.5


def order_by_content_model(collection: Collection, rows: Sequence[int]) -> list[int]:
    """Sentences of one state follow their positions in the articles, and then the dates."""
    sentences = collection.sentences
    states, transitions = collection.shared(_model)
    rows = sorted(rows, key=lambda row: (sentences["position"][row], row))
    order = likeliest_first([states.get(sentences["sentence_id"][row], ETCETERA) for row in rows], transitions)
    return [rows[index] for index in order]


def _model(collection: Collection) -> tuple[dict[str, int], Floats]:
    table = collection.sql("topics/content_transitions")
    state, following, probability = (column.to_numpy() for column in table)
    transitions = np.zeros((following.max() + 2, following.max() + 1))
    transitions[state, following] = probability
    return dict(collection.sql("topics/content_states").rows()), with_skips(transitions)


def with_skips(transitions: Floats) -> Floats:
    """The chance that a state is the next to be kept: (1 - SKIP) T (I - SKIP T)^-1. The last row is the start."""
    steps = transitions / transitions.sum(axis=1, keepdims=True)
    reached: Floats = (1 - SKIP) * steps @ np.linalg.inv(np.eye(steps.shape[1]) - SKIP * steps[:START])
    return reached.round(PLACES)


def likeliest_first(states: Sequence[int], transitions: Floats) -> list[int]:
    """Indexes into `states`: each time, the first of those that are most probable after the one before."""
    order: list[int] = []
    left = list(range(len(states)))
    while left:
        after = transitions[states[order[-1]] if order else START]
        order.append(left.pop(int(after[[states[index] for index in left]].argmax())))
    return order
