"""Sentence pairs of the kinds that the G-FLOW paper describes. All people and events are invented."""

import datetime

import polars as pl

from tests.parses import parsed
from themeflow.etl.language.leaning import GFLOW_MARKERS
from themeflow.etl.stage import Inputs
from themeflow.graph.discourse.bounds import Bounds, Reach
from themeflow.graph.discourse.stage import discourse
from themeflow.workspace.stages import STAGES

ATTACKED = "Raiders:raider/NNS/nsubj/1 attacked:attack/VBD/ROOT/1 a/DT/det/3 depot/NN/dobj/1"
ASSAILED = "Gunmen:gunman/NNS/nsubj/1 assailed:assail/VBD/ROOT/1 a/DT/det/3 depot/NN/dobj/1"
DEPLORED = "Vey/NNP/nsubj/1/PERSON deplored:deplore/VBD/ROOT/1 the/DT/det/3 attack/NN/dobj/1"
HOWEVER = "However/RB/advmod/2 Orlan/NNP/nsubj/2/PERSON halted:halt/VBD/ROOT/2 ferries:ferry/NNS/dobj/2"
HALTED = "Orlan/NNP/nsubj/1/PERSON halted:halt/VBD/ROOT/1 ferries:ferry/NNS/dobj/1"
VISITED = "Tomas/NNP/compound/1/PERSON Vey/NNP/nsubj/2/PERSON visited:visit/VBD/ROOT/2 farms:farm/NNS/dobj/2"
HE = "He/PRP/nsubj/1 praised:praise/VBD/ROOT/1 cheese/NN/dobj/1"
UNRELATED = "Bakers:baker/NNS/nsubj/1 sold:sell/VBD/ROOT/1 bread/NN/dobj/1"


def graph(*articles):
    """Each article is a day of March, then its sentences. They get the ids a-0, a-1, b-0, ..."""
    parts = [
        parsed(*sentences, date=datetime.date(2031, 3, day), document_id=chr(ord("a") + n))
        for n, (day, *sentences) in enumerate(articles)
    ]
    inputs = Inputs({table: pl.concat(part[table] for part in parts) for table in parts[0].frames})
    for stage in ("roles", "times", "mentions", "discourse"):
        inputs.frames.update(STAGES[stage].run(inputs))
    return inputs


def edges(built):
    return {(edge["source"], edge["target"]): edge for edge in built["DISCOURSE"].iter_rows(named=True)}


def needs(built):
    return dict(built["Sentence"].select("id", "needs").iter_rows())


def test_a_deverbal_noun_follows_its_verb_and_an_unrelated_sentence_stays_apart():
    built = graph((1, ATTACKED), (2, DEPLORED), (2, UNRELATED))
    assert list(edges(built)) == [("a-0", "b-0")]
    assert edges(built)["a-0", "b-0"]["indicators"] == "deverbal"
    assert [edges(built)["a-0", "b-0"]["fulfils"]] == needs(built)["b-0"] == ["event:attack"]


def test_the_noun_need_not_be_derived_from_the_verb():
    built = graph((1, ATTACKED.replace("attacked:attack", "bombed:bomb")), (2, DEPLORED))
    assert "deverbal" in edges(built)["a-0", "b-0"]["indicators"]


def test_an_entity_continues_only_forward_in_time():
    found = edges(graph((1, VISITED), (5, VISITED.replace("visited:visit", "sold:sell").replace("farm", "boat"))))
    assert [(pair, edge["indicators"]) for pair, edge in found.items()] == [(("a-0", "b-0"), "continuation")]


def test_a_large_collection_links_its_prominent_sentences_fully_and_the_rest_sparsely():
    things = ["boat", "cheese", "bread", "tractor", "lamp", "kite"]
    plain = "Vey/NNP/nsubj/1/PERSON {0}ed:{0}/VBD/ROOT/1 {1}/NN/dobj/1"
    verbs = ["paint", "weigh", "toast", "park", "mend", "launch"]
    built = graph(*((day, plain.format(*pair)) for day, pair in enumerate(zip(verbs, things, strict=True), 1)))
    bounds = Bounds(narrow=Reach(nearest=8, leading=2, continued=1, antecedents=1, repeats=1), small=5, prominent=4)

    def edges_into(frames):
        return [sum(target == f"{name}-0" for _, target in edges(frames)) for name in "abcdef"]

    assert edges_into(built) == [0, 1, 2, 3, 4, 5]
    assert edges_into(discourse(built, bounds)) == [0, 1, 2, 3, 1, 1]


def test_a_marker_needs_the_sentence_before_it_however_little_either_stands_out():
    bounds = Bounds(small=0, prominent=0)
    assert edges(discourse(graph((1, UNRELATED, HOWEVER)), bounds))["a-0", "a-1"]["fulfils"] == "marker:however"


def test_a_marker_links_neighbours_and_carries_over_to_a_paraphrase():
    built = graph((1, DEPLORED, HOWEVER), (1, HALTED))
    assert edges(built)["a-0", "a-1"]["indicators"] == "marker"
    assert edges(built)["a-0", "b-0"]["indicators"] == "inferred"
    assert needs(built)["a-1"] == ["marker:however"]
    assert len(set(GFLOW_MARKERS)) == 36


def test_a_pronoun_follows_its_antecedent_and_weight_counts_indicators():
    built = graph((1, VISITED, HE))
    edge = edges(built)["a-0", "a-1"]
    assert (edge["indicators"], edge["weight"]) == ("continuation, coreference", 2)
    assert [edge["fulfils"]] == needs(built)["a-1"] != []


def test_synonymous_tuples_are_redundant_only_within_a_day():
    assert graph((1, ATTACKED), (2, ASSAILED))["SAME_TUPLE"].rows() == [("a-0", "b-0")]
    assert graph((1, ATTACKED), (9, ASSAILED))["SAME_TUPLE"].is_empty()


def test_copies_are_redundant_on_any_day():
    assert graph((1, ATTACKED), (9, ATTACKED))["SAME_TUPLE"].rows() == [("a-0", "b-0")]


def test_one_speaker_saying_two_things_is_not_redundant():
    said = "Vey/NNP/nsubj/1/PERSON said:say/VBD/ROOT/1 {}/NN/nsubj/3 {}/VBD/ccomp/1"
    assert graph((1, said.format("rain", "fell"), said.format("trade", "grew")))["SAME_TUPLE"].is_empty()
