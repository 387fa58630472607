"""Downloads from news databases, workbooks and news APIs. The articles are invented."""

import html
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.etl import saved as documents
from tests.etl.downloads import STORIES, as_page, as_rtf, as_word, classic, factiva, proquest, uni, workbook
from themeflow import Workspace
from themeflow.errors import UnusableFileError
from themeflow.etl.readers import read_content
from themeflow.etl.readers.reader import Content

EXPECTED = [(s.title, s.date, s.outlet, s.author, s.text) for s in STORIES]
HEADER = ["Headline", "Publication\ndate", "Publication", "Byline", "Full text", "Page"]
ROWS = [[*row, 3] for row in EXPECTED]


def unwrapped(*paragraphs):
    return "\n\n".join(paragraphs)


LAYOUTS = {
    "classic": classic(STORIES),
    "classic with editions": classic(STORIES, "FOCUS - {} of {} DOCUMENTS", "\n" + "Late Edition - Final".center(80)),
    "classic with labels": classic(STORIES, labelled=True),
    "classic unwrapped": classic(STORIES, "Document {} of {}", "\n\nEdition 1;\n\nNational Edition", wrap=unwrapped),
    "uni": uni(STORIES),
    "uni without a cover": uni(STORIES, cover=False),
    "proquest": proquest(STORIES),
    "proquest without details": proquest(STORIES, details=False),
    "factiva": factiva(STORIES),
    "factiva with spaces": factiva(STORIES, " "),
    "factiva with codes above": factiva(STORIES, "\n"),
}
SAVED = {
    "text": str,
    "Windows text": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "Word": as_word,
    "page": as_page,
    "RTF": as_rtf,
}


def read(data, name="download-2031-06-02"):
    return read_content(Content("test", data.encode() if isinstance(data, str) else data, name))


def described(articles):
    return [(a.title, a.date, a.outlet, a.author, a.text) for a in articles]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_download_is_split_into_its_articles(layout, saved):
    articles = read(SAVED[saved](LAYOUTS[layout]))
    assert described(articles) == EXPECTED
    assert [(a.row, a.open_ended) for a in articles] == [(1, False), (2, False)]


@pytest.mark.parametrize("layout", ["classic unwrapped", "uni", "proquest", "factiva", "factiva with spaces"])
def test_a_download_saved_as_text_without_blank_lines(layout):
    assert described(read(re.sub(r"\n+", "\n", LAYOUTS[layout]))) == EXPECTED


@pytest.mark.parametrize("write", [classic, uni, proquest, factiva])
def test_a_download_of_one_article(write):
    assert described(read(write(STORIES[1:]))) == EXPECTED[1:]


@pytest.mark.parametrize("layout", ["classic", "uni", "proquest"])
def test_other_labels_become_fields(layout):
    fields = {name.lower(): value for name, value in read(LAYOUTS[layout])[0].fields.items()}
    assert fields["section"] == "NEWS; Pg. 3"


@pytest.mark.parametrize("layout", ["classic", "uni"])
def test_a_month_is_no_date_and_neither_is_the_day_of_loading(layout):
    first, _ = read(re.sub("March 4, 2031.*", "March 2031", LAYOUTS[layout]))
    assert (first.title, first.date, first.outlet) == (STORIES[0].title, None, STORIES[0].outlet)


def test_an_article_without_a_headline_keeps_its_first_paragraph():
    _, second = read(classic([STORIES[0], STORIES[1]._replace(title="")]))
    assert (second.title, second.text) == (None, STORIES[1].text)


def test_a_record_without_full_text_gives_its_abstract_or_is_reported():
    text = proquest([STORIES[0], STORIES[1]._replace(paragraphs=("Not available.",))])
    assert read(text)[1].text == "Boats sail again."
    assert "row 2: no article text" in read(text.replace("Boats sail again.", "None available.")).reason


@pytest.mark.parametrize("layout", ["classic", "uni", "proquest", "factiva", "factiva with spaces"])
def test_a_download_that_breaks_off_is_marked(layout):
    text = LAYOUTS[layout]
    assert [a.open_ended for a in read(text[: text.index("in April")])] == [False, True]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from(list(LAYOUTS.values())), st.integers(0, 90), st.integers(1, 40))
def test_missing_lines_give_articles_or_a_reason(text, start, count):
    lines = text.split("\n")
    try:
        assert all(article.text for article in read("\n".join(lines[:start] + lines[start + count :])))
    except UnusableFileError as error:
        assert "corrupt" not in str(error)


def test_a_pdf_of_several_articles_is_refused_with_the_remedy():
    lines = ["The ferry sank on Monday.", "End of Document", "The school opened on Friday.", "End of Document"]
    with pytest.raises(UnusableFileError, match="download them as DOCX"):
        read(documents.printed_lines((20, 50 + 20 * n, line) for n, line in enumerate(lines)))


def test_an_article_about_the_databases_is_one_article():
    text = "The court read 1 of 22 DOCUMENTS from ProQuest.\n\nBody\n\nIt stopped at the End of Document mark."
    assert [article.text for article in read(text)] == [text]


@pytest.mark.parametrize(
    "sheets",
    [
        {"News": [HEADER, *ROWS]},
        {"Key": [["Column", "Description"], ["Page", "Where it stood"]], "News": [["Cuttings"], [], HEADER, *ROWS]},
        {"Early": [HEADER, ROWS[0]], "Old": [HEADER, *ROWS], "Empty": [], "Late": [HEADER[::-1], ROWS[1][::-1]]},
    ],
)
def test_a_workbook_is_read_like_csv(sheets):
    articles = read(workbook(sheets, hidden=["Old"]))
    assert described(articles) == EXPECTED
    assert [(a.row, a.fields) for a in articles] == [(1, {"Page": "3"}), (2, {"Page": "3"})]


def test_unusable_workbooks_say_why():
    far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    with pytest.raises(UnusableFileError, match="too large when unpacked"):
        read(workbook({"News": [HEADER, *ROWS]}, extra=far))
    with pytest.raises(UnusableFileError, match="corrupt XLSX"):
        read(workbook({"News": [HEADER, *ROWS]})[:-200], "a.xlsx")
    with pytest.raises(UnusableFileError, match=r"no text column.*'Item', 'Cost'"):
        read(workbook({"Costs": [["Item", "Cost"], ["Rope", 4]]}))


@pytest.mark.parametrize(
    ("content", "description", "text"),
    [
        ("It sank. Vey was charged with… [+214 chars]", "It sank.", "It sank."),
        ("It sank.\r\nAll swam. Vey w... [214 chars]", "A ferry is lost.", "A ferry is lost.\n\nIt sank. All swam."),
        (
            "<ul><li>It sank.</li></ul>All swam to… [+9 chars]",
            "It sank. All swam home. Vey…",
            "It sank.\n\nAll swam home.",
        ),
        ("It sank. Vey met Dr.… [+214 chars]", None, "It sank."),
    ],
)
def test_an_excerpt_keeps_only_whole_sentences(content, description, text):
    record = {"source": {"id": None, "name": "Lenn Post"}, "title": "Ferry sinks - Lenn Post"}
    [article] = read(json.dumps({"articles": [record | {"description": description, "content": content}]}))
    assert (article.text, article.title, article.outlet) == (text, "Ferry sinks", "Lenn Post")


def test_the_same_articles_in_four_formats_are_copies(tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "nexis.docx").write_bytes(as_word(uni(STORIES)))
    (folder / "cuttings.xlsx").write_bytes(workbook({"News": [HEADER, *ROWS]}))
    items = ""
    for n, s in enumerate(STORIES):
        body = "".join(f"<p>{paragraph}</p>" for paragraph in s.paragraphs)
        head = f'<meta charset="utf-8"><meta property="article:published_time" content="{s.date}">'
        page = f"<html><head>{head}</head><body><article><h1>{s.title}</h1>{body}</article></body></html>"
        (folder / f"page{n}.html").write_text(page, encoding="utf-8")
        items += f"<item><title>{s.title}</title><pubDate>{s.date:%a, %d %b %Y} 12:00:00 GMT</pubDate>"
        items += f"<description>{html.escape(body)}</description></item>"
    (folder / "news.rss").write_text(f'<rss version="2.0"><channel>{items}</channel></rss>', encoding="utf-8")
    workspace = Workspace(tmp_path / "w")
    assert workspace.ingest(folder, jobs=1).articles == 8
    assert workspace.sql("SELECT count(*) FROM documents GROUP BY document_id").rows() == [(4,), (4,)]
    assert workspace.sql("SELECT outlet FROM articles ORDER BY date")["outlet"].to_list() == [s.outlet for s in STORIES]
