"""Figures in our own sentences about invented events. They are parsed by the model, since phrasing is the point."""

import datetime

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.parses import parsed
from themeflow.etl.annotate.figures import figures
from themeflow.etl.language.numbers import find_numbers
from themeflow.etl.parse.model import locate_model
from themeflow.etl.stage import Inputs
from themeflow.workspace.stages import STAGES

FLOOD = "A flood in Tessaly killed at least 32 people."


def found(*texts, days=None, origins=None, off_topic=()):
    """The figures of articles published on successive days, or on `days`."""
    ids = [f"d{n}" for n in range(len(texts))]
    dates = [day and datetime.date(2031, 6, day) for day in days or range(2, len(texts) + 2)]
    schema = {"document_id": pl.String, "date": pl.Date, "text": pl.String}
    inputs = Inputs({"documents": pl.DataFrame([ids, dates, texts], schema, orient="col")}, locate_model(None))
    for stage in ("parse", "times"):
        inputs.frames.update(STAGES[stage].run(inputs))
    on_topic = [id not in off_topic for id in ids]
    inputs.frames["origins"] = pl.DataFrame({"document_id": ids, "origin_id": origins or ids, "on_topic": on_topic})
    return figures(inputs)["figures"]


def outdated(*texts, **options):
    return found(*texts, **options).filter("outdated")["value"].to_list()


def numbers_in(text):
    tokens = parsed(" ".join(f"{word}/CD/dep/0" for word in text.split())).documents[0].sentences[0].tokens
    return [(number.value, number.bound) for number in find_numbers(tokens)]


@pytest.mark.parametrize(
    ("text", "value", "bound"),
    [
        ("at least 7,000", 7000, "least"),
        ("Twenty - three", 23, "exact"),
        ("two hundred and fifty", 250, "exact"),
        ("two thousand five hundred", 2500, "exact"),
        ("more than $ 1.5 billion", 1.5e9, "over"),
        ("nearly a dozen", 12, "about"),
        ("tens of thousands", 10_000, "vague"),
        ("a quarter of a million", 250_000, "exact"),
        ("nearly half a billion", 5e8, "about"),
        ("three - quarters of a million", 750_000, "exact"),
        ("two and a half million", 2.5e6, "exact"),
        ("1,20,000", 120_000, "exact"),
        ("2 m people", 2e6, "exact"),
        ("10 m waves", 10, "exact"),
    ],
)
def test_numbers_are_read_in_digits_and_words(text, value, bound):
    assert numbers_in(text) == [(value, bound)]


@pytest.mark.parametrize(
    ("spellings", "value", "currency"),
    [
        (
            "$45m|$45 million|US$45mn|USD45m|45 million US dollars|dlrs 45 million|$45,000,000|$45-million",
            45e6,
            "dollar",
        ),
        ("£4.1bn|£4,100m|4.1 billion pounds|GBP 4.1 bln|£4.1B", 4.1e9, "pound"),
        ("2 trillion yen|¥2tn", 2e12, "yen"),
        ("€5k|5,000 euros|EUR5,000|five thousand euros", 5000, "euro"),
        ("€1,5 million|1.5m euros", 1.5e6, "euro"),
        ("Rs 40 crore|Rs.40 crore|₹40cr|4,000 lakh rupees|400 million rupees", 4e8, "rupee"),
        ("A$250,000|a quarter of a million Australian dollars", 250_000, "aud"),
    ],
)
def test_a_sum_is_one_figure_in_any_spelling(spellings, value, currency):
    texts = [f"The storm caused damage of {spelling} in Tessaly." for spelling in spellings.split("|")]
    rows = found(*texts).select("measure", "value", "currency", "latest").rows()
    assert rows == [("damage (Tessaly)", value, currency, True)] * len(texts)


@given(st.integers(0, 10**12))
def test_any_number_in_digits_is_read_back(value):
    assert numbers_in(f"{value:,}") == [(value, "exact")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The storm left 12 dead and 40 injured.", [("dead", 12), ("injured", 40)]),
        ("The death toll rose to 7,000 on Friday.", [("dead", 7000)]),
        ("Rescuers have found 54 bodies.", [("dead", 54)]),
        ("Hundreds are dead and 90 people are still missing.", [("dead", 200), ("missing", 90)]),
        ("The fire claimed nine lives and destroyed 300 homes.", [("dead", 9), ("destroyed", 300)]),
        ("Police arrested twenty-three protesters.", [("arrested", 23)]),
        ("The storm caused $2 billion in damage.", [("damage", 2e9)]),
        ("Two gunmen killed 12 people.", [("dead", 12)]),
        ("The quake claimed more than 900 victims.", [("dead", 900)]),
        ("Twelve people lost their lives.", [("dead", 12)]),
        ("Deaths from the fever have climbed to 61.", [("dead", 61)]),
        ("An inquiry into the 54-death crash opened.", [("dead", 54)]),
        ("The blast killed 35 people and left another 125 wounded.", [("dead", 35), ("injured", 125)]),
        ("Another 12 people died.", []),
        ("The raid led to the arrest of 30 people.", [("arrested", 30)]),
        ("The firm recalled 15 million pounds of beef.", [("recalled", 15e6)]),
        ("The court will hear 80 cases.", []),
        ("A 54-year-old man died 20 miles from home.", []),
        ("No one was killed.", []),
    ],
)
def test_what_a_number_counts(text, expected):
    assert found(text).select("kind", "value").rows() == expected


@pytest.mark.parametrize(
    ("later", "replaced"),
    [
        ("The death toll from the flood rose to 54.", [32]),
        ("Rescuers have recovered 54 bodies from the flood in Tessaly.", [32]),
        ("Hundreds of people died in the flood in Tessaly.", [32]),
        ("Officials lowered the death toll from the flood to 12.", [32]),
        ("The death toll rose from 32 to 54.", [32]),
        ("The flood in Tessaly killed more than 30 people.", []),
        ("The flood in Tessaly killed dozens of people.", []),
        ("The death toll could reach 100.", []),
        ("The death toll was initially put at 20.", [20]),
        ("A flood in Tessaly killed 400 people in 1987.", []),
        ("The flood killed five children.", []),
        ("The flood killed 50 people in Norway.", []),
        ("The flood in Tessaly killed 54 people, including 12 children.", [32]),
        ("Twenty children died in the flood in Tessaly.", []),
        ("Twenty people were among the dead in Tessaly.", []),
        ('"I counted 25 bodies in Tessaly," a farmer said.', []),
        ("A reporter saw about 40 bodies in Tessaly.", []),
        ("Rescuers have recovered 25 bodies in Tessaly.", []),
        ("The main hospital in Tessaly received 28 bodies.", []),
        ("A doctor at the Sella clinic said 20 people had died.", []),
        ("The flood killed 25 people in the village of Orna alone.", []),
        ("A survivor said about 20 people had drowned.", []),
        ("Residents said that 90 people had died.", []),
        ("The town buried its 20 dead.", []),
        ("Divers found 13 more bodies, taking the total to 45.", [32]),
        ("It was the worst flood since the Sella burst its banks with the loss of 90 lives.", []),
        ("Activists claimed that 90 people had died.", []),
        ("The government denied that 90 people were killed.", []),
        ("Did 90 people die?", []),
        ("Up to 90 people are feared dead.", []),
        ("The toll is expected to rise to 90.", []),
        ("The dam's owner is accused of killing 40 people in the flood.", [32]),
        ("In one village, the flood killed 20 people.", []),
        ("The flood that struck Tessaly also killed 60 people in neighbouring Norland.", []),
    ],
)
def test_what_revises_a_toll(later, replaced):
    assert outdated(FLOOD, later) == replaced


@pytest.mark.parametrize(
    ("earlier", "later", "replaced"),
    [
        ("The flood caused losses of £800m.", "The cost of the flood has risen to £1.2bn.", [8e8]),
        ("The storm caused $2bn in damage.", "The storm caused damage of 3 billion euros.", []),
        ("Norvik made a $4bn bid for Tessa Mills.", "Norvik raised its offer to $4.5 billion.", [4e9]),
        ("The court fined Norvik $5m.", "Judges cut the fine to $2m on appeal.", [5e6]),
        ("The court fined Norvik $5m.", "The court fined Tessa Mills $7m.", []),
        ("The court fined Norvik $5m.", "Judges cut the fine on Tessa Mills to $2m.", []),
        ("Witnesses said 20 people were killed.", "The death toll rose to 54.", [20]),
        ("A ferry sank off Tarnwick, killing 84 people.", "A bus crashed in Norland, killing 90 people.", []),
        ("The appeal has raised £200,000.", "The appeal has now raised a quarter of a million pounds.", [200_000]),
        ("Norvik agreed to buy Tessa for $3.4bn.", "Norvik raised the price of the deal to $4bn.", [3.4e9]),
        ("Norvik recalled 40,000 cars.", "Norvik widened the recall to 90,000 vehicles.", [40_000]),
        ("The outbreak has sickened 40 people.", "Officials have confirmed 75 cases.", [40]),
        ("The crash killed all 121 people on board.", '"I saw about 80 dead bodies," a farmer said.', []),
        ("The crash killed all 121 people on board.", "The two bombs killed 123 people.", []),
        ("A nurse said she had counted 14 bodies.", "The death toll rose to 54.", []),
        ("Storms killed 12 people in Spain.", "Storms that crossed Spain killed 30 people in France.", []),
        ("The death toll passed 120,000.", "The toll passed 121,000. The UN says the toll is 150,000.", [120e3, 121e3]),
    ],
)
def test_what_revises_a_sum_or_a_count(earlier, later, replaced):
    assert sorted(outdated(earlier, later)) == replaced


def test_the_central_figure_is_the_one_that_articles_open_with():
    rows = found(f"{FLOOD} It caused $2m in damage.", "The death toll rose to 54. Police arrested nine looters.")
    assert rows.filter("central", "latest")["value"].to_list() == [54]


def test_a_figure_told_in_passing_is_not_central():
    text = "The council met. It chose a mayor. She thanked the voters. A fire had killed three people."
    assert found(text)["central"].to_list() == [False]


def test_a_part_is_kept_apart_from_the_total():
    first = "Storms killed 62 people across Europe. In Poland, 32 people died."
    rows = found(first, "The death toll in Poland rose to 85.")
    assert rows.select("measure", "value", "outdated").rows() == [
        ("dead (Europe)", 62, False),
        ("dead (Poland)", 32, True),
        ("dead (Poland)", 85, False),
    ]


def test_bombings_on_different_days_are_different_events():
    texts = "A bomb killed 12 people in Tessaly on Monday.", "A bomb killed 20 people in Tessaly on Friday."
    assert outdated(*texts, days=[2, 6]) == []


def test_a_toll_that_names_its_victims_is_still_the_toll():
    assert outdated("An explosion killed 12 miners.", "The death toll from the explosion rose to 30.") == [12]


def test_a_price_may_fall():
    assert outdated("The price of cherries rose to $9.", "The price of cherries fell to $4.") == [9]


@pytest.mark.parametrize("days", [[2, 2], [None, None]])
def test_without_an_order_the_larger_toll_is_the_later(days):
    rows = found("A flood in Tessaly killed 54 people.", FLOOD, days=days)
    assert rows["outdated"].to_list() == [False, True]
    assert rows["disputed"].to_list() == [days[0] is not None] * 2


def test_neither_a_late_reprint_nor_an_off_topic_article_revises():
    first, second = "A flood in Tessaly killed 32 people.", "The death toll from the flood rose to 54."
    assert outdated(first, second, first, origins=["d0", "d1", "d0"]) == [32, 32]
    assert outdated(first, second, off_topic=["d1"]) == []


def test_the_day_of_a_later_event_does_not_date_the_toll():
    first = "A flood in Tessaly killed at least 32 people on Sunday."
    later = "Vey resigned on Monday, a week after the flood of the Sella killed at least 52 people in Tessaly."
    last = "The flood in Tessaly killed 54 people, officials said."
    assert outdated(first, later, last, days=[2, 9, 11]) == [32, 52]


def test_those_who_are_still_missing_are_counted():
    assert outdated("Divers searched for four people who are still missing.", "One person remains missing.") == [4]
