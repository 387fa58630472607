"""Small files of the kinds that readers get wrong. See README.md here."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from themeflow import Workspace
from themeflow.errors import UnusableFileError
from themeflow.etl.readers import find_files, read_file

FOLDER = Path(__file__).parent / "files"
CASES = {path.parent.name: json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*/expected.json"))}


@pytest.mark.parametrize("name", CASES)
def test_the_files_are_read(name, tmp_path):
    expected, folder = CASES[name], FOLDER / name / "input"
    articles, refusals = [], []
    for path in find_files(folder):
        try:
            articles += read_file(path)
        except UnusableFileError as error:
            refusals.append(str(error))
    if not articles and "may_refuse" in expected:
        assert re.search(expected["may_refuse"], "\n".join(refusals))
        return
    assert len(articles) == expected["articles"], refusals
    if "dates" in expected:
        assert Counter(article.date and str(article.date) for article in articles) == Counter(expected["dates"])
    if "titles" in expected:
        assert Counter(article.title for article in articles) == Counter(expected["titles"])
    text = "\n\n".join(article.text for article in articles)
    assert [part for part in expected["has"] if part not in text] == []
    assert [part for part in expected["lacks"] if part in text] == []
    if "sentences" in expected:
        workspace = Workspace(tmp_path)
        workspace.ingest(folder, jobs=1)
        assert sorted(workspace.sql("SELECT sentence FROM article_sentences")["sentence"]) == sorted(
            expected["sentences"]
        )


def test_no_check_is_lost_to_a_misspelt_key():
    keys = {"about", "articles", "dates", "titles", "has", "lacks", "sentences", "may_refuse"}
    assert {key for expected in CASES.values() for key in expected} <= keys
