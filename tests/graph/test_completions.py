"""Completions, in our own sentences about invented events. Each article is one sentence, or a few."""

import datetime

import pytest

from tests.graph.test_standing import analysed
from themeflow.etl.language.edits import Edit, apply_edits
from themeflow.etl.language.stems import stems

MONDAY = datetime.date(2031, 3, 3)
SANK = "A crowded ferry sank off Lenn on Monday"
TOLL = f"{SANK}, killing at least 32 people."
ARRESTS = (
    "Police arrested Tomas Vey in Norway on Monday after a long hunt for the banker.",
    "The banker Tomas Vey was arrested in Norway on Monday, and his lawyer is on her way to see him.",
)


def completed(first, *later):
    """The first article's lead with each of its completions, by kind. Each article is a day later than the last."""
    dates = [MONDAY + datetime.timedelta(days) for days in range(len(later) + 1)]
    inputs = analysed(first, *later, dates=dates, stages=["completions"])
    texts = dict(inputs["sentences"]["sentence_id", "text"].rows())
    found = {}
    for id, start, end, replacement, kind, other, low, high in inputs["completions"].rows():
        if kind != "day":
            assert set(stems(replacement)) <= set(stems(f"{texts[other][low:high]} {texts[id][start:end]}"))
        if id == "d0-0":
            found[kind] = apply_edits(texts[id], [Edit(start, end, replacement, kind)])
    return found


@pytest.mark.parametrize(
    ("lead", "later", "shown"),
    [
        (f"{SANK}.", TOLL, TOLL),
        (f"{SANK}, killing nine people.", TOLL, TOLL),
        (f"{SANK} and killed nine people.", TOLL, f"{SANK} and killed at least 32 people."),
        (f"{SANK}.", "At least 32 people were killed when the crowded ferry sank off Lenn.", TOLL),
        (f"{SANK}, police said.", f"{TOLL[:-1]}, police said.", f"{TOLL[:-1]}, police said."),
        (
            "The dam collapsed on Monday, killing nine people.",
            "The death toll from the collapse of the dam rose to 32.",
            "The dam collapsed on Monday, killing 32 people.",
        ),
        (
            "A strong earthquake struck Peru on Monday.",
            "The earthquake killed at least 32 people in Peru.",
            "A strong earthquake struck Peru on Monday, killing at least 32 people.",
        ),
    ],
)
def test_a_lead_takes_the_latest_toll(lead, later, shown):
    assert completed(lead, later) == {"toll": shown}


@pytest.mark.parametrize(
    ("lead", "later"),
    [
        (f"{SANK}.", [f"{TOLL[:-1]}, police said."]),
        (f"{SANK}, killing nine people, police said.", [f"{TOLL[:-1]}, officials said."]),
        (f"{SANK}.", [f"Rebels claimed that a{TOLL[1:]}"]),
        (f"{SANK}.", [TOLL, "The death toll from the ferry disaster rose to 47, officials said."]),
        (f"{SANK}.", ["A bus crashed in Peru on Tuesday, killing at least 32 people."]),
        (f"{SANK} after it hit a rock.", [TOLL]),
        (f'"{SANK}," Ana Tesk said.', [f"{TOLL[:-1]}, Ana Tesk said."]),
        (f"{SANK}, killing nine people instantly.", [TOLL]),
        (f"{SANK}, killing nine people, including two of its crew.", [TOLL]),
        ("A bomb exploded near a market in Peru.", ["A bomb exploded at a mosque in Peru, killing 12 people."]),
        ("A fishing boat sank off Peru on Monday.", ["A patrol boat sank off Peru on Monday, killing 12 people."]),
        ("The school roof collapsed in Peru on Monday.", ["The collapse of a dam killed 32 people in Peru."]),
        ("Floods hit Peru on Monday, killing nine people.", ["Floods hit Peru all week, killing 32 people."]),
        ("A small earthquake shook Peru on Monday.", ["The earthquake killed 500 people in Peru in 2007."]),
        ("A second earthquake struck Peru on Monday.", ["The earthquake killed at least 32 people in Peru."]),
        ("A strong earthquake shook Chile on Monday.", ["The earthquake killed at least 32 people in Peru."]),
        ("A strong typhoon struck Taiwan on Monday.", ["The typhoon killed at least 32 people."]),
    ],
)
def test_a_toll_is_not_added_where_it_might_be_false(lead, later):
    assert "toll" not in completed(lead, *later)


def test_the_place_and_day_come_from_two_articles_that_agree():
    assert completed("Police arrested Tomas Vey after a hunt.", *ARRESTS) == {
        "place": "Police arrested Tomas Vey in Norway after a hunt.",
        "day": "Police arrested Tomas Vey on March 3 after a hunt.",
    }


@pytest.mark.parametrize(
    ("lead", "later"),
    [
        ("Police arrested Tomas Vey after a hunt.", ARRESTS[:1]),
        ("Police arrested Ilse Karvan after a hunt.", ARRESTS),
        ("Police arrested Tomas Vey.", ARRESTS),  # "Tomas Vey, a banker in Norway" would mislead
        ("Police arrested Tomas Vey again after a hunt.", ARRESTS),
        ("Police never arrested Tomas Vey after a hunt.", ARRESTS),
        ("Police will arrest Tomas Vey after a hunt.", ARRESTS),
        ("Rebels claimed that police arrested Tomas Vey after a hunt.", ARRESTS),
        (
            "Police arrested Tomas Vey after a hunt.",
            [*ARRESTS, "Officers arrested Tomas Vey in Peru on Sunday, to general surprise."],
        ),
    ],
)
def test_no_place_or_day_is_added_in_doubt(lead, later):
    assert not completed(lead, *later)
