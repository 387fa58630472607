import pytest

import themeflow
from tests.stories import BRIDGE, EXAMPLE, ORCHARD
from themeflow import ThemeflowError, Workspace
from themeflow.summarize.method import Request
from themeflow.summarize.registry import methods
from themeflow.summarize.summary import write_summary
from themeflow.types import Budget


@pytest.mark.parametrize("method", methods())
def test_every_method_cites_the_stored_text_and_keeps_to_the_budget(example, method):
    texts = dict(example.sql("SELECT source, text FROM documents").iter_rows())
    for budget in (Budget(100), Budget(400, "bytes"), Budget(2, "sentences")):
        summary = example.summarize(method=method, **{budget.unit: budget.limit})
        assert summary.sentences
        assert budget.fits(sentence.text for sentence in summary.sentences)
        assert all(texts[s.source][s.start : s.end] == s.original for s in summary.sentences)


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("tiny"))
    workspace.ingest("Engineers closed the Orlen Bridge after inspectors found cracks.", "sentence")
    workspace.ingest(ORCHARD["frost.txt"], "article", for_methods="all")
    return workspace


@pytest.mark.parametrize("method", methods())
def test_every_method_serves_one_article_and_one_sentence(tiny, method):
    assert "closed the Orlen Bridge" in tiny.summarize("sentence", method=method).text
    assert "frost" in tiny.summarize("article", method=method).text


def test_texts_and_files_give_the_same_sentences(bridge):
    from_files = themeflow.summarize(bridge, words=50)
    assert "Orlen Bridge" in from_files.text
    assert themeflow.summarize(BRIDGE.values(), words=50).text == from_files.text


def test_both_engines_give_the_same_summaries(example, example_copy, neo4j_address):
    moved = Workspace(example_copy.folder, graph=neo4j_address)
    moved.ingest(for_methods="all")
    assert moved.status().graph == neo4j_address

    def by_each_method(workspace):
        with workspace.ready(()) as (session, [name]):
            collection = session.collection(name)
            return {key: write_summary(collection, method, Request.of()) for key, method in methods().items()}

    assert by_each_method(moved) == by_each_method(example)
    assert moved.summarize(report=True).render("html") == example.summarize(report=True).render("html")


def test_a_second_build_gives_the_same_summary(example):
    assert themeflow.summarize(EXAMPLE) == example.summarize()


def test_the_graph_is_really_read(example_copy):
    before = example_copy.summarize(method="gflow")
    example_copy.cypher("MATCH ()-[edge:DISCOURSE]->() DELETE edge", write=True)
    assert example_copy.summarize(method="gflow").text != before.text


@pytest.mark.parametrize("method", [None, "gflow"])
def test_a_sentence_deleted_in_sql_is_not_chosen(example_copy, method):
    first = example_copy.summarize(method=method).sentences[0].sentence_id
    example_copy.sql("DELETE FROM sentences WHERE sentence_id = $id", {"id": first}, write=True)
    assert first not in [sentence.sentence_id for sentence in example_copy.summarize(method=method).sentences]


def test_a_budget_that_nothing_fits_is_an_error(example):
    with pytest.raises(ThemeflowError, match="fits 1 word:"):
        example.summarize(words=1)


def test_a_one_off_summary_leaves_nothing_behind(bridge, tmp_path, monkeypatch):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    themeflow.summarize(bridge)
    assert not list(scratch.iterdir())
    assert sorted(path.name for path in bridge.iterdir()) == sorted(BRIDGE)
