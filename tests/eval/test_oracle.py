"""The sentences here are invented."""

from themeflow.eval.oracle import best_extract, oracle_method
from themeflow.summarize.method import Request
from themeflow.summarize.registry import methods
from themeflow.summarize.summary import write_summary
from themeflow.types import Budget

TEXTS = ["Gulls circled overhead.", "Storms closed the pier.", "A storm closed the pier.", "Ferries resumed later."]


def test_it_matches_stems_and_gains_nothing_from_a_repeat():
    assert best_extract(TEXTS, ["Storm closes the pier. Ferry resumes."], Budget(20)) == [1, 3]


def test_it_keeps_to_the_budget():
    assert best_extract(TEXTS, ["Storm closes the pier. Ferry resumes."], Budget(3)) == [3]
    assert best_extract(TEXTS, ["Storm closes the pier."], Budget(2)) == []


def test_references_that_share_nothing_still_give_a_summary():
    assert best_extract(TEXTS, ["Lanterns"], Budget()) == best_extract(TEXTS, ["..."], Budget()) == [0]


def test_it_recovers_an_extract_and_is_in_no_registry(example):
    extract = example.summarize(method="lead")
    with example.ready(("parse",)) as (session, names):
        found = write_summary(session.collection(names[0]), oracle_method([extract.text]), Request())
    assert {sentence.text for sentence in found.sentences} == {sentence.text for sentence in extract.sentences}
    assert found.method == "oracle"
    assert "oracle" not in methods()
