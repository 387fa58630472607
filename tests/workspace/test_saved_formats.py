"""One invented story, saved in every format, gives one summary."""

import datetime

import themeflow
from tests.etl.saved import FERRY, FORMATS, Story, save, text
from themeflow.etl.readers import read_file

REFLOATED = Story(
    "Orsay ferry refloated",
    datetime.date(2031, 3, 6),
    (
        "Two tugs pulled the Orsay ferry off the rocks on Wednesday, and inspectors found a long crack in its hull.",
        "Repairs will take three months. The council has hired a smaller boat for the passengers.",
    ),
)


def summarized(sources):
    return [sentence.text for sentence in themeflow.summarize(sources).sentences]


def test_the_story_in_all_formats_at_once_has_the_summary_of_its_plain_text(tmp_path):
    for number, story in enumerate((FERRY, REFLOATED)):
        files = [save(tmp_path, f"{number}-{name}", write(story)) for name, write in FORMATS.items()]
        assert len({article.document_id for file in files for article in read_file(file)}) == 1
    assert summarized(tmp_path) == summarized([text(FERRY), text(REFLOATED)]) != []


def test_capitals_and_near_copies_give_whole_sentences_once():
    copies = [text(REFLOATED).upper(), text(REFLOATED).lower(), text(REFLOATED).lower().replace("a long", "a deep")]
    sentences = [sentence.lower() for sentence in summarized(copies)]
    assert sum("crack in its hull." in sentence for sentence in sentences) == 1
    assert len(set(sentences)) == len(sentences) and all(sentence.endswith(".") for sentence in sentences)
