"""What the default method's plan promises, on our own articles about invented events."""

import logging
import re

import pytest

from tests.stories import ROOT, write_story
from themeflow import Edit, Workspace
from themeflow.summarize.default.wordings import Source, wordings_of
from themeflow.summarize.default.years import with_year_once

CASES = ROOT / "tests" / "cases" / "stories"


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    built = Workspace(tmp_path_factory.mktemp("plan"))
    for name in ("second-story-dropped", "outcome-omitted"):
        built.ingest(CASES / name / "input", collection=name, jobs=1)
    return built


def test_a_second_story_has_its_own_paragraph(workspace, caplog):
    with caplog.at_level(logging.WARNING, "themeflow"):
        ferry, bank = workspace.summarize("second-story-dropped").text.split("\n\n")
    assert ferry.startswith("A ferry ran aground") and "interest" not in ferry
    assert "raised its interest rate" in bank and "ferry" not in bank
    assert not caplog.text


@pytest.mark.parametrize("budget", [{"words": 25}, {"sentences": 1}])
def test_a_story_with_no_room_is_named(workspace, caplog, budget):
    with caplog.at_level(logging.WARNING, "themeflow"):
        assert "interest" not in workspace.summarize("second-story-dropped", **budget).text
    assert "Bank raises rates" in caplog.text


def test_a_development_follows_the_event_that_it_ends(workspace):
    first, *_, last = workspace.summarize("outcome-omitted").sentences
    assert "seized" in first.text and "flew home" in last.text


@pytest.mark.parametrize("count", [1, 2, 4, 7])
def test_a_budget_in_sentences_is_filled(example, count):
    assert len(example.summarize(sentences=count).sentences) == count


def test_a_budget_in_sentences_is_not_filled_with_what_was_overtaken(workspace):
    summary = workspace.summarize("outcome-omitted", sentences=8)
    assert 2 <= len(summary.sentences) < 8
    assert not re.search("still being held|will not release", summary.text)


def test_coverage_keeps_the_budget_and_tells_nothing_overtaken(example):
    text = example.summarize(method="coverage").text
    assert 90 <= len(text.split()) <= 100
    assert "at least 14" not in text


def written(*years):
    text = "The council met on Monday."
    chosen = []
    for year in years:
        forms = [Edit(19, 25, "March 4", "date"), Edit(19, 25, f"March 4, {year}", "dated")]
        source = Source(text, required=forms)
        chosen.append((source, *wordings_of(source, len, bool)))
    return [(edit.replacement, edit.kind) for [edit] in with_year_once(chosen)]


def test_the_year_is_given_once_and_again_when_it_changes():
    texts = ["March 4, 2031", "March 4", "March 4, 2032", "March 4, 2031"]
    assert written(2031, 2031, 2032, 2031) == [(text, "date") for text in texts]


def test_a_person_has_one_age_and_an_announcement_is_not_still_expected(tmp_path):
    articles = {
        "a.txt": "Mayor to quit\n\nMay 3, 2031\n\nOrlen Mayor Marta Vey is expected to announce her resignation over "
        "the harbour contract. Vey, 54, has led the city of Orlen for nine years and rebuilt its harbour.",
        "b.txt": "Mayor quits\n\nMay 4, 2031\n\nOrlen Mayor Marta Vey, 55, stepped down on Sunday after auditors "
        "questioned a harbour contract. The council of Orlen named Tomas Reike as acting mayor.",
    }
    workspace = Workspace(tmp_path / "workspace")
    workspace.ingest(write_story(tmp_path / "mayor", articles), jobs=1)
    text = workspace.summarize().text
    assert "stepped down" in text and "expected" not in text
    assert not ("54" in text and "55" in text)


def test_cautious_says_no_more_than_the_default_and_still_gives_the_toll(example):
    text = example.summarize(method="cautious").text
    assert "54" in text
    assert len(text.split()) <= len(example.summarize().text.split())


def test_the_body_of_an_article_does_not_follow_news_of_another_year(tmp_path):
    articles = {
        "a.txt": "Smoking bill fails\n\nMay 3, 2031\n\nVelmark's parliament rejected a ban on smoking in restaurants.",
        "b.txt": "Lenn acts\n\nJune 9, 2029\n\nWhat will Lenn's smokers do now?\n\nLawmakers voted 40 to 12 to "
        "fine restaurants $900 for allowing smoking.",
    }
    workspace = Workspace(tmp_path / "workspace")
    workspace.ingest(write_story(tmp_path / "smoking", articles), jobs=1)
    assert "voted" in workspace.summarize(method="coverage").text
    assert "restaurants. Lawmakers" not in workspace.summarize().text


def test_an_event_keeps_its_day_after_another_day_s_news(example):
    [arrest] = [sentence.text for sentence in example.summarize().sentences if "Police arrested" in sentence.text]
    assert "March 13" in arrest
