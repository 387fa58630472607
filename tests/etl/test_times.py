"""Time rules on explicit parses of invented sentences."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.parses import parsed
from themeflow.etl.annotate.times import times

WEDNESDAY = date(2031, 3, 5)
PAST = "Crews/NNS/nsubj/1 sailed:sail/VBD/ROOT/1"
FUTURE = "Will/MD/aux/1 sail/VB/ROOT/1"


def found(clause, phrase, today=WEDNESDAY):
    sentence = " ".join([clause, *(word if "/" in word else f"{word}/NN/npadvmod/1" for word in phrase.split())])
    return times(parsed(sentence, date=today))["times"].select("text", "value").rows()


@pytest.mark.parametrize(
    ("clause", "phrase", "value"),
    [
        (PAST, "yesterday", "2031-03-04"),
        (PAST, "the day before yesterday", "2031-03-03"),
        (PAST, "last night", "2031-03-04"),
        (PAST, "this morning", "2031-03-05"),
        (FUTURE, "tomorrow evening", "2031-03-06"),
        (PAST, "Monday", "2031-03-03"),
        (FUTURE, "Monday", "2031-03-10"),
        (PAST, "Wednesday", "2031-03-05"),
        (PAST, "last Wednesday", "2031-02-26"),
        (FUTURE, "Friday of next week", "2031-03-14"),
        (PAST, "Thursday", None),
        (PAST, "Dec. 30", "2030-12-30"),
        (FUTURE, "Dec. 30", "2031-12-30"),
        (PAST, "last Oct. 23", "2030-10-23"),
        (PAST, "4 July 1988", "1988-07-04"),
        (PAST, "Christmas Eve", "2030-12-24"),
        (PAST, "Thanksgiving Day", "2030-11-28"),
        (PAST, "three days ago", "2031-03-02"),
        (PAST, "forty days ago", "2031-01-24"),
        (PAST, "three days later", None),
        (PAST, "last week", "2031-W09"),
        (PAST, "last March", "2030-03"),
        (FUTURE, "next month", "2031-04"),
        (FUTURE, "April next year", "2032-04"),
        (PAST, "last year", "2030"),
    ],
)
def test_span_and_value(clause, phrase, value):
    assert found(clause, phrase) == [(phrase, value)]


@pytest.mark.parametrize("count", ["forty two", "a hundred and forty", "sixty or seventy"])
def test_part_of_a_count_gives_no_date(count):
    assert [value for _, value in found(PAST, f"{count} days ago")] == [None]


@pytest.mark.parametrize(
    "phrase",
    [
        "USA Today",
        "Black Friday",
        "every Monday",
        "on Mondays",
        "it may",
        "Theresa May",
        "the last week",
        "with 2000 tons",
    ],
)
def test_look_alikes_are_not_dates(phrase):
    assert found(PAST, phrase) == []


def test_an_unknown_document_date_leaves_relative_dates_unresolved():
    assert found(PAST, "Monday and in May 2029", None) == [("Monday", None), ("May 2029", "2029-05")]


def test_a_date_in_another_year_is_not_put_in_this_one():
    assert found(PAST, "June 4 of that year") == [("June 4", None)]


def test_a_range_shares_its_year():
    assert found(PAST, "Dec. 30 to Jan. 2 , 2020") == [("Dec. 30", "2019-12-30"), ("Jan. 2, 2020", "2020-01-02")]


def test_a_future_verb_does_not_date_a_ruling():
    assert found(FUTURE, "Monday/NNP/poss/4 's/POS/case/2 ruling/NN/dobj/1") == [("Monday", "2031-03-03")]


WORDS = "last next this Monday May Feb. 29 31st 2031 , - of the day week weekend year ago a today Christmas Eve in 999"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=8), st.none() | st.dates())
def test_any_words_give_ordered_spans_and_periods(words, today):
    sentence = " ".join([PAST, *(f"{word}/NN/npadvmod/1" for word in words)])
    previous = 0
    for row in times(parsed(sentence, date=today))["times"].iter_rows(named=True):
        assert previous <= row["start_token"] < row["end_token"]
        assert row["value"] is None or (row["first_day"] <= row["last_day"] and (today or not row["relative"]))
        previous = row["end_token"]
