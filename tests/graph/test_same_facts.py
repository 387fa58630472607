"""Each story here is invented: one sentence, and other articles that do or do not state its fact."""

import sys

import pytest

from tests.stories import write_story
from themeflow import Workspace
from themeflow.graph.story.facts import index
from themeflow.graph.story.facts.claim import Claim
from themeflow.summarize.repeats import Repeats

ARREST = "Police arrested the captain of the ferry on suspicion of negligence."
SANK = "The ferry sank in a storm off Kesh, killing 54 people."
DIVERS = "The navy sent 40 divers to the wreck of the ferry."
SUED = "Ilse Karvan sued Tomas Vey over the collapse of the harbour wall."
WINDS = "Gale-force winds extended about 105 miles from the centre of the storm."
REEDS = "Reeds grow in beds along the Kesh estuary and their roots bind the mud, shielding the dykes."
DYE = "The red dye can raise the risk of gout, but the risk is likely to be very small."
SUPPORT = [
    ("The child's body was recovered from the Kesh weir.", "The man's body was recovered from the Kesh weir.", False),
    ("The sandbank moves.", "The regatta was cancelled because the sandbank moved.", False),
    (WINDS, "Gale-force winds extended 105 miles from the storm's centre.", True),
    (WINDS, "Gale-force winds extended 115 miles from the storm's centre.", False),
    (REEDS, "Reeds grow in beds along the Kesh estuary, and their roots bind the mud.", True),
    (REEDS, "Reeds grow in beds along the Kesh estuary and have long roots.", False),
    (DYE, "The red dye can raise the risk of gout, but it is not possible to quantify the risk.", False),
    (ARREST, "The ferry's captain was arrested by police, who suspect negligence.", True),
    (ARREST, "Police arrested the ferry's captain for negligence, but did not name him.", True),
    (ARREST, "Police have not arrested the captain of the ferry on suspicion of negligence.", False),
    (ARREST, "Police denied that they arrested the captain of the ferry for negligence.", False),
    (ARREST, "Police may arrest the captain of the ferry on suspicion of negligence.", False),
    (ARREST, "Police will arrest the captain of the ferry on suspicion of negligence.", False),
    (ARREST, "Police decided against arresting the ferry captain on suspicion of negligence.", False),
    (ARREST, "Reports that police arrested the ferry captain on suspicion of negligence are untrue.", False),
    (ARREST, "Nobody arrested the captain of the ferry on suspicion of negligence.", False),
    (ARREST, "The inquiry ends unless police arrest the ferry captain on suspicion of negligence.", False),
    (ARREST, "Did police arrest the captain of the ferry on suspicion of negligence?", False),
    (ARREST, "Police cleared the ferry captain of negligence.", False),
    (ARREST, "Police arrested a thief.", False),
    (SANK, "Officials said that 54 people died when the ferry sank off Kesh in a storm.", True),
    (SANK, "A storm sank the ferry off Kesh and killed 32 people.", False),
    (SANK, "The ferry sank in a storm off Kesh, killing many people.", False),
    (
        "A 2029 study by the Kesh Marine Institute concluded that night crossings double the risk of a wreck.",
        "A 2029 study by the Kesh Marine Institute concluded that new ferries burn less fuel.",
        False,
    ),
    (DIVERS, "Forty divers were sent to the ferry's wreck by the navy.", True),
    (DIVERS, "Twelve divers were sent to the ferry's wreck by the navy.", False),
    (SUED, "Tomas Vey was sued by Ilse Karvan over the harbour wall's collapse.", True),
    (SUED, "Tomas Vey sued Ilse Karvan over the collapse of the harbour wall.", False),
    (SUED, "Ilse Karvan sued Anna Brod over the collapse of the harbour wall.", False),
    ("The harbour of Kesh reopened to shipping on June 3.", "Kesh reopened its harbour to shipping on June 13.", False),
]
REPEATS = [
    (
        "A farmer threw two eggs at Mayor Odile Brandt during a rally in Sell on Friday.",
        "Guards removed a man who hurled eggs at Mayor Odile Brandt on Friday.",
        True,
    ),
    (
        "Halbrook Foods withdrew its cheese from shops on Monday after a study found bacteria.",
        "Shares in Halbrook Foods fell after it withdrew the cheese on Monday.",
        True,
    ),
    (SANK, "A storm sank the ferry off Kesh and killed 32 people.", True),
    (SANK, "The minister resigned over the sinking of the ferry off Kesh.", False),
    ("A blaze gutted the Dunmarrow library on Tuesday.", "Fire destroyed the library in Dunmarrow on Tuesday.", True),
    (
        "President Anders Holt opened a bridge on Saturday.",
        "President Anders Holt vetoed the budget on Saturday.",
        False,
    ),
    ("A bomb exploded at the market in Sell.", "The explosion in Sell led the government to close the border.", False),
    (SANK, "The ferry was built in Kesh for the island trade.", False),
    (SUED, "Ilse Karvan grew up beside the harbour and runs a bakery.", False),
]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    """One article for each sentence."""
    texts = dict.fromkeys(text for case in SUPPORT + REPEATS for text in case[:2])
    articles = {f"{number}.txt": f"Report\n\nJune 14, 2031\n\n{text}\n" for number, text in enumerate(texts)}
    built = Workspace(tmp_path_factory.mktemp("built"))
    built.ingest(write_story(tmp_path_factory.mktemp("news") / "kesh", articles), jobs=1)
    return built


@pytest.fixture(scope="module")
def facts(workspace):
    rows = workspace.sql(
        """SELECT a.text AS one, b.text AS other, repeats, supports FROM same_facts f
        JOIN sentences a ON a.sentence_id = f.sentence_id JOIN sentences b ON b.sentence_id = f.other_id"""
    )
    return {column: set(rows.filter(column)["one", "other"].rows()) for column in ("repeats", "supports")}


@pytest.mark.parametrize(("text", "other", "supports"), SUPPORT)
def test_support_has_the_same_event_stance_people_figures_and_day(facts, text, other, supports):
    assert ((text, other) in facts["supports"]) == supports


@pytest.mark.parametrize(("text", "other", "repeats"), REPEATS)
def test_a_repeat_may_be_in_other_words_or_a_side_clause(facts, text, other, repeats):
    assert ((text, other) in facts["repeats"]) == ((other, text) in facts["repeats"]) == repeats


def test_a_toll_in_other_words_is_a_repeat(tmp_path):
    texts = ("Twelve miners died when a shaft fell in at Teller.", "A cave-in at the Teller pit killed 12 workers.")
    articles = {f"{number}.txt": f"Report\n\nJune 14, 2031\n\n{text}\n" for number, text in enumerate(texts)}
    built = Workspace(tmp_path / "built")
    built.ingest(write_story(tmp_path / "teller", articles), jobs=1)
    assert built.sql("SELECT repeats FROM same_facts")["repeats"].to_list() == [True, True]


def test_the_span_of_a_repeat_leaves_out_what_is_news(workspace):
    spans = workspace.sql(
        """SELECT a.text AS one, b.text AS other, a.text[f.start_char + 1 : f.end_char] AS span FROM same_facts f
        JOIN sentences a ON a.sentence_id = f.sentence_id JOIN sentences b ON b.sentence_id = f.other_id"""
    )
    withdrawal, shares, _ = REPEATS[1]
    assert spans.filter(one=shares, other=withdrawal)["span"].item() == "withdrew"


def test_the_graph_has_an_edge_for_each_repeat(workspace, facts):
    edges = workspace.cypher("MATCH (a:Sentence)-[:REDUNDANT]-(b:Sentence) RETURN a.text AS one, b.text AS other")
    assert set(edges.rows()) == facts["repeats"]


def test_a_large_collection_judges_few_pairs_for_each_sentence(workspace):
    claim = Claim.loads(workspace.sql("SELECT claim FROM claims ORDER BY length(claim) DESC")["claim"][0])
    assert len(index.Index([claim] * 500, whole=True).near(claim)) == 500
    assert len(index.Index([claim] * 500, whole=False).near(claim)) == 8


def test_repeats_that_a_large_collection_did_not_store_are_found(workspace, facts, monkeypatch):
    monkeypatch.setattr(sys.modules[Repeats.__module__], "SMALL", 0)
    with workspace.ready(["same_facts"]) as (session, [name]):
        collection = session.collection(name)
        texts = dict(collection.sentences["sentence_id", "text"].iter_rows())
        repeats = Repeats(collection, list(texts), collection.sql("facts/repeats").clear())
        found = {(text, texts[other]) for id, text in texts.items() for other in repeats.of(id) - {id}}
    assert found == facts["repeats"]
