"""Labels, on invented sentences as the real parser reads them."""

import datetime
from dataclasses import replace

import polars as pl
import pytest

from themeflow.etl.parse.model import locate_model
from themeflow.etl.stage import Inputs
from themeflow.graph.themes.labels import label_themes
from themeflow.graph.themes.statements import statement
from themeflow.workspace.stages import with_required

# An article, the word that names the theme, and its label. "=" is the article's one sentence, whole.
CASES = [
    ("Prosecutors say that Olaf Brandt killed his neighbour.", "killed", "="),
    ("Olaf Brandt denied that he killed his neighbour.", "killed", "="),
    ("The council rejected a proposal to close the harbour.", "rejected", "="),
    ("Police did not arrest Anton Vey at the border.", "arrest", "="),
    ("If the river rises again, the dam will collapse.", "collapse", "="),
    ("Anton Vey chose to rest at home rather than paint.", "rest", "="),
    (
        "Olaf Brandt poisoned the well, prosecutors said on Monday.",
        "poisoned",
        "Prosecutors said that Olaf Brandt poisoned the well",
    ),
    (
        "The guards started the fire, according to two prisoners.",
        "started",
        "According to two prisoners, the guards started the fire",
    ),
    (
        "The mayor took the money, said Ilse Karvan, a former clerk.",
        "took",
        "Ilse Karvan said that the mayor took the money",
    ),
    (
        "But Ilse Karvan, who has led the party for years, resigned on Monday.",
        "resigned",
        "Ilse Karvan resigned on Monday",
    ),
    (
        "Schools closed across the region after a storm flooded the valley.",
        "flooded",
        "A storm flooded the valley",
    ),
    (
        "Mr. Anton Vey spoke to the staff on Monday. He resigned from the board.",
        "resigned",
        "Anton Vey resigned from the board",
    ),
    ("Mr. Anton Vey met Mr. Olaf Brandt on Monday. He resigned from the board.", "resigned", None),
    ("He stole the money from the school, Anton Vey said.", "stole", None),
    ("The drug, the researchers found, caused the illness.", "caused", "="),
    (
        "Prosecutors described Vey, who is said to be the mayor's cousin, as the leader of a gang of dock thieves.",
        "described",
        "=",
    ),
    ("The council moved Anton Vey, who ran the northern docks for years, to the head of the list.", "moved", "="),
    ("Ten million The Harbour Data Center announced that it had valued the fleet.", "announced", None),
    ("Rising costs The council closed the harbour on Monday.", "closed", None),
    (
        "Most of the old marshes are dying because of sewage, the draining of ponds and other causes, the Lake "
        "Wildlife Union (LWU) said Friday.",
        "dying",
        None,
    ),
    ("Did the guards start the fire in the prison?", "start", None),
    ("I think that the minister lied to the court.", "lied", None),
    ("The following commentaries are listed on the main budget.", "listed", None),
    ("That caused the collapse of the old bridge.", "caused", None),
    ("Since 2029, the price that the town's households pay for their water has gone up by 28 percent.", "gone", "="),
    (
        "Once built, the new plant on the river could have supplied enough power for all of Tessaly and its ports.",
        "supplied",
        "=",
    ),
    ("The quarrel began, Ilse Karvan said, when the mayor sold the boat.", "began", None),
    ("Many of the sailors were ill, and most had drunk the water.", "drunk", None),
    ("Anton Vey died on Monday after two guards attacked him in the hall.", "attacked", None),
    ("Prosecutors laid out their case on Monday. Anton Vey forged the receipts.", "forged", None),
    (
        "Edda Moor wrote in a statement:\n\nThe board shredded the files.",
        "shredded",
        "According to Edda Moor: The board shredded the files",
    ),
]
TOLLS = ["The flood killed 12 people in Tessaly.", "The flood killed 31 people in Tessaly."]
FORECAST = ["The council approved the new harbour plan.", "The council will approve the new harbour plan."]
REPORTED = "Witnesses said that the crowd fled after Olaf Brandt fired a gun."
FLOODS = ["Muddy water flooded the lower town.", "The dam burst on Monday, flooding the lower town."]
DEATHS = ["The old ferryman was dead by noon.", "The old ferryman was not dead at noon."]
TEXTS = [*(case[0] for case in CASES), *FLOODS, *DEATHS, *TOLLS, *FORECAST, REPORTED]


@pytest.fixture(scope="module")
def inputs():
    days = [datetime.date(2031, 3, 1) + datetime.timedelta(number) for number in range(len(TEXTS))]
    documents = pl.DataFrame({"document_id": [f"d{n:02}" for n in range(len(TEXTS))], "date": days, "text": TEXTS})
    headings = documents.select("document_id", title=pl.lit(None, pl.String), url=pl.lit(None, pl.String))
    found = Inputs({"documents": documents, "headings": headings}, locate_model(None), "invented")
    for stage in with_required(["stances", "origins"]):
        found.frames.update(stage.run(found))
    return found


def member(inputs, text, word):
    sentence = inputs.documents[TEXTS.index(text)].sentences[-1]
    return sentence, next(token for token in sentence.tokens if token.text == word)


@pytest.mark.parametrize(("text", "word", "expected"), CASES)
def test_a_label_is_a_whole_statement_or_nothing(inputs, text, word, expected):
    [label] = label_themes(inputs, [[member(inputs, text, word)]])
    assert (label and label.text) == (text[:-1] if expected == "=" else expected)


def test_a_label_carries_its_status_and_speaker(inputs):
    [label] = label_themes(inputs, [[member(inputs, *CASES[1][:2])]])
    assert (label.status, label.speaker) == ("denied", "Olaf Brandt")


def test_a_clause_is_not_lifted_out_of_a_report(inputs):
    [label] = label_themes(inputs, [[member(inputs, REPORTED, "fired")] * 2])
    assert label.text.startswith("Witnesses said")


def test_the_later_and_the_more_settled_member_gives_the_label(inputs):
    tolls = [member(inputs, text, "killed") for text in TOLLS]
    plans = [member(inputs, FORECAST[0], "approved"), member(inputs, FORECAST[1], "approve")]
    assert [label.text + "." for label in label_themes(inputs, [tolls, plans])] == [TOLLS[1], FORECAST[0]]


def test_a_label_does_not_tell_a_larger_theme_first(inputs):
    floods = [member(inputs, FLOODS[0], "flooded"), member(inputs, FLOODS[1], "flooding")]
    _, label = label_themes(inputs, [[member(inputs, FLOODS[1], "burst")] * 3, floods])
    assert label.text + "." == FLOODS[0]


def test_a_negated_adjective_does_not_speak_for_its_theme(inputs):
    [label] = label_themes(inputs, [[member(inputs, text, "dead") for text in DEATHS]])
    assert label.text + "." == DEATHS[0]


def test_two_themes_of_one_clause_do_not_share_a_label(inputs):
    flood, killing = label_themes(inputs, [[member(inputs, TOLLS[0], word)] for word in ("flood", "killed")])
    assert (flood, killing.text) == (None, TOLLS[0][:-1])


def test_a_statement_does_not_depend_on_the_words_asked_about_before(inputs):
    words = [(each, word) for document in inputs.documents for each in document.sentences for word in each.tokens]
    alone = {word: statement(replace(sentence), word) for sentence, word in words}
    assert any(alone.values())
    for order in (words, words[::-1]):
        copies = {sentence: replace(sentence) for sentence, _ in words}
        assert {word: statement(copies[sentence], word) for sentence, word in order} == alone
