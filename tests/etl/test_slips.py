"""What is faulty in its source is barred or mended, in invented articles parsed by the real model."""

import pytest

from themeflow import Workspace
from themeflow.etl.language.edits import Edit, apply_edits

LEAD = "A storm closed the harbour of Orlen, and police from Norway helped the police of Velm."
BARRED = [
    "More than 80 sailors has been rescued from the wreck.",
    "The condition of the survivors are improving.",
    "On Monday, Norway have detained nine smugglers.",
    "The dockers, who wants more pay, have closed the port.",
    "The council does not plans to rebuild the pier.",
    "The repairs could takes many months.",
    "New study suggests that the harbour is silting up.",
    "Danish rescue team arrives at the wreck.",
    "The mayor said spoke with the captain on Monday.",
    "The storm sank nine boats, according the coast guard.",
    "The council is considering to close the pier.",
    "The captain said he said he had seen no warning.",
    "The report was made public hereTuesday.",
    "The council did (itals)not(unitals) close the pier.",
    "Oct. 20 - The council sues the builder of the pier.",
    "1987: The council opens a pier in the old harbour.",
    "CLOSE Divers have found the wreck of a ferry near the pier.",
    "The Orlen News Service will file the following for Thursday.",
]
SOUND = [
    "Two months is too little time for the repairs.",
    "The crew were rescued by a trawler.",
    "A third of the boats were damaged.",
    "The pier and the lighthouse are closed.",
    "The data was collected by divers.",
    "If the vote were held now, the council would lose.",
    "One of the dockers who lives in Velm was hurt.",
    "Sailors Without Borders has sent two boats.",
    "Work on the pier begins in May.",
    "Study of the seabed has been slow.",
    "Not until 2040 or perhaps 2050 will hopes for a new pier be justified, the mayor said.",
    "The divers said they'd figured out the cause.",
    "The council helped found a school for pilots.",
    "The sea rose inch by inch by inch all night.",
    "The storm sank nine boats, according to the coast guard.",
    "The mayor is doing what she must to save the pier.",
    "The judge said that theft is theft is theft.",
    "The pier reopened the following day.",
]
MENDED = {
    "Orlen 's harbour will reopen in a week .": "Orlen's harbour will reopen in a week.",
    "The wreck lies at an depth of 40 meters, divers say..": "The wreck lies at a depth of 40 meters, divers say.",
    "The Port Authority(PA)has bought a icebreaker.": "The Port Authority (PA) has bought an icebreaker.",
    "The pier cost dlrs 23.5 million.": "The pier cost $23.5 million.",
    "The tug cost 9,000 crowns (U.S. dlrs 1,200).": "The tug cost 9,000 crowns (US$1,200).",
    "The crane cost $5 million (euro4.1 million).": "The crane cost $5 million (€4.1 million).",
    "NORWAY'S navy sent two ships.": "Norway's navy sent two ships.",
    "POLICE closed the coast road.": "Police closed the coast road.",
}
CREDITS = ["ORLEN (OP): ", "The Velm Evening Star ORLEN, Kan. -- ", "Velm News Service ORLEN "]
UNTOUCHED = [
    "WHO sent a doctor who treated the sailors who had swum ashore.",
    "A European firm built a one-lane bridge in an hour.",
    "The council has (re)built the old pier of the town.",
    'The mayor said: "We paid dlrs 40 for it."',
]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("slips")) as workspace:
        texts = [*BARRED, *SOUND, *MENDED, *UNTOUCHED, *(f"{credit}Divers left the wreck." for credit in CREDITS)]
        workspace.ingest([{"text": f"{LEAD}\n\n{text}"} for text in texts], collection="c")
        yield workspace


@pytest.fixture(scope="module")
def shown(workspace):
    """Each sentence that a brief may show, with its required edits made."""
    edits = workspace.sql("SELECT * FROM cuts WHERE required AND kind = 'mend'").to_dicts()
    fit = workspace.sql(
        "SELECT sentence_id, text FROM sentences WHERE usable AND sentence_id NOT IN "
        "(SELECT sentence_id FROM needs WHERE kind IN ('fragment', 'furniture'))"
    )
    return {
        text: apply_edits(
            text,
            [
                Edit(e["start_char"], e["end_char"], e["replacement"], e["kind"])
                for e in edits
                if e["sentence_id"] == id
            ],
        )
        for id, text in fit.iter_rows()
    }


@pytest.mark.parametrize("text", BARRED)
def test_a_faulty_sentence_is_barred(shown, text):
    assert not [other for other in shown if text.endswith(other)]


@pytest.mark.parametrize("text", [*SOUND, *UNTOUCHED])
def test_a_sound_sentence_stays_as_it_is(shown, text):
    assert shown[text] == text


@pytest.mark.parametrize(("text", "mended"), MENDED.items())
def test_a_mechanical_slip_is_mended(shown, text, mended):
    assert shown[text] == mended


def test_a_credit_goes_with_its_dateline(workspace):
    cut = workspace.sql(
        "SELECT text[:c.end_char] FROM cuts c JOIN sentences USING (sentence_id) WHERE kind = 'dateline'"
    )
    assert sorted(cut.to_series()) == sorted(CREDITS)


def test_a_country_that_heads_a_paragraph_is_not_shown(tmp_path):
    places = ("GREECE", "NORWAY", "SPAIN", "ITALY")
    text = "\n\n".join(f"{place}: Ferries stayed in port for {days} days." for days, place in enumerate(places, 2))
    with Workspace(tmp_path) as workspace:
        workspace.ingest([{"text": f"{LEAD}\n\n{text}"}], collection="c")
        assert ":" not in workspace.summarize("c", sentences=4).render("plain")


def test_a_brief_mends_unless_it_is_verbatim(tmp_path):
    text = "A storm destroyed Orlen 's pier, and the town must pay dlrs 23 million for an modern bridge."
    with Workspace(tmp_path) as workspace:
        workspace.ingest([{"text": text}], collection="c")
        brief = workspace.summarize("c").render("plain")
        assert "Orlen's pier" in brief
        assert "$23 million for a " in brief
        assert text in workspace.summarize("c", verbatim=True).render("plain")
