"""EM1 to EM3 and OM1, on a real workspace."""

import numpy as np
import pytest

from themeflow.summarize.papers.themes.extract.relations import by_relations
from themeflow.summarize.papers.themes.extract.segments import by_segments
from themeflow.summarize.papers.themes.extract.signatures import by_signatures
from themeflow.summarize.papers.themes.order.chronology import complete_link, order_by_chronology, related_blocks
from themeflow.workspace.session import open_session


@pytest.fixture
def collection(example_copy):
    """The example, whose tables a test may rewrite."""
    with open_session(example_copy.folder, write=True) as session:
        yield session.collection(*session.collections()), session.database.query


def test_em1_adds_up_words_and_phrases(collection):
    story, sql = collection
    sql("DELETE FROM signatures WHERE term <> 'dam' AND rank <> (SELECT min(rank) FROM signatures WHERE length = 2)")
    sql("UPDATE signatures SET weight = CASE length WHEN 1 THEN 10 ELSE 30 END")
    scores = by_signatures(story)
    with_dam = sql("SELECT DISTINCT sentence_id FROM tokens WHERE lemma = 'dam'")["sentence_id"]
    assert set(scores) >= {0, 0.25, 1}
    assert set(np.flatnonzero(np.isin(scores, [0.25, 1]))) == {story.row_of[each] for each in with_dam}


def test_em2_counts_each_relation_of_a_sentence_once(collection):
    story, sql = collection
    sql("DELETE FROM relation_instances")
    assert not by_relations(story).any()
    for row, rank, weight in [(0, 1, 3), (0, 1, 3), (1, 1, 3), (1, 2, 1)]:
        values = {"name": story.name, "rank": rank, "id": story.sentences["sentence_id"][row], "weight": weight}
        sql("INSERT INTO relation_instances VALUES ($name, $rank, $id, 0, 1, $weight)", values)
    assert by_relations(story)[:3].tolist() == [0.75, 1, 0]


def test_em3_takes_the_best_sentence_of_each_label_in_turn(collection):
    story, _ = collection
    labels = {story.row_of[id]: rank for id, rank in story.sql("topics/label_ranks").rows()}
    labels = {row: rank for row, rank in labels.items() if story.sentences["usable"][row]}
    ranks, relations = sorted(set(labels.values())), by_relations(story)
    first = np.argsort(-by_segments(story))[: len(ranks)]
    assert len(ranks) > 1 and [labels[row] for row in first] == ranks
    for row in first:
        assert relations[row] == max(relations[other] for other in labels if labels[other] == labels[row])


def test_complete_link_does_not_chain():
    a, b, c = complete_link(np.array([[1, 0.5, 0.1], [0.5, 1, 0.4], [0.1, 0.4, 1]]))
    assert a == b != c


def test_clusters_are_related_above_three_fifths_and_transitively():
    def joined(shared, apart):
        places = [("a", 0)] * (1 + shared) + [("a", 1)] * apart + [("b", 0)]
        return len(set(related_blocks([1] + [2] * (len(places) - 1), places))) == 1

    assert joined(2, 1) and not joined(3, 2) and not joined(0, 0)
    a, b, _, c, d = related_blocks([1, 2, 2, 3, 4], [("a", 0), ("a", 0), ("b", 0), ("b", 0), ("b", 1)])
    assert a == b == c != d


def test_om1_pulls_a_later_sentence_up_to_its_like(collection):
    story, sql = collection
    first, middle, last = story.sentences.with_row_index().filter(position=0)["index"].gather([0, 1, -1])
    for row, word in [(first, "zorb"), (middle, "quill"), (last, "zorb")]:
        values = {"word": word, "id": story.sentences["sentence_id"][row]}
        sql("UPDATE tokens SET lemma = $word WHERE sentence_id = $id", values)
    assert order_by_chronology(story, [middle, last, first]) == [first, last, middle]
    assert order_by_chronology(story, [last, middle]) == [middle, last]


def test_segments_stand_in_for_missing_paragraphs(collection):
    story, sql = collection
    sql("UPDATE segments SET segment = 99")
    assert 99 not in story.sql("topics/passages")["passage"]
    sql("UPDATE sentences SET paragraph = 0")
    assert set(story.sql("topics/passages")["passage"]) == {99}
