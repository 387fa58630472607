"""Timelines of invented stories."""

import datetime
import json

import polars as pl
import pytest

from tests.stories import write_story
from themeflow import UsageError, Workspace
from themeflow.etl.readers import own_output
from themeflow.etl.readers.reader import Content

TUESDAY, FRIDAY = datetime.date(2031, 3, 4), datetime.date(2031, 3, 7)
CHARGED = "Prosecutors in Tessaly charged a railway company on Friday with neglect of its tracks."
DERAILED = "a commuter train derailed on a bridge north of Tessaly and fell into a river"
MOURNED = "The mayor of Tessaly on Friday visited the families of those killed in the train derailment."
# The first sentence of an article of that Friday.
LEADS = {
    "A storm brought floods to the ferry port and lashed Tessaly with strong winds on Friday.": (7, "stated"),
    "Maria Okafor said on Friday that she has resigned as the head of the ferry port.": (7, "said"),
    "A rebel group claimed responsibility on Friday for a fire at the ferry port.": (7, "said"),
    "Rescue crews began evacuating residents of the ferry port on Friday.": (7, "stated"),
    "For ten days last month, a storm battered the ferry port of Tessaly.": (7, "by"),
    "In the weeks after the Feb. 2 fire, the council closed the ferry port of Tessaly.": None,
    "The council built the ferry port of Tessaly in 2019.": None,
}
# A sentence in an article of that Friday, with the day of March and the basis that it must get.
DAYS = {
    "A ferry sank off Tessaly on Tuesday, officials said on Friday.": (4, "stated"),
    "Police said on Friday that they arrested a ferry captain on Wednesday.": (5, "stated"),
    "Two sailors died when a ferry hit a pier on Thursday.": (6, "stated"),
    "The ferry company on Thursday formally closed its office in Tessaly.": (6, "stated"),
    "The ferry company announced on Thursday that it will pay the families.": (6, "said"),
    "Police said on Friday that they had questioned a ferry engineer.": (7, "by"),
    "The ferry party won an election in Tessaly, results showed on Friday.": None,
    "Ferry crews will strike on Monday.": None,
    "The ferry company did not pay its crews on Thursday.": None,
    "Police held a ferry owner over the fire on Tuesday.": None,
    "A ferry owner arrested on Tuesday left a hospital in Tessaly.": None,
    "Ferry bookings fell by a third since Monday and by a tenth on Thursday.": None,
    "Divers searched the ferry on Wednesday and Thursday.": None,
    "A fire destroyed the ferry Alba on Feb. 2, 2019.": (datetime.date(2019, 2, 2), "stated"),
    "Firefighters reached the ferry Alba on Feb. 2.": None,
}


@pytest.fixture(scope="module")
def ferries(tmp_path_factory):
    """The sentences as one article, an undated article, a toll that rises, and a report that gives no day."""
    lone = [text for text, wanted in DAYS.items() if wanted and wanted[1] == "by"]
    rows = [
        ("ferries", "\n\n".join([*lone, *(text for text in DAYS if text not in lone)]), FRIDAY),
        ("undated", "A ferry sank off Tessaly on Tuesday after it hit a rock, officials said.", None),
        ("toll", "At least 10 people were killed on Tuesday when a train derailed in Tessaly, police said.", TUESDAY),
        ("toll", f"{CHARGED}\n\nEleven people were killed on Tuesday when the train derailed in Tessaly.", FRIDAY),
        ("vague", "A ferry has sunk off the island of Tessaly with a cargo of <b>cement</b> and steel.", FRIDAY),
        ("wreck", f"At least 10 people were killed on Tuesday when {DERAILED}, police said.", TUESDAY),
        ("wreck", f"{MOURNED}\n\nEleven people were killed in the derailment.", FRIDAY),
        ("week", "A ferry sank off the island of Tessaly on Tuesday, and a salvage ship is due this week.", TUESDAY),
        *(("leads", text, FRIDAY) for text in LEADS),
    ]
    workspace = Workspace(tmp_path_factory.mktemp("ferries"))
    workspace.ingest(pl.DataFrame(rows, ["story", "text", "date"], orient="row"), collection_column="story", jobs=1)
    return workspace


@pytest.mark.parametrize(("story", "wanted"), [("ferries", DAYS), ("leads", LEADS)])
def test_an_event_gets_its_own_day_or_none(ferries, story, wanted):
    ferries.timeline(story)
    query = "SELECT sentence, day, basis FROM article_sentences LEFT JOIN event_days USING (collection, sentence_id)"
    rows = ferries.sql(f"{query} WHERE collection = '{story}'").rows()
    found = {text: day and (day.day if day.year == FRIDAY.year else day, basis) for text, day, basis in rows}
    assert found == wanted


def test_each_event_comes_once_on_its_day_and_the_main_one_always(example):
    timeline = example.timeline()
    for day, words in ((4, "Dam collapsed"), (7, "ordered an"), (8, "Police raided"), (13, "Police arrested")):
        assert [entry.date for entry in timeline if words in entry.text] == [datetime.date(2024, 3, day)]
    assert [entry.date for entry in timeline] == sorted(entry.date for entry in timeline)
    for stale in ("Monday", "Friday", "Wednesday", "least 14", "31 people", "52 people"):
        assert all(stale not in entry.text for entry in timeline)
    [only] = example.timeline(top=1)
    assert only.main and only.text == timeline[0].text
    assert example.analyze("timeline")["day", "event"].rows() == [(entry.date, entry.text) for entry in timeline]
    with pytest.raises(UsageError, match="at least 1"):
        example.timeline(top=0)


def test_a_main_event_with_no_day_is_placed_by_its_first_report(ferries):
    timeline = ferries.timeline("vague")
    assert [(entry.date, entry.exact) for entry in timeline] == [(FRIDAY, False)]
    assert timeline.render().startswith("By 7 Mar 2031  A ferry has sunk")
    assert "<b>" not in timeline.render("html") + timeline.render("markdown")


def test_the_main_event_comes_with_its_latest_toll(ferries):
    first, *others = ferries.timeline("toll")
    assert first.date == TUESDAY and first.text.startswith("Eleven people")
    assert all("killed" not in entry.text for entry in others)


def test_an_outdated_toll_is_cut_from_the_main_event_and_a_reaction_does_not_stand_for_it(ferries):
    [main] = [entry for entry in ferries.timeline("wreck") if entry.main]
    assert (main.date, main.exact, main.text) == (TUESDAY, True, f"A{DERAILED[1:]}, police said.")


def test_a_week_is_not_given_as_its_month(ferries):
    [entry] = ferries.timeline("week")
    assert entry.text.startswith("A ferry sank") and "in March" not in entry.text


def test_undated_articles_get_a_reason(ferries, cli):
    result = cli("timeline", "-w", ferries.folder, "-c", "undated", "--format", "json")
    assert (result.code, json.loads(result.out)) == (0, [])
    assert "the articles have no dates" in result.notices[-1]


def test_json_cites_its_spans_and_no_format_is_read_as_an_article(example):
    timeline, texts = example.timeline(), dict(example.sql("SELECT source, text FROM documents").rows())
    for entry in json.loads(timeline.render("json")):
        assert texts[entry["source"]][entry["start"] : entry["end"]] == entry["original"]
        assert datetime.date.fromisoformat(entry["date"]) <= datetime.date.fromisoformat(entry["published"])
    for format in ("text", "markdown", "html", "json"):
        assert own_output.READER.accepts(Content("timeline", timeline.render(format).encode())), format


def test_the_command_takes_paths(cli, tmp_path):
    text = "Ferry sinks\n\nMarch 7, 2031\n\nA ferry sank off Tessaly on Tuesday after it hit a rock, officials said."
    story = write_story(tmp_path / "story", {"a.txt": text})
    assert cli("timeline", story, "--jobs", "1", "-o", tmp_path / "out.md").code == 0
    assert (tmp_path / "out.md").read_text().startswith("- **4 Mar 2031:** A ferry sank off Tessaly on March 4")
    assert cli("timeline").code == cli("timeline", story, "--format", "plain").code == 2
