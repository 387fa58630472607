"""Edits that would make a brief false or garbled, on invented articles parsed by the real model."""

import pytest

from themeflow import Workspace

CUTS = {
    # What must stay: no ordinary cut may hold these words.
    "A ferry sank off Orlen on Monday, killing at least 32 people.": "32",
    "Twelve people died when a bus left the road.": "bus",
    "Gunmen abducted a reporter in Baghdad on Saturday.": "Baghdad",
    "A court convicted the banker of fraud and sentenced him to ten years.": "sentenced",
    "The council approved the stadium and lent the club $90 million.": "$90",
    "Police arrested the driver on Monday and later released the man without charge.": "released",
    "Marta Vey, who was acquitted in May, ran the harbour for ten years.": "acquitted",
    "Police shot Tomas Lind, who set off a bomb, killing two guards.": "bomb",
    "Energy Minister Rolf Ansker resigned on Monday, a week after the collapse of the Orrin Dam killed at least 52 "
    "people in the town of Tarnwick.": "collapse",
    "The guard hit his partner, a lawyer, with a brick.": "brick",
}
SPARE = {
    "The president toured Orlen, where a flood killed 12 people.": "killed 12",
    "Rescuers searched the hills for survivors after a landslide that killed 12 people.": "killed 12",
    "The mayor of Orlen resigned, a week after the collapse of a bridge closed the port.": "a week after",
    "The bank cut its rates in a bid to revive lending.": "in a bid",
    "The council closed the port, a move that could cost 300 jobs.": "a move",
    "A storm toppled trees and killed three people, police said.": "police said",
}
STORIES = {
    "cuts": ["\n\n".join([*CUTS, *SPARE])],
    "hearing": [
        "The inquiry into the Orlen harbour fire heard two witnesses.\n\n"
        "MARTA VEY: The watchman started the harbour fire. I saw him do it.\n\n"
        "TOMAS LIND: A faulty cable started the harbour fire. We warned the port board twice."
    ],
    "editorial": [
        "The Fenby school board voted to close Alder Primary School in July.",
        "Editorial: A shameful closure\n\nThe Fenby school board rigged the vote to close Alder Primary School.",
    ],
    "only-opinion": ["Opinion: A shameful closure\n\nThe Fenby school board rigged the vote to close Alder School."],
    "list": [
        "A flood closed four roads in Orlen.\n\nPolice denied these rumours about the flood:\n\n"
        "- The mayor of Orlen fled the flood by boat.\n- Looters have emptied Orlen market.\n\n"
        "Schools in Orlen will open after the flood, officials said."
    ],
    "office": [
        "Arden Mayor Marta Vey defended a new river bridge.\n\nVey approved it without a tender.",
        "An inquiry into Arden's river bridge will question former Mayor Marta Vey.",
        "Marta Vey signed a contract for Arden's river bridge in 2029.",
    ],
    "accused": [
        "Judge Peter Halm opened a courthouse in Velm.",
        "Police arrested Peter Halm after a break-in at a courthouse in Velm.",
    ],
    "family": [
        "Tom Vey, the son of former Mayor Tom Vey, will run for Arden council.",
        "Tom Vey won a seat on Arden council.",
    ],
    "moved": [
        "Vote set\n\nApril 2, 2031\n\nThe harbour vote is scheduled for May 2. The school vote is set for May 9.",
        "Vote put off\n\nApril 9, 2031\n\nOrlen council postponed the harbour vote until June 9.",
    ],
    "gloss": ["Velmark Corp., a Danish shipping firm, lost a tanker off Orlen.\n\nVelmark Corp. hired divers."],
    "couple": [
        "Lena Ostrow Brell has described her marriage to a jailed forger.\n\nLena said that Brell forged the deeds."
        "\n\nLena visits the prison every week.\n\nBrell forged forty deeds before his arrest."
    ],
    "sequel": ["A bomb exploded in Orlen.\n\nA second bomb wrecked a bus in Orlen."],
}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stories")
    for name, articles in STORIES.items():
        (folder / name).mkdir()
        for number, text in enumerate(articles):
            (folder / name / f"{number}.txt").write_text(text)
    built = Workspace(tmp_path_factory.mktemp("built"))
    built.ingest(folder, each=True, jobs=1)
    return built


def lost(workspace, sentence):
    query = """SELECT text[cuts.start_char + 1:cuts.end_char] FROM cuts JOIN sentences USING (sentence_id)
        WHERE text = $text AND NOT required AND kind <> 'central'"""
    return [words for (words,) in workspace.sql(query, {"text": sentence}).rows()]


def needs(workspace, opening):
    query = """SELECT kind, first_text, clear FROM needs JOIN sentences USING (sentence_id)
        WHERE starts_with(text, $opening) ORDER BY first_text"""
    return workspace.sql(query, {"opening": opening}).rows()


def brief(workspace, story):
    return workspace.summarize(story).render("plain")


@pytest.mark.parametrize(("sentence", "words"), CUTS.items())
def test_no_cut_takes(workspace, sentence, words):
    assert sentence in workspace.sql("SELECT text FROM sentences WHERE usable")["text"]
    assert not [cut for cut in lost(workspace, sentence) if words in cut]


@pytest.mark.parametrize(("sentence", "words"), SPARE.items())
def test_a_side_clause_may_go(workspace, sentence, words):
    assert [cut for cut in lost(workspace, sentence) if words in cut]


def test_a_turn_is_quoted_after_its_speaker(workspace):
    assert needs(workspace, "We warned")[0][1] == 'Tomas Lind said: "We warned the port board twice."'
    assert needs(workspace, "MARTA VEY")[0][1] == 'Marta Vey said: "The watchman started the harbour fire."'
    lines = brief(workspace, "hearing").strip().splitlines()
    assert all(line.startswith(("The inquiry", 'Marta Vey said: "', 'Tomas Lind said: "')) for line in lines)


def test_an_opinion_is_left_out_or_quoted(workspace):
    assert "rigged" not in brief(workspace, "editorial")
    assert brief(workspace, "only-opinion").startswith('An opinion piece said: "The Fenby school board rigged')


def test_the_items_of_a_list_need_their_lead_in(workspace):
    text = brief(workspace, "list")
    assert "fled" not in text
    assert "Looters" not in text
    assert "Schools" in text


@pytest.mark.parametrize(
    ("opening", "title"), [("Marta Vey signed", "Mayor"), ("Police arrested Peter", "Judge"), ("Tom Vey won", "Mayor")]
)
def test_an_outdated_or_doubtful_title_is_not_lent(workspace, opening, title):
    rows = needs(workspace, opening)
    assert rows
    assert not [first for _, first, _ in rows if title in (first or "")]


def test_an_organization_gets_its_articles_description(workspace):
    assert ("name", "Corp., a Danish shipping firm,", True) in needs(workspace, "Velmark Corp. hired")


def test_a_date_that_has_been_moved_is_overtaken(workspace):
    query = "SELECT text FROM overtaken JOIN sentences USING (sentence_id) WHERE collection = 'moved'"
    assert workspace.sql(query)["text"].to_list() == ["The harbour vote is scheduled for May 2."]


def test_a_surname_is_not_given_to_one_who_goes_by_her_first_name(workspace):
    query = (
        "SELECT first_text, later_text FROM needs JOIN sentences USING (sentence_id) WHERE starts_with(text, $start)"
    )
    assert not any(map(any, workspace.sql(query, {"start": "Brell forged"}).rows()))
    assert "Brell" not in workspace.sql(query, {"start": "Lena visits"})["later_text"]


def test_a_second_event_needs_the_first(workspace):
    assert ("description", None, False) in needs(workspace, "A second bomb")
