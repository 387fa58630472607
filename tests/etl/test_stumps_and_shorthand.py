"""Stumps, dates, slips and hidden references, in invented articles parsed by the real model."""

from datetime import date

import pytest

from tests.etl.test_cuts import required, trimmed
from themeflow import Workspace

TODAY = date(2031, 10, 16)
LEAD = "A storm closed the harbour of Orlen."
KEPT = {
    "The envoy urged President Lind in a speech to visit the coast.": "to visit",
    "Orlen is one of several ports, including Velm and Arden, where dockers have tried to block ships.": "dockers",
    "The singer was expelled from Norway after officials searched his bags, saying he was a risk.": "officials",
    "Seeing two boats, the captain shouted at one.": "boats",
    "The toll from the cold reached 85, after two men froze to death in Poland.": "Poland",
    "Earlier reports said 23 tourists were killed in a landslide.": "Earlier",
    "The radio boasted about a huge turnout.": "huge",
    "The presenter was replaced by a colleague on Tuesday.": "Tuesday",
    "The poet died Tuesday, her 85th birthday, at her home.": "Tuesday",
    "Parliament voted last month against the new bridge.": "last month",
    "Tuesday witnessed a flurry of reports on the strike.": "Tuesday",
}
OPENED = "The pilots attended a seminar, which opened here today."
YEARS = {
    "In June, the council closed the old pier.": "June 2031",
    "The banker went on trial on March 7.": "March 7, 2031",
    "The pier will reopen on Jan. 5.": "Jan. 5, 2032",
    "The mayor defended the April 19 raid.": None,
    "The ferry sank on Sept. 11.": None,
    "The ferry ran aground in October.": None,
    "The ferry ran between March and May.": None,
    "The pier opened in 1987. It burned down in June.": None,
    "Orlen marked the anniversary of the fire. It began on June 4.": None,
    "The fair opens in December.": None,
}
SLIPS = {
    "Divers paid a visit to the the wreck.": True,
    "The blast was caused by at car bomb in a lane.": True,
    "Police said a crash had left at 11 least dead on the line.": True,
    "The new pier, was built by the council, will serve six ferries.": True,
    "Mayor Marta Vey Vey led the count.": True,
    "The pier was used by at least 40 boats.": False,
    "The council had had enough of the pier.": False,
    "The ferry sailed to Pago Pago with 40 people.": False,
}
HISTORY = (
    "Three explosions hit the Belvora hotel in Orlen, and a ferry sank. Mayor Marta Vey blamed the sleeping pill "
    "Plan D for it. Marta Vey and Mayor Marta Vey's deputy resigned."
)
LEANING = {
    "Police said two guests had fled this coastal suburb.": "suburb",
    "No funeral is planned, the source added.": "source",
    "Police said the three explosions killed 35 people.": "three",
    "The first bomb killed two porters.": "bomb",
    "A minister made the above remarks in Arden.": "the above",
    "Behind him was Tomas Lind, with 900 votes.": "him",
    "As well as the driver, a porter was killed.": "As well as the driver,",
    "Nine tourists were killed in the Belvora blast.": "belvora",
    "Doctors were more likely to prescribe Plan D to children.": "plan d",
    "The ferry bound for Arden sank off Velm.": "The ferry",
    "The government doubts a claim by Peru.": "The government",
    "It has been unable to repay a loan.": "It",
    "Ireland introduced a similar law to cut waste.": "similar law",
}
NAMES = [
    "British singer Tomas Lind gave a concert in Orlen.",
    "A drummer said that he changed his name to Tomas Lind in 1999.",
]


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    articles = [f"{LEAD}\n\n{text}" for text in YEARS]
    articles += ["\n\n".join([HISTORY, *LEANING, *SLIPS, *NAMES]), "\n\n".join([LEAD, OPENED, *KEPT])]
    articles.append(
        "Washington -- An unusual coalition opened a campaign against the pier on Tuesday, "
        "and said it would go to court to stop the work.\n\nThe pier is old."
    )
    with Workspace(tmp_path_factory.mktemp("stumps")) as workspace:
        workspace.ingest([{"text": text, "date": TODAY.isoformat()} for text in articles], collection="c")
        return {
            table: workspace.sql(
                f"SELECT text, text[t.start_char + 1 : t.end_char] AS span, t.* FROM {table} t "
                "JOIN sentences USING (sentence_id)"
            ).to_dicts()
            for table in ("cuts", "needs")
        }


def rows(tables, table, text):
    return [row for row in tables[table] if text.endswith(row["text"])]


@pytest.mark.parametrize(("text", "words"), KEPT.items())
def test_no_edit_takes_what_the_rest_needs(tables, text, words):
    taken = [row["span"] for row in rows(tables, "cuts", text) if row["replacement"] == "" and row["kind"] != "central"]
    assert not [span for span in taken if words in span]


@pytest.mark.parametrize(("text", "dated"), YEARS.items())
def test_a_date_gets_its_year_only_where_that_is_certain(tables, text, dated):
    found = {row["kind"]: row for row in rows(tables, "cuts", text) if row["required"]}
    assert found.get("dated", {}).get("replacement") == dated
    assert dated is None or found["date"]["replacement"] == found["date"]["span"]


@pytest.mark.parametrize(("text", "barred"), SLIPS.items())
def test_a_slip_bars_its_sentence(tables, text, barred):
    assert any(row["kind"] == "fragment" for row in rows(tables, "needs", text)) == barred


@pytest.mark.parametrize(("text", "words"), LEANING.items())
def test_a_hidden_reference_is_a_need(tables, text, words):
    unclear = [row for row in rows(tables, "needs", text) if not row["clear"]]
    assert any(row["span"] == words or row["cues"] == [words] for row in unclear), rows(tables, "needs", text)


def test_a_name_that_is_only_mentioned_gets_no_role(tables):
    assert rows(tables, "needs", NAMES[0])
    assert not [row for row in rows(tables, "needs", NAMES[1]) if "Lind" in row["span"]]


def test_a_dateline_without_capitals_goes(tables):
    assert [row["span"] for row in tables["cuts"] if row["kind"] == "dateline"] == ["Washington -- "]


@pytest.mark.parametrize(
    "spelled",
    [
        "Vey/NNP/nsubj/1 hired:hire/VBD/ROOT/1 two/CD/nummod/4 noted/JJ/amod/4 water/NN/dobj/1 and/CC/cc/1 "
        "power/VB/conj/1 experts/NNS/dobj/6 ././punct/1",
        "Vey/NNP/nsubj/1 left:leave/VBD/ROOT/1 when/WRB/advmod/4 the/DT/det/4 board/NN/advcl/1 ,/,/punct/4 "
        "led/VBN/acl/4 by/IN/agent/6 Lind/NNP/pobj/7 ,/,/punct/8 approved/VBN/amod/11 fees/NNS/appos/8 ././punct/1",
    ],
)
def test_a_misparse_gives_no_cut(spelled):
    assert not trimmed(spelled)


def test_a_clause_that_is_only_a_verb_keeps_its_day(tables):
    assert {row["replacement"] for row in rows(tables, "cuts", OPENED) if row["kind"] == "date"} == {"on Oct. 16"}


def test_a_preposition_is_not_doubled():
    spelled = "Vey/NNP/nsubj/1 moved:move/VBD/ROOT/1 in/RP/prt/1 last/JJ/amod/4 year/NN/npadvmod/1 ././punct/1"
    assert required(spelled) == {None}


def test_a_brief_tells_two_years_apart(tmp_path):
    articles = [
        {"text": "A fire destroyed the old pier of Orlen in June, and the town lost its ferry.", "date": "2030-08-10"},
        {"text": "Orlen opened a new pier on March 7, and 900 people came to see the ferry.", "date": "2031-03-20"},
    ]
    with Workspace(tmp_path) as workspace:
        workspace.ingest(articles, collection="c")
        text = workspace.summarize("c", sentences=2).render("plain")
    assert "June 2030" in text
    assert "March 7, 2031" in text
