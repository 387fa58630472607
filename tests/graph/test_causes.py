"""All sentences tell of invented events."""

import polars as pl
import pytest

from themeflow import Workspace
from themeflow.graph.themes.causes import pool
from themeflow.workspace.articles.entries import find_entries

FACTS = {
    "The ferry stopped because the river froze.": ("the river froze", "The ferry stopped"),
    "Because of heavy fog, the airport closed.": ("heavy fog", "the airport closed"),
    "The delay was due to a strike.": ("a strike", "The delay"),
    "The blackout was caused by a storm.": ("a storm", "The blackout"),
    "The verdict sparked riots.": ("The verdict", "riots"),
    "The levee broke, causing a flood.": ("The levee broke", "a flood"),
    "The audit led to his resignation.": ("The audit", "his resignation"),
    "The losses stemmed from a recall.": ("a recall", "The losses"),
    "Six miners were killed in the explosion.": ("the explosion", "Six miners were killed"),
    "The earthquake destroyed forty houses.": ("The earthquake", "destroyed forty houses"),
}
NO_FACTS = [
    "Brell denied that the blasting caused the collapse.",
    "Prosecutors say that Brell's speeding caused the crash.",
    "The lawsuit alleges that the patients died because Orrin falsified the tests.",
    "Did the merger trigger the layoffs?",
    "Police asked whether the two sailors were killed in the fire.",
    "The leak may have caused the blast.",
    "The repairs did not cause the derailment.",
    "Vey did not resign because she lost the vote.",
    "Vey left the board, but not because of the inquiry.",
    "The barge sank, possibly because of a collision.",
    "There is no evidence that the vaccine caused the deaths.",
    "Brell is accused of causing the stampede.",
    "If the wall falls, it will cause a flood.",
    "The path leads to a cabin.",
    "Nobody was injured in the crash.",
]
REPORT = "Engineer Ada Moss said that corrosion caused the rupture."
REPORTED_LINK = "Engineer Ada Moss said that the tanker capsized because the cargo shifted."
# These give the events of some links a label of their own.
LABELLING = {
    "b": f"{REPORTED_LINK}\n\nThe river froze on Monday.\n\nThe explosion was the worst in years.",
    "c": "The tanker capsized on Monday.\n\nThe cargo shifted on Monday.",
}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("causes")
    (folder / "story").mkdir()
    (folder / "story" / "a.txt").write_text("\n\n".join(["Invented news", *FACTS, *NO_FACTS, REPORT]))
    for name, text in LABELLING.items():
        (folder / "story" / f"{name}.txt").write_text(f"Invented news\n\n{text}")
    workspace = Workspace(folder / "workspace")
    workspace.ingest_entries(list(find_entries(folder / "story", "story")), ["themes"], 1)
    return workspace


@pytest.fixture(scope="module")
def found(workspace):
    return workspace.sql("SELECT c.*, s.text FROM causes c JOIN sentences s USING (sentence_id)")


@pytest.mark.parametrize("sentence", FACTS)
def test_a_cause_points_to_its_effect(found, sentence):
    assert found.filter(text=sentence).select("cause", "effect").rows() == [FACTS[sentence]]


def test_what_is_no_fact_is_no_cause(found):
    assert found.filter(pl.col("text").is_in(NO_FACTS))["text"].to_list() == []


def test_a_reported_cause_keeps_its_speaker(found):
    [(status, speaker)] = found.filter(text=REPORT).select("status", "speaker").rows()
    assert status == "reported"
    assert "Moss" in speaker


def test_an_edge_is_read_in_its_own_sentence_s_words(workspace):
    chains = workspace.analyze("cause-chains", parameters={"top": 50}).filter(link="cause")
    rows = {text: rest for text, *rest in chains.select("sentence", "cause", "effect", "speaker").rows()}
    assert rows.pop(REPORTED_LINK) == ["the cargo shifted", "the tanker capsized", "Ada Moss"]
    assert rows.keys() & FACTS.keys()
    assert all(row == [*FACTS[text], ""] for text, row in rows.items() if text in FACTS)
    assert rows.keys().isdisjoint(NO_FACTS)


def test_a_theme_has_one_label_everywhere(workspace):
    stored = workspace.sql("SELECT theme_id, label FROM theme_clusters WHERE substantive").rows()
    nodes = workspace.cypher("MATCH (t:Theme) RETURN t.id, t.label").rows()
    assert nodes
    assert set(nodes) <= set(stored)


def test_a_cause_that_does_not_hold_of_the_labels_is_not_shown_between_them(workspace):
    query = "MATCH (a:Theme)-[r:COHERENCE]->(b:Theme) WHERE NOT r.fits_labels RETURN a.id, b.id"
    unfit = set(workspace.cypher(query).rows())
    shown = {(a.id, b.id) for a in workspace.themes(top=100) for b in a.related if b.relation == "cause"}
    assert unfit
    assert unfit.isdisjoint(shown)


def test_a_theme_s_sentence_shows_that_it_denies_the_event(workspace):
    rows = workspace.sql("SELECT sentence_id, theme_id, sentence, status, negated FROM theme_sentences")
    assert "denied" in rows.filter(sentence=NO_FACTS[0])["status"]
    assert rows.filter(sentence=NO_FACTS[6])["negated"].any()
    edges = workspace.cypher(
        "MATCH (s:Sentence)-[e:EXPRESSES]->(t:Theme) RETURN s.id, t.id, e.status, e.negated"
    ).rows()
    listed = {edge for edge in edges if edge[1] in rows["theme_id"]}
    assert listed
    assert listed <= set(rows.drop("sentence").rows())


def test_further_sources_add_less_and_less():
    assert pool([0.4]) == pytest.approx(0.4)
    assert pool([0.36, 0.5]) == pytest.approx(1 - 0.5 * 0.8)
    assert pool([0.4] * 100) == pytest.approx(1 - 0.6**2)
