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
    ],
)
def test_numbers_are_read_in_digits_and_words(text, value, bound):
    assert numbers_in(text) == [(value, bound)]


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
    ],
)
def test_what_revises_a_toll(later, replaced):
    assert outdated(FLOOD, later) == replaced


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
