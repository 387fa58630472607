"""The titles and dates that edits put into a sentence are true. Invented articles, parsed by the real model."""

from datetime import date

import polars as pl
import pytest

from themeflow.etl.parse.model import locate_model
from themeflow.etl.stage import Inputs
from themeflow.workspace.stages import with_required

MONDAY, THURSDAY, LAST_DAY = date(2031, 10, 13), date(2031, 10, 16), date(2031, 12, 31)


def run(stage, texts, day=THURSDAY):
    documents = pl.DataFrame({"document_id": [f"d{n}" for n in range(len(texts))], "date": day, "text": texts})
    headings = documents.select("document_id", title=pl.lit(None, pl.String), url=pl.lit(None, pl.String))
    inputs = Inputs({"documents": documents, "headings": headings}, locate_model(None))
    for each in with_required([stage]):
        inputs.frames.update(each.run(inputs))
    return inputs


def forms(inputs):
    return [form for pair in inputs["needs"].select("first_text", "later_text").rows() for form in pair if form]


@pytest.mark.parametrize("title", ["President", "Judge"])
def test_a_title_before_a_bare_surname_is_not_given_to_a_full_name(title):
    inputs = run(
        "needs",
        [
            f"Helen Orwick opened a school in Velm. Parents there had supported {title} Orwick for years.",
            f"{title} Orwick visited the port.",
            "Helen Orwick thanked the teachers.",
        ],
    )
    assert not [form for form in forms(inputs) if form == "Orwick" and title == "President"]
    assert not [form for form in forms(inputs) if title in form or "Helen" in form]
    assert inputs["entity_profiles"].filter(name="Helen Orwick")["description"].to_list() == [None]


def test_another_article_may_show_whose_the_title_is():
    texts = ["Helen Orwick opened a school. Parents thanked President Orwick.", "President Helen Orwick spoke."]
    assert "President Helen Orwick" in forms(inputs := run("needs", texts))
    assert inputs["entity_profiles"].filter(type="PERSON")["name"].to_list() == ["Helen Orwick"]


@pytest.mark.parametrize(
    "texts",
    [
        ["Robin Orwick said that he would run.", "Robin Orwick would find an ally in Kit Dovrell; she would help."],
        [
            "President Robin Orwick fell ill.",
            "Troops are ready for the death of Robin Orwick, the defense minister, Tomas Lind, told the cabinet.",
        ],
    ],
)
def test_another_s_pronoun_or_role_makes_no_namesake(texts):
    inputs = run("needs", texts)
    assert inputs["entity_profiles"].filter(name="Robin Orwick").height == 1
    assert not [form for form in forms(inputs) if "Orwick" in form and "minister" in form]


@pytest.mark.parametrize(
    "texts",
    [
        [
            "Judge Daniel Orwick spoke. Orwick left after a clerk insulted Orwick.",
            "Police fined Daniel Orwick, a plumber, on Monday.",
        ],
        ["Judge Daniel Orwick spoke. Judge Helen Dovrell agreed. Orwick later thanked Dovrell."],
    ],
)
def test_no_role_is_put_twice_into_a_sentence(texts):
    inputs = run("needs", texts)
    last = inputs["sentences"].filter(document_id="d0")["sentence_id"][-1]
    assert " ".join(inputs["needs"].filter(sentence_id=last)["first_text"].drop_nulls()).count("Judge") == 1


@pytest.mark.parametrize(
    ("text", "false"),
    [
        ("The medal went to Jimmy and Helen Orwick. Voters still admire Orwick as a mayor.", "Helen"),
        ("President Daniel Orwick spoke. Lind was counsel under former President Orwick.", "former"),
        ("She will never become Queen Dovrella. Police said that Dovrella smiled. Dovrella left.", "Queen"),
        ("Anytime Jeff Orwick hears a plane, he looks up. Police said that Orwick runs a shop.", "Anytime"),
        ("Describing Orwick's visit as useful, Lind thanked him. Police said that Orwick left.", "Describing"),
        ("Dear Matt Orwick, you were wrong. Police said that Orwick left.", "Dear"),
        ("The crowd cheered DANIEL ORWICK on Monday. Police said that Orwick left.", "ORWICK"),
    ],
)
def test_a_name_takes_in_no_word_that_is_not_its_own(text, false):
    assert not [form for form in forms(run("needs", [text])) if false in form]


@pytest.mark.parametrize(
    ("text", "day", "expected"),
    [
        ("The mayor resigned yesterday.", THURSDAY, ["on Oct. 15, 2031"]),
        ("The mayor resigned yesterday. Her deputy spoke Thursday.", THURSDAY, []),
        ("The mayor resigned yesterday. The pier fell Wednesday.", THURSDAY, []),
        ("The mayor resigned yesterday. The council will meet today.", THURSDAY, []),
        ("The mayor resigned today. Her deputy spoke Thursday.", THURSDAY, ["on Oct. 16, 2031"]),
        ("A judge blocked the law yesterday.", MONDAY, []),
        ("A storm closed the port yesterday.", MONDAY, ["on Oct. 12, 2031"]),
        ("The mayor won last year's election.", THURSDAY, ["the 2030"]),
        ("The mayor won last year's election.", LAST_DAY, []),
        ("The mayor resigned last month.", date(2031, 10, 31), []),
        ("The mayor resigned on February 2 last year.", THURSDAY, ["on Feb. 2, 2030"]),
        ("The trial has been postponed from June.", date(2031, 2, 19), []),
        ("The mayor called an election for June.", date(2031, 2, 19), []),
        ("The mayor resigned last September.", THURSDAY, []),
        ("The mayor resigned last March.", THURSDAY, ["in March 2031"]),
        ("Engineers proposed that the pier be closed this October.", date(2031, 2, 19), []),
        ("The pier was to open in March.", THURSDAY, []),
    ],
)
def test_a_date_is_written_only_where_it_is_certain(text, day, expected):
    inputs = run("cuts", [text], day)
    first = inputs["sentences"]["sentence_id"][0]
    assert inputs["cuts"].filter(sentence_id=first, kind="dated")["replacement"].to_list() == expected


def test_a_title_that_a_year_belongs_to_stays_with_the_name():
    inputs = run("needs", ["Helen Orwick spoke. Orwick left. Critics attacked 2029 Velm Prize winner Helen Orwick."])
    last = inputs["sentences"]["sentence_id"][-1]
    assert "Orwick" not in inputs["needs"].filter(sentence_id=last)["later_text"]
