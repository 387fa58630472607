"""The story here is invented."""

import datetime

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from themeflow.etl.parse.model import locate_model
from themeflow.etl.stage import Inputs
from themeflow.graph.story.fitness.features import read_features
from themeflow.graph.story.fitness.model import JUDGEMENTS, shipped_model
from themeflow.sql import collection_frame
from themeflow.workspace.stages import with_required

SANK = "A crowded ferry sank in a storm off the island of Kesh on Monday, killing at least 54 people, officials said."
TOLL = "At least 54 people died on Monday when a ferry sank in a storm off Kesh, the coast guard said."
ARREST = "Police arrested the captain of the ferry on Tuesday on suspicion of negligence."
CONDOLENCE = "President Ilse Karvan sent her condolences to grieving families on Tuesday."
OVERLOADED = "The ferry was carrying 300 passengers when it sank, twice its legal limit."
COLOUR = "A stray dog slept beside a pile of fishing nets."
FEELING = '"I just cannot believe it," a shopkeeper said.'
PROPOSAL = "The proposal was also rejected by the other committee."
STUDY = "Such findings were left out of the study."
STORY = (
    [SANK, OVERLOADED, "Divers searched the wreck of the ferry for 20 missing passengers.", FEELING, COLOUR],
    [TOLL, "The ferry had 300 passengers on board, though its limit was 150.", "Engineers urged new rules.", PROPOSAL],
    [f"{ARREST[:-1]}, a day after it sank off Kesh.", "The storm had closed most ports.", STUDY],
    [CONDOLENCE, "The ferry sank off Kesh in a storm, and 54 people died.", ARREST],
)


def analysed(*articles, step=0):
    ids = [f"d{n}" for n in range(len(articles))]
    days = [datetime.date(2031, 3, 4 + step * n) for n in range(len(ids))]
    columns = [ids, days, ["\n\n".join(article) for article in articles]]
    documents = pl.DataFrame(columns, {"document_id": pl.String, "date": pl.Date, "text": pl.String}, orient="col")
    headings = documents.select("document_id", title=pl.lit(None, pl.String), url=pl.lit(None, pl.String))
    inputs = Inputs({"documents": documents, "headings": headings}, locate_model(None))
    for stage in with_required(["fitness"]):
        inputs.frames.update(stage.run(inputs))
    return inputs


@pytest.fixture(scope="module")
def story():
    return analysed(*STORY)


@pytest.fixture(scope="module")
def chances(story):
    rows = story["fitness"].join(story["sentences"], "sentence_id")
    return {judgement: dict(rows.select("text", judgement).iter_rows()) for judgement in JUDGEMENTS}


def test_the_main_event_opens_and_a_condolence_does_not(chances):
    opener = chances["opener"]
    assert max(opener, key=opener.get) in (SANK, TOLL)
    assert opener[SANK] > 0.5 > max(opener[own] for own in (CONDOLENCE, OVERLOADED, COLOUR, PROPOSAL))


def test_a_sentence_that_presumes_something_unsaid_does_not_stand_alone(chances):
    alone = chances["alone"]
    assert max(alone[PROPOSAL], alone[STUDY]) < 0.5 < min(alone[SANK], alone[OVERLOADED], alone[ARREST])


def test_colour_and_feelings_are_not_worth_their_words(chances):
    worth = chances["worth"]
    assert max(worth[COLOUR], worth[FEELING]) < 0.5 < min(worth[SANK], worth[OVERLOADED], worth[ARREST])


def test_a_forecast_is_less_current_once_later_articles_have_come():
    forecast = "Divers will search the wreck of the ferry for the missing passengers on Wednesday."

    def current(*articles):
        inputs = analysed(*articles, step=1)
        return dict(inputs["fitness"].join(inputs["sentences"], "sentence_id")["text", "current"].iter_rows())

    early, late = current([SANK, forecast], *STORY[1:]), current([SANK], *STORY[1:3], [*STORY[3], forecast])
    assert early[forecast] < 0.5 < late[forecast]
    assert early[ARREST] > 0.8


def test_every_feature_has_a_weight(story):
    assert set(read_features(story).columns) - {"sentence_id", "words"} <= set(shipped_model().weights["feature"])


@pytest.mark.parametrize("articles", [STORY[:1], [[SANK]], [["Ferry news"]], [["Ferry news"], [SANK]], [["It is so."]]])
def test_each_usable_sentence_has_one_row_however_little_there_is(articles):
    inputs = analysed(*articles)
    found = inputs["fitness"]
    assert found.schema == collection_frame("fitness").schema
    assert sorted(found["sentence_id"]) == sorted(inputs["sentences"].filter("usable")["sentence_id"])
    assert all(found[judgement].is_between(0, 1).all() for judgement in JUDGEMENTS)


@given(st.data())
def test_a_feature_beyond_what_training_saw_counts_no_further(data):
    model = shipped_model()
    name, high = data.draw(st.sampled_from(model.weights["feature", "high"].rows()))
    beyond = [high, high + data.draw(st.floats(0, 1e12))]
    found = model.chances(pl.DataFrame({"sentence_id": ["a", "b"], "words": [["ferry"]] * 2, name: beyond}))
    assert found.row(0)[1:] == found.row(1)[1:]
