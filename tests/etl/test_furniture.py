"""Furniture and foreign sentences, on invented pages. None of these sentences is among the training examples."""

import polars as pl
import pytest

from tests.stories import ROOT
from themeflow.etl.annotate.references.unfit import unfit_sentences
from themeflow.etl.language.furniture import furniture_odds
from themeflow.etl.parse.model import locate_model
from themeflow.etl.parse.stage import parse
from themeflow.etl.stage import Inputs

OPENING = "A landslide closed the coast road near Tarn on Monday. Engineers said that clearing it would take a week."
FURNITURE = (
    "We use cookies to improve your visit.",
    "You have read all of your free articles for March.",
    "Sign up for our daily briefing.",
    "Our weekly email gives you the stories that matter.",
    "Mira Holt contributed to this report.",
    "This story has been updated to include the driver's age.",
    "An earlier version of this article misspelled the name of the village.",
    "Mira Holt, left, boards a rescue boat.",
    "Workers clear mud from the coast road near Tarn, Monday, May 5, 2031.",
    "In this photo provided by the fire service, a truck lies on its side.",
    "Advertisement The road carries 4,000 cars a day.",
    "TARN (AP) — A landslide closed the coast road.",
    "This collection of crawls is stored in the Wayback Machine.",
    "Your browser cannot play this video.",
)
PROSE = (
    "The Wayback Machine lost a week of data in the attack.",
    "Lawyers used the Wayback Machine to recover the advertisement.",
    "The Wayback Machine is working again, its founder said.",
    "A judge fined the shop for misleading special offers.",
    "Special offers drew thousands of shoppers to the mall.",
    "The site used cookies to track children.",
    "The company will stop using cookies in June.",
    "The magazine has lost half of its digital subscribers.",
    "The mayor posed for photographs with the rescuers.",
    "Wet soil contributed to the landslide.",
    '"Please check back tomorrow," a clerk told drivers.',
    "Two people are missing.",
    "The road reopens on Friday.",
)
FOREIGN = (
    "El puerto de Tarn sigue cerrado.",
    "Hubo 30 heridos en Tarn.",
    "La police a fait une arrestation.",
    "Die Polizei hat den Kapitän verhaftet.",
    "Het was de zwaarste storm in jaren.",
    "Il sindaco di Tarn ha chiesto aiuti.",
    "Pelabuhan Tarn ditutup selama seminggu.",
    "Порт Tarn закрыт на неделю.",
    'El informe "The State of the Port and the City" fue publicado el lunes por el gobierno.',
    '"No sabemos nada de ellos," she said.',
)
ENGLISH = (
    "José María de la Cruz met Ana van der Berg in São Paulo.",
    "Ilse von der Tann met Luc de Varenne's grandson.",
    "Karim al-Dabbas visited Deir el-Qamar.",
    "Banco de la Ribera sued Compañía de Minas del Sur.",
    'Crowds chanted "el pueblo unido jamás será vencido" outside the palace.',
    "Chefs served pupusas, arepas and horchata.",
    "Hackers used ransomware to steal bitcoin.",
)


def analysed(texts):
    inputs = Inputs({"documents": pl.DataFrame({"document_id": list(texts), "date": None, "text": texts.values()})})
    inputs.model = locate_model(None)
    inputs.frames.update(parse(inputs))
    return inputs


@pytest.fixture(scope="module")
def pages():
    """Each sentence ends a page that has it as its id."""
    return analysed({text: f"{OPENING}\n\n{text}" for text in (*FURNITURE, *PROSE, *FOREIGN, *ENGLISH)})


@pytest.fixture(scope="module")
def shown(pages):
    unfit = list(unfit_sentences(pages))
    return set(pages["sentences"].filter("usable", ~pl.col("sentence_id").is_in(unfit))["text"])


@pytest.mark.parametrize("text", FURNITURE)
def test_furniture_is_not_shown(shown, text):
    assert text not in shown


@pytest.mark.parametrize("text", PROSE + ENGLISH)
def test_prose_is_shown_whatever_words_and_names_it_has(shown, text):
    assert text in shown


@pytest.mark.parametrize("text", FOREIGN)
def test_a_foreign_sentence_is_not_usable(pages, text):
    assert pages["sentences"].filter(document_id=text)["usable"].to_list() == [True, True, False]


def test_other_articles_do_not_change_a_score(pages):
    own = {table: pages[table].filter(document_id=PROSE[0]) for table in ("sentences", "tokens")}
    among = furniture_odds(pages["sentences"], pages["tokens"]).filter(pages["sentences"]["document_id"] == PROSE[0])
    assert furniture_odds(own["sentences"], own["tokens"]).equals(among)


def test_these_sentences_were_not_trained_on():
    files = (ROOT / "training" / "furniture_sentences").glob("*.txt")
    assert {line for file in files for line in file.read_text("utf-8").splitlines()}.isdisjoint(FURNITURE + PROSE)
