"""TR5 and EM4. The sentences are invented."""

import numpy as np
import polars as pl
import pytest

from tests.parses import parsed
from themeflow.etl import wordnet
from themeflow.etl.annotate.roles import roles
from themeflow.etl.topics.signatures import signatures
from themeflow.etl.topics.templates import starting_nouns, templates
from themeflow.etl.topics.templates.framenet import topic_units
from themeflow.etl.topics.templates.paths import ConceptGraph, topical_concepts
from themeflow.summarize.papers.themes.extract.templates import template_importance

ACTIVE = "Police/NNS/nsubj/1 arrested:arrest/VBD/ROOT/1 Vey/NNP/dobj/1/PERSON for/IN/prep/1 fraud/NN/pobj/3"
PASSIVE = "Vey/NNP/nsubjpass/2/PERSON was:be/VBD/auxpass/2 arrested:arrest/VBN/ROOT/2 by/IN/agent/2 police/NNS/pobj/3"
NOMINAL = "The/DT/det/1 arrest/NN/nsubj/4 of/IN/prep/1 Vey/NNP/pobj/2/PERSON failed:fail/VBD/ROOT/4"
TRIAL = (
    "The/DT/det/1 prosecution/NN/nsubj/2 opened:open/VBD/ROOT/2 the/DT/det/4 trial/NN/dobj/2 "
    "with/IN/prep/2 a/DT/det/7 banana/NN/pobj/5"
)


def fills(name, *sentences):
    inputs = parsed(*sentences)
    inputs.collection = name
    inputs.frames.update(roles(inputs) | signatures(inputs))
    return templates(inputs)["frame_fills"]


def slots(table, frame, sentence):
    return dict(table.filter(frame=frame, sentence_id=f"d-{sentence}").select("slot", "text").rows())


def graph(*links):
    offsets = np.cumsum([0, *map(len, links)])
    return ConceptGraph(offsets, np.array([target for each in links for target in each]), np.array([]))


def test_elements_are_found_in_either_voice_and_around_a_noun():
    table = fills("vey-arrest", ACTIVE, PASSIVE, NOMINAL)
    assert slots(table, "Arrest", 0) == {"Authorities": "Police", "Suspect": "Vey", "Offense": "fraud"}
    assert slots(table, "Arrest", 1) == {"Authorities": "police", "Suspect": "Vey"}
    assert slots(table, "Arrest", 2) == {"Suspect": "Vey"}


def test_a_trial_brings_the_frames_of_the_criminal_process():
    found = {unit.frame for unit in topic_units(["trial"], {}).values()}
    assert {"Trial", "Arrest", "Sentencing", "Verdict"} <= found
    assert "Commerce_buy" not in found


def test_a_path_needs_a_second_one():
    diamond = graph([1, 2], [3], [3, 4], [], [])
    assert diamond.paths([0], [3, 4]).tolist() == [[0, 1, 3, 3, 3], [0, 2, 3, 3, 3]]


def test_a_path_has_at_most_four_relations_and_no_loop():
    chain = graph([1, 2], [3, 0], [3], [4], [5], [6], [])
    assert chain.paths([0], [5, 6]).tolist() == [[0, 1, 3, 4, 5], [0, 2, 3, 4, 5]]


def test_paths_from_trial_reach_the_papers_concepts():
    used = {wordnet.senses(word, "NOUN")[0]: 1.0 for word in ("prosecution", "defendant", "banana")}
    found = topical_concepts({"trial": wordnet.senses("trial", "NOUN")}, used)["trial"]
    reached = {word for word in ("jurisprudence", "prosecution", "banana") if found & {*wordnet.senses(word, "NOUN")}}
    assert reached == {"jurisprudence", "prosecution"}


def test_an_ad_hoc_frame_takes_related_concepts_only():
    assert slots(fills("Vey trial", TRIAL), "trial", 0) == {"prosecution": "The prosecution", "trial": "the trial"}


@pytest.mark.parametrize(
    ("name", "nouns"),
    [
        ("Vey trials", ["trial"]),
        ("meteor_shower", ["meteor", "shower"]),
        ("d30003t", ["meteor", "sky"]),
        ("news", ["meteor", "sky"]),
        ("banana", ["meteor", "sky"]),
    ],
)
def test_starting_nouns(name, nouns):
    written = [("trials", "trial"), ("meteors", "meteor"), ("shower", "shower"), ("news", "news")]
    assert starting_nouns(name, ["meteor", "sky"], written) == nouns


def test_a_text_without_nouns_has_no_frames():
    assert fills("default", "It/PRP/nsubj/1 rained:rain/VBD/ROOT/1").is_empty()


def test_a_template_weighs_the_frequencies_of_its_fillers():
    rows = [
        ("Arrest", "a", 1, "Suspect", "vey"),
        ("Arrest", "a", 1, "Authorities", "police"),
        ("Trial", "b", 2, "Defendant", "vey"),
        ("trial", "c", None, "defendant", "vey"),
        ("trial", "c", None, "defendant", "vey"),
        ("trial", "d", None, "court", "court"),
    ]
    table = pl.DataFrame(rows, ["frame", "sentence_id", "target", "slot", "lemma"], orient="row")
    importance = dict(template_importance(table).select("sentence_id", "importance").rows())
    assert importance == {"a": 3 + 1, "b": 3, "c": 3, "d": 1}


def test_a_light_verb_evokes_no_frame():
    units = topic_units(["character"], {"actor": 9.0})
    assert units["star", "VERB"].frame == "Performers_and_roles"
    assert ("be", "VERB") not in units
