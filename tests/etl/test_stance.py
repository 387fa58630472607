"""Status, speaker and polarity. Every sentence here is about an invented event."""

import pytest

from themeflow.etl.annotate.roles import roles
from themeflow.etl.annotate.stances import stance_tables
from themeflow.etl.coreference import mentions
from themeflow.etl.coreference.linking import identities
from themeflow.etl.language.stance import is_opinion, stances
from themeflow.etl.parse.model import locate_model
from themeflow.etl.parse.stage import parse
from themeflow.etl.stage import Inputs
from themeflow.sql import table_schemas, typed_frame

# The text, with a star before the event's word; its status, with "not" if it is negated; and its speaker.
STANCES = [
    ("Brell *sold the boat.", "asserted", None),
    ("Brell did not *sell the boat.", "asserted not", None),
    ("Brell failed to *sell the boat.", "asserted not", None),
    ("Brell managed to *sell the boat.", "asserted", None),
    ("Brell was convicted of *stealing the boat.", "asserted", None),
    ("A judge will study the fire that *killed two workers.", "asserted", None),
    ("Brell was accused of fraud after the *collapse.", "asserted", None),
    ("Police said that the ferry *sank.", "reported", "Police"),
    ("The ferry *sank and two people drowned, the coast guard said.", "reported", "the coast guard"),
    ("The ferry, officials said, *sank at noon.", "reported", "officials"),
    ("The ferry *sank at noon, according to the harbour master.", "reported", "the harbour master"),
    ("Brell admitted *taking the money.", "reported", "Brell"),
    ("Prosecutors say that he *killed her.", "alleged", "Prosecutors"),
    ("Brell is accused of *murdering Kessel.", "alleged", None),
    ("The union accused Brell of *hiding the report and *forging a letter.", "alleged", "The union"),
    ("Brell was charged with *murder.", "alleged", None),
    ("Brell faces two *fraud charges.", "alleged", None),
    ("Police arrested Brell on suspicion of *starting the fire.", "alleged", None),
    ("Brell was arrested for *stealing a boat.", "alleged", None),
    ("Brell allegedly *bribed a judge.", "alleged", None),
    ("The alleged *theft shocked the town.", "alleged", None),
    ("Brell is said to have *bribed a judge.", "alleged", None),
    ("The claim that Brell *bribed a judge spread quickly.", "alleged", None),
    ("Brell *killed Kessel, prosecutors allege.", "alleged", "prosecutors"),
    ("Brell *took bribes, a claim that he denies.", "alleged", None),
    ("The court overturned Brell's conviction for *killing Kessel.", "alleged", None),
    ("Reports that Brell *killed Kessel are false.", "denied", None),
    ("Brell denied that he *took the money.", "denied", "Brell"),
    ("Brell had denied *killing Kessel.", "denied", "Brell"),
    ("Brell denied the *murder.", "denied", "Brell"),
    ("Brell rejected claims that she *forged the letter.", "denied", None),
    ("A jury acquitted Brell of *killing Kessel.", "denied", "A jury"),
    ("Brell has pleaded not guilty to *killing Kessel.", "denied", None),
    ("His lawyer said there is no evidence that Brell *killed Kessel.", "denied", "His lawyer"),
    ("It is not true that Brell *forged the letter.", "denied", None),
    ("Rescuers doubt that any survivors will be *found.", "denied", "Rescuers"),
    ("The council rejected a proposal to *keep the school open.", "hypothetical", None),
    ("Residents demanded that the army *leave the island.", "hypothetical", None),
    ("Brell is accused of plotting to *kill Kessel.", "hypothetical", None),
    ("Brell dreamed that she *sold the boat.", "hypothetical", None),
    ("If Brell *sold the boat, she broke the law.", "hypothetical", None),
    ("If Brell sold the boat, she *broke the law.", "hypothetical", None),
    ("Brell may have *sold the boat.", "hypothetical", None),
    ("Brell flew to Lenn to *sell the boat.", "hypothetical", None),
    ("*Sell the boat at once.", "hypothetical", None),
    ("The union threatened a *strike.", "hypothetical", None),
    ("The union called for the *resignation of the mayor.", "hypothetical", None),
    ("Brell did not say that she *sold the boat.", "hypothetical", "Brell"),
    ("Brell plans to *sell the boat.", "future", None),
    ("The council will hold a *vote.", "future", None),
    ("The mayor said that the stadium would *create jobs.", "future", "The mayor"),
    (
        "A team of doctors *examined Anton Vey after he suffered from fever, nausea and a stuffy nose, an aide to "
        "Tessalian leader said Tuesday.",
        "reported",
        "an aide to Tessalian leader",
    ),
    (
        "Most of the old marshes are *dying because of sewage, the draining of ponds and other causes, the Lake "
        "Wildlife Union (LWU) said Friday.",
        "reported",
        "the Lake Wildlife Union",
    ),
    ("Did the guards *start the fire?", "question", None),
    ("Police are investigating whether the guards *started the fire.", "question", None),
    ("It is unclear who *started the fire.", "question", None),
    ("Voters should *reject the plan.", "opinion", None),
    ("Brell thinks that the mayor *lied.", "opinion", "Brell"),
    ("Tom Aldery said: 'I am sad. The owners *starved the residents' dogs. It must end.'", "reported", "Tom Aldery"),
    ("‘It was cold. The manager *forged the records,’ Ana Brell said.", "reported", "Ana Brell"),
    ('"It was cold," Ana Brell said. "The manager *forged the records."', "reported", "Ana Brell"),
    ('Ana Brell said: "It was cold.\n\n"The manager *forged the records."', "reported", "Ana Brell"),
    ("Ana Brell said: 'It was cold.\n\n'The manager *forged the records.'", "reported", "Ana Brell"),
    ('"It was cold," Ana Brell said.\n\n"The manager *forged the records."', "reported", None),
    ("The workers' union met in the '90s. It *rejected the owners' offer.", "asserted", None),
    ("Lena: We have nine bugs.\n\nTom: That is bad. Legal *rejected the contract.", "reported", "Tom"),
    ("Investigators ruled out that a bomb *destroyed the plane.", "denied", None),
    ("Whether the captain *abandoned the ship remains unknown.", "question", None),
    ("That Ilse Brun *took the money is a lie.", "alleged", None),
    ("The charge: Ilse Brun *rigged the vote.", "alleged", None),
    ("To her critics, Ilse Brun *robbed the taxpayers.", "alleged", "her critics"),
    ("Ilse Brun *rigged the vote, or so her rivals claim.", "alleged", "her rivals"),
    ("Allegedly, Ilse Brun rigged the vote, and her brother *burned the ballots.", "alleged", None),
    ("Corin Maddox *stole the deposits, the lawsuit claims, and he *threatened the tenants.", "alleged", None),
    ("Ilse Brun *took the money. That is the claim of her rivals.", "alleged", None),
    ("Prosecutors laid out their case on Monday. Velk *forged the receipts. She *burned them.", "alleged", None),
    ("Prosecutors said that Velk lied. She *pleaded not guilty.", "asserted", None),
    ("Prosecutors said that Velk lied.\n\nVelk *joined the firm in May.", "asserted", None),
    ("Edda Moor wrote in a statement:\n\nIt was cold. The board *shredded the files.", "reported", "Edda Moor"),
    ("Edda Moor said: “It was cold.\n\nThe board *shredded the files.\n\nIt must end.”", "reported", "Edda Moor"),
    ('Edda Moor said: "It was cold.\n\nThe board *met.\n\n"It must end," Tom Lund said.', "asserted", None),
    ("Ana Roth said: 'It was cold.\n\nThe owners *bribed him.\n\nThe clerk *lied too.'", "reported", "Ana Roth"),
    ("Hana Torv *drowned her nephew, a jury heard on Monday.", "alleged", None),
    ("The nurse *poisoned six patients, claims a former colleague.", "alleged", "a former colleague"),
    ("The nurse *poisoned six patients: that is the prosecution's case.", "alleged", "the prosecution's"),
    ("Torv laughed at the idea she *poisoned six patients.", "opinion", None),
    ("A fake video showed that soldiers *burned the village.", "denied", "A fake video"),
    ("Was the mayor paid, and did she *hide the money.", "question", None),
]  # fmt: skip
DEEDS = {
    "Police arrested the captain.": [("Police", "the captain")],
    "The captain was arrested by police.": [("police", "The captain")],
    "Ana Brell said that she sold the boat.": [("Ana Brell", "the boat")],
    "Ana Brell met Eva Lund. She sold the boat.": [("Ana Brell", "Eva Lund")],
    "The deal paved the way for talks.": [],
    "The storm put the crew in danger.": [],
    "The magazine listed Brell as a fraud.": [],
    "Rescuers pulled a woman from the river.": [],
    "The law prohibits a town from taxing boats.": [],
    "The dam's operator, Lenn Hydro, postponed the repairs.": [("Lenn Hydro", "the repairs")],
    "The clerk provided the police with all": [],
    "The mayor did not sign the law until May.": [],
    "The mayor blamed the riot on gangs.": [],
    "The army is winning the war.": [],
    "After the council rejected its plan, the firm collapsed.": [],
    "Police say they have arrested Lenn... (Courier)": [],
    "Initial reports said a bomb destroyed the plane, but that proved to be false.": [],
    "Brell, who wrote three plays, allegedly forged a letter.": [("Ana Brell", "a letter")],
    "The captain presented the mayor with a flag.": [],
    "The guard accidentally wounded a visitor.": [],
    "The fever kills sixty people each year.": [],
    "The storm headed west.": [],
    "The mayor, her clerk and two guards blocked the gate.": [],
    "The court barred the death penalty for minors.": [],
    "The guards always seemed a step or two behind.": [],
    "A survey found that 21 percent had used the ferry.": [],
    "Other firms offer rates below the price that Lenn charges.": [],
    "More people today love the ferry than hate it.": [],
    "The survivors are now facing new threats from looters, officials have cautioned, even as aid arrives.": [],
    "Lund said studies suggest the coating that makes the hulls faster than older boats also blocks a valve.": [],
    "Lund said the town had quickly blocked entry of the oil into the river and discharged water from a lake.": [],
    "The Harbour Trust supports dredging, saying it highlights the success of the port.": [
        ("Harbour Trust", "dredging")
    ],
    "The council said that it closed the harbour.": [("The council", "the harbour")],
    "The study retains three forms of rot as well as rust as definitely linked to the paint.": [],
    "Should there be signs of fraud, the council will pursue the case.": [],
    "The council will close the harbour once the ferry leaves.": [],
    "The mill's output has been reduced by some 2,000 barrels per day.": [],
    "The mayor was attacked by two men.": [("two men", "The mayor")],
    "A county judge said she will lose her licence.": [],
    "Inspectors released Thursday photographs of the wreck.": [],
    "Inspectors released Thursday's photographs.": [("Inspectors", "Thursday's photographs")],
    "The skipper reported problems with the cooling system minutes before losing contact.": [],
    "Orl Corp. announced in late May a recall of pies and other packaged meats as a precaution after an outbreak of "
    "food poisoning sickened more than 20 people in six towns, killing two.": [],
    "Rising costs The council closed the harbour.": [],
    "The union rejected those terms.": [],
    "His conviction was overturned by the court.": [],
    "The town either bans boats or charges a fee.": [],
    "The ministry called it untrue that soldiers shelled the village.": [],
    "The complaint alleges fraud. Corin Maddox bribed two inspectors.": [("The complaint", "fraud")],
}
COLUMN = "I have covered this council for years. The mayor lied. Voters should reject her."
COLUMNS = {
    "The mayor lied. In my view, she is unfit.": True,
    "The mayor lied.\n\nGil Tarrant is a columnist for the Courier.": True,
    "To the editor:\n\nThe mayor lied.": True,
    'The mayor resigned. "I think it is right," she said.': False,
}
TEXTS = [*(text.replace("*", "") for text, _, _ in STANCES), *DEEDS, COLUMN, *COLUMNS]


@pytest.fixture(scope="module")
def inputs():
    columns = table_schemas()["documents"]
    schema = {name: columns[name] for name in ("document_id", "text", "date", "title", "url")}
    documents = typed_frame(schema, [(text, text, None, None, None) for text in dict.fromkeys(TEXTS)])
    made = Inputs({"documents": documents, "headings": documents}, locate_model(None))
    for stage in (parse, roles, mentions, identities):
        made.frames.update(stage(made))
    made.frames["event_words"] = made["predicates"]
    made.frames.update(stance_tables(made))
    return made


def document(inputs, text):
    return next(found for found in inputs.documents if found.id == text)


@pytest.mark.parametrize(("text", "status", "speaker"), STANCES)
def test_an_event_has_its_status_and_speaker(inputs, text, status, speaker):
    article = document(inputs, text.replace("*", ""))
    starred = [piece.split()[0].strip(".,") for piece in text.split("*")[1:]]
    found = [stances(article).of(s, t) for s in article.sentences for t in s.tokens if t.text in starred]
    assert found == [(status.split()[0], speaker, status.endswith(" not"))] * len(starred)


@pytest.mark.parametrize("text", DEEDS)
def test_only_what_stands_alone_is_clear(inputs, text):
    rows = inputs["participants"].filter("clear").rows()
    assert [(who, whom) for sentence_id, _, who, whom, _ in rows if sentence_id.startswith(text)] == DEEDS[text]


@pytest.mark.parametrize(
    ("title", "url", "opinion"),
    [
        ("Opinion: The loan is a swindle", None, True),
        ("The loan is a swindle | Editorial", None, True),
        (None, "https://courier.example/opinion/loan", True),
        ("Opinion polls favour the mayor", "https://courier.example/news/opinion-polls", False),
        ("Mayor declines to comment", None, False),
        ("Why the mayor must go", None, True),
        ("The Courier view on the loan", None, True),
        ("OPINION POLLS FAVOUR THE MAYOR", None, False),
    ],
)
def test_an_opinion_piece_is_known_by_its_heading(inputs, title, url, opinion):
    assert is_opinion(document(inputs, "Brell sold the boat."), title, url) == opinion


def test_a_columnist_states_no_facts(inputs):
    voices = [row for row in inputs["voices"].rows(named=True) if row["sentence_id"].startswith(COLUMN)]
    assert [(row["status"], row["opinion"]) for row in voices] == [("opinion", True)] * 3


@pytest.mark.parametrize("text", COLUMNS)
def test_a_column_is_known_by_its_own_words(inputs, text):
    assert is_opinion(document(inputs, text)) == COLUMNS[text]
