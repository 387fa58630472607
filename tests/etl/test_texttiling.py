from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.parses import parsed
from themeflow.etl.topics.texttiling.labels import segment_labels
from themeflow.etl.topics.texttiling.tiles import APART, boundaries, gap_scores, segment_starts, smoothed, valley_depths
from themeflow.sql import collection_frame, table_frame


def about(subject):
    return " ".join(f"{subject}{n}/NN/dep/0" for n in range(10))


def labelled(sentences, segments, relations=(), terms=()):
    """`relations` are (sentence, head token, weight) and `terms` are (term, part of speech, weight)."""
    inputs = parsed(*sentences)
    inputs.frames.update(
        segments=table_frame("segments", [("d", f"d-{n}", segment) for n, segment in enumerate(segments)]),
        relation_instances=collection_frame("relation_instances", [(1, f"d-{n}", h, 0, w) for n, h, w in relations]),
        signatures=collection_frame("signatures", [(t, len(t.split()), pos, 1, 1, w, 1) for t, pos, w in terms]),
    )
    return segment_labels(inputs)["segment_labels"].select("segment", "label", "weight", "rank").rows()


def test_a_gap_scores_the_cosine_of_its_blocks_without_stop_words():
    left, right = ["dam"] * 3 + ["lake"] * 4 + [None] * 13, ["dam"] * 5 + [None] * 15
    assert gap_scores(left + right) == [pytest.approx(3 * 5 / (5 * 5))]
    assert gap_scores([None] * 40) == [0]


def test_smoothing_averages_neighbours():
    assert smoothed([0.0, 0.6, 0.3]) == [0.3, 0.3, 0.45]


def test_depth_is_measured_to_the_peaks_and_shallow_valleys_are_no_boundaries():
    scores = [0.9, 0.5, 0.1, 0.6, 0.7, 0.65, 0.7, 0.6, 0.2, 0.8]
    assert valley_depths(scores) == {2: 1.4, 5: 0.1, 8: 1.1}
    assert boundaries(scores) == [2, 8]


@given(st.lists(st.floats(0, 1), max_size=40))
def test_boundaries_keep_their_distance(scores):
    found = boundaries(scores)
    assert all(b - a >= APART for a, b in pairwise(found))
    assert bool(found) == bool(valley_depths(scores))


def test_a_change_of_vocabulary_opens_a_segment_at_the_nearest_paragraph():
    [document] = parsed(*[about("dam")] * 12, *[about("court")] * 12).documents
    assert segment_starts(document.sentences) == [12]
    assert segment_starts(document.sentences[:12]) == segment_starts(document.sentences[:1]) == []
    for sentence in document.sentences:
        sentence.paragraph = sentence.position // 5
    assert segment_starts(document.sentences) == [10]


def test_the_three_cases_of_labelling_and_their_weights():
    sentences = [
        "Gas/NN/nsubj/1 exploded:explode/VBD/ROOT/1",
        "Police/NNS/nsubj/1 arrested:arrest/VBD/ROOT/1",
        "Walls/NNS/nsubj/1 collapsed:collapse/VBD/ROOT/1",
        "Immunity/NN/nsubj/1 shields:shield/VBZ/ROOT/1 envoys:envoy/NNS/dobj/1",
        "Rain/NN/nsubj/1 fell:fall/VBD/ROOT/1",
    ]
    terms = [("shield", "VERB", 40.0), ("immunity", "NOUN", 20.0), ("envoy", "NOUN", 10.0)]
    assert labelled(sentences, [0, 1, 1, 2, 3], [(0, 1, 5.0), (1, 1, 9.0), (2, 1, 2.0)], terms) == [
        (0, "explosion", 5.0, 2),
        (1, "arrest", 9.0, 1),
        (2, "immunity", (40 + 20 + 10) / 40 + 2, 3),
    ]


def test_an_act_of_communication_is_labelled_with_its_theme():
    assert labelled(["Peace/NN/compound/1 talks:talk/NNS/ROOT/1"], [0], [(0, 1, 1.0)])[0][1] == "peace talk"


def test_half_a_name_is_no_label():
    terms = [("lorn", "PROPN", 30.0), ("lorn haven", "PROPN", 20.0)]
    assert labelled(["Lorn/NNP/compound/1 Haven/NNP/ROOT/1"], [0], terms=terms)[0][1] == "lorn haven"
