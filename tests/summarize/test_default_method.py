"""The default method from end to end, on our own articles about an invented ferry disaster."""

import json

import pytest

from tests.stories import ORCHARD, write_story
from themeflow import Workspace

WIRE = """{title}

June 4, 2031

The death toll from the sinking of the ferry Marisol off Port Averin rose to 54 on Wednesday, the coast guard said.
Navy divers recovered the voyage recorder from the wreck of the ferry.

The ferry was carrying twice its permitted load of trucks when it sank in the storm.
Relatives of the passengers waited for news in a school near the harbour.
"""
FERRY = {
    "herald.txt": """Ferry sinks off Port Averin

June 2, 2031

A crowded ferry sank in a storm off Port Averin on Monday, killing at least 32 people.
The ferry Marisol was sailing to the island of Kesh with 210 passengers.

Fishing boats pulled survivors from the sea through the night. A ferry fire killed 90 people off Kesh in 2009.
""",
    "courier.txt": """Storm sinks island ferry

June 2, 2031

At least 32 people died on Monday when the ferry Marisol sank in a storm off Port Averin.
Survivors said that trucks slid across the deck before the ferry capsized.

The coast guard sent four helicopters to search the sea for passengers.
""",
    "post.txt": """Ferry captain arrested

June 3, 2031

Police arrested the captain of the ferry Marisol on Tuesday on suspicion of negligence.
The sinking of the ferry off Port Averin left 32 dead.

The transport ministry suspended all ferry sailings to the island of Kesh.
""",
    "wire.txt": WIRE.format(title="Ferry toll rises"),
    "reprint.txt": WIRE.format(title="More dead in ferry disaster") + "\nThe harbour will stay closed this week.\n",
    "tribune.txt": """Inquiry into the Marisol opens

June 5, 2031

The government opened an inquiry on Thursday into the sinking of the ferry Marisol off Port Averin.
The captain of the ferry Marisol was arrested by police on suspicion of negligence after the storm.

The voyage recorder of the ferry was recovered from the wreck by navy divers, who worked in darkness.
""",
    **ORCHARD,
}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("default")
    workspace = Workspace(folder / "workspace")
    workspace.ingest(write_story(folder / "ferry", FERRY), collection="ferry", for_methods=["themeflow"])
    return workspace


@pytest.fixture(scope="module")
def summaries(workspace):
    return {words: workspace.summarize("ferry", method="themeflow", words=words) for words in (30, 100, 1000)}


@pytest.fixture(scope="module")
def long_summary(example):
    return example.summarize(method="themeflow", words=1000)


def file_of(cited):
    return cited.source.rpartition("/")[2]


@pytest.mark.parametrize("words", [30, 100, 1000])
def test_a_toll_is_given_at_its_latest_only(summaries, words):
    assert "54" in summaries[words].text
    assert "32" not in summaries[words].text


@pytest.mark.parametrize("words", [30, 100, 1000])
def test_the_budget_holds(summaries, words):
    assert 15 <= len(summaries[words].text.split()) <= words


def test_a_verbatim_summary_has_no_outdated_toll_either(workspace):
    summary = workspace.summarize("ferry", method="themeflow", verbatim=True)
    assert "54" in summary.text
    assert "32" not in summary.text
    assert all(sentence.text == sentence.original for sentence in summary.sentences)


def test_an_off_topic_article_stays_out_however_much_room_there_is(summaries):
    assert "frost.txt" not in {file_of(sentence) for sentence in summaries[1000].sentences}


def test_a_syndicated_sentence_is_told_once(summaries):
    assert summaries[1000].text.count("rose to 54") == 1


def test_syndicated_copies_are_one_witness(summaries):
    for sentence in summaries[1000].sentences:
        files = [file_of(cited) for cited in (sentence, *sentence.support)]
        assert len(files) == len(set(files))
        assert not {"wire.txt", "reprint.txt"} <= set(files)


def test_a_fact_of_two_articles_cites_both(summaries):
    [arrest] = [sentence for sentence in summaries[1000].sentences if "arrested" in sentence.text]
    assert {file_of(cited) for cited in (arrest, *arrest.support)} == {"post.txt", "tribune.txt"}


def test_the_offsets_of_support_lead_to_its_sentence(workspace, summaries):
    texts = dict(workspace.sql("SELECT document_id, text FROM documents").rows())
    [recorder] = [s for s in json.loads(summaries[1000].render("json"))["sentences"] if "recorder" in s["text"]]
    [other] = recorder["support"]
    stated = texts[other["document_id"]][other["start"] : other["end"]]
    assert "voyage recorder" in stated
    assert stated in FERRY[other["source"].rpartition("/")[2]].splitlines()


def test_a_long_summary_has_paragraphs(long_summary):
    assert len(long_summary.paragraphs) >= 3
    assert long_summary.text.count("\n\n") == len(long_summary.paragraphs) - 1
    assert 300 < len(long_summary.text.split()) <= 1000


def test_the_edits_in_the_json_turn_each_original_into_its_text(summaries, long_summary):
    sentences = [s for own in (*summaries.values(), long_summary) for s in json.loads(own.render("json"))["sentences"]]
    assert any(sentence["edits"] for sentence in sentences)
    for sentence in sentences:
        text = sentence["original"]
        for edit in reversed(sentence["edits"]):
            text = text[: edit["start"]] + edit["replacement"] + text[edit["end"] :]
        assert text == sentence["text"]


def test_a_method_that_reads_no_figures_claims_no_support(example):
    assert not any(sentence.support for sentence in example.summarize(method="lead").sentences)
