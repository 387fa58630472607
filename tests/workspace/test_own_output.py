"""What themeflow wrote is never taken for an article, nor is a missing path. All are invented."""

import pytest

from themeflow import ThemeflowError, Workspace
from themeflow.errors import UnusableFileError
from themeflow.etl.readers import read_text
from themeflow.summarize.output.formats import render_index
from themeflow.workspace.articles.entries import find_entries


@pytest.fixture(scope="module")
def summary(example):
    return example.summarize(words=250, report=True)


@pytest.mark.parametrize("format", ["text", "markdown", "json", "html", "index"])
def test_a_brief_is_no_article(summary, format):
    written = render_index({"a": summary}, {"a": "a.html"}) if format == "index" else summary.render(format)
    with pytest.raises(UnusableFileError, match="written by themeflow"):
        read_text(written, "brief")


def test_a_brief_kept_among_the_articles_is_not_stored(summary, bridge, tmp_path):
    (bridge / "brief.txt").write_text(summary.render("text"))
    workspace = Workspace(tmp_path / "news")
    assert [skip.source for skip in workspace.ingest(bridge).skips] == [str(bridge / "brief.txt")]
    assert workspace.sql("SELECT * FROM documents WHERE source LIKE '%brief.txt'").is_empty()


def test_an_article_with_footnotes_is_read():
    text = "Ferry runs aground\n\nThe ferry to Orsay ran aground on Monday. [1]\n\nSources\n[1] The Lenn Post\n"
    assert "ran aground on Monday" in read_text(text, "article")[0].text


@pytest.mark.parametrize(
    "name",
    [
        "{tmp}/Brell and Sons Ltd.",
        "./Who sank the ferry?",
        "The ferry to Orsay runs aground in thick fog and all its passengers are saved.html",
    ],
)
def test_a_missing_path_that_reads_as_prose_is_an_error(tmp_path, name):
    with pytest.raises(ThemeflowError, match="No such file"):
        find_entries(name.format(tmp=tmp_path))


@pytest.mark.parametrize(
    "text",
    [
        "The ferry and/or its tug sank at 3 p.m.",
        "Read about the ferry at lenn.example.",
        "The ferry to Orsay ran aground on Monday in fog. Read more at lenn.example",
    ],
)
def test_a_line_of_prose_with_a_slash_or_a_dot_is_text(text):
    assert find_entries(text)[0].source.startswith("text:")
