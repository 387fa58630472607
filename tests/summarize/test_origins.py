"""The words that an edit brings in are cited in every format."""

import json

import pytest
from lxml import html

from themeflow import Edit, Method, Pick
from themeflow.errors import ThemeflowError
from themeflow.etl.language.edits import Origin


def summarize(workspace, words, edit, **options):
    """The first sentence that has these words, with the edit that `edit` makes from it and a way to find others."""

    def pick(collection, request):
        def find(words):
            rows = collection.sentences["sentence_id", "text"].rows()
            return next(
                Origin(id, text.index(words), text.index(words) + len(words)) for id, text in rows if words in text
            )

        own = find(words)
        return [Pick(own.sentence_id, (edit(own, find),))]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("themeflow.workspace.api.find_method", lambda _: Method("edit", "", pick, ("identities",)))
        return workspace.summarize(**options)


def toll(own, find):
    return Edit(own.start, own.end, "54 people", "toll", find("54 people"))


def pieces(workspace, summary):
    [edit] = json.loads(summary.render("json"))["sentences"][0]["edits"]
    assert edit["source"] == edit["origins"][0]["source"]
    texts = dict(workspace.sql("SELECT source, text FROM documents").rows())
    return [texts[origin["source"]][origin["start"] : origin["end"]] for origin in edit["origins"]]


def test_an_edit_s_origin_is_cited_in_every_format(example):
    summary = summarize(example, "at least 14 people", toll, report=True)
    assert pieces(example, summary) == ["54 people"]
    assert "[1, 2]" in summary.render("text") and "[2] Dam company chief arrested" in summary.render("text")
    assert r"\[1, 2\]" in summary.render("markdown")
    page = html.fromstring(summary.render("html"))
    assert "killed 54 people" in page.xpath("string(//*[@class='origins']//blockquote)")
    assert page.get_element_by_id(page.xpath("//*[@class='origins']//a/@href")[0][1:]) is not None


@pytest.mark.parametrize(
    ("shown", "cited"),
    [
        ("Energy Minister Rolf Ansker", ["Energy Minister Rolf Ansker"]),
        ("Rolf Ansker, the energy minister,", ["Rolf Ansker", "Energy Minister"]),
    ],
)
def test_a_name_and_a_role_are_found_beside_their_bearer(example, shown, cited):
    summary = summarize(example, "Ansker had been", lambda own, _: Edit(0, len("Ansker"), shown, "name"))
    assert sorted(pieces(example, summary)) == sorted(cited)
    assert {origin.document_id for origin in summary.sentences[0].origins} == {summary.sentences[0].document_id}


def test_an_origin_outside_the_collection_is_refused(example):
    with pytest.raises(ThemeflowError, match="not in the collection"):
        summarize(example, "Ansker had been", lambda *_: Edit(0, 0, "Rolf ", "name", Origin("none", 0, 4)))
