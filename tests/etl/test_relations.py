import numpy as np
import polars as pl
import pytest

from tests.parses import parsed
from themeflow.etl.topics.relations import relations
from themeflow.etl.topics.relations.candidates import find_candidates
from themeflow.etl.topics.relations.concepts import concepts_of, verb_of
from themeflow.etl.topics.relations.discovery import Occurrences, discover, within_band
from themeflow.etl.topics.signatures import signatures
from themeflow.sql import collection_frame

ARREST = "Police/NNS/nsubj/1 arrested:arrest/VBD/ROOT/1 Vey/NNP/dobj/1/PERSON in/IN/prep/1 Lorn/NNP/pobj/3/GPE"


def pairs(sentences, events=(), *, syntactic):
    found = find_candidates(parsed(*sentences).documents, set(events))
    rows = found.pairs.filter(syntactic=syntactic).select("head", "dependent").rows()
    return {(found.concepts[head], found.concepts[dependent]) for head, dependent in rows}


def found_in(*sentences):
    inputs = parsed(*sentences)
    inputs.frames.update(signatures(inputs))
    return relations(inputs)


@pytest.mark.parametrize(("noun", "verb"), [("explosion", "explode"), ("arrest", "arrest"), ("bomber", None)])
def test_only_a_noun_for_an_event_stands_for_its_verb(noun, verb):
    assert verb_of(noun) == verb


def test_words_are_normalized_by_name_class_and_hypernym():
    [document] = parsed("truck/NN/ROOT/0 Vey/NNP/dep/0/PERSON Monday/NNP/dep/0/DATE idea/NN/dep/0").documents
    expected = [("truck", "VEHICLE"), ("vey", "PERSON"), ("DATE",), ("idea",)]
    assert [concepts_of(token) for token in document.sentences[0].tokens] == expected


def test_syntax_reaches_through_prepositions_and_nominalizations():
    assert pairs([ARREST], syntactic=True) >= {("arrest", "vey"), ("arrest", "PERSON"), ("arrest", "LOCATION")}
    assert pairs(["explosion/NN/ROOT/0 of/IN/prep/0 zorb/NN/pobj/1"], syntactic=True) == {("explode", "zorb")}
    assert not pairs(["Vey/NNP/nsubj/1/PERSON said:say/VBD/ROOT/1"], ["say"], syntactic=True)


def test_context_is_two_sentences_around_a_topic_verb_less_what_it_governs():
    before, after = ([f"{noun}/NN/ROOT/0" for noun in nouns] for nouns in (["za", "zb", "zc"], ["zd", "ze", "zf"]))
    text = [*before, ARREST, *after]
    assert pairs(text, ["arrest"], syntactic=False) == {("arrest", noun) for noun in ("zb", "zc", "zd", "ze")}
    assert not pairs(text, syntactic=False)


def test_context_stops_at_the_end_of_a_document():
    documents = parsed(ARREST).documents + parsed("zorb/NN/ROOT/0", document_id="e").documents
    assert find_candidates(documents, {"arrest"}).pairs["syntactic"].all()


def test_the_band_leaves_out_the_rarest_and_the_commonest():
    assert within_band(np.array([100, 40, 39, 2, 1])).tolist() == [False, False, True, True, False]


def test_a_discovery_makes_more_documents_relevant():
    # Relation 1 has 3 of its 4 uses beside the seed, so it scores 0.75 * log2(3) = 1.19, above relation 2's 1.
    # It opens document 1, where relation 3 scores 3. Relation 4 is out of reach, and 5 is common in other news.
    cells = [(0, 0, 5), (1, 0, 3), (1, 1, 1), (2, 0, 2), (3, 1, 8), (4, 2, 9), (5, 0, 6)]
    seen, counts = Occurrences(*np.array(cells).T), np.array([5.0, 4, 2, 8, 9, 9])
    assert discover(0, seen, counts, np.ones(6, dtype=bool)) == [0, 1, 3, 2]
    assert discover(0, seen, counts, np.arange(6) != 1) == [0, 2]


def test_the_seed_joins_a_topic_verb_to_its_commonest_class():
    found = found_in(ARREST, "They/PRP/nsubj/1 arrested:arrest/VBD/ROOT/1 Orl/NNP/dobj/1/PERSON")
    assert found["topic_relations"].select("head", "dependent", "kind", "count").row(0) == (
        ("arrest", "PERSON", "syntax", 2)
    )
    places = found["relation_instances"].filter(rank=1).select("sentence_id", "head_token", "dependent_token")
    assert places.rows() == [("d-0", 1, 2), ("d-1", 1, 2)]


@pytest.mark.parametrize("sentences", [(), ("Go/VB/ROOT/0",), (ARREST,)])
def test_the_smallest_collections_give_well_formed_tables(sentences):
    for table, frame in found_in(*sentences).items():
        assert frame.schema == collection_frame(table).schema
        assert frame.is_empty() == (ARREST not in sentences)


def test_the_example_has_both_kinds_and_weights_that_fall_with_rank(example):
    found = example.sql("SELECT * FROM topic_relations ORDER BY rank")
    assert set(found["kind"]) == {"syntax", "context"}
    assert found["weight"].to_list() == list(range(len(found), 0, -1))
    assert not found.filter(pl.col("dependent") == "dam").is_empty()
