"""TR4 and OM2. The articles are invented."""

from itertools import pairwise, product

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.parses import parsed
from themeflow.etl.stage import Inputs
from themeflow.etl.topics.content_model import SAMPLE, START, content_model, hmm
from themeflow.etl.topics.content_model.clusters import complete_link, initial_clusters
from themeflow.summarize.papers.themes.order.content_model import opening_probabilities, order_by_content_model

QUAKE, RESCUE, AID = "quake shook valley towns", "crews dug through rubble", "donors sent tents yesterday"


def collection(articles):
    parts = [
        parsed(*(" ".join(f"{word}/NN/dep/0" for word in text.split()) for text in article), document_id=f"d{i:04}")
        for i, article in enumerate(articles)
    ]
    return Inputs({table: pl.concat([part[table] for part in parts]) for table in parts[0].frames})


def states_of(articles):
    states = dict(content_model(collection(articles))["content_states"].rows())
    return [[states[f"d{i:04}-{j}"] for j in range(len(article))] for i, article in enumerate(articles)]


def test_complete_link_does_not_chain():
    similarities = np.array([[1, 0.9, 0.0], [0.9, 1, 0.8], [0.0, 0.8, 1]])
    assert complete_link(similarities, 0.5) == [[0, 1], [2]]


def test_small_clusters_become_etcetera():
    sentences = [["quake", "town"]] * 4 + [["tent", "donor"]] * 3 + [[]]
    assert initial_clusters(sentences).tolist() == [1, 1, 1, 1, 0, 0, 0, 0]


def test_transitions_count_articles(monkeypatch):
    monkeypatch.setattr(hmm, "TRANSITION_SMOOTHING", 1)
    probabilities = hmm.transition_probabilities([np.array([0, 1, 0, 1]), np.array([0, 0])], 2)
    # State 0 is in two articles and state 1 in one; each of 0-0, 0-1 and 1-0 is in one; both start with 0.
    assert probabilities == pytest.approx(np.array([[2 / 4, 2 / 4], [2 / 3, 1 / 3], [3 / 4, 1 / 4]]))


def test_emissions_are_smoothed_and_etcetera_is_their_complement(monkeypatch):
    monkeypatch.setattr(hmm, "EMISSION_SMOOTHING", 1.0)
    # Of three words, state 1 has seen two after word 0: one three times and the other once.
    probabilities = hmm.emission_probabilities(np.array([[0.0, 3], [0, 1]]), np.array([0, 0]), 3)
    assert probabilities[:, 1] == pytest.approx([4 / 7, 2 / 7, 1 / 7, 1 / 3, 1 / 3])
    assert probabilities[:, 0] == pytest.approx([3 / 14, 5 / 14, 6 / 14, 1 / 3, 1 / 3])


@given(st.integers(0, 1000), st.integers(1, 4))
def test_viterbi_finds_the_best_of_all_paths(seed, length):
    random = np.random.default_rng(seed)
    emissions, transitions = -random.integers(0, 9, (length, 3)) / 2, -random.integers(0, 9, (4, 3)) / 2

    def score(path):
        return sum(transitions[a, b] + emissions[i, b] for i, (a, b) in enumerate(pairwise((START, *path))))

    assert score(hmm.viterbi(emissions, transitions)) == max(map(score, product(range(3), repeat=length)))


def test_reestimation_moves_a_misplaced_sentence():
    article = hmm.Article(np.array([1, 2, 3, 4, 5, 6]), np.array([0, 3]))
    _, states = hmm.fit([article] * 4, np.array([1, 2, 1, 2, 1, 2, 1, 1]), 8)
    assert states.tolist() == [1, 2] * 4


def test_subtopics_get_states_and_an_aside_gets_none():
    states = states_of([[QUAKE, RESCUE, AID]] * 4 + [[QUAKE, "markets closed early", AID]])
    assert states == [[1, 3, 2]] * 4 + [[1, 0, 2]]


def test_articles_beyond_the_sample_are_decoded():
    states = states_of([[QUAKE, RESCUE] * 25] * (SAMPLE // 50) + [[f"{RESCUE} overnight", QUAKE]])
    assert states[-1] == [states[0][1], states[0][0]]
    assert set(states[-1]) == {1, 2}


@pytest.mark.parametrize("text", [QUAKE, "..."])
def test_one_sentence_is_etcetera(text):
    assert states_of([[text]]) == [[0]]


def test_rows_in_another_order_give_the_same_model():
    inputs = collection([[QUAKE, RESCUE, AID], [AID, QUAKE, RESCUE]] * 3)
    backward = content_model(Inputs({table: frame.reverse() for table, frame in inputs.frames.items()}))
    assert all(frame.equals(backward[table]) for table, frame in content_model(inputs).items())


def test_opening_probabilities_fall_along_a_chain():
    # Start, 2, 0, then 1 for ever: each sentence is kept with probability one half.
    transitions = np.array([[0.0, 1, 0], [0, 1, 0], [1, 0, 0], [0, 0, 1]])
    assert opening_probabilities(transitions) == pytest.approx([1 / 4, 1 / 4, 1 / 2])


def test_om2_follows_the_stored_transitions(example_copy):
    """With the start leading to one state alone, a sentence of that state opens the summary."""
    with example_copy.ready(["content_model"]) as (session, [name]):
        found = session.collection(name)
        states = dict(found.sql("topics/content_states").rows())
        rows = list({states[sentence]: row for sentence, row in found.row_of.items()}.values())
        before = order_by_content_model(found, rows)
        last = states[found.sentences["sentence_id"][before[-1]]]
    update = "UPDATE content_transitions SET probability = (next_state = $last)::DOUBLE WHERE state = -1"
    example_copy.sql(update, {"last": last}, write=True)
    with example_copy.ready(["content_model"]) as (session, [name]):
        after = order_by_content_model(session.collection(name), rows)
    assert sorted(after) == sorted(rows)
    assert after[0] == before[-1] != before[0]
