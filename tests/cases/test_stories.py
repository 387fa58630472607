"""The floor on quality: each invented story's brief has its key facts and lacks known faults. See README.md here."""

import json
import re
from functools import cache

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from tests.stories import ROOT
from themeflow import Workspace
from themeflow.errors import ThemeflowError
from themeflow.etl.language.dates.words import MONTH_NAMES, SHORT_MONTHS
from themeflow.etl.language.stems import stems

FOLDER = ROOT / "tests" / "cases" / "stories"
STORIES = {path.parent.name: json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*/expected.json"))}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    """Every story, as a collection of its name, built in one run."""
    folder = tmp_path_factory.mktemp("stories")
    for name, expected in STORIES.items():
        (folder / name).symlink_to(ROOT / expected.get("input", FOLDER / name / "input"))
    built = Workspace(tmp_path_factory.mktemp("built"))
    built.ingest(folder, each=True, jobs=1)
    return built


def checks(key):
    """A test for each value that a story gives for this key."""
    cases = []
    for story, expected in STORIES.items():
        values = expected.get(key, [])
        for number, value in enumerate(values if isinstance(values, list) else [values], 1):
            cases.append(pytest.param(story, value, id=f"{story}:{key}:{number}"))
    return pytest.mark.parametrize(("story", "value"), cases)


@cache
def brief(workspace, story):
    return workspace.summarize(story, words=STORIES[story].get("words", 100)).render("plain")


@checks("brief_has")
def test_the_brief_has(workspace, story, value):
    assert re.search(value, brief(workspace, story))


@checks("brief_lacks")
def test_the_brief_lacks(workspace, story, value):
    assert not re.search(value, brief(workspace, story))


@checks("themes_lack")
def test_no_theme_says(workspace, story, value):
    assert not [theme.label for theme in workspace.themes(story, top=25) if re.search(value, theme.label, re.I)]


@checks("one_entity")
def test_one_entity_is_named(workspace, story, value):
    assert len([row for row in workspace.analyze("main-entities", story).rows() if re.search(value, str(row))]) == 1


@checks("most_sources")
def test_no_event_has_more_sources(workspace, story, value):
    assert workspace.analyze("who-did-what", story)["articles"].max() == value


@pytest.mark.parametrize(
    ("story", "action"),
    [("accusation-as-fact", "murder"), ("accusation-as-fact", "kill"), ("question-as-fact", "leave"),
     ("opinion-as-fact", "sell"), ("single-quotes", "forge")],
)  # fmt: skip
def test_no_row_makes_a_fact_of_what_is_only_said(workspace, story, action):
    query = "SELECT modal FROM events WHERE collection = $story AND action = $action"
    modals = workspace.sql(query, {"story": story, "action": action})["modal"]
    assert len(modals) > 0
    assert modals.null_count() == 0
    assert action not in workspace.analyze("who-did-what", story)["action"]


def test_no_check_is_lost_to_a_misspelt_key():
    keys = {"about", "input", "words", "brief_has", "brief_lacks", "themes_lack", "one_entity", "most_sources"}
    assert {key for expected in STORIES.values() for key in expected} <= keys


BUDGETS = st.integers(45, 300).map(lambda n: {"words": n}) | st.integers(1, 6).map(lambda n: {"sentences": n})


@cache
def stored(workspace):
    """Each document's text, and for each sentence the words that may write the dates resolved in it."""
    dates = {}
    for id, day in workspace.sql("SELECT sentence_id, first_day FROM times WHERE first_day IS NOT NULL").rows():
        written = f"{MONTH_NAMES[day.month - 1]} {SHORT_MONTHS[day.month - 1]} {day.day} {day.year}"
        dates.setdefault(id, set()).update(stems(written))
    return dict(workspace.sql("SELECT document_id, text FROM documents").rows()), dates


def summary_of(workspace, story, **options):
    """A budget in which no sentence can stand is no example."""
    try:
        return workspace.summarize(story, **options)
    except ThemeflowError as error:
        if "can stand alone" not in str(error):
            raise
        reject()


@settings(max_examples=20)
@given(story=st.sampled_from(list(STORIES)), budget=BUDGETS)
def test_every_content_word_is_in_a_cited_span_or_is_a_resolved_date(workspace, story, budget):
    texts, dates = stored(workspace)
    for sentence in json.loads(summary_of(workspace, story, **budget).render("json"))["sentences"]:
        allowed = set(stems("a an the on in of 's"))
        if any(edit["kind"] == "speaker" for edit in sentence["edits"]):
            allowed.update(stems("An opinion piece said"))  # the frame of a quotation
        for span in (sentence, *(origin for edit in sentence["edits"] for origin in edit["origins"])):
            allowed.update(stems(texts[span["document_id"]][span["start"] : span["end"]]))
            allowed.update(dates.get(span["sentence_id"], ()))
        assert set(stems(sentence["text"])) <= allowed, sentence["text"]


@settings(max_examples=10)
@given(story=st.sampled_from(list(STORIES)), budget=BUDGETS)
def test_a_verbatim_brief_has_no_edit(workspace, story, budget):
    texts, _ = stored(workspace)
    for sentence in summary_of(workspace, story, verbatim=True, **budget).sentences:
        assert not sentence.edits
        assert sentence.text == texts[sentence.document_id][sentence.start : sentence.end]
